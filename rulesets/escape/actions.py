"""What a game of Escape records. Their tags in `STORED`, their field names and defaults are the stored format."""

from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.escape.switches import SWITCHES
from rulesets.switches import Rules, rule_words


class New(NamedTuple):
    board: Board
    player: str
    rules: Rules

    def words(self) -> list[str]:
        return ["new", str(self.board), "--player", self.player, *rule_words(self.rules, SWITCHES)]


class Moves(NamedTuple):
    names: tuple[str, ...]  # Names such as `a1-b1` still mean the same squares if the layout is amended.

    def words(self) -> list[str]:
        return ["move", *self.names]
