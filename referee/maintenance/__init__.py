"""Verifying, backing up, restoring and salvaging a file."""
