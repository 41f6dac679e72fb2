"""States and events as text and JSON."""
