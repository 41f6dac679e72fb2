"""How often a file of a few names is misread or refused: `python -m tools.encodings`."""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from tabulate import tabulate

from referee.files.reading import decode
from rulesets.errors import InputError, Text
from rulesets.words import command_line

Form = Literal["roster", "script"]
Script = Literal["traditional", "simplified", "latin", "ascii"]

FORMS: tuple[Form, ...] = ("roster", "script")
UNICODE = ("utf-8", "utf-8-sig", "utf-16")
CERTAIN = ("ascii", *UNICODE)
WRITTEN_IN: dict[str, tuple[Script, ...]] = {
    "ascii": ("ascii",),
    **dict.fromkeys(UNICODE, ("traditional", "simplified", "latin")),
    "cp950": ("traditional",),
    "gb18030": ("simplified",),
    "cp1252": ("latin",),
}

# Surnames, and the characters of given names. Some have a backslash or a bar as their second byte in Big5.
_CHINESE = {
    "traditional": (
        "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡朱鍾游彭詹胡施沈",
        "志明俊傑怡君雅婷淑芬美玲家豪冠宇承恩宗翰佳穎詩涵彥伯岳峰瑞傳馨慧永芳新章福功育文建宏麗華秀英柏廷欣妤品睿",
    ),
    "simplified": (
        "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡",
        "伟芳娜秀英敏静丽强磊军洋勇艳杰娟涛明超霞平刚桂兰子轩浩然欣怡梓涵宇航雨婷建国志红玉梅晓东海燕鹏飞",
    ),
}
_ACCENTED = (
    "Núñez Hélène Zoë José François Müller Søren Åsa Björn Renée João Inês Günther Chloé André Muñoz Éloïse Weiß"
)
_PLAIN = "Ann Bob Lee Smith Maria Peter Garcia Martin"


class _Listener:
    encoding = None

    def __init__(self) -> None:
        self.was_told = False

    def remark(self, text: Text) -> None:
        self.was_told = True


class Tally(NamedTuple):
    right: int
    misread: int
    refused: int
    silent: int  # read with no word of how


def _name(script: Script, chance: random.Random) -> str:
    if script == "ascii":
        return " ".join(chance.sample(_PLAIN.split(), chance.randint(1, 2)))
    if script == "latin":
        accented = chance.choice(_ACCENTED.split())
        plain = chance.choice(_PLAIN.split())
        return chance.choice([accented, accented, f"{accented} {plain}", f"{plain} {accented}"])
    surnames, given = _CHINESE[script]
    return chance.choice(surnames) + "".join(chance.choices(given, k=chance.choice([1, 2, 2])))


def _texts(form: Form, encoding: str, count: int) -> Iterator[str]:
    chance = random.Random(f"{form} {encoding}")
    for _ in range(count):
        script = chance.choice(WRITTEN_IN[encoding])
        names = [_name(script, chance) for _ in range(chance.randint(2, 6))]
        if form == "script":
            lines = [command_line(["election", "new", *names]), *chance.choice([[], ["status"]])]
        else:
            lines = [*chance.choice([[], ["Name"]]), *names]
        yield "\n".join(lines) + chance.choice(["", "\n"])


def trial(form: Form, encoding: str, count: int) -> Tally:
    counts: Counter[str] = Counter()
    for n, text in enumerate(_texts(form, encoding, count)):
        saved = text.replace("\n", "\r\n") if n % 2 else text
        listener = _Listener()
        try:
            read = decode(saved.encode(encoding), form, listener, is_notation=form == "script")
        except InputError:
            counts["refused"] += 1
            continue
        counts["right" if read == text else "misread"] += 1
        counts["silent"] += not listener.was_told
    return Tally(*(counts[field] for field in Tally._fields))


def holds(tallies: Mapping[tuple[Form, str], Tally]) -> bool:
    """No ASCII or Unicode file is misread or refused. Of the others, at most 2 in 1,000 and 4 in 100 are."""
    certain = [tally for (_form, encoding), tally in tallies.items() if encoding in CERTAIN]
    older = [tally for (_form, encoding), tally in tallies.items() if encoding not in CERTAIN]
    files = sum(tally.right + tally.misread + tally.refused for tally in older)
    return (
        not any(tally.misread or tally.refused for tally in certain)
        and not any(tally.silent for tally in older)
        and 1000 * sum(tally.misread for tally in older) <= 2 * files
        and 100 * sum(tally.refused for tally in older) <= 4 * files
    )


def trials(count: int) -> dict[tuple[Form, str], Tally]:
    return {(form, encoding): trial(form, encoding, count) for encoding in WRITTEN_IN for form in FORMS}


def main() -> int:
    tallies = trials(1000)
    rows = [[encoding, form, *tally] for (form, encoding), tally in tallies.items()]
    print(tabulate(rows, ["encoding", "file", "right", "misread", "refused", "with no remark"], tablefmt="github"))
    return 0 if holds(tallies) else 1


if __name__ == "__main__":
    sys.exit(main())
