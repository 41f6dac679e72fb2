"""Reading rosters and seatings from sheets."""
