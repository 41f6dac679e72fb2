"""War of Election: odds, bots, and what a simulation counts."""
