"""The hardest 3×3 deal."""

from tools.bench.measure import report_command


def main() -> None:
    report_command("solve PCL/CLM/LMX", "escape", "solve", "PCL/CLM/LMX", target="1.6 floors, 50 MB")
