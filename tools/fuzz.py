"""Mutates good input and gives it to our parsers, through the program: `python -m tools.fuzz PARSER --seconds N`.

Any answer or refusal passes. An input that raises, or takes too long, is saved. It needs POSIX, for its two limits.
"""

import argparse
import io
import re
import shlex
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

from referee.cli.main import run

ROOT = Path(__file__).parent.parent
MEMORY = 1_000_000_000  # bytes
PATIENCE = 10  # seconds for one input

_ODD_WORDS = (
    "0 -1 +0 007 1e9 0.5 1,5 99999999999999999999 nan inf ² ٣ ５ ½ ß İ ﷺ 總 😀 {} {0} %s [] [[ ]] true null "
    "-- --force --json @all @:self @chosen ~2 /all =self 1979-05-27 sep= #REF!"
)
_ODD_LETTERS = "@:~=+-%/,;|?*#.'\"\\ \t\r\n\0\x1b\x7f\u0301\u200b\u2028\u3000\ufeff"
_ODD = [word.encode() for word in (*_ODD_WORDS.split(), *_ODD_LETTERS)] + [b"\xff", b"\xff\xfe", b"\xa4", b"9" * 5000]
_TOKEN = re.compile(rb"[A-Za-z]+|[0-9]+|[\x80-\xff]+|.", re.DOTALL)

_ELECTION = """election new Ann Bob Cy
districts a:8:4 b:6:3 c:5:3 d:7:5 e:4:2 f:6:4
place Ann r:9:3:Sun:50:Lin b:6:3:Sun:50 b:5:3:Sun:50 y:3:3:Sun:50 y:3:3:Sun:50 y:2:3:Sun:50
place Bob r:9:3 b:6 b:5 y:3 y:3 y:2
"""
_CAMPAIGN = _ELECTION + "place Cy r:8:3:Moon:40 b:6 b:5 y:3 y:3 y:2\n"
_ROLES = "island new Ann Bob Cy --pack sample\nrole Ann 1:2:5:2\nrole Bob 2:1:3:1\n"
_TRADE = _ROLES + "role Cy 3:3:0:3\n"
_EVENT = "tournament new --game other --rounds 2"
_ROSTERS = (
    "Ann\nBob\n王小明\nNúñez\n",
    'Timestamp,Name,Club\n2024/1/2,"Lee, Jo",North\n2024/1/3,陳美玲,South\nTotal,2,\n',
    "sep=;\nFirst Name;Last Name\nAnn;Wu\nBob;O'Neil\n",
)


class Sample(NamedTuple):
    """Good input, and how the program is given it."""

    data: bytes
    command: str = "run"  # which takes the name of the file
    file: str = "input.ref"
    before: str = ""  # a script that sets the table


def _lines(before: str, *lines: str) -> list[Sample]:
    return [Sample(line.encode(), before=before) for line in lines]


