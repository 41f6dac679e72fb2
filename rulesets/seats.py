"""Who is at the table, in any game."""

from collections.abc import Sequence

from attrs import frozen

from rulesets.errors import RuleError


@frozen
class Leave:
    player: str

    def words(self) -> list[str]:
        return ["leave", self.player]


def check_table_size(players: int, allowed: range) -> None:
    if players not in allowed:
        raise RuleError(
            "player_count",
            None,
            "This game is for {low} to {high} players, not {n}.",
            low=allowed[0],
            high=allowed[-1],
            n=players,
        )


def check_seated(player: str, seats: Sequence[str]) -> None:
    """An amended `new` can take away a player whom later entries name."""
    if player not in seats:
        raise RuleError(
            "not_seated", None, "{player} is not in this game. To mend a name, use `rename`.", player=player
        )


def check_present(player: str, seats: Sequence[str], left: Sequence[str], rule: str) -> None:
    check_seated(player, seats)
    if player in left:
        raise RuleError("has_left", rule, "{player} has left the game.", player=player)


def check_may_leave(player: str, seats: Sequence[str], left: Sequence[str], rule: str) -> None:
    check_present(player, seats, left, rule)
    if len(left) + 1 == len(seats):
        raise RuleError(
            "last_player", rule, "{player} is the last player. To stop the game, type `abandon`.", player=player
        )
