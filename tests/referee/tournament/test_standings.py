"""Standings against a plain computation that shares no code with them."""

from fractions import Fraction
from random import Random

import pytest

from referee.journal.headers import TableResult
from referee.tournament.changes import Add, Adjust, Drop, Guest, New, Seat
from referee.tournament.cuts import draw_line
from referee.tournament.standings import standings
from referee.tournament.tournament import Tournament
from rulesets.game import Outcome

NUMBERS = ["wins", "points", "opponents", "score", "share", "place-points"]


class Plain:
    """An event as a list of stages. Each has its tables, its penalties, and who was let into it."""

    def __init__(self, players, rank, place_points, lots):
        self.players = players
        self.rank = rank
        self.place_points = [Fraction(n) for n in place_points] + [Fraction(0)] * 15
        self.lots = lots
        self.guests = set()
        self.stages = [{"players": players, "tables": [], "penalties": []}]

    def at_table(self, name, scores):
        mine = scores[name]
        above = sum(score > mine for score in scores.values())
        level = sum(score == mine for score in scores.values())
        below = len(scores) - above - level
        return {
            "wins": int(not above),
            "points": (below + Fraction(level - 1, 2)) / (len(scores) - 1),
            "score": mine,
            "share": mine / sum(scores.values()) if sum(scores.values()) > 0 else 0,
            "place-points": sum(self.place_points[above : above + level]) / level,
            "place": above + 1,
        }

    def points_a_game(self, name, stage):
        points = [self.at_table(name, scores)["points"] for scores in stage["tables"] if name in scores]
        return sum(points) / len(points)

    def numbers(self, name, stages):
        tables = [(stage, scores) for stage in stages for scores in stage["tables"] if name in scores]
        games = [self.at_table(name, scores) for _, scores in tables]
        numbers = {key: sum(game[key] for game in games) for key in NUMBERS if key != "opponents"}
        for stage in stages:
            for who, key, amount in stage["penalties"]:
                if who == name:
                    numbers[key] += Fraction(amount)
        met = [self.points_a_game(other, stage) for stage, scores in tables for other in scores if other != name]
        numbers["opponents"] = sum(met) / len(met) if met else 0
        numbers["places"] = [sum(game["place"] == place for game in games) for place in range(1, 16)]
        return numbers

    def ranks(self, stages):
        at_cut = {n: self.ranks(stages[:n]) for n in range(1, len(stages))}

        def merit(name):
            last = max(n for n, stage in enumerate(stages) if name in stage["players"])
            numbers = self.numbers(name, stages[last:]) | {"lot": 0 if last else self.lots[name]}
            keys = [sum(numbers[part] for part in key.split("+")) if "+" in key else numbers[key] for key in self.rank]
            return last, keys, -at_cut[last][name] if last else 0

        merits = {name: merit(name) for name in self.players}
        rivals = [merits[name] for name in self.players if name not in self.guests]
        return {name: 1 + sum(rival > merits[name] for rival in rivals) for name in self.players}

    def shown_ranks(self):
        return {name: None if name in self.guests else rank for name, rank in self.ranks(self.stages).items()}


def outcome(scores):
    levels = sorted(set(scores.values()), reverse=True)
    places = tuple(tuple(name for name in scores if scores[name] == level) for level in levels)
    return Outcome(places[0], {name: float(score) for name, score in scores.items()}, places)


def play_round(chance, tournament, plain, results):
    waiting = chance.sample(tournament.active, len(tournament.active))
    tables = []
    while len(waiting) > 1:
        tables.append(tuple(waiting.pop() for _ in range(min(len(waiting), chance.randint(2, 5)))))
    tournament.apply(Seat(tuple(tables)))
    for game, players in tournament.tables.items():
        if chance.random() < 0.9:  # or it is abandoned
            scores = {name: Fraction(chance.choice(["-1.001", "0", "0.1", "0.2", "0.3", "2", "2"])) for name in players}
            results.append(TableResult(game, tournament.round, outcome(scores)))
            plain.stages[-1]["tables"].append(scores)
    for name in chance.sample(plain.players, 2):
        key = chance.choice(["wins", "points", "score", "place-points"])
        amount = chance.choice(["-1", "+1", "-0.1", "+0.25"])
        tournament.apply(Adjust(name, key, amount, "a reason"))
        plain.stages[-1]["penalties"].append((name, key, amount))
    if chance.random() < 0.4:
        tournament.apply(Drop((chance.choice(plain.players),)))


@pytest.mark.parametrize("seed", range(15))
def test_standings_equal_a_plain_computation(seed):
    chance = Random(seed)
    players = [f"P{n}" for n in range(chance.randint(14, 18))]
    rank = chance.sample([*NUMBERS, "places", "lot", "score+place-points", "wins+share"], chance.randint(1, 3))
    place_points = chance.choice([("5", "3", "2", "1"), ("1.5", "0.001", "-2"), ()])
    settings = New("other", 3, 5, "mix", seed, {}, rank=tuple(rank), place_points=place_points)
    tournament = Tournament(settings, [Add(tuple(players))])
    lots = {row.player: row.lot for row in standings(tournament, [])}
    assert len(set(lots.values())) == len(players)
    plain = Plain(players, rank, place_points, lots)
    for name in chance.sample(players, 2):
        tournament.apply(Guest(name))
        plain.guests.add(name)
    results = []
    after_round = {}
    for cut in (None, None, None, 8, None, 4):
        if cut:
            ranks = plain.shown_ranks()
            eligible = [name for name in players if ranks[name] and name not in tournament.dropped]
            best = sorted(eligible, key=lambda name: (ranks[name], -lots[name]))[:cut]
            step = draw_line(tournament, results, {}, cut, lots=True).step
            assert set(step.players) == set(best)
            assert [ranks[name] for name in step.players] == [ranks[name] for name in best]
            tournament.apply(step)
            plain.stages.append({"players": best, "tables": [], "penalties": []})
        play_round(chance, tournament, plain, results)
        after_round[tournament.round] = plain.shown_ranks()
    for n, ranks in [*after_round.items(), (None, after_round[6])]:
        rows = standings(tournament, results, n)
        assert {row.player: row.rank for row in rows} == ranks
        assert [row.rank for row in rows if row.rank] == sorted(filter(None, ranks.values()))
    for row in rows:
        numbers = plain.numbers(row.player, plain.stages)
        assert [row.tally.numbers[key] for key in NUMBERS] == [numbers[key] for key in NUMBERS]
