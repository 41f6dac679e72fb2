"""Shortest ways out of the Presidential Office."""
