"""Shows a game being refereed, an event being run and a puzzle being solved, in a file that is only in memory."""

import shlex
import sys
from pathlib import Path

import referee

EXAMPLES = Path(__file__).parent

sys.stdout.reconfigure(encoding="utf-8")  # A pipe on Windows would otherwise take no Chinese.


def show(line: str) -> None:
    print(f"$ referee {line}")
    print(file.run(line).text)


def commands_before(script: str, marker: str) -> list[str]:
    """Return the lines of an example game, as far as the one that starts with the marker."""
    text = (EXAMPLES / script).read_text("utf-8")
    lines = text.partition(f"\n{marker}")[0].splitlines()
    return [line for line in lines if shlex.split(line, comments=True)]


print("── At the table: War of Election, with the cards laid ──")
with referee.open() as file:
    for line in commands_before("election.ref", "news"):
        file.run(line)
    show("news Bob Ann 5 2 power-2")
    file.run("news 小美 Ann 6 1 power-1")
    show("why Ann/1")

print("\n── At an event: eight players, and the first of three rounds ──")
with referee.open() as file:
    file.run("tournament new --game other --rounds 3 --table-size 4 --rank wins,score --seed 1")
    file.run("tournament add Ann Bob Cy Di Eve Fay 小美 阿明")
    show("tournament seat")
    file.run("report 1=98 2=112 3=87 4=105 -t r1t1")
    file.run("report 1=120 2=76 3=101 4=93 -t r1t2")
    show("tournament standings")

print("\n── For the puzzle: Escape from the Presidential Office ──")
with referee.open() as file:
    show("escape solve PML/CML/CCL")

print("\nTry next, after `pip install .`:")
print("  referee play                      learn a game against bots")
print("  referee election new Ann Bob Cy   referee one with real cards")
print("  referee --help")
