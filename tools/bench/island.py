"""Commands in round 5 of a seven-player game."""

from tools.bench.measure import case, report_command, run_script


def main() -> None:
    run_script("referee.db", case("island-seven")[:-1])
    report_command("an event in round 5, 7 players", "island", "event", "Eve", "gold+1", undo=("-f", "referee.db"))
    report_command("settle", "island", "settle", undo=("-f", "referee.db"))
    report_command("status", "status", target="2.1 floors")
