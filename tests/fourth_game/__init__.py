"""Pebbles, a game for the tests alone: it shows what a new kind of game takes. Whoever takes the last pebble wins."""
