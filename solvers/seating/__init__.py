"""These solvers decide who sits with whom. Players are numbers, and searches are bounded by work, not by time."""
