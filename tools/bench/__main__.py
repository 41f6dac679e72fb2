import argparse
import contextlib
import random
import tempfile
from importlib import import_module
from pathlib import Path

from tools.bench.revisions import checked_out, exported

USUAL = (
    "election",
    "island",
    "why",
    "shell",
    "api",
    "escape",
    "tournament",
    "seating",
    "simulation",
    "planner",
    "room",
    "wide",
)
ON_REQUEST = ("boards", "experts", "targets")
COMPARING = ("wide", "targets")  # These parts can time another revision too.


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.bench")
    parser.add_argument("parts", nargs="*", help=", ".join(USUAL + ON_REQUEST))
    parser.add_argument("--against", metavar="REVISION", help="a Git revision to time beside this one")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the inputs that are drawn")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in USUAL + ON_REQUEST:
            parser.error(f"there is no part {part}; choose from {', '.join(USUAL + ON_REQUEST)}")
        if arguments.against and part not in COMPARING:
            parser.error(f"only {' and '.join(COMPARING)} can time another revision")
    return arguments


def main() -> None:
    arguments = _arguments()
    with tempfile.TemporaryDirectory() as scratch:
        revisions = [checked_out()]
        if arguments.against:
            revisions.append(exported(arguments.against, Path(scratch)))
        for part in arguments.parts or (COMPARING if arguments.against else USUAL):
            print(f"\n{part}")
            module = import_module(f"tools.bench.{part}")
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                if part in COMPARING:
                    module.main(revisions, arguments.seed)
                else:
                    module.main()


if __name__ == "__main__":
    main()
