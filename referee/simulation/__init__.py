"""Running many games between bots, and reporting on them."""
