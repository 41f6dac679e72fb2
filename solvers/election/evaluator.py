"""The expert values a play by letting the rules apply the card, and forecasting the changed districts again."""

from collections.abc import Iterable, Sequence

from rulesets.election.cards import COUNCIL, DISTRICTS, NewsCard, Target
from rulesets.election.effects.groups import Aim
from rulesets.election.state import State
from solvers.election.boards import Board, District, KnownDistricts, Move
from solvers.election.forecast import DIGITS, NO_CHANCE, Chance, Forecast, still_to_play
from solvers.election.prospects import landing_chance, lead_in_extra_votes
from solvers.election.stakes import Stakes, stakes_in, worth

_MOST_DISTRICTS = 2  # With targets=any, the expert considers this many districts.
_EXTRA_VOTE = 0.1  # This is a guess at what one more vote adds to the chance of a title.


class Memory:
    """What the experts of one game have worked out. It saves work, and changes no decision."""

    def __init__(self) -> None:
        self.districts = KnownDistricts()
        # A player's stakes in one district follow from the other five, and from who is still to play in them.
        self.stakes: dict[tuple[str, tuple[tuple[District, tuple[str, ...]], ...]], Stakes] = {}


class Evaluator:
    """Values plays for one player. A gain is in chances of a title, and those of several districts are added up."""

    def __init__(self, state: State, player: str, memory: Memory | None = None) -> None:
        self.state = state
        self.player = player
        self._memory = memory or Memory()
        self.board = self._memory.districts.board(state)
        self._to_play = {number: still_to_play(state, number) for number in DISTRICTS}
        self._to_play_later = {number: still_to_play(state, number, after_this_turn=True) for number in DISTRICTS}
        self.forecasts = {district.number: self.forecast_in(district) for district in self.board.districts}
        self._stakes: dict[int, Stakes] = {}
        self._worths: dict[tuple[District, bool], float] = {}

    def changes(self, after: Board) -> list[tuple[District, District]]:
        """Return each district that differs, as it is now and as it is after."""
        return [(old, new) for old, new in zip(self.board.districts, after.districts, strict=True) if new is not old]

    def forecast_in(self, district: District, *, after_this_turn: bool = False) -> Forecast:
        to_play = self._to_play_later if after_this_turn else self._to_play
        return district.forecast(to_play[district.number])

    def gain_in(self, old: District, new: District, *, after_this_turn: bool = False) -> float:
        return self._worth(new, after_this_turn) - self._worth(old, after_this_turn)

    def _worth(self, district: District, after_this_turn: bool) -> float:
        key = district, after_this_turn
        if key not in self._worths:
            guess = self.forecast_in(district, after_this_turn=after_this_turn)
            self._worths[key] = worth(guess, self._stakes_in(district.number))
        return self._worths[key]

    def _stakes_in(self, number: int) -> Stakes:
        if number not in self._stakes:
            others = [other for other in self.board.districts if other.number != number]
            key = self.player, tuple((other, self._to_play[other.number]) for other in others)
            known = self._memory.stakes
            if key not in known:
                known[key] = stakes_in(number, self.forecasts, self.state.seats, self.player)
            self._stakes[number] = known[key]
        return self._stakes[number]

    def gain_in_votes(self, after: Board) -> float:
        """Return what the votes that effects have given or taken since are worth."""
        if after.beyond.extra_votes is self.state.extra_votes:
            return 0.0
        lead = lead_in_extra_votes(after.beyond, self.player)
        return _EXTRA_VOTE * (lead - lead_in_extra_votes(self.state, self.player))

    def gain(self, move: Move) -> float:
        """Return what the move gains if it lands, with the turn still going on."""
        after = self.board.after(move)
        gain = self.gain_in_votes(after)
        for old, new in self.changes(after):
            gain += self.gain_in(old, new)
        return round(gain, DIGITS)

    def likely_targets(self, targets: Sequence[Target], most_rivals: int) -> list[Target]:
        """Pick the player's own candidates, and their likeliest rivals, in the districts that matter most."""

        def seat_chance(target: Target) -> float:
            return round(self.forecasts[target.district].get(target.player, NO_CHANCE).seat, DIGITS)

        districts = sorted({target.district for target in targets})
        kept = []
        if len(districts) > 1:
            districts.sort(key=self._at_stake, reverse=True)
        for district in districts[:_MOST_DISTRICTS]:
            there = [target for target in targets if target.district == district]
            kept += [target for target in there if target.player == self.player]
            rivals = [target for target in there if target.player != self.player]
            kept += sorted(rivals, key=seat_chance, reverse=True)[:most_rivals]
        return kept

    def _at_stake(self, district: int) -> float:
        """Return what taking the district would add, weighted by the player's chance of its seat."""
        guess = self.forecasts[district]
        stakes = self._stakes_in(district)
        to_gain = worth({self.player: Chance(1, 1)}, stakes) - worth(guess, stakes)
        return round(to_gain * guess.get(self.player, NO_CHANCE).seat, DIGITS)

    def good_moves(self, card: NewsCard, targets: Sequence[Target]) -> list[tuple[Move, float]]:
        """Return the plays of a card that would help, each with its expected gain. The best is first."""
        good = []
        for move in self._moves(card, targets):
            lands = chance_to_land(self.board, move)
            expected = lands and lands * self.gain(move)
            if expected > 0:
                good.append((move, expected))
        return sorted(good, key=lambda option: -option[1])

    def _moves(self, card: NewsCard, targets: Sequence[Target]) -> Iterable[Move]:
        needs_chosen = card.needs_chosen
        for target in targets:
            if needs_chosen:
                beside = [Target(other.player, 0) for other in targets if other.district == target.district]
                yield from (Move(card, Aim(self.player, target, chosen)) for chosen in beside)
            else:
                yield Move(card, Aim(self.player, target))


def chance_to_land(board: Board, move: Move) -> float:
    target = move.aim.target
    return landing_chance(board.at(target), is_own=target.player == move.aim.player)


def standing_in(state: State, district: int) -> list[Target]:
    lines = state.lines.items()
    return [Target(owner, district) for owner, line in lines if owner != COUNCIL and not line[district - 1].withdrawn]
