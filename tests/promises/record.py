"""Records a release's answers: `python -m tests.promises.record PATH/TO/referee NAME...`.

At each release, write scripts for what it adds (`scripts.py` gives their form), install the release on its own, and
run this with its `referee`. A NAME is a script in `answers/`, or `tour`. Where a recorded answer was wrong and is
corrected, take the line out of its script, or name the field in `# without:`, and record it again with the old program.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from tests.promises import scripts

ENVIRONMENT = {"LANG": "C.UTF-8"}


def record(program, script):
    results = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scripts.prepare(script, folder)
        for line in scripts.read_lines(script):
            typed = (folder / line.stdin).read_bytes() if line.stdin else b""
            words = [program, "-f", scripts.DATABASE, *line.words]
            done = subprocess.run(words, cwd=folder, env=ENVIRONMENT, input=typed, capture_output=True)
            if b"Traceback" in done.stderr:
                raise SystemExit(f"{script}:{line.number}: {done.stderr.decode()}")
            results.append(scripts.result(line, done.returncode, done.stdout.decode()))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("names", nargs="+", choices=[script.stem for script in (*scripts.SCRIPTS, scripts.TOUR)])
    arguments = parser.parse_args()
    program = arguments.program.absolute()
    for script in scripts.SCRIPTS:
        if script.stem in arguments.names:
            scripts.write_results(script, record(program, script))
    if scripts.TOUR.stem in arguments.names:
        fields = scripts.fields(record(program, scripts.TOUR))
        scripts.FIELDS.write_text("".join(f"{field}\n" for field in sorted(fields)), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
