"""What the referee sees: where the pages are, and each player's own code in turn."""

import shutil
from collections import Counter
from collections.abc import Callable, Sequence

import segno

from referee.server.addresses import Address, holder_of
from referee.server.hands import Seat
from referee.text.language import _, render
from rulesets.errors import InputError, RefereeError, Text
from rulesets.words import fold, pick, spellings

_COLOURS = (231, 16)  # These are the white and the black that no theme changes.
_PLAIN = "\x1b[0m"
_BLANK = "\x1b[2J\x1b[H"
_ALTERNATE_SCREEN, _USUAL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"  # The alternate screen has no scrollback.
_MARGIN = 3  # A margin of 4 modules would make a private address too tall for 24 lines.
_LINES_BELOW = 7  # The address and the advice under a code take this many lines.


def _in_spaces(row: Sequence[int]) -> str:
    return "".join(f"\x1b[48;5;{_COLOURS[module]}m  " for module in row)


def _in_halves(upper_row: Sequence[int], lower_row: Sequence[int]) -> str:
    pairs = zip(upper_row, lower_row, strict=True)
    return "".join(f"\x1b[38;5;{_COLOURS[upper]};48;5;{_COLOURS[lower]}m▀" for upper, lower in pairs)


def qr_code(address: str) -> str:
    """Draw a QR code by colouring one character, since Chinese consoles draw blocks twice as wide as spaces.

    The character is a space if the window has room for that, and otherwise a half block, with two rows to a line.
    """
    rows = [list(row) for row in segno.make_qr(address, error="L").matrix_iter(border=_MARGIN)]
    window = shutil.get_terminal_size()
    if len(rows) + _LINES_BELOW <= window.lines and 2 * len(rows) <= window.columns:
        lines = map(_in_spaces, rows)
    else:
        rows.append([0] * len(rows))  # The number of rows is always odd.
        lines = map(_in_halves, rows[::2], rows[1::2])
    return "\n".join(line + _PLAIN for line in lines)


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


def _game_of(address: Address) -> str:
    return address.game if isinstance(address, Seat) else ""


def labelled(addresses: Sequence[Address]) -> dict[str, Address]:
    """Label each address with its holder's name, and a seat also with its game if the name is not enough."""
    names = Counter(fold(holder_of(address)) for address in addresses)
    labels = {}
    for address in addresses:
        name = holder_of(address)
        is_shared = names[fold(name)] > 1 and isinstance(address, Seat)
        labels[f"{name}/{_game_of(address)}" if is_shared else name] = address
    return labels


class AddressPicker:
    """The picker shows one QR code at a time, and leaves none on the screen."""

    def __init__(
        self,
        addresses: Callable[[], list[Address]],
        url_of: Callable[[Address], str],
        revoke: Callable[[str], Text],
        say: Callable[[str], None],
    ) -> None:
        self._addresses = addresses
        self._url_of = url_of
        self._revoke = revoke
        self._say = say
        self._listed: dict[str, Address] = {}  # A number means what it did when the list was shown.

    def run(self) -> None:
        """Prompt until the input ends. The list is shown only on request, since it would push the public code off."""
        while True:
            try:
                word = input(_("Whose code? Type a name, or Enter for a list: ")).strip()
                verb, _space, name = word.partition(" ")
                if fold(verb) == "revoke" and name:
                    self._say(render(self._revoke(name.strip())))
                elif word:
                    self._show(self._chosen(word))
                else:
                    self._list()
            except RefereeError as problem:
                self._say(render(problem.text))
            except UnicodeError:
                self._say(_("The command is not valid UTF-8. Check the terminal's encoding."))
            except EOFError:
                return

    def _present(self) -> dict[str, Address]:
        if addresses := self._addresses():
            return labelled(addresses)
        raise InputError("not_dealt", "Nobody has a hand just now. Deal a game, as in `election new Ann Bob --deal`.")

    def _list(self) -> None:
        self._listed = self._present()
        for number, address in enumerate(self._listed.values(), 1):
            game = _game_of(address)
            self._say(f"{number:3}  {holder_of(address)}" + (f"  ({game})" if game else ""))
        self._say(_("`revoke NAME` ends an address that has got out, and gives a new one."))

    def _chosen(self, word: str) -> Address:
        present = self._present()
        names = spellings(tuple(present))
        by_number = {str(number): address for number, address in enumerate((self._listed or present).values(), 1)}
        if fold(word) in names or fold(word) not in by_number:
            return present[pick(word, Text("name"), names)]
        if by_number[fold(word)] not in present.values():
            raise InputError("stale", "That seat has changed since the list was shown. Press Enter for a new list.")
        return by_number[fold(word)]

    def _show(self, address: Address) -> None:
        url = self._url_of(address)
        if isinstance(address, Seat):
            prompt = _("For {player} alone, in {game}. Enter hides it.", player=address.player, game=address.game)
        else:
            prompt = _("For {name} alone. Enter hides it.", name=holder_of(address))
        try:
            print(_ALTERNATE_SCREEN + _BLANK + qr_code(url), url, sep="\n")
            input(prompt + " ")
        finally:
            print(_BLANK + _USUAL_SCREEN, end="", flush=True)
