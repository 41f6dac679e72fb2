"""What the referee sees: where the pages are, and each player's own code in turn."""

from collections.abc import Callable, Sequence

import segno

from referee.server.hands import Seat
from referee.text.language import _, render
from rulesets.errors import InputError, RefereeError, Text
from rulesets.words import fold, pick, spellings

_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m"  # No theme changes these two colours.
_PLAIN = "\x1b[0m"
_BLANK = "\x1b[2J\x1b[H"
_ALTERNATE_SCREEN, _USUAL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"  # The alternate screen has no scrollback.
_HALVES = " ▄▀█"  # The index is 2 for a dark upper module, plus 1 for a dark lower one.
_MARGIN = 3  # A margin of 4 modules would make a private address too tall for 24 lines.


def qr_code(address: str) -> str:
    """Draw a QR code in black on white, two rows to a line. segno's own drawing is a negative on a light terminal."""
    rows = [list(row) for row in segno.make_qr(address, error="L").matrix_iter(border=_MARGIN)]
    rows.append([0] * len(rows))  # The number of rows is always odd.
    lines = []
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        halves = (_HALVES[2 * upper + lower] for upper, lower in zip(upper_row, lower_row, strict=True))
        lines.append(_BLACK_ON_WHITE + "".join(halves) + _PLAIN)
    return "\n".join(lines)


def connection_advice(urls: Sequence[str], *, lan: bool) -> list[str]:
    """Return advice on connecting phones. `urls` are the server's addresses on a network."""
    if not lan:
        return [_("Only this computer can open it. For phones, start again with --lan.")]
    if not urls:
        return [_("This computer is on no network, so phones cannot connect. Join one, and start again.")]
    lines = [
        _("Anyone on this network can read the public pages."),
        _(
            "If a phone cannot connect, check that it is not on another network and that the firewall lets Python in. "
            "Some hotspots isolate their guests: try a phone's own."
        ),
    ]
    if urls[1:]:
        lines.append(_("This computer is also at {urls}", urls=list(urls[1:3])))
    return lines


def labelled(seats: Sequence[Seat]) -> dict[str, Seat]:
    """Label each seat with its player's name, and also with its game if that name sits at several."""
    names = [fold(seat.player) for seat in seats]
    return {f"{seat.player}/{seat.game}" if names.count(fold(seat.player)) > 1 else seat.player: seat for seat in seats}


class HandPicker:
    """The picker shows one player's QR code at a time, and leaves none on the screen."""

    def __init__(
        self, seats: Callable[[], list[Seat]], address_of: Callable[[Seat], str], say: Callable[[str], None]
    ) -> None:
        self._seats = seats
        self._address_of = address_of
        self._say = say
        self._listed: dict[str, Seat] = {}  # A number means what it did when the list was shown.

    def run(self) -> None:
        """Prompt until the input ends. The list is shown only on request, since it would push the public code off."""
        while True:
            try:
                word = input(_("Whose hand? Type a name, or Enter for a list: ")).strip()
                if word:
                    self._show(self._chosen(word))
                else:
                    self._list()
            except RefereeError as problem:
                self._say(render(problem.text))
            except UnicodeError:
                self._say(_("The command is not valid UTF-8. Check the terminal's encoding."))
            except EOFError:
                return

    def _present(self) -> dict[str, Seat]:
        if seats := self._seats():
            return labelled(seats)
        raise InputError("not_dealt", "Nobody has a hand just now. Deal a game, as in `election new Ann Bob --deal`.")

    def _list(self) -> None:
        self._listed = self._present()
        for number, seat in enumerate(self._listed.values(), 1):
            self._say(f"{number:3}  {seat.player}  ({seat.game})")

    def _chosen(self, word: str) -> Seat:
        present = self._present()
        names = spellings(tuple(present))
        by_number = {str(number): seat for number, seat in enumerate((self._listed or present).values(), 1)}
        if fold(word) in names or fold(word) not in by_number:
            return present[pick(word, Text("player"), names)]
        if by_number[fold(word)] not in present.values():
            raise InputError("stale", "That seat has changed since the list was shown. Press Enter for a new list.")
        return by_number[fold(word)]

    def _show(self, seat: Seat) -> None:
        address = self._address_of(seat)
        try:
            print(_ALTERNATE_SCREEN + _BLANK + qr_code(address), address, sep="\n")
            input(_("For {player} alone, in {game}. Enter hides it.", player=seat.player, game=seat.game) + " ")
        finally:
            print(_BLANK + _USUAL_SCREEN, end="", flush=True)
