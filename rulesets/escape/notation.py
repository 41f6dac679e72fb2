"""Parse typed words into layouts and moves."""

import re

from rulesets.errors import InputError, Text
from rulesets.escape.board import LARGEST_SIDE, RANKS, Board, Move, card_set
from rulesets.words import fold, parse_number, split

_CHINESE = str.maketrans("總总市立議议民", "PPMLCCX")
_NAMES = {
    "P": "總統|总统|PRESIDENT",
    "M": "[縣县]?市[長长]|MAYOR",
    "L": "立委|立法委[員员]|LEGISLATOR",
    "C": "議員|议员|COUNCILL?OR",
    "X": "[鄉乡]民|民[眾众]|PROTESTER",
}
_BETWEEN = r"[\s/,;、|]+"  # This separates rows, or cards.
_SQUARE = "[a-z][0-9]"
_MOVE = rf"({_SQUARE})[\s,]*[-–—→]?\s*({_SQUARE})"
_IN_A_MOVE = r"[^\s,;、]"


def as_letters(text: str) -> str:
    """Turn the cards' Chinese characters and whole names into their letters."""
    text = fold(text).upper()
    for letter, names in _NAMES.items():
        text = re.sub(names, letter, text)
    return text.translate(_CHINESE)


def _split_rows(text: str) -> list[str]:
    text = as_letters(text)
    pieces = [piece for piece in re.split(_BETWEEN, text) if piece]
    cards = "".join(pieces)
    is_card_by_card = len(pieces) == len(cards)
    has_no_rows = "/" not in text.strip("/") and (len(pieces) == 1 or is_card_by_card)
    if len(cards) == 9 and has_no_rows:  # PMLLCCMLC
        return [cards[:3], cards[3:6], cards[6:]]
    if "/" in text and is_card_by_card:  # P M L / L C C.
        rows = [re.sub(_BETWEEN, "", part) for part in text.split("/")]
        return [row for row in rows if row]
    return pieces


def parse_grid(text: str, letters: str) -> Board:
    """Parse rows of the given letters, which must make a rectangle."""
    rows = _split_rows(text)
    cards = "".join(rows)
    if stray := next((letter for letter in cards if letter not in letters), None):
        raise InputError(
            "bad_layout",
            "'{letter}' is not a card. A layout is rows of {letters}, as in PML/LCC/MLC.",
            letter=stray,
            letters=list(letters),
        )
    if len({len(row) for row in rows}) != 1:
        raise InputError("bad_layout", "A layout needs rows of one length, as in PML/LCC/MLC, not '{text}'.", text=text)
    if max(len(rows), len(rows[0])) > LARGEST_SIDE:
        raise InputError(
            "too_large",
            "A board is at most 6×6, and this is {rows}×{columns}. Put / between the rows.",
            rows=len(rows),
            columns=len(rows[0]),
        )
    return Board(cards, len(rows[0]))


def parse_layout(text: str) -> Board:
    board = parse_grid(text, RANKS)
    presidents = board.cards.count("P")
    if presidents != 1:
        raise InputError("bad_layout", "A layout has one president, P, and '{text}' has {n}.", text=text, n=presidents)
    return board


def parse_size(word: str) -> Board:
    """Parse a size such as `3x4` into a pattern with no card laid."""
    match = re.fullmatch(r"([0-9]{1,6})\s*[x×*]\s*([0-9]{1,6})", fold(word))
    if not match or not all(2 <= int(side) <= LARGEST_SIDE for side in match.groups()):
        raise InputError("bad_layout", "'{word}' is not a size. Type rows and columns from 2x2 to 6x6.", word=word)
    rows, columns = map(int, match.groups())
    return Board("." * rows * columns, columns)


def parse_pattern(text: str) -> Board:
    return parse_grid(text.replace("。", "."), RANKS + ".")


def complete_pattern(pattern: Board, hard: bool, own_set: str | None = None) -> tuple[Board, str]:
    """Return the pattern with its president, on a1 unless laid elsewhere (S1), and the cards that fill it."""
    cards = own_set or card_set(len(pattern.cards), hard or "X" in pattern.cards)
    if "P" not in pattern.cards:
        if pattern.cards[0] != ".":
            raise InputError(
                "bad_layout", "The president starts on a1 (S1). Leave that square free, or lay P elsewhere."
            )
        pattern = pattern._replace(cards="P" + pattern.cards[1:])
    for card in RANKS:
        if pattern.cards.count(card) > cards.count(card):
            raise InputError(
                "bad_layout",
                "The pattern has {n} {card}, and the set of cards is {cards}. --cards gives another set.",
                n=pattern.cards.count(card),
                card=card,
                cards=cards,
            )
    return pattern, cards


def parse_swaps(word: str) -> range:
    """Parse `14` or `14-18` into a range of swaps."""
    ends = [parse_number(end, Text("a number of swaps")) for end in split(fold(word), "-", 1)]
    return range(min(ends), max(ends) + 1)


def parse_moves(board: Board, words: tuple[str, ...]) -> list[Move]:
    """Moves may also come in one word, as when a whole path is pasted."""
    text = fold(" ".join(words))
    parts = re.finditer(rf"{_MOVE}(?!{_IN_A_MOVE})|{_IN_A_MOVE}+", text)
    return [parse_move(board, part[0]) for part in parts]


def parse_claim(line: str) -> tuple[Board, list[Move]]:
    """Parse a layout and the moves claimed for it. The moves start at the first later word with a digit."""
    text = fold(line).replace('"', " ")  # A spreadsheet quotes a cell that has commas.
    first_move = re.search(rf"(?<=[\s,;、]){_IN_A_MOVE}*[0-9]", text)
    start = first_move.start() if first_move else len(text)
    board = parse_layout(text[:start].strip())
    return board, parse_moves(board, (text[start:],))


def parse_move(board: Board, word: str) -> Move:
    squares = board.squares_by_name()
    match = re.fullmatch(_MOVE, fold(word))
    if not match or match[1] not in squares or match[2] not in squares:
        raise InputError(
            "bad_move",
            "'{word}' is not a move. Type two squares from a1 to {last}, as in a1-b1.",
            word=word,
            last=board.name(board.exit),
        )
    a, b = sorted((squares[match[1]], squares[match[2]]))
    return a, b
