"""A play and a script, in a small file and a large one."""

import shutil

from tools.bench.measure import Run, case, floors, referee, report, report_command, run_script


def main() -> None:
    fifteen, four = case("election-fifteen"), case("election-king")
    script = fifteen * 10
    for games in (200, 2000):
        file = f"{games}.db"
        for _ in range(games // 200):
            run_script(file, four * 199)
        shutil.copy(file, "before.db")

        def rerun() -> Run:
            shutil.copy("before.db", "scratch.db")
            return run_script("scratch.db", script)

        ratio, _floor, _megabytes = floors(rerun, times=5)
        run_script(file, fifteen[:-1])
        play = ("-f", file, "election", "news", "Fay", "Jo", "6", "1", "power-1")
        report_command(f"a late play, 15 players, {games} games", *play, undo=("-f", file), target="1.7 floors, 50 MB")
        report(f"run, {len(script)} lines, {games} games", f"{len(script) / ratio:.0f} lines a floor", "120")
    checked = referee("-f", file, "verify")
    report(f"verify, {games} games", f"{checked.seconds:.1f} s, {checked.megabytes:.0f} MB", "20 s, 100 MB")
    report_command("the same play in Chinese", *play, "--lang", "zh-TW", undo=("-f", file))
    report_command("status, 15 players", "-f", file, "status", target="2.1 floors")
