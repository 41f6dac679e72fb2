"""Ghost Island when the tool holds the cards."""
