"""War of Election in words: what each event means, and what the table does next."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.command.answer import Answer
from referee.text.language import _
from referee.games.telling import event_data
from rulesets.election.cards import COUNCIL, DIE, INDEPENDENT, NewsCard
from rulesets.election.count import missing_in, titles_of
from rulesets.election.state import ROUNDS, Race, State
from rulesets.election.wind import fill_commands, is_wind_success, winning_faces
from rulesets.errors import N_
from rulesets.game import Event, Outcome
from rulesets.packs import Known

KEYS = {"power": N_("power"), "level": N_("level"), "party": N_("party"), "share": N_("vote share")}
TITLES = {"king": N_("King of Ghost Island"), "south": N_("Lord of the South"), "north": N_("Lord of the North")}

_SENTENCES = {
    "order": N_("Order of play: {players} (E4)."),
    "districts": N_("Districts 1 to 6: {cities} (E1)."),
    "dealt": N_("{player}'s deal is recorded (E2)."),
    "placed": N_("{player}'s line is laid (E3)."),
    "round": N_("Round {round} is fought in {city} (E4)."),
    "drew": N_("{player} draws up to six news cards (E5)."),
    "no_conference": N_("{player} holds no press conference (E8)."),
    "ignored": N_("The play ended there, so this was ignored: {words}"),
    "no_effect": N_("The card changes nothing."),
    "boom": N_("Boom: {player} plays no more this turn (E9)."),
    "extra_draw": N_("{player} draws {cards:card|cards}, and may play as many more (E5)."),
    "swapped": N_("The cards at {target} and {other} change places."),
    "withdrew": N_("{target} withdraws."),
    "returned": N_("{target} stands again."),
    "level_shifted": N_("{target}: level {by:+}, on a printed level that is not typed yet."),
    "changed": N_("{target}: {key} {old} → {new}."),
    "filled": N_("{target}: printed {key} {printed}, now {now}."),
    "left": N_("{player} leaves, and their candidates withdraw (E13)."),
    "play_dropped": N_("The card being played is discarded."),
    "dealt_out": N_("Everyone is dealt six characters (E2)."),
    "turn_ended": N_("{player}'s turn ends (E5)."),
    "played": N_("{player} plays {card}: {effects}"),
    "district": N_("District {district}, {city}"),
    "reopened": N_("The count needs more, so the game is open again."),
    "count_stands": N_("Counted again: nothing changes."),
}
_IN_DISTRICT = {
    "out_before": N_("{player} withdrew before the count (E9)."),
    "highest": N_("Power {power} is the highest still standing: {players} (E10)."),
    "infighting": N_("{players} withdraw: infighting in {party} (E10)."),
    "share_tied": N_("{players} withdraw: {tied} tie for the highest share, {share}% (E10)."),
    "outvoted": N_("{player} withdraws: share {share}% < {leader}'s {best}% (E10)."),
    "elected": N_("{player} wins the seat{card} (E10)."),
    "seat_empty": N_("Nobody is left, so the seat stays empty (E10)."),
    "council_by_power": N_("Power {power} ≥ council {council}: {player} takes the council card too (E11)."),
    "council_stronger": N_("Power {power} < council {council}: the council card takes a wind judgment (E11)."),
}
_JUDGMENTS = {
    ("wind", True): N_("Wind judgment on {target}: {judgment}, so it succeeds (E7)."),
    ("wind", False): N_("Wind judgment on {target}: {judgment}, so the card is discarded (E8)."),
    ("conference", True): N_("{player}'s press conference: {judgment}, so the card is cancelled (E8)."),
    ("conference", False): N_("{player}'s press conference: {judgment}, so the card stands (E8)."),
    ("council_wind", True): N_("Wind judgment: {judgment}, so {player} takes it (E11)."),
    ("council_wind", False): N_("Wind judgment: {judgment}, so nobody takes it (E11)."),
}


def judgment(die: int, level: int) -> str:
    return _("die {die} {sign} level {level}", die=die, sign="≥" if is_wind_success(die, level) else "<", level=level)


def shown(key: str, value: object) -> str:
    """A card's value as it is read out."""
    if value is None:
        return "?"
    return _("no party") if key == "party" and value == INDEPENDENT else f"{value}%" if key == "share" else str(value)


def sentence(event: Event) -> str:
    text = _sentence(event.kind, dict(event.facts))
    return text + _(" That card was laid at {laid}.", **event.facts) if "laid" in event.facts else text


def _sentence(kind: str, facts: dict[str, Any]) -> str:
    if "success" in facts:
        text = _(_JUDGMENTS[kind, facts["success"]], judgment=judgment(facts["die"], facts["level"]), **facts)
        return "  " + text if kind == "council_wind" else text
    if kind == "result":
        return _result(facts)
    if kind == "was":
        if facts["player"] is None:
            return "  " + _("This is a change: the seat was empty.")
        return "  " + _(
            "This is a change: {player} had {n:vote|votes} here.", player=facts["player"], n=1 + facts["council"]
        )
    if key := facts.get("key"):
        facts |= {name: shown(key, facts[name]) for name in ("old", "new", "printed", "now") if name in facts} | {
            "key": _(KEYS[key])
        }
    if kind == "infighting":
        facts["party"] = shown("party", facts["party"])
    if kind == "elected":
        facts["card"] = _(" with {name}", name=facts["name"]) if facts["name"] else ""
    return "  " + _(_IN_DISTRICT[kind], **facts) if kind in _IN_DISTRICT else _(_SENTENCES[kind], **facts)


