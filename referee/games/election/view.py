"""The views of War of Election's table and of a hand, which `status`, `hand`, `play` and the pages all render."""

from collections.abc import Mapping
from typing import NamedTuple

from rulesets.effects.grammar import Marks
from rulesets.election.cards import COUNCIL, DISTRICTS, Bend, CardWord, Character, Colour, NewsCard, Target
from rulesets.election.dealt.choices import legal_actions
from rulesets.election.dealt.observation import observe
from rulesets.election.events import Title
from rulesets.election.state import Candidate, Phase, Play, Race, State
from rulesets.election.titles import scores, titles, titles_of
from rulesets.game import Outcome
from rulesets.switches import Rules


class CandidateView(NamedTuple):
    """A card on the table, with its values after effects. The council's card has the player `COUNCIL`."""

    player: str
    power: int
    level: int | None
    party: str | None
    withdrawn: bool
    share: str | None
    colour: Colour
    name: str | None
    marks: Marks
    bends: dict[Bend, int]  # Each bent rule has its last round.


class DistrictView(NamedTuple):
    number: int
    city: str | None
    council: CandidateView | None
    candidates: dict[str, CandidateView]
    winner: str | None
    is_council_taken: bool | None  # This is None until the race is decided.
    die: int | None

    @property
    def cards(self) -> dict[str, CandidateView]:
        """Return the council card and the candidates, by their owners."""
        return {COUNCIL: self.council, **self.candidates} if self.council else self.candidates


class WaitingView(NamedTuple):
    bearer: Target
    moment: str
    card: str | None
    entry: int | None
    until: int | None
    words: tuple[CardWord, ...]  # The first is the `when`.


class TableView(NamedTuple):
    """What everyone can see of the game."""

    phase: Phase
    round: int
    turn: str | None
    seats: tuple[str, ...]
    order: tuple[str, ...]
    left: tuple[str, ...]
    rules: Rules
    scores: Mapping[str, float]
    extra_votes: Mapping[str, int]
    titles: dict[str, Title]
    districts: list[DistrictView]
    waiting: list[WaitingView]

    @property
    def current_district(self) -> DistrictView:
        return self.districts[self.round - 1]

    @property
    def ranked(self) -> list[str]:
        """Return the players by their votes, with those who left last."""
        return sorted(self.order, key=lambda player: (player in self.left, -self.scores[player]))


class HandView(NamedTuple):
    """What only one player can see, and what the game waits for them to do."""

    characters: list[Character]
    is_laid: bool
    news: list[NewsCard]
    task: str | None
    targets: dict[Target, Candidate]
    play: Play | None


def _candidate_view(player: str, candidate: Candidate, race: Race) -> CandidateView:
    return CandidateView(
        player=player,
        power=candidate.power,
        level=candidate.level,
        party=candidate.party,
        withdrawn=candidate.withdrawn or player in race.out,
        share=candidate.share,
        colour=candidate.card.colour,
        name=candidate.card.name,
        marks=candidate.marks,
        bends=dict(candidate.bends),
    )


def district_view(state: State, number: int) -> DistrictView:
    race = state.races[number - 1] if number <= len(state.races) else Race()
    return DistrictView(
        number=number,
        city=state.city(number),
        council=_candidate_view(COUNCIL, state.council(number), race) if COUNCIL in state.lines else None,
        candidates={player: _candidate_view(player, card, race) for player, card in state.field(number).items()},
        winner=race.winner,
        is_council_taken=race.council,
        die=state.dice.get(number) if race.needs_die else None,
    )


def waiting_view(state: State) -> list[WaitingView]:
    """Nothing waits once the game is over, nor on the cards of a player who has left."""
    if state.phase == "over":
        return []
    views = [
        WaitingView(
            bearer=state.place_of(one.bearer.laid),
            moment=one.when.moment,
            card=one.card,
            entry=one.entry,
            until=one.until,
            words=(one.when._replace(rounds=one.until and one.until - max(state.round, 1) + 1), *one.words),
        )
        for one in state.waiting
    ]
    return [view for view in views if view.bearer.player not in state.left]


def table_view(state: State, reported: Outcome | None = None) -> TableView:
    """A reported result takes the place of the count's."""
    view = TableView(
        phase=state.phase,
        round=state.round,
        turn=state.in_turn,
        seats=state.seats,
        order=state.order,
        left=state.left,
        rules=state.rules,
        scores=scores(state),
        extra_votes={player: n for player, n in state.extra_votes.items() if n},
        titles=titles(state),
        districts=[district_view(state, number) for number in DISTRICTS],
        waiting=waiting_view(state),
    )
    if not reported:
        return view
    winners = [player for player in state.youngest_first if player in reported.winners]
    return view._replace(scores=reported.scores, titles=titles_of(winners))


def hand_view(state: State, player: str) -> HandView:
    seen = observe(state, player)
    may = legal_actions(seen)
    return HandView(
        characters=seen.characters,
        is_laid=player not in seen.state.unplaced,
        news=seen.news,
        task=may.task,
        targets={target: state.at(target) for target in may.targets},
        play=state.play,
    )
