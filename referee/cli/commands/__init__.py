"""The commands of any game. Each is thin: open, call, answer."""
