"""Prints the lowest version of each dependency that setup.cfg allows, as requirements for pip."""

import re
from configparser import ConfigParser
from pathlib import Path


def pin(requirement: str) -> str:
    bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if bound is None:
        raise SystemExit(f"setup.cfg gives no lowest version in {requirement!r}: write it as NAME>=VERSION.")
    return f"{bound[1]}=={bound[2]}"


if __name__ == "__main__":
    setup = ConfigParser()
    setup.read(Path(__file__).parent.parent / "setup.cfg", "utf-8")
    for requirement in setup["options"]["install_requires"].strip().splitlines():
        print(pin(requirement))
