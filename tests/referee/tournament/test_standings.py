"""Random events, typed as commands, against a plain computation that shares no code with the standings."""

from fractions import Fraction
from random import Random

import pytest

NUMBERS = ["wins", "points", "opponents", "score", "share", "full-share", "place-points"]
CHARGED = ["score", "share", "full-share", "place-points"]
SCORES = ["-12", "-1.001", "-1", "0", "0.1", "0.2", "2", "2", "9"]


class Plain:
    """An event as a list of stages. Each has its rounds, its penalties, and who was let into it.

    A round maps each table to its scores, or to its players alone if it was abandoned.
    """

    def __init__(self, rank, place_points, for_three):
        self.rank = rank
        self.place_points = [Fraction(n) for n in place_points] + [Fraction(0)] * 15
        self.for_three = [Fraction(n) for n in for_three] or self.place_points
        self.teams = {}
        self.players = []
        self.lots = {}
        self.guests = set()
        self.dropped = set()
        self.stages = [{"players": self.players, "rounds": [], "penalties": []}]

    def at_table(self, name, scores):
        mine = scores[name]
        above = sum(score > mine for score in scores.values())
        level = sum(score == mine for score in scores.values())
        below = len(scores) - above - level
        filled = sum(scores.values()) + (4 - len(scores)) * sum(scores.values()) / len(scores)
        place_points = self.for_three if len(scores) == 3 else self.place_points
        return {
            "wins": int(not above),
            "points": (below + Fraction(level - 1, 2)) / (len(scores) - 1),
            "score": mine,
            "share": mine / sum(scores.values()) if sum(scores.values()) > 0 else 0,
            "full-share": mine / filled if filled > 0 else 0,
            "place-points": sum(place_points[above : above + level]) / level,
            "place": above + 1,
        }

    def finished(self, *rounds):
        return [scores for tables in rounds for scores in tables.values() if isinstance(scores, dict)]

    def has_played(self, name):
        return any(name in scores for stage in self.stages for scores in self.finished(*stage["rounds"]))

    def worst(self, tables, key):
        return min((self.at_table(name, scores)[key] for scores in self.finished(tables) for name in scores), default=0)

    def points_a_game(self, name, stage):
        points = [self.at_table(name, scores)["points"] for scores in self.finished(*stage["rounds"]) if name in scores]
        return sum(points) / len(points)

    def missed(self, name, stage):
        """The rounds that count as their worst result, and how many are forfeits."""
        if name not in stage["players"]:
            return [], 0
        rounds = [tables for tables in stage["rounds"] if not any(name in scores for scores in self.finished(tables))]
        if stage is self.stages[0]:
            return rounds, 0
        abandoned = [tables for tables in rounds if any(name in table for table in tables.values())]
        charged = [] if name in self.dropped else abandoned
        return charged, len(rounds) - len(charged)

    def numbers(self, name, stages):
        tables = [(stage, scores) for stage in stages for scores in self.finished(*stage["rounds"]) if name in scores]
        games = [self.at_table(name, scores) for _, scores in tables]
        numbers = {key: sum(game[key] for game in games) for key in NUMBERS if key != "opponents"}
        for stage in stages:
            for who, key, amount in stage["penalties"]:
                if who == name:
                    numbers[key] += Fraction(amount)
            for key in CHARGED:
                numbers[key] += sum(min(0, self.worst(missed, key)) for missed in self.missed(name, stage)[0])
        met = [self.points_a_game(other, stage) for stage, scores in tables for other in scores if other != name]
        numbers["opponents"] = sum(met) / len(met) if met else 0
        numbers["places"] = [sum(game["place"] == place for game in games) for place in range(1, 16)]
        return numbers

    def keys(self, numbers):
        return [sum(numbers[part] for part in key.split("+")) if "+" in key else numbers[key] for key in self.rank]

    def merit(self, name, stages):
        last = max(n for n, stage in enumerate(stages) if name in stage["players"])
        numbers = self.numbers(name, stages[last:]) | {"lot": 0 if last else self.lots[name]}
        keys = self.keys(numbers)
        forfeits = self.missed(name, stages[last])[1]
        has_left = forfeits > 0 and name in self.dropped
        return last, -forfeits, -has_left, keys, self.merit(name, stages[:last]) if last else ()

    def ranks(self):
        ranked = [name for name in self.players if self.has_played(name) and name not in self.guests]
        merits = {name: self.merit(name, self.stages) for name in ranked}
        ranks = {name: 1 + sum(rival > merit for rival in merits.values()) for name, merit in merits.items()}
        return {name: ranks.get(name) for name in self.players}

    def team_numbers(self, players):
        each = [self.numbers(name, self.stages) for name in players]
        numbers = {key: sum(own[key] for own in each) for key in NUMBERS}
        return numbers | {"places": [sum(own["places"][place] for own in each) for place in range(15)]}

    def best_who_remain(self, size):
        ranks = self.ranks()
        remaining = [name for name in self.players if ranks[name] and name not in self.dropped]
        return sorted(remaining, key=lambda name: (ranks[name], -self.lots[name]))[:size]


