"""E10 and E11: who wins one district's seat, and whether they take its council card."""

from collections.abc import Iterator, Mapping

from rulesets.election.cards import COUNCIL, INDEPENDENT
from rulesets.election.events import Powers, RaceEvent
from rulesets.election.state import Candidate, Missing, Race
from rulesets.election.switches import ElectionRules
from rulesets.election.wind import is_wind_success
from rulesets.words import fold

Field = Mapping[str, Candidate]  # A field holds the candidates of one district, by their players.


def elect(field: Field, rules: ElectionRules) -> Race:
    """E10: the highest power, then infighting, then vote share; and on down while nobody is left.

    power 9    Sun 60%, Sun 55%              infighting: both withdraw
    power 6    Sun 40%, Moon 40%, Star 9%    a tie for the highest share: all three withdraw
    power 5    Moon 30%, Star 20%            Moon wins the seat
    """
    tally = _Tally(field, rules)
    if tally.is_by_share and (missing := tally.shares_needed(list(tally.standing))):
        return tally.stopped_for(missing)
    for equals in tally.by_share() if tally.is_by_share else tally.by_power():
        contenders = tally.favoured(equals) if len(equals) > 1 else equals
        if len(contenders) == 1:
            return tally.won_by(contenders[0])

        if missing := tally.parties_needed(contenders):
            return tally.stopped_for(missing)
        contenders = tally.settle_infighting(contenders)

        if missing := tally.shares_needed(contenders):
            return tally.stopped_for(missing)
        winner = tally.compare_shares(contenders)

        if winner:
            return tally.won_by(winner)
    return tally.left_empty()


class _Tally:
    """The steps of E10, with a record of who withdraws at each and why. A contender goes by their player's name."""

    def __init__(self, field: Field, rules: ElectionRules) -> None:
        self.rules = rules
        self.standing: dict[str, Candidate] = {}
        self.out: list[str] = []
        self.events: list[RaceEvent] = []
        self.is_by_share = False
        for player, candidate in field.items():
            if candidate.bends and candidate.has("popular"):
                self.is_by_share = True
            if candidate.withdrawn:
                self.events.append({"kind": "out_before", "rule": "E9", "player": player})
            else:
                self.standing[player] = candidate

    def by_power(self) -> Iterator[list[str]]:
        """Yield the contenders of each power, from the top."""
        for power in sorted({candidate.power for candidate in self.standing.values()}, reverse=True):
            contenders = [player for player, candidate in self.standing.items() if candidate.power == power]
            self.events.append({"kind": "highest", "rule": "E10", "power": power, "players": tuple(contenders)})
            yield contenders

    def by_share(self) -> Iterator[list[str]]:
        """Yield the contenders of each vote share, from the top. A lone candidate's share need not be known."""
        if len(self.standing) == 1:
            yield list(self.standing)
            return
        shares = {candidate.share for candidate in self.standing.values()}
        for share in sorted(shares, key=_size_of_share, reverse=True):
            contenders = [player for player, candidate in self.standing.items() if candidate.share == share]
            self.events.append({"kind": "highest_share", "rule": "E9", "share": share, "players": tuple(contenders)})
            yield contenders

    def favoured(self, contenders: list[str]) -> list[str]:
        """Narrow a tie to those whom a card lets win it, if there are any."""
        favoured = [player for player in contenders if self.standing[player].has("tiebreak")]
        if not favoured or favoured == contenders:
            return contenders
        self.events.append({"kind": "tie_won", "rule": "E9", "players": tuple(favoured)})
        return favoured

    def _partisans(self, contenders: list[str]) -> list[str]:
        """Return the contenders who could share a party. Independents share none, unless `independents=party`."""
        if self.rules["independents"] == "party":
            return contenders
        return [player for player in contenders if self.standing[player].party != INDEPENDENT]

    def parties_needed(self, contenders: list[str]) -> Missing:
        partisans = self._partisans(contenders)
        if len(partisans) < 2:
            return ()
        return tuple((player, "party") for player in partisans if self.standing[player].party is None)

    def settle_infighting(self, contenders: list[str]) -> list[str]:
        """Withdraw all contenders who share a party, and return the rest."""
        parties: dict[str, list[str]] = {}
        for player in self._partisans(contenders):
            parties.setdefault(fold(self.standing[player].party or ""), []).append(player)
        for members in parties.values():
            if len(members) > 1:
                party = self.standing[members[0]].party
                self.events.append({"kind": "infighting", "rule": "E10", "party": party, "players": tuple(members)})
                self.out += members
        return [player for player in contenders if player not in self.out]

    def shares_needed(self, contenders: list[str]) -> Missing:
        if len(contenders) < 2:
            return ()
        return tuple((player, "share") for player in contenders if self.standing[player].share is None)

    def compare_shares(self, contenders: list[str]) -> str | None:
        """The highest share wins, and the others withdraw. In a tie for it, every contender withdraws."""
        if not contenders:
            return None
        if len(contenders) == 1:
            return contenders[0]
        shares = {player: self.standing[player].share for player in contenders}
        best = max(shares.values(), key=_size_of_share)
        leaders = tuple(player for player in contenders if shares[player] == best)
        if len(leaders) > 1:
            self.events.append(
                {"kind": "share_tied", "rule": "E10", "share": best, "tied": leaders, "players": tuple(contenders)}
            )
            self.out += contenders
            return None
        leader = leaders[0]
        for player, share in shares.items():
            if player != leader:
                self.events.append(
                    {
                        "kind": "outvoted",
                        "rule": "E10",
                        "player": player,
                        "share": share,
                        "leader": leader,
                        "best": best,
                    }
                )
                self.out.append(player)
        return leader

    def won_by(self, winner: str) -> Race:
        name = self.standing[winner].card.name
        self.events.append({"kind": "elected", "rule": "E10", "player": winner, "name": name})
        return Race(winner, out=tuple(self.out), events=tuple(self.events))

    def left_empty(self) -> Race:
        self.events.append({"kind": "seat_empty", "rule": "E10"})
        return Race(council=False, out=tuple(self.out), events=tuple(self.events))

    def stopped_for(self, missing: Missing) -> Race:
        return Race(missing=missing, out=tuple(self.out), events=tuple(self.events))


