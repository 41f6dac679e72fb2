"""`referee play`: a game on one screen, for someone who has never seen it."""
