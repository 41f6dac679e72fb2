"""Searches for Escape from the Presidential Office. `solver.py` picks the one that suits a board."""
