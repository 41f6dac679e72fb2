"""The kinds of game: what one offers, their list, and a folder for each."""
