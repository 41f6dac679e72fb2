"""Who sits with whom. Players are numbers here, and every search is bounded by work, never by the clock."""
