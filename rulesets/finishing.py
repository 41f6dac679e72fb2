"""Ending a game before its last round, as when a tournament's time is up. No rulebook has this, so it is our ruling."""

from attrs import frozen


@frozen
class Finish:
    def words(self) -> list[str]:
        return ["finish"]