def _scripts() -> list[Sample]:
    samples = _lines(_CAMPAIGN, "n Ann Bob 6 1 power-2\namend 6 n Ann Cy 1\nundo\nredo\nrename Cy 'C y'\nlog\nexport")
    samples += _lines(
        _EVENT, "tournament add A B C D\ntournament seat\ntournament report r1t1 A=1.5 B=2 C=3 D=-1\nstandings --csv"
    )
    for path in sorted([*ROOT.glob("tests/cases/*.ref"), *ROOT.glob("tests/fixtures/exported-*.ref")]):
        lines = [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
        for start in range(0, min(len(lines), 40), 3):
            samples += _lines("\n".join(lines[:start]), "\n".join(lines[start : start + 3]))
    return samples


def _cards() -> list[Sample]:
    return [
        *_lines("election new Ann Bob", "districts 台北:8:4 b:6:3 c:5:3 d:7:5 e:4:2 f:6:4\nstatus"),
        *_lines(_ELECTION, "place Cy r:9:3:Sun:50.5:Wu 藍:6:? b:5 y:3:2:月:40% Lin y:2\nstatus\ncards export"),
        *_lines(_ROLES, "role Cy 3:3:0:3\nstatus", "role Cy 4\nstatus"),
        *_lines("", """pack '{"type":"council","city":"Reef","power":7,"level":3}'\nelection new A B\nexport"""),
    ]


def _effects() -> list[Sample]:
    election = "power-2 level+1@Bob/all share+5@party=Sun power-10%@most=power~2 swap=self withdraw mark=immune~1"
    island = "gold+1 stocks-10% gold=5 cash+2:gold@all take.cash=10%@most=worth politics+1~2 draw-1 mark=x@self"
    return [
        *_lines(_CAMPAIGN, *(f"news Ann Bob 6 1 {effect} --card X\nstatus\nexport" for effect in election.split())),
        *_lines(_TRADE, *(f"event Ann {effect} --fee 0\nstatus\nexport" for effect in island.split())),
    ]


def _layouts() -> list[Sample]:
    return _lines(
        "",
        "escape solve PML/LCC/MLC --max-seconds 0.2",
        "escape hint '總 市 立 / 立 議 議 / 市 立 民' --max-seconds 0.2 --rule caught=always",
        "escape check PML/LCC/MLX a1-b1 b1c1,c1-c2",
        "escape feasible PM./LX./C.. --within 12",
        "escape design --size 2x3 --pattern P../.M. --swaps 4-9 --max-seconds 0.2",
        "escape new PM/LC\nmove a1-b1\nstatus",
    )


def _workbook(text: str) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    for line in text.splitlines():
        book.worksheets[0].append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _sheets() -> list[Sample]:
    cards = "type,name,colour,power,level,party,share,effect,Qty\n"
    cards += "character,Lin,red,9,3,Sun,40,,2\nnews,Gaffe,,,,,,power-2,1\n"
    add = "tournament add --from"
    seated = _EVENT + "\ntournament add A B C D"
    samples = [
        Sample(cards.encode(), "cards import --game election", "input.csv"),
        Sample(_workbook(cards), "cards import --game election", "input.xlsx"),
        Sample(_workbook(_ROSTERS[1]), add, "input.xlsx", _EVENT),
        Sample(b"Name,Table\nA,1\nB,1\nC,2\nD,2\n", "tournament seat --from", "input.csv", seated),
        Sample(b"A,B\nC,D\n", "tournament seat --from", "input.csv", seated),
    ]
    for encoding in ("utf-8", "utf-16", "gb18030"):
        samples += [Sample(roster.encode(encoding), add, "input.csv", _EVENT) for roster in _ROSTERS]
    return samples


def _packs() -> list[Sample]:
    paths = sorted([*ROOT.glob("tests/cases/*.toml"), *ROOT.glob("tests/fixtures/*.toml")])
    return [Sample(path.read_bytes(), "cards import", "input.toml") for path in paths]


PARSERS: dict[str, Callable[[], list[Sample]]] = {
    "scripts": _scripts,
    "cards": _cards,
    "effects": _effects,
    "layouts": _layouts,
    "sheets": _sheets,
    "packs": _packs,
}


def _mutated(data: bytes, other: bytes, chance: Random) -> bytes:
    """With a few tokens dropped, repeated, or replaced by odd ones or another sample's."""
    tokens = _TOKEN.findall(data) or [b""]
    for _ in range(chance.choice((1, 1, 1, 2, 3, 8))):
        at = chance.randrange(len(tokens))
        token = tokens[at]
        odd = chance.choice(_ODD)
        borrowed = chance.choice(_TOKEN.findall(other))
        repeated = token[:20] * chance.choice((2, 7, 3000))
        tokens[at] = chance.choice((b"", odd, token + odd, borrowed, token + borrowed, repeated, chance.randbytes(1)))
    return b"".join(tokens)


def _mutated_workbook(data: bytes, chance: Random) -> bytes:
    """One part is changed inside the archive, whose checksums would stop anything else at the door."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(changed, "w") as target:
        chosen = chance.choice([name for name in source.namelist() if name.startswith("xl/") and "theme" not in name])
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, _mutated(part, part, chance) if name == chosen else part)
    return changed.getvalue()


class _Hang(BaseException):
    """Not an Exception, so that nothing on the way can take it for a refusal."""


def _give_up(number: int, frame: object) -> None:
    raise _Hang


def _quietly(words: Sequence[str]) -> int:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return run(["-f", "fuzz.db", *words])


def _table_for(script: str) -> bytes:
    """The file that a script makes."""
    Path("fuzz.db").write_bytes(b"")
    Path("before.ref").write_text(script, "utf-8")
    assert _quietly(["run", "before.ref"]) == 0, script
    return Path("fuzz.db").read_bytes()


class Fuzzer:
    def __init__(self, parser: str, seed: int, folder: Path) -> None:
        self.name = f"{parser}-{seed}"
        self.samples = PARSERS[parser]()
        self.chance = Random(seed)
        self.folder = folder.resolve()  # for what it finds
        self.tried = 0
        self.accepted = 0
        self.found: dict[str, Path] = {}  # the first input for each place that failed
        self._tables: dict[str, bytes] = {}

    def run(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        usual = signal.signal(signal.SIGALRM, _give_up)
        try:
            with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
                while time.monotonic() < end:
                    self._try(self._next_input())
        finally:
            signal.signal(signal.SIGALRM, usual)

    def _next_input(self) -> Sample:
        sample = self.chance.choice(self.samples)
        if sample.file.endswith(".xlsx"):
            return sample._replace(data=_mutated_workbook(sample.data, self.chance))
        other = self.chance.choice(self.samples)
        return sample._replace(data=_mutated(sample.data, other.data, self.chance))

    def _try(self, sample: Sample) -> None:
        if sample.before not in self._tables:
            self._tables[sample.before] = _table_for(sample.before)
        Path("fuzz.db").write_bytes(self._tables[sample.before])
        Path(sample.file).write_bytes(sample.data)
        options = self.chance.choice(([], ["--json"], ["--lang", "zh-TW"]))
        words = [*options, *sample.command.split(), sample.file]
        self.tried += 1
        signal.alarm(PATIENCE)
        try:
            self.accepted += _quietly(words) == 0
        except (Exception, _Hang) as error:
            signal.alarm(0)
            self._save(sample, words, error)
        finally:
            signal.alarm(0)

    def _save(self, sample: Sample, words: Sequence[str], error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if frame.filename != __file__][-1]
        place = f"{type(error).__name__} at {last.filename}:{last.lineno}"
        if place in self.found:
            return
        folder = self.found[place] = self.folder / f"{self.name}-{self.tried}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / sample.file).write_bytes(sample.data)
        (folder / "before.ref").write_text(sample.before, "utf-8")
        story = f"referee run before.ref\nreferee {shlex.join(words)}\n\n" + "".join(traceback.format_exception(error))
        (folder / "failure.txt").write_text(story, "utf-8", "backslashreplace")


def main() -> int:
    import resource

    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parser", choices=PARSERS)
    arguments.add_argument("--seconds", type=float, default=600)
    arguments.add_argument("--seed", type=int, default=1)
    arguments.add_argument("--save", type=Path, default=Path("build/fuzz"), help="the folder for inputs that fail")
    given = arguments.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    fuzzer = Fuzzer(given.parser, given.seed, given.save)
    fuzzer.run(given.seconds)
    print(f"{given.parser}: {fuzzer.tried} inputs, {fuzzer.accepted} accepted, {len(fuzzer.found)} faults")
    for place, folder in fuzzer.found.items():
        print(f"  {place}: {folder}")
    return 1 if fuzzer.found else 0


if __name__ == "__main__":
    sys.exit(main())
