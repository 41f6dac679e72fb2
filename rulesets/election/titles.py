"""E12: the votes, the titles, and who has won."""

from collections.abc import Mapping, Sequence

from rulesets.effects.grammar import StandingMark, standing
from rulesets.election.cards import Target
from rulesets.election.events import Result, Title
from rulesets.election.state import ROUNDS, State
from rulesets.errors import RuleError, Text
from rulesets.game import Outcome, places


def scores(state: State) -> dict[str, int]:
    """Each card taken is one vote. Effects may add votes or take them, to no less than 0."""
    votes = dict.fromkeys(state.seats, 0)
    for race in state.races:
        if race.winner:
            votes[race.winner] += 2 if race.council else 1
    for player, extra in state.extra_votes.items():
        votes[player] = max(0, votes[player] + extra)
    return votes


def _leaders(state: State) -> list[str]:
    """Return the players with the most votes, in round 1's order of play."""
    votes = {player: n for player, n in scores(state).items() if player not in state.left}
    most = max(votes.values())
    return [player for player in state.youngest_first if votes.get(player) == most]


def titles_of(leaders: Sequence[str]) -> dict[str, Title]:
    """One leader is King. Two are Lords, of whom the earlier player is the South. More than two get no title."""
    match leaders:
        case [king]:
            return {king: "king"}
        case [south, north]:
            return {south: "south", north: "north"}
    return {}


def titles(state: State) -> dict[str, Title]:
    return titles_of(_leaders(state)) if state.phase == "over" else {}


def standing_marks(state: State) -> list[StandingMark]:
    """Return the marks that still stand, except on the cards of players who have left."""
    return [
        mark
        for owner, line in state.lines.items()
        for district, candidate in enumerate(line, 1)
        if candidate.marks and owner not in state.left
        for mark in standing(str(Target(owner, district)), candidate.marks)
    ]


def result(state: State) -> Result:
    leaders = _leaders(state)
    return {
        "kind": "result",
        "rule": "E12",
        "scores": scores(state),
        "titles": titles_of(leaders),
        "tied": leaders,
        "marks": standing_marks(state),
    }


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    votes = scores(state)
    titled = titles(state)
    winners = tuple(player for player in state.seats if player in titled)
    ranks = {player: (player not in state.left, n) for player, n in votes.items()}  # E13: a player who left ranks last.
    return Outcome(winners, votes, places(ranks))


def reported(votes: Mapping[str, float], winner: str | None) -> Outcome:
    ranked = places({player: (n,) for player, n in votes.items()})
    winners = tuple(titles_of(ranked[0]))
    if winner and winners != (winner,):
        raise RuleError("wrong_winner", "E12", "The votes alone decide this game, ties included. Leave out --winner.")
    return Outcome(winners, votes, ranked)


def doubts(votes: Mapping[str, float]) -> list[Text]:
    """E11: a round gives two cards at most."""
    cards = 2 * ROUNDS
    total = sum(votes.values())
    if total <= cards:
        return []
    doubt = Text(
        "Warning: these votes add up to {total}, but a game has only {cards} cards to take (E12). "
        "If that is a slip, report again.",
        total=total,
        cards=cards,
    )
    return [doubt]
