"""Finding and running a command."""
