"""Referees the example games in a scratch folder, and solves a layout."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = [
    "run election.ref",
    "status",
    "run island.ref",
    "ledger Ann",
    "escape solve PML/LCC/MLC",
    "simulate election --players 4 --games 50 --seed 1 --lang zh-TW",
    "page table.html",
]

with tempfile.TemporaryDirectory() as scratch:
    for script in Path(__file__).parent.glob("*.ref"):
        shutil.copy(script, scratch)
    for command in COMMANDS:
        print(f"\n$ referee {command}", flush=True)
        done = subprocess.run([sys.executable, "-m", "referee", *command.split()], cwd=scratch)
        if done.returncode:
            sys.exit(done.returncode)
