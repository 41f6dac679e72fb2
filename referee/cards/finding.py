"""Which pack a word names."""

import os

from referee.cards.library import SAMPLE, Library, Pack
from referee.cards.packs import read_pack, sample_pack
from rulesets.errors import Text
from rulesets.packs import PackFormat
from rulesets.words import fold, unknown


def find_pack(library: Library, packs: PackFormat, word: str) -> Pack:
    """The sample pack, a pack in this file, or a pack's own file."""
    if fold(word) == SAMPLE:
        return sample_pack(packs)
    stored = []
    if library.database.exists:
        stored = [name for kind, name in library.packs() if name and kind == packs.KIND]
    for name in stored:
        if fold(name) == fold(word):
            return Pack(packs.KIND, name, library.cards(packs, name))
    if os.path.exists(word):
        return read_pack(word, [packs])
    raise unknown(word, Text("pack or file"), [SAMPLE, *stored])
