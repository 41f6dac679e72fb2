"""`serve`: the pages of a file, for every screen in the room. Nothing here can change the file."""
