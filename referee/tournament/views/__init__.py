"""A tournament as text, JSON, CSV, pages and printouts."""
