"""Tournaments. Like a game, one is a fold over its changes; its tables are ordinary games in the same file."""
