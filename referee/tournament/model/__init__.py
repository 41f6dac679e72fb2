"""The changes that a tournament records, and the tournament that they come to."""
