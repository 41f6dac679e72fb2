"""Running a simulation on every core, and telling its results."""
