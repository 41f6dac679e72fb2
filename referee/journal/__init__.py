"""The file: one SQLite database, whose record of every game only grows."""
