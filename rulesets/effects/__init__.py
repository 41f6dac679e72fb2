"""What the cards of every game share."""
