"""Seating a round, and checking seats against pins and groups."""
