"""Tournaments. One is what its steps come to, and its tables are ordinary games in the same file."""
