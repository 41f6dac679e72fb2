"""Standings, cuts and leagues, in exact arithmetic."""
