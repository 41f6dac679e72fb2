"""Ghost Island's rules, each in a few lines for the moment when it first matters."""

from collections.abc import Iterator, Sequence

from referee.games.guide.definition import Lesson
from referee.text.language import _
from rulesets.errors import N_
from rulesets.island.cards import CAPITAL
from rulesets.island.choices import legal_actions
from rulesets.island.dealt.observation import Observation, observe
from rulesets.island.events import GameEvent
from rulesets.island.hiring import price_of
from rulesets.island.state import ROUNDS, State
from rulesets.island.switches import HOUSE

_TEXTS = {
    "roles": N_(
        "The lowest role number plays first. Politics is how many votes you may buy in a turn, management is added to "
        "each good that you sell, and a low conscience pays fees on event cards. The built-in cards are our own "
        "samples."
    ),
    "goods": N_(
        "After each round every good that you hold pays its income. Then its price drifts, and moves again as blue or "
        "green wins that round's election. Keep a little cash, for the new role that ends your turn."
    ),
    "turn": N_(
        "Each turn you draw two event cards, and may play up to three or keep them. You may use your skill once. You "
        "may buy up to three goods or sell any number, but not both. By our ruling, trading moves no price."
    ),
    "hiring": N_(
        "Your turn ends with a new role for the next round, from the five on sale. You may buy more than one, and keep "
        "the spares hidden for later rounds. By our ruling, your old role counts until this round is settled."
    ),
    "short": N_(
        "Whoever ends a turn without the cash for a new role must sell goods to raise it. By our ruling that is for "
        "the cheapest role only, and whoever is still short pays all that they have."
    ),
    "fee": N_(
        "An event card may charge its player a fee, which depends on their role's conscience. Conscience 3 never pays. "
        "By our ruling, you cannot play a card whose fee you cannot pay."
    ),
    "banned": N_(
        "A ban stops trade in the five stocks, but not in currencies, gold or oil. By our ruling it lasts until the "
        "banned player's turn next ends."
    ),
    "marked": N_("A mark is only a reminder. It changes no ruling, so here it has no effect on the game."),
    "election": N_(
        "A round is settled once everyone has played: goods pay their income, prices drift, and the election moves "
        "them again. The new roles then set the order of play. By our ruling, the votes start again from 0."
    ),
    "worth": N_(
        "After this last round is settled, the highest worth wins: cash, plus goods at board prices without "
        "management. A tie goes to the lower conscience, and then to the lower role number."
    ),
}
_DIVIDENDS = {
    "all": N_("By our ruling, a change to dividends applies to all of that player's income this round."),
    "stocks": N_("At this table, a change to dividends applies only to the income from stocks this round."),
}
_SPLITS = {"on": N_("By our ruling, you may split yours."), "off": N_("At this table, yours all go to one camp.")}
_LAST_HIRES = {
    "off": N_("By our ruling, round 5 has no change of role, so you need keep no cash for one."),
    "on": N_("At this table, round 5 ends with a change of role too, so keep the cash for one."),
}


def goal() -> str:
    return _(
        "Be the richest after five rounds, counting cash and goods. Buy goods that pay income or will rise, and push "
        "their prices your way with event cards, your role's skill, and votes in each round's election."
    )


def lessons(state: State, player: str, events: Sequence[GameEvent]) -> Iterator[Lesson]:
    seen = observe(state, player)
    rules = seen.state.rules
    kinds = [event["kind"] for event in events if not _can_wait(event, seen)]
    if seen.task == "role":
        yield _lesson("roles")
    if seen.task == "start":
        yield _lesson("goods")
        yield from _capital(seen.state)
    if seen.task == "turn":
        yield from _turn(seen)
    yield from (_lesson(kind) for kind in _TEXTS if kind in kinds)
    if "dividends" in kinds:
        yield Lesson("dividends", _(_DIVIDENDS[rules["dividends"]]))
    if seen.task == "turn" and seen.state.round == ROUNDS:
        yield _lesson("worth")
        yield Lesson("last-hire", _(_LAST_HIRES[rules["last-hire"]]))


def _can_wait(event: GameEvent, seen: Observation) -> bool:
    """Say whether this is a rival's fee in round 1, when there is most to learn."""
    return event["kind"] == "fee" and event["player"] != seen.player and seen.state.round == 1


def _lesson(key: str) -> Lesson:
    return Lesson(key, _(_TEXTS[key]))


def _capital(state: State) -> Iterator[Lesson]:
    capital = state.rules.get("capital", "")
    printed = CAPITAL[len(state.seats)]
    if capital.isdecimal() and int(capital) != printed:
        text = _(
            "By a house rule, everyone starts with {n} in cash. The rulebook gives {printed}.",
            n=capital,
            printed=printed,
        )
        yield Lesson("capital", text)


def _turn(seen: Observation) -> Iterator[Lesson]:
    state = seen.state
    may = legal_actions(state, seen.player)
    yield _lesson("turn")
    if may.votes():
        yield _votes(state)
    if state.must_hire:
        yield _lesson("hiring")
    # The first turn has enough to read, and its menu shows each fee.
    if state.round > 1 and any(may.player.fee_for(card) for card in seen.events):
        yield _lesson("fee")
    if state.must_hire and not may.player.spares and may.player.cash < min(map(price_of, state.market), default=0):
        yield _lesson("short")


def _votes(state: State) -> Lesson:
    if state.rules["green"] == state.rules["tie"] == HOUSE:
        moves = _("The rulebook gives only blue's moves: by our ruling green's are the opposite, and a tie moves none.")
    else:
        moves = _("The rulebook gives only blue's moves, so those for green and a tie are house rules.")
    text = _(
        "The camp with more votes wins the round's election, which moves every price. {split} {moves}",
        split=_(_SPLITS[state.rules["split-votes"]]),
        moves=moves,
    )
    return Lesson("votes", text)
