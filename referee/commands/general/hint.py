"""`hint`, which is `escape hint` for a layout or a game of Escape, and the expert's advice in a dealt game."""

from referee.commands.registry import kind_in_use
from referee.framework.answer import Answer, Data
from referee.framework.declaration import Answers, CommandGroup
from referee.framework.parameters import many, rule_option
from referee.framework.session import Session
from referee.framework.types import PLAYER
from referee.games import kinds
from referee.games.common.dealt import whose_cards
from referee.games.common.hints import check_going_on, hint_for
from referee.games.common.render import progress_data
from referee.games.escape.commands import layouts
from referee.games.escape.commands.group import nudge_option, seconds_option
from referee.text.language import _
from referee.text.layout import COLUMNS, wrap
from rulesets.errors import N_, InputError, RuleError
from rulesets.escape.notation import parse_layout
from rulesets.words import fold

commands = CommandGroup(topic="dealt")


@commands.answer(
    "hint",
    N_(
        "Suggest what to do next.\n"
        "In a dealt game it is what the `expert` bot would do, from that player's view alone, and why. Nothing is "
        "played. PLAYER may be left out where only one is a person. For a LAYOUT, or in a game of Escape, this is "
        "`escape hint`, and the options are for that."
    ),
    "hint",
    "hint Ann",
    "hint PML/LCC/MLC",
    chinese="提示",
)
@many("player", "PLAYER|LAYOUT", type=PLAYER, required=False)
@nudge_option
@seconds_option
@rule_option
def hint(session: Session, player: tuple[str, ...], nudge: bool, seconds: float, switches: tuple[str, ...]) -> Answers:
    words = " ".join(player)
    if _is_layout(words) or _is_about_escape(kind_in_use(session), player):
        assert layouts.hint.callback
        answer: Answers = layouts.hint.callback(session, layout=player, nudge=nudge, seconds=seconds, switches=switches)
        return answer
    if switches:
        raise InputError("usage", "--rule is for a hint in Escape. A dealt game keeps the rules that it started with.")
    if nudge:
        raise InputError("usage", "--nudge is for a hint in Escape.")
    return _advice(session, words or None)


def _is_about_escape(kind: str | None, words: tuple[str, ...]) -> bool:
    """Outside a game of Escape, one word that is no layout is a player's name."""
    return kind == "escape" or (kind not in kinds.with_cards() and len(words) != 1)


def _is_layout(words: str) -> bool:
    """Tell whether the words are a layout, even a mistyped one. No player's name has a slash."""
    try:
        parse_layout(words)
    except InputError:
        return "/" in fold(words)
    return True


def _advice(session: Session, word: str | None) -> Answer:
    game = session.game()
    position = game.position
    state = position.state
    if not state.dealt:
        raise RuleError(
            "dealt_game",
            None,
            "A hint needs a dealt game, started with `new --deal`. The referee cannot see physical cards in a hand.",
        )
    check_going_on(position)
    rules = kinds.dealer(position.kind).rules
    if word is None and rules.is_interrupted(state):  # the answer to a card that lies face up gives no hand away
        player = rules.waiting(state)[0]
    else:
        player = whose_cards(position, word, "hint")
    session.database.release()
    command, _advice, message = hint_for(position, player)

    def data() -> Data:
        return {**progress_data(game.header.name, position), "player": player, "command": command, "message": message}

    def text() -> str:
        return _("Hint for {player}: `{command}`", player=player, command=command) + "\n" + wrap(message, COLUMNS)

    return Answer(data, text)
