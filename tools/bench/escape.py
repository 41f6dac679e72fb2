"""The hardest 3×3 deal, and the slowest questions found about 3×3 and 12-square deals."""

from functools import partial
from random import Random

from rulesets.escape.board import Board, edges, judge, swap
from rulesets.escape.switches import SWITCHES
from rulesets.switches import in_force
from tools.bench.measure import floors, referee, report, report_command

_YES_OR_NO = (0, 1)
_NINE = "--cards PMMLLCCXX"  # of each size, a set with the most deals
_TWELVE = "--cards PMMMLLLCCCXX"

_SMALL = {
    "census --hard": "census --hard",
    "feasible --list": f"feasible .../.../... {_NINE} --beside M,X --list won",
    "feasible, none can be won": "feasible .../.../... --cards PMLLCCXXX",
    "design --grade": f"design {_NINE} --grade expert --count 20 --seed 1",
    "design --grade --unique, too few": f"design {_NINE} --grade expert --unique --count 9999",
    "a conflict": f"census {_NINE} --apart X,X --beside M,L --beside X,X",
    "rate": "rate PCC/LMX/XML",
}
_LARGE = {
    "census": f"census --size 3x4 {_TWELVE}",
    "feasible --list": f"feasible ..../..../.... {_TWELVE} --beside M,L --beside L,X --beside C,X --list won",
    "feasible, none can be won": "feasible ....../...... --cards PMMLLCCCXXXX",
    "design --unique": f"design --size 3x4 {_TWELVE} --unique --seed 1",
    "design --grade": f"design --size 3x4 {_TWELVE} --grade expert --count 20 --seed 1",
    "design --grade --unique, too few": f"design --size 3x4 {_TWELVE} --grade expert --unique --count 9999",
    "a conflict": f"census --size 3x4 {_TWELVE} --apart X,X --beside M,L --beside X,X",
    "rate": "rate PCCM/LCXM/MLLX",
}

_HARDEST = Board("PCLCLMLMX", 3)
_HARD_4X4 = Board("PCMLCCLLLMLCMMXC", 4)  # Its shortest escape takes 29 swaps.


def _random_path(board: Board, swaps: int) -> list[str]:
    """Wander by safe swaps, so that the review can seldom tell a position's distance from the one before."""
    rules = in_force({}, SWITCHES)
    rng = Random(1)
    path = []
    for _ in range(swaps):
        move = rng.choice([move for move in edges(board) if judge(board, [move], rules).outcome == "unfinished"])
        path.append(board.move_name(move))
        board = swap(board, move)
    return path


def _reviews() -> None:
    check = partial(referee, "escape", "check", str(_HARDEST), *_random_path(_HARDEST, 30), codes=_YES_OR_NO)
    ratio, floor, megabytes = floors(check)
    report("3×3: check, 30 swaps", f"{ratio:.2f} floors of {floor * 1000:.0f} ms, {megabytes:.0f} MB", "2.1 floors")
    run = referee("escape", "check", str(_HARD_4X4), *_random_path(_HARD_4X4, 40), codes=_YES_OR_NO)
    report("4×4: check, 40 swaps", f"{run.seconds:.1f} s, {run.megabytes:.0f} MB", "8 s")


def main() -> None:
    report_command("solve PCL/CLM/LMX", "escape", "solve", "PCL/CLM/LMX", target="2.1 floors, 50 MB")
    report_command("hint PCL/CLM/LMX", "escape", "hint", "PCL/CLM/LMX", target="2.1 floors")
    _reviews()
    for what, words in _SMALL.items():
        ask = partial(referee, "--json", "escape", *words.split(), codes=_YES_OR_NO)
        ratio, floor, megabytes = floors(ask, times=7)
        report(f"3×3: {what}", f"{ratio:.2f} floors of {floor * 1000:.0f} ms, {megabytes:.0f} MB", "4 floors")
    for what, words in _LARGE.items():
        run = referee("--json", "escape", *words.split(), codes=_YES_OR_NO)
        report(f"12 squares: {what}", f"{run.seconds:.1f} s, {run.megabytes:.0f} MB", "10 s, 500 MB")
