"""A tournament is the result of replaying its steps. Its tables are ordinary games in the same file."""
