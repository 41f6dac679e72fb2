import compileall
import os
import sys
import tempfile
from importlib import import_module

from tools.bench.measure import ROOT

PARTS = (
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
)  # and "boards" and "experts" on request

for package in ("referee", "rulesets", "solvers"):  # as an installation would
    compileall.compile_dir(ROOT / package, quiet=1)
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        import_module(f"tools.bench.{part}").main()
        os.chdir(ROOT)