def _size_of_share(share: str | None) -> tuple[int, str]:
    """A share has no trailing zeros, so its decimal places sort as text, exactly."""
    assert share
    whole, _point, decimals = share.partition(".")
    return int(whole), decimals


def judged_for_council(winner: str, rules: ElectionRules) -> str:
    """E11: return the owner of the card against whose level the council's wind judgment is made."""
    return COUNCIL if rules["council-check"] == "council" else winner


def take_council(race: Race, field: Field, council: Candidate, die: int | None, rules: ElectionRules) -> Race:
    """E11: the winner takes the council card by power, or else by a wind judgment."""
    if race.winner is None:
        return race
    winner = field[race.winner]
    powers: Powers = {"player": race.winner, "power": winner.power, "council": council.power}
    event: RaceEvent
    if winner.power >= council.power:
        event = {"kind": "council_by_power", "rule": "E11", **powers}
        return Race(race.winner, council=True, out=race.out, events=(*race.events, event))

    event = {"kind": "council_stronger", "rule": "E11", **powers}
    awaiting_die = Race(race.winner, out=race.out, needs_die=True, events=(*race.events, event))
    owner = judged_for_council(race.winner, rules)
    level = council.level if owner == COUNCIL else winner.level
    if level is None:
        return awaiting_die._replace(missing=((owner, "level"),))
    if die is None:
        return awaiting_die

    success = is_wind_success(die, level)
    event = {
        "kind": "council_wind",
        "rule": "E11",
        "player": race.winner,
        "die": die,
        "level": level,
        "success": success,
    }
    return awaiting_die._replace(council=success, events=(*awaiting_die.events, event))
