"""Escape from the Presidential Office at the command line and on the page."""
