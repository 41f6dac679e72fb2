"""Starts the program. Most commands live for a tenth of a second, so starting and stopping are most of their cost."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    from referee.main import program

    code = program()
    gc.freeze()  # nor is there any point in collecting on the way out
    sys.exit(code)


if __name__ == "__main__":
    main()
