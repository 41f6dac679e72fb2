"""A dealt game from where it stands to its end: whose turn it is, what they may see, and undo."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.games import kinds
from referee.games.common.dealt import is_bot_waiting
from referee.games.common.render import next_step
from referee.play.decision import Decision
from referee.play.lines import (
    BLANK,
    ENTER,
    IDLE,
    PAGE_UP,
    Line,
    Screen,
    key_line,
    latest_that_fit,
    plain,
    present,
    styled,
    wrapped,
)
from referee.play.paging import LINES
from referee.play.readers import Reader
from referee.play.record import Record
from referee.play.story import entry_lines, rules_lines
from referee.play.widgets import BACK, SPACE, Picker, next_key, read
from referee.text.language import _, render
from rulesets.dealing import dealt_out
from rulesets.effects.values import Question

_GAPS = 2  # There is a blank line above the news, and one below.


class Decided(NamedTuple):
    """A person was asked to make the choice that is entry `n`."""

    n: int
    player: str


class CardTable:
    def __init__(self, screen: Screen, record: Record, asks: bool) -> None:
        self.screen = screen
        self.record = record
        self.asks = asks  # If this is set, people are asked even what the guide could answer.
        self.kind = record.position.kind
        self.guide = kinds.card_game(self.kind).guide()
        self.rules = kinds.dealer(self.kind).rules
        self.has_press_conferences = bool(kinds.load(self.kind).commands.find("clarify"))
        self.readers: dict[str, Reader] = {}
        self.viewer: str | None = None  # This player has said that they are at the screen.
        self.resuming: str | None = None  # `undo` went back to this player's decision.

    @property
    def people(self) -> list[str]:
        state = self.record.position.state
        bots = dict(dealt_out(state.dealt).bots)
        return [player for player in state.seats if player not in bots]

    def run(self) -> None:
        while True:
            position = self.record.position
            if position.outcome or not position.is_live:
                self._end()
            elif is_bot_waiting(position):
                self._insist(self._enter(["autoplay"]))
            else:
                self._turn(self._whose_turn())

    def _whose_turn(self) -> str:
        waiting = self.rules.waiting(self.record.position.state)
        return next((player for player in waiting if player == self.resuming), waiting[0])

    def _turn(self, player: str) -> None:
        action = None if self.asks else self.guide.automatic(self.record.position.state, player)
        if action is not None:
            self._insist(self._enter(self.record.words_of(action)))
        elif player != self.viewer and len(self.people) > 1:
            self._curtain(player)
        else:
            self._decide(player)

    def _enter(self, words: list[str]) -> bool:
        """Run a command, asking for each blank that it reaches, and say whether it was stored."""
        while not self.record.enter(*words):
            value = self._choose(self.record.question) if self.record.question else None
            if value is None:
                return False
            words = [*words, "--with", value]
        return True

    def _choose(self, question: Question) -> str | None:
        """Return the value that is chosen, or None if the player goes back."""
        board = plain(self.guide.board(self.record.position.state, None))
        picker = Picker(render(question.prompt), [render(label) for label in question.labels])
        while True:
            asking = wrapped(picker.lines(), self.screen.columns)
            above = [*board, BLANK] if self._room_for_news(board, asking) > 0 else []
            present(self.screen, [*above, *asking], key_line({"b": _("back"), "q": _("quit")}))
            key = next_key(self.screen)
            if key in BACK:
                return None
            if key != IDLE and (chosen := picker.press(key)) is not None:
                return question.answers[chosen]

    def _insist(self, is_stored: bool) -> None:
        """A step that nobody chose is tried again only once its refusal has been read."""
        if not is_stored:
            read(self.screen, _("The game could not go on"), self._notice(), may_skip=False)
            self.record.notice = ""

    def _notice(self) -> list[Line]:
        return wrapped(styled(self.record.notice, "notice"), self.screen.columns)

    def _reader(self, player: str) -> Reader:
        if player not in self.readers:
            self.readers[player] = Reader(self.guide, player, len(self.record.played))
        reader = self.readers[player]
        if not reader.taught or reader.entries_read > len(self.record.played):
            own = [n for n, decider in self._decisions() if decider == player]
            reader.entries_read = own[-1] - 1 if own else 0
            reader.recall(self.record.played)
        return reader

    def _room_for_news(self, *parts: Sequence[Line]) -> int:
        return self.screen.rows - 1 - len(self._notice()) - sum(map(len, parts))

    def _page_if_long(self, title: str, news: list[Line], room: int) -> list[Line]:
        """News that will not fit under the board is read first. What happened then stays there, without the rules."""
        if len(wrapped(news, self.screen.columns)) <= max(room, 0):
            return news
        read(self.screen, title, news, may_skip=False)
        return [line for line in news if line and line[0].style != "lesson"]

    def _compose(self, board: Sequence[Line], news: Sequence[Line], rest: Sequence[Line]) -> list[Line]:
        """News that fits comes before the gaps round it. Longer news was read already, so it gives way to them."""
        room = self._room_for_news(board, rest)
        latest = wrapped(news, self.screen.columns)
        if len(latest) > room:
            latest = latest_that_fit(news, self.screen.columns, room - _GAPS)
        spare = room - len(latest)
        below_board = [BLANK] if spare > 1 and latest else []
        above_rest = [BLANK] if spare > 0 else []
        return [*board, *below_board, *latest, *self._notice(), *above_rest, *rest]

    def _look_up(self, key: str, reader: Reader | None) -> None:
        """Handle the keys that only show something."""
        if key == "r":
            met = list(reader.taught.values()) if reader and reader.taught else [self.guide.goal()]
            read(self.screen, _(kinds.title(self.kind)), rules_lines(self.kind, met))
        elif key in ("l", PAGE_UP):
            story = [line for made in self.record.played for line in entry_lines(made, self.record.position)]
            read(self.screen, _("All that has happened"), story, from_end=True)

    def _keys(self) -> str:
        keys = {"u": _("undo"), "h": _("hint"), "r": _("rules"), "l": _("log"), "b": _("back"), "q": _("quit")}
        if self.has_press_conferences:
            keys["p"] = _("press conferences: ask") if self.asks else _("press conferences: auto")
        return key_line(keys)

    def _curtain(self, player: str) -> None:
        """Show nothing of the game until the next person is ready."""
        self.viewer = None
        self.screen.forget_keys()  # The last player's impatient Enter must not lift the curtain.
        while not self.record.has_changed():
            call = [
                *styled(_("Pass the keyboard to {player}.", player=player), "title"),
                *styled(_("{player}, press Enter when nobody else can see the screen.", player=player)),
            ]
            body = [*[BLANK] * (self.screen.rows // 3), *wrapped(call, self.screen.columns), BLANK, *self._notice()]
            present(self.screen, body, key_line({"Enter": _("ready"), "u": _("undo"), "q": _("quit")}))
            key = next_key(self.screen)
            if key in (ENTER, SPACE):
                self.viewer = player
                return
            if key == "u" and self._undo(None):
                return

    def _decide(self, player: str) -> None:
        """Show the player their menus until the game changes."""
        record = self.record
        position = record.position
        reader = self._reader(player)
        news = reader.news(record.played)
        board = plain(self.guide.board(position.state, player))
        hand = plain(self.guide.hand(position.state, player))
        decision = Decision(self.guide.first_question(position.state, player), LINES - len(board) - len(hand))

        def asking() -> list[Line]:
            return wrapped([*hand, *decision.picker.lines()], self.screen.columns)

        title = _("{player}, before you choose:", player=player)
        news = self._page_if_long(title, news, self._room_for_news(board, asking()))
        reader.entries_read = len(record.played)
        while True:
            present(self.screen, self._compose(board, news, asking()), self._keys())
            key = next_key(self.screen)
            if key == IDLE:
                if record.has_changed():
                    return
                continue
            if not decision.is_following_hint:
                record.notice = ""
            if key == "u":
                self._undo(player)
            elif key == "h":
                record.notice = decision.hint(position, player)
            elif key == "p" and self.has_press_conferences:
                self._switch_asking()
                if self.guide.automatic(position.state, player) is not None:
                    return
            elif key in BACK:
                record.notice = "" if decision.back() else _("This is the first question. `u` undoes your last choice.")
            elif (action := decision.press(key)) is not None:
                record.notice = ""
                self.resuming = None
                self._enter(record.words_of(action))
            else:
                self._look_up(key, reader)
            if record.position is not position:
                return

    def _switch_asking(self) -> None:
        self.asks = not self.asks
        if self.asks:
            self.record.notice = _("From now on you are asked whether to hold each press conference.")
        else:
            self.record.notice = _("From now on press conferences are held for you.")

    def _end(self) -> None:
        """Nothing here is secret, so everyone reads it together."""
        record = self.record
        position = record.position
        self.viewer = None
        readers = [self._reader(player) for player in self.people or position.state.seats[:1]]
        reader = min(readers, key=lambda reader: reader.entries_read)
        news = reader.news(record.played)
        board = plain(self.guide.board(position.state, None))
        verdict = styled(_("The game is over.") if position.is_live else next_step(position), "title")
        news = self._page_if_long(_("How the game ended"), news, self._room_for_news(board, verdict))
        keys = key_line({"u": _("undo"), "r": _("rules"), "l": _("log"), "q": _("quit")})
        while record.position is position and not record.has_changed():
            present(self.screen, self._compose(board, news, wrapped(verdict, self.screen.columns)), keys)
            key = next_key(self.screen)
            if key == "u":
                self._undo(None)
            self._look_up(key, reader)

    def _decisions(self) -> list[Decided]:
        people = self.people
        decisions = []
        for before, made in pairwise(self.record.played):
            state = before.position.state
            player = self.rules.actor(state, made.entry.action)
            if player in people and (self.asks or self.guide.automatic(state, player) is None):
                decisions.append(Decided(made.n, player))
        return decisions

    def _undo(self, player: str | None) -> bool:
        """Go back to this person's last decision, or to anyone's."""
        record = self.record
        decisions = self._decisions()
        own = [decided for decided in decisions if player in (None, decided.player)]
        if not own:
            record.notice = _("There is no choice of yours to undo yet.")
            return False
        target = own[-1]
        others = list(dict.fromkeys(decided.player for decided in decisions if decided.n > target.n))
        also = record.also_undone(target.n)
        if not record.undo_to(target.n):
            return True
        self.resuming = target.player
        for reader in self.readers.values():
            reader.entries_read = min(reader.entries_read, len(record.played))
        record.notice = _("{player}'s last choice is taken back.", player=target.player) + also
        if others:
            self.viewer = None
            record.notice += _(" So is what {players} chose after it.", players=others)
        return True
