"""Records a release's answers: `python -m tests.promises.record PATH/TO/referee [NAME]`.

At each release, write scripts for what it adds in a new folder here, such as `release-2/` (`scripts.py` gives their
form), install the release on its own, and run this with its `referee`. Every script that has no answers yet is
recorded. NAME, a folder or a script such as `release-2/serve`, records that one again. An old release's answers are
only ever recorded by that release: where one was wrong and is corrected, take the line out of its script, or name the
field in `# without:`, and record it again with the old program.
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
    scripts.write_results(script, results)
    print(f"{script.parent.name}/{script.stem}: {len(results)} commands")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("name", nargs="?")
    arguments = parser.parse_args()
    every = sorted(scripts.HERE.glob("*/*.ref"))
    if arguments.name:
        named = scripts.HERE / arguments.name
        chosen = [script for script in every if named in (script.parent, script.with_suffix(""))]
    else:
        chosen = [script for script in every if not script.with_suffix(".jsonl.xz").exists()]
    if not chosen:
        parser.error("there is no script to record")
    for script in chosen:
        record(arguments.program.absolute(), script)


if __name__ == "__main__":
    main()
