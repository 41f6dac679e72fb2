"""E10 to E12: the count, the councils and the titles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rulesets.election.actions import Count
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import COUNCIL, DISTRICTS, INDEPENDENT, Target
from rulesets.election.state import ROUNDS, Candidate, Race, State, Step
from rulesets.election.wind import is_wind_success, missing_values
from rulesets.errors import Illegal
from rulesets.game import Event, Outcome, changed, places
from rulesets.switches import Rules
from rulesets.words import fold

Field = Mapping[str, Candidate]  # one district's candidates, by their players


def elect(field: Field, rules: Rules) -> Race:
    """E10: the highest power, then infighting, then vote share; and on down while nobody is left."""
    events = [Event("out_before", "E9", {"player": player}) for player in field if field[player].withdrawn]
    standing = {player: candidate for player, candidate in field.items() if not candidate.withdrawn}
    out: list[str] = []

    def race(winner: str | None = None, missing: tuple[tuple[str, str], ...] = ()) -> Race:
        return Race(winner, None if winner or missing else False, tuple(out), missing, False, tuple(events))

    for power in sorted({candidate.power for candidate in standing.values()}, reverse=True):
        top = [player for player in standing if standing[player].power == power]
        events.append(Event("highest", "E10", {"power": power, "players": tuple(top)}))

        partisans = [p for p in top if standing[p].party != INDEPENDENT or rules["independents"] == "party"]
        if len(partisans) > 1 and (missing := tuple((p, "party") for p in partisans if standing[p].party is None)):
            return race(missing=missing)
        for rivals in _infighting(standing, partisans):
            events.append(Event("infighting", "E10", {"party": standing[rivals[0]].party, "players": rivals}))
            out += rivals
        top = [player for player in top if player not in out]

        if len(top) > 1:
            if missing := tuple((player, "share") for player in top if standing[player].share is None):
                return race(missing=missing)
            leaders = _highest_share(standing, top)
            share = standing[leaders[0]].share
            if len(leaders) > 1:
                events.append(Event("share_tied", "E10", {"share": share, "tied": leaders, "players": tuple(top)}))
                out += top
                continue
            for player in top:
                if player not in leaders:
                    facts = {"player": player, "share": standing[player].share, "leader": leaders[0], "best": share}
                    events.append(Event("outvoted", "E10", facts))
                    out.append(player)
            top = [*leaders]
        if top:
            events.append(Event("elected", "E10", {"player": top[0], "name": standing[top[0]].card.name}))
            return race(top[0])
    events.append(Event("seat_empty", "E10", {}))
    return race()


def _infighting(field: Field, players: list[str]) -> list[tuple[str, ...]]:
    if len(players) < 2:
        return []
    parties = defaultdict(list)
    for player in players:
        parties[fold(field[player].party or "")].append(player)
    return [tuple(members) for members in parties.values() if len(members) > 1]


def _highest_share(field: Field, players: list[str]) -> tuple[str, ...]:
    def size(player: str) -> tuple[int, str]:
        # Decimal places without trailing zeros sort as text, exactly.
        whole, _, decimals = (field[player].share or "").partition(".")
        return int(whole), decimals

    best = max(map(size, players))
    return tuple(player for player in players if size(player) == best)


def take_council(race: Race, field: Field, council: Candidate, die: int | None, rules: Rules) -> Race:
    """E11: the winner takes the council card by power, or else by a wind judgment."""
    if race.winner is None:
        return race
    winner = field[race.winner]
    facts = {"player": race.winner, "power": winner.power, "council": council.power}
    if winner.power >= council.power:
        return race._replace(council=True, events=(*race.events, Event("council_by_power", "E11", facts)))
    owner, level = (COUNCIL, council.level) if rules["council-check"] == "council" else (race.winner, winner.level)
    race = race._replace(needs_die=True, events=(*race.events, Event("council_stronger", "E11", facts)))
    if level is None:
        return race._replace(missing=((owner, "level"),))
    if die is None:
        return race
    success = is_wind_success(die, level)
    event = Event("council_wind", "E11", {"player": race.winner, "die": die, "level": level, "success": success})
    return race._replace(council=success, events=(*race.events, event))


def field_of(state: State, district: int) -> Field:
    return {player: state.lines[player][district - 1] for player in state.seats if player in state.lines}


def count_district(state: State, district: int) -> Race:
    field = field_of(state, district)
    if state.left:
        field = {player: candidate for player, candidate in field.items() if player not in state.left}
    council = state.lines[COUNCIL][district - 1]
    return take_council(elect(field, state.rules), field, council, state.dice.get(district), state.rules)


def missing_in(race: Race, district: int) -> list[tuple[Target, str]]:
    return [(Target(owner, district), key) for owner, key in race.missing]


def count(state: State, action: Count, strict: bool) -> Step:
    if not state.races:
        check_campaign(state)
        if strict and state.round < ROUNDS:
            raise Illegal(
                "wrong_phase",
                "E10",
                "The count comes after round 6, and this is round {n}. Type `round 6` first.",
                n=state.round,
            )
    for district, die in action.dice:
        if district in state.dice:
            raise Illegal(
                "already_entered",
                "E11",
                "District {n} has its die already, a {die}. Find the entry in `log`, and `amend` it.",
                n=district,
                die=state.dice[district],
            )
        if strict:
            _check_die_needed(state, district)
        state = changed(state, dice={**state.dice, district: die})
    # A bare `count` tells the whole story again.
    return recount(state if action.dice else changed(state, races=()), corrected=False)


def _check_die_needed(state: State, district: int) -> None:
    race = count_district(state, district)
    if race.missing and not race.needs_die:
        raise missing_values("E10", missing_in(race, district))
    if not race.needs_die:
        raise Illegal("die_not_needed", "E11", "District {n} needs no die. `status` says what is awaited.", n=district)


def recount(state: State, *, corrected: bool) -> Step:
    """Count from the top with the dice on record, and tell of each district that came out differently."""
    races: list[Race] = []
    events: list[Event] = []
    for district in DISTRICTS:
        race = count_district(state, district)
        old = state.races[district - 1] if district <= len(state.races) else None
        if race != old:
            events += [Event("district", "E10", {"district": district, "city": state.city(district)}), *race.events]
            if corrected and old and old.council is not None and old[:2] != race[:2]:
                events.append(Event("was", None, {"player": old.winner, "council": old.council}))
        races.append(race)
        if race.council is None:
            break
    after = changed(state, races=tuple(races))
    if corrected and state.phase == "over":
        if after.phase != "over":
            events.append(Event("reopened", None, {}))
        elif not events:
            events.append(Event("count_stands", None, {}))
            return after, events
    if after.phase == "over":
        events.append(
            Event("result", "E12", {"scores": scores(after), "titles": titles(after), "tied": _leaders(after)})
        )
    return after, events


def scores(state: State) -> dict[str, int]:
    """E12: each card taken is one vote."""
    votes = dict.fromkeys(state.seats, 0)
    for race in state.races:
        if race.winner:
            votes[race.winner] += 2 if race.council else 1
    return votes


def _leaders(state: State) -> list[str]:
    votes = {player: n for player, n in scores(state).items() if player not in state.left}
    most = max(votes.values())
    return [player for player in state.order if votes.get(player) == most]


def titles_of(leaders: Sequence[str]) -> dict[str, str]:
    """E12: one King, or two Lords of whom the earlier player is the South, or nobody."""
    return dict(zip(leaders, {1: ["king"], 2: ["south", "north"]}.get(len(leaders), []), strict=False))


def titles(state: State) -> dict[str, str]:
    return titles_of(_leaders(state) if state.phase == "over" else [])


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    votes, titled = scores(state), titles(state)
    ranks = {player: (player not in state.left, n) for player, n in votes.items()}
    return Outcome(tuple(player for player in state.seats if player in titled), votes, places(ranks))


def reported(votes: Mapping[str, int], winner: str | None) -> Outcome:
    ranked = places(votes)
    winners = tuple(titles_of(ranked[0]))
    if winner and winners != (winner,):
        raise Illegal("wrong_winner", "E12", "The votes alone decide this game, ties included. Leave out --winner.")
    return Outcome(winners, votes, ranked)
