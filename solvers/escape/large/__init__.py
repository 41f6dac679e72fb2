"""Searches for boards with too many layouts to visit them all."""
