"""Starts the program. Most commands live for a tenth of a second, so starting and stopping are most of their cost."""

import gc
import os
import sys


def main() -> None:
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads that we never use
    from referee.cli.main import program

    code = program()
    gc.freeze()  # nor is there any point in collecting on the way out
    sys.exit(code)


if __name__ == "__main__":
    main()
