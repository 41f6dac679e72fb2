"""Bringing in the work done on copies of a file."""
