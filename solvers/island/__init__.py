"""Ghost Island: the forecast, bots, and what a simulation counts."""
