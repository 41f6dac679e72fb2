"""Finding the pack that a word names."""

import os

from referee.cards.library import SAMPLE, WILD, Library, Pack
from referee.cards.packs import built_in_pack, read_pack
from referee.files.reading import Reader
from rulesets.errors import Text
from rulesets.packs import PackFormat
from rulesets.words import fold, unknown


def find_pack(library: Library, packs: PackFormat, word: str, reader: Reader) -> Pack:
    """Return the built-in pack, the stored pack or the pack file that the word names."""
    if fold(word) == SAMPLE:
        return built_in_pack(packs, SAMPLE)
    stored = []
    if library.database.exists:
        stored = [name for kind, name in library.packs() if name and kind == packs.KIND]
    for name in stored:
        if fold(name) == fold(word):
            return Pack(packs.KIND, name, library.cards(packs, name))
    if os.path.exists(word):
        return read_pack(word, [packs], reader)
    if fold(word) == WILD:  # This comes last, since users may have a pack of that name.
        return built_in_pack(packs, WILD)
    raise unknown(word, Text("pack or file"), [SAMPLE, WILD, *stored])