class Day:
    """Does the same random things to the program and to the plain computation."""

    def __init__(self, table, seed):
        self.table = table
        self.is_planned = seed % 2 == 1
        self.chance = chance = Random(seed)
        place_points = chance.choice([("15", "5", "-5", "-15"), ("1.5", "0.001", "-2"), ("5", "3", "2", "1")])
        for_three = ("4", "1", "-0.5") if len(place_points) == 4 and seed % 3 else ()
        self.plain = Plain(self.some_keys(), place_points, for_three)
        self.rounds = []
        options = f"--seed {seed} --rank {','.join(self.plain.rank)} --place-points {','.join(place_points)}"
        if for_three:
            options += f" --place-points {','.join(for_three)}"
        options += " --rounds 3 --cuts 8,4" if self.is_planned else " --rounds 6"
        table(f"tournament new --game other --seating swiss {options}")
        self.enter(chance.randint(16, 19))
        for _ in range(4):
            self.tag()
        if self.is_planned:
            table(f"tournament checkin {' '.join(chance.sample(self.plain.players, 14))}")

    def tag(self):
        names = self.chance.sample(self.plain.players, 5)
        team = self.chance.choice(["Red", "Blue", "Green", "Gold"])
        self.plain.teams |= dict.fromkeys(names, team)
        self.table(f"tournament tag {' '.join(names)} Team={team}")

    def some_keys(self):
        keys = [*NUMBERS, "places", "lot", "score+place-points", "wins+share"]
        return self.chance.sample(keys, self.chance.randint(1, 3))

    def enter(self, count=1):
        names = [f"P{len(self.plain.players) + n}" for n in range(count)]
        self.plain.players += names
        self.table(f"tournament add {' '.join(names)}")

    def drop(self, among=()):
        name = self.chance.choice([name for name in among or self.plain.players if name not in self.plain.dropped])
        self.plain.dropped.add(name)
        self.table(f"tournament drop {name}")

    def make_guest(self):
        name = self.chance.choice([name for name in self.plain.players if name not in self.plain.guests])
        self.plain.guests.add(name)
        self.table(f"tournament guest {name}")

    def penalise(self):
        name = self.chance.choice(self.plain.players)
        key = self.chance.choice(["wins", "points", "score", "place-points"])
        amount = self.chance.choice(["-1", "+1", "-0.1", "+0.25", "-20"])
        stage, option = self.chance.choice([(-1, ""), (0, "--round 1")])
        number = self.table(f"tournament adjust {name} {key}{amount} --why reason {option}")["n"]
        if self.chance.random() < 0.25:
            self.table(f"tournament adjust --remove {number}")
        else:
            self.plain.stages[stage]["penalties"].append((name, key, amount))

    def change_keys(self):
        self.plain.rank = self.some_keys()
        self.table(f"tournament set --rank {','.join(self.plain.rank)}")

    def report(self, tables, game):
        typed = {name: self.chance.choice(SCORES) for name in tables[game]}
        tables[game] = {name: Fraction(score) for name, score in typed.items()}
        self.table(f"tournament report {game} " + " ".join(f"{name}={score}" for name, score in typed.items()))

    def correct(self):
        tables = self.chance.choice(self.rounds)
        self.report(tables, self.chance.choice(list(tables)))

    def mishaps(self, count):
        possible = [self.enter, self.drop, self.make_guest, self.penalise, self.change_keys, self.correct, self.correct]
        for mishap in self.chance.sample(possible, count):
            mishap()

    def seat(self, options=""):
        tables = {seated["game"]: seated["players"] for seated in self.table(f"tournament seat {options}")["tables"]}
        self.rounds.append(tables)
        return tables

    def play(self, tables):
        self.plain.stages[-1]["rounds"].append(tables)
        for game, players in tables.items():
            if len(players) > 2 and self.chance.random() < 0.25:
                self.table(f"tournament move {players.pop()} none")
            if self.chance.random() < 0.1:
                self.table(f"abandon -t {game}")
            else:
                self.report(tables, game)

    def standings(self):
        rows = self.table("tournament standings")["standings"]
        self.plain.lots = {row["player"]: row["lot"] for row in rows}
        return rows

    def cut(self, size):
        if not self.is_planned:
            self.table(f"tournament cut {size} --lots")
        self.mishaps(2)
        self.standings()
        self.drop(among=self.plain.best_who_remain(size))
        best = self.plain.best_who_remain(size)
        tables = self.seat("--lots")
        assert {name for players in tables.values() for name in players} == set(best)
        self.plain.stages.append({"players": best, "rounds": [], "penalties": []})
        return tables

    def check_teams(self, order, best):
        groups = self.table("tournament standings --by team" + (f" --best {best}" if best else ""))["groups"]
        members = {}
        for name in order:
            if name in self.plain.teams and name not in self.plain.guests:
                members.setdefault(self.plain.teams[name], []).append(name)
        assert {group["value"]: group["players"] for group in groups} == members
        merits = {}
        for group in groups:
            counted = members[group["value"]][:best]
            numbers = self.plain.team_numbers(counted) | {"lot": group["lot"]}
            assert [group[key.replace("-", "_")] for key in NUMBERS] == [float(numbers[key]) for key in NUMBERS]
            if any(map(self.plain.has_played, counted)):
                merits[group["value"]] = self.plain.keys(numbers)
        ranks = {team: 1 + sum(rival > merit for rival in merits.values()) for team, merit in merits.items()}
        assert {group["value"]: group["rank"] for group in groups if group["rank"]} == ranks

    def check_category(self, ranks):
        team = self.chance.choice(list(self.plain.teams.values()))
        own = {name: ranks[name] for name, value in self.plain.teams.items() if value == team}
        ranked = list(filter(None, own.values()))
        expected = {name: rank and 1 + sum(rival < rank for rival in ranked) for name, rank in own.items()}
        rows = self.table(f"tournament standings --only team={team}")["standings"]
        assert {row["player"]: row["rank"] for row in rows} == expected

    def check(self):
        rows = self.standings()
        ranks = self.plain.ranks()
        self.check_teams([row["player"] for row in rows], self.chance.choice([None, 1, 2]))
        self.check_category(ranks)
        assert {row["player"]: row["rank"] for row in rows} == ranks
        assert [row["rank"] for row in rows if row["rank"]] == sorted(filter(None, ranks.values()))
        for row in rows:
            numbers = self.plain.numbers(row["player"], self.plain.stages)
            assert [row[key.replace("-", "_")] for key in NUMBERS] == [float(numbers[key]) for key in NUMBERS]
            for miss in row["missed"]:
                for key in [] if miss["forfeit"] else CHARGED:
                    assert miss[key.replace("-", "_")] <= float(self.plain.worst(self.rounds[miss["round"] - 1], key))


@pytest.mark.parametrize("seed", range(8))
def test_standings_equal_a_plain_computation(table, seed, thorough):
    for n in range(10 if thorough else 1):
        table.file.unlink(missing_ok=True)
        day = Day(table, seed + 8 * n)
        for cut in (None, None, None, 8, 4) if day.is_planned else (None, None, None, 8, None, 4):
            day.play(day.cut(cut) if cut else day.seat())
            day.mishaps(2)
            day.check()
