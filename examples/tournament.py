"""Scripts a tournament of made-up players in memory, and reads its standings."""

from random import Random

import referee

PLAYERS = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "O'Neil"]
ROUNDS = 3

rng = Random(1)
with referee.open() as file:
    file.run(f"tournament new --game other --rounds {ROUNDS} --table-size 4 --rank wins,score --seed 1")
    file.run(["tournament", "add", *PLAYERS])
    for _round in range(ROUNDS):
        with file.transaction():
            for table in file.run("tournament seat")["tables"]:
                scores = [f"{player}={rng.randrange(100)}" for player in table["players"]]
                file.run(["tournament", "report", table["game"], *scores])
    for row in file.run("tournament standings")["standings"]:
        print(f"{row['rank']}. {row['player']}: {row['wins']} won, {row['score']} scored")