def _result(facts: Mapping[str, Any]) -> str:
    ranked = sorted(facts["scores"].items(), key=lambda score: -score[1])
    lines = [_("Votes: {votes} (E12).", votes=[f"{player} {votes}" for player, votes in ranked])]
    lines += [
        _("{player} wins as {title}.", player=player, title=_(TITLES[title]))
        for player, title in facts["titles"].items()
    ]
    if not facts["titles"]:
        lines.append(_("{players} tie for the most, so everybody loses.", players=facts["tied"]))
    return "\n".join(lines)


def awaiting(state: State) -> str | None:
    if state.races:
        return None if state.phase == "over" else "fill" if state.races[-1].missing else "die"
    if not state.round:
        return "place" if COUNCIL in state.lines else "districts"
    if state.play:
        return state.play.awaiting
    return "news" if state.in_turn else "round" if state.round < ROUNDS else "count"


def progress(state: State) -> dict[str, Any]:
    return {"phase": state.phase, "round": state.round, "turn": state.in_turn, "awaiting": awaiting(state)}


def _dealt_step(state: State) -> str:
    if state.play:
        return _(
            "Next: {player} may hold a press conference, `clarify` or `clarify no`", player=state.play.target.player
        )
    if player := state.in_turn:
        return _(
            "Next in round {n}: `hand {player:q}`, then `news {player:q} TARGET CARD`, `discard {player:q} CARD` or "
            "`pass`",
            n=state.round,
            player=player,
        )
    return _(
        "Next: `hand {player:q}`, then lay its six numbers in any order, `place {player:q} 1 2 3 4 5 6`",
        player=state.unplaced[0],
    )


def next_step(state: State) -> str:
    if state.dealt and state.phase != "over":
        return _dealt_step(state)
    onward = "round" if state.round < ROUNDS else "count"
    match awaiting(state):
        case "districts":
            return _("Next: the six council cards, `districts CITY:POWER:LEVEL ...`")
        case "place":
            return _(
                "Next: the lines of {players}, `place {first:q} COLOUR:POWER:LEVEL ...`",
                players=state.unplaced,
                first=state.unplaced[0],
            )
        case "clarify" if state.play and state.play.card:
            return _(
                "Next: {player}'s press conference, `clarify DIE` or `clarify no`", player=state.play.target.player
            )
        case "clarify" if state.play:
            return _(
                "Next: {player}'s press conference, `clarify DIE`, or if none is held `effect EFFECT`",
                player=state.play.target.player,
            )
        case "effect":
            return _("Next: what the card says, `effect EFFECT`")
        case "news":
            return _(
                "Next in round {n}: `news {player:q} TARGET DIE`, or a later player, or `{onward}`",
                n=state.round,
                player=state.in_turn,
                onward=onward,
            )
        case "round" | "count":
            return _("Next: everyone has played in round {n}, so `{onward}`", n=state.round, onward=onward)
        case "fill":
            return _(
                "Next: the count needs {commands}",
                commands=fill_commands(missing_in(state.races[-1], len(state.races))),
            )
        case "die":
            return _("Next: turn up a die for the council of district {n}, `count DIE`", n=len(state.races))
    return _("The game is over. `status` shows the table, and `export` prints the game as a script.")


def status_data(state: State) -> dict[str, Any]:
    from referee.views import election_board

    return election_board.status_data(state)


def status_text(state: State) -> str:
    from referee.views import election_board

    return election_board.status_text(state)


def vocabulary(state: State, parameter: str, known: Known) -> Iterable[str]:
    if parameter in ("cards", "card"):
        return (card.name for card in known() if card.name and isinstance(card, NewsCard) == (parameter == "card"))
    if parameter == "values":
        return ("level=", "party=", "share=")
    words = (
        "power+",
        "power-",
        "level+",
        "level-",
        "withdraw",
        "return",
        "party=",
        "share=",
        "swap=",
        "draw+",
        "boom",
        "none",
    )
    return words if parameter in ("effects", "rest") else ()


def reported_data(state: State, outcome: Outcome) -> dict[str, Any]:
    return {"scores": outcome.scores, "titles": titles_of([name for name in state.order if name in outcome.winners])}


def wind_answer(level: int, die: int | None) -> Answer:
    faces = winning_faces(level)
    success = None if die is None else is_wind_success(die, level)

    def text() -> str:
        if die is None:
            return _(
                "Against level {level}, {faces} of a fair die's 6 faces succeed: {chance:.1%} (E7).",
                level=level,
                faces=faces,
                chance=faces / len(DIE),
            )
        template = (
            N_("Wind judgment: {judgment}, so it succeeds (E7).")
            if success
            else N_("Wind judgment: {judgment}, so it fails (E7).")
        )
        return _(template, judgment=judgment(die, level))

    return Answer(
        lambda: {"level": level, "die": die, "success": success, "faces": faces, "chance": faces / len(DIE)}, text
    )


def tally_answer(race: Race, has_council: bool, die: int | None) -> Answer:
    def text() -> str:
        lines = [sentence(event).strip() for event in race.events]
        if race.needs_die and die is None:
            lines.append(_("Next: turn up a die, and add `--die N`"))
        elif die and not race.needs_die:
            lines.append(_("No die is needed, so it was ignored."))
        return "\n".join(lines)

    def data() -> dict[str, Any]:
        return {
            "winner": int(race.winner[1:]) if race.winner else None,
            "council": race.council if has_council else None,
            "events": [event_data("election", event) for event in race.events],
        }

    return Answer(data, text)
