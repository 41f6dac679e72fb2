"""War of Election when the tool holds the cards."""
