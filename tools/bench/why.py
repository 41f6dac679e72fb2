"""`why` at the end of the largest game of each kind."""

from tools.bench.measure import case, report_command, run_script

_GAMES = (("island-seven", "7-player Ghost Island", "Eve"), ("election-fifteen", "15-player election", "Fay"))


def main() -> None:
    for name, title, player in _GAMES:
        file = f"{name}.db"
        run_script(file, case(name))
        report_command(f"why, {title}", "-f", file, "why", target="5 floors")
        report_command(f"why PLAYER, {title}", "-f", file, "why", player, target="5 floors")
