"""Opening, playing, exporting and rendering a game of any kind."""
