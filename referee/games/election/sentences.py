"""War of Election in words: what each event means."""

from collections.abc import Callable
from typing import assert_never

from referee.games.election.describe import describe, in_plain_words
from referee.games.election.prompts import next_step, progress
from referee.games.election.remarks import named, reminders
from referee.text.language import _, name_in_language, render
from rulesets.effects.grammar import unsettled
from rulesets.effects.structure import is_plain
from rulesets.election import events
from rulesets.election.cards import INDEPENDENT, Bend, Key, Moment, NewsCard, Target, are_simple
from rulesets.election.effects.wording import describe_words
from rulesets.election.state import ROUNDS
from rulesets.election.switches import NEWS_HAND
from rulesets.election.wind import is_wind_success
from rulesets.errors import N_
from rulesets.packs import join_effects

__all__ = ["next_step", "progress", "reminders", "sentence"]

KEYS: dict[Key, str] = {"power": N_("power"), "level": N_("level"), "party": N_("party"), "share": N_("vote share")}
TITLES: dict[events.Title, str] = {
    "king": N_("King of Ghost Island"),
    "south": N_("Lord of the South"),
    "north": N_("Lord of the North"),
}

BENDS: dict[Bend, str] = {
    "immune": N_("immune"),
    "silent": N_("silent"),
    "tiebreak": N_("wins ties"),
    "popular": N_("counted by share"),
}
_BENT: dict[Bend, str] = {
    "immune": N_("No card can be aimed at {target}."),
    "silent": N_("{target} can hold no press conference."),
    "tiebreak": N_("{target} will win any tie in the count."),
    "popular": N_("The district of {target} will be counted by vote share."),
}
_BEND_ENDED: dict[Bend, str] = {
    "immune": N_("Cards can be aimed at {target} again."),
    "silent": N_("{target} can hold a press conference again."),
}

_MOMENTS: dict[Moment, str] = {
    "round": N_("The new round sets off {card} on {target} (E9)."),
    "withdrawn": N_("That sets off {card} on {target} (E9)."),
    "count": N_("The count sets off {card} on {target} (E9)."),
    "elected": N_("That sets off {card} on {target} (E9)."),
}

_INDENT = "  "  # The steps of a count stand under their district's heading.

# A namer says what to call the candidate at a place, given the politician on the card.
Namer = Callable[[Target, str | None], str]


def shown(key: Key, value: int | str | None) -> str:
    """Write a card's value as it is read out."""
    if value is None:
        return "?"
    if key == "party" and value == INDEPENDENT:
        return _("no party")
    return f"{value}%" if key == "share" else str(value)


def card_and_entry(card: str | None, entry: int | None) -> str:
    """Name the card that left an effect waiting."""
    name = name_in_language(card) if card else _("the waiting effect")
    return _("{card} (#{n})", card=name, n=entry) if entry else name


def judgment(die: int, level: int) -> str:
    sign = "≥" if is_wind_success(die, level) else "<"
    return _("die {die} {sign} level {level}", die=die, sign=sign, level=level)


def sentence(event: events.ElectionEvent, name_of: Namer = named) -> str:
    said = _sentence(event, name_of)
    return _INDENT + said if "in_race" in event else said


def _sentence(event: events.ElectionEvent, name_of: Namer) -> str:
    match event["kind"]:
        case "order":
            return _("Order of play: {players} (E4).", players=event["players"])
        case "districts":
            return _("Districts 1 to 6: {cities} (E1).", cities=event["cities"])
        case "dealt_out":
            return _("Everyone is dealt six characters (E2).")
        case "dealt":
            return _("{player}'s deal is recorded (E2).", player=event["player"])
        case "placed":
            return _("{player}'s line is laid (E3).", player=event["player"])
        case "round":
            return _("Round {round} is fought in {city} (E4).", round=event["round"], city=event["city"])
        case "starts":
            return _("{player} starts this round (a house rule).", player=event["player"])
        case "drew":
            if event["hand"] != NEWS_HAND:
                return _("{player} draws up to {n:card|cards} (a house rule).", player=event["player"], n=event["hand"])
            return _("{player} draws up to six news cards (E5).", player=event["player"])
        case "played":
            return _played(event)
        case "wind":
            return _wind(event, name_of) + _origin(event)
        case "conference":
            return _conference(event) + _origin(event)
        case "no_conference" if "silent" in event:
            return _("{player}'s candidate is silent, and holds no press conference (E8).", player=event["player"])
        case "no_conference":
            return _("{player} holds no press conference (E8).", player=event["player"])
        case "ignored":
            return _("The play ended there, so this was ignored: {words}", words=event["words"])
        case "turn_ended":
            return _("{player}'s turn ends (E5).", player=event["player"])
        case "left":
            return _("{player} leaves, and their candidates withdraw (E13).", player=event["player"])
        case "finished":
            return _("The game is ended in round {n}, and counted as it stands (E14, our ruling).", n=event["round"])
        case "play_dropped":
            return _("The card being played is discarded.")
        case "no_effect":
            return _("The card changes nothing.")
        case "boom":
            return _("Boom: {player} plays no more this turn (E9).", player=event["player"])
        case "extra_draw":
            return _(
                "{player} draws {cards:card|cards}, and may play as many more (E5).",
                player=event["player"],
                cards=event["cards"],
            )
        case "hand_changed" if event["cards"] < 0:
            return _("{player} discards {n:card|cards}, or all they hold.", player=event["player"], n=-event["cards"])
        case "hand_changed":
            return _("{player} draws {n:card|cards}.", player=event["player"], n=event["cards"])
        case "votes_changed" if event["by"] < 0:
            return _("{player} loses {n:vote|votes} in the result (E12).", player=event["player"], n=-event["by"])
        case "votes_changed":
            return _("{player} gains {n:vote|votes} in the result (E12).", player=event["player"], n=event["by"])
        case "bent":
            until = event["until"] if event["until"] <= ROUNDS else None
            return _(_BENT[event["bend"]], target=_card(event, name_of)) + _until(until)
        case "recoloured":
            return _("{target} is now {colour}.", target=_card(event, name_of), colour=_(event["colour"]))
        case "bend_ended":
            return _(_BEND_ENDED[event["bend"]], target=_card(event, name_of))
        case "cancelled":
            return _("{player}'s card is cancelled, and its effects are taken back.", player=event["player"])
        case "copied" if not event["effects"]:
            return _("No card has landed whose effects could be copied.")
        case "copied":
            return _("The last card is copied: {effects}", effects=event["effects"])
        case "says":
            return _("The card says: “{text}”", text=event["text"])
        case "card_die":
            return _("The card's die is {die}.", die=event["die"])
        case "answered":
            return _("The answer is yes.") if event["yes"] else _("The answer is no.")
        case "waiting":
            return _(
                "This waits on {target}: {effects}.",
                target=_card(event, name_of),
                effects=describe_words(event["effects"]),
            )
        case "moment":
            card = card_and_entry(event["card"], event["entry"])
            return _(_MOMENTS[event["moment"]], target=_card(event, name_of), card=card)
        case "swapped":
            one = name_of(event["target"], event.get("name"))
            other = name_of(event["other"], event.get("other_name"))
            return _("The cards at {target} and {other} change places.", target=one, other=other)
        case "stayed":
            return _("{target} would change places with itself, so it stays.", target=_card(event, name_of))
        case "nobody":
            return _("`{effect}` finds nobody to act on.", effect=event["effect"])
        case "marked":
            marked = _("{target} is marked {mark}.", target=_card(event, name_of), mark=event["mark"])
            return marked + _until(event["until"])
        case "unmarked":
            if not event["marks"]:
                return _("{target} has no such mark to remove.", target=_card(event, name_of))
            return _("{target} is no longer marked {marks}.", target=_card(event, name_of), marks=event["marks"])
        case "mark_ended":
            return _("{target}: the mark {mark} ends.", target=_card(event, name_of), mark=event["mark"])
        case "change_ended":
            return _change_ended(event, name_of)
        case "withdrew":
            return _("{target} withdraws.", target=_card(event, name_of)) + _origin(event)
        case "returned":
            return _("{target} stands again.", target=_card(event, name_of)) + _origin(event)
        case "level_shifted":
            shifted = _(
                "{target}: level {by:+}, on a printed level that is not typed yet.",
                target=_card(event, name_of),
                by=event["by"],
            )
            return shifted + _until(event["until"]) + _origin(event)
        case "changed":
            return _changed(event, name_of) + _until(event["until"]) + _origin(event)
        case "filled":
            return _filled(event, name_of) + _origin(event)
        case "district":
            return _("District {district}, {city}", district=event["district"], city=event["city"])
        case "out_before":
            return _INDENT + _("{player} withdrew before the count (E9).", player=event["player"])
        case "highest":
            return _INDENT + _(
                "Power {power} is the highest still standing: {players} (E10).",
                power=event["power"],
                players=event["players"],
            )
        case "highest_share":
            return _INDENT + _(
                "A card has this district counted by share, and {share}% is the highest still standing: {players}.",
                share=event["share"],
                players=event["players"],
            )
        case "tie_won":
            return _INDENT + _("A card gives the tie to {players} (E9).", players=event["players"])
        case "infighting":
            return _INDENT + _(
                "{players} withdraw: infighting in {party} (E10).",
                players=event["players"],
                party=shown("party", event["party"]),
            )
        case "share_tied":
            return _INDENT + _(
                "{players} withdraw: {tied} tie for the highest share, {share}% (E10).",
                players=event["players"],
                tied=event["tied"],
                share=event["share"],
            )
        case "outvoted":
            return _INDENT + _(
                "{player} withdraws: share {share}% < {leader}'s {best}% (E10).",
                player=event["player"],
                share=event["share"],
                leader=event["leader"],
                best=event["best"],
            )
        case "elected":
            card = _(" with {name}", name=event["name"]) if event["name"] else ""
            return _INDENT + _("{player} wins the seat{card} (E10).", player=event["player"], card=card)
        case "seat_empty":
            return _INDENT + _("Nobody is left, so the seat stays empty (E10).")
        case "council_by_power":
            return _INDENT + _(
                "Power {power} ≥ council {council}: {player} takes the council card too (E11).",
                power=event["power"],
                council=event["council"],
                player=event["player"],
            )
        case "council_stronger":
            return _INDENT + _(
                "Power {power} < council {council}: the council card takes a wind judgment (E11).",
                power=event["power"],
                council=event["council"],
            )
        case "council_wind":
            return _INDENT + _council_wind(event)
        case "was":
            return _INDENT + _earlier_result(event)
        case "reopened":
            return _("The count needs more, so the game is open again.")
        case "count_stands":
            return _("Counted again: nothing changes.")
        case "result":
            return _result(event)
    assert_never(event)


def newcomer_sentence(event: events.ElectionEvent) -> str:
    """Say what happened without notation, and with each card's name in one language."""
    if event["kind"] == "no_conference":  # The effect follows, which says as much.
        return ""
    if event["kind"] == "nobody":
        return _("One of the card's effects finds nobody to act on.")
    if event["kind"] == "played":
        card = NewsCard(name=name_in_language(event["card"]), effects=event["effects"])
        return _("{player} plays {card}: {effects}.", player=event["player"], card=card.name, effects=describe(card))
    if event["kind"] == "districts":
        event = event.copy()
        event["cities"] = [name_in_language(city) for city in event["cities"]]
    elif event["kind"] == "round" or event["kind"] == "district":
        event = event.copy()
        event["city"] = event["city"] and name_in_language(event["city"])
    elif event["kind"] == "elected":
        event = event.copy()
        event["name"] = event["name"] and name_in_language(event["name"])
    return sentence(event, _by_owner)


def _by_owner(place: Target, politician: str | None) -> str:
    return _("{player}'s D{n} candidate", player=place.player, n=place.district) if politician else str(place)


def _card(event: events.AboutCard, name_of: Namer) -> str:
    return name_of(event["target"], event.get("name"))


def _origin(event: events.AboutCard) -> str:
    return _(" That card was laid at {laid}.", laid=event["laid"]) if "tells_laid" in event else ""


def _until(last_round: int | None) -> str:
    if not last_round:
        return ""
    if last_round > ROUNDS:
        return _(" It lasts through the count.")
    return _(" It ends with round {n}.", n=last_round)


def _played(event: events.CardPlayed) -> str:
    effects = event["effects"]
    words = effects if is_plain(effects) else join_effects(effects)
    played = _("{player} plays {card}: {effects}", player=event["player"], card=event["card"], effects=words)
    if are_simple(effects):
        return played
    return f"{played}\n{render(in_plain_words(effects))}"


def _change_ended(event: events.ChangeEnded, name_of: Namer) -> str:
    key = event["key"]
    return _(
        "{target}: {key} {old} → {new}, as a change of {by:+} ends (E9).",
        target=_card(event, name_of),
        key=_(KEYS[key]),
        old=shown(key, event["old"]),
        new=shown(key, event["new"]),
        by=event["by"],
    )


def _wind(event: events.WindJudged, name_of: Namer) -> str:
    if event["success"]:
        template = N_("Wind judgment on {target}: {judgment}, so it succeeds (E7).")
    else:
        template = N_("Wind judgment on {target}: {judgment}, so the card is discarded (E8).")
    return _(template, target=_card(event, name_of), judgment=judgment(event["die"], event["level"]))


def _conference(event: events.ConferenceJudged) -> str:
    if event["success"]:
        template = N_("{player}'s press conference: {judgment}, so the card is cancelled (E8).")
    else:
        template = N_("{player}'s press conference: {judgment}, so the card stands (E8).")
    return _(template, player=event["player"], judgment=judgment(event["die"], event["level"]))


def _council_wind(event: events.CouncilJudged) -> str:
    judged = judgment(event["die"], event["level"])
    if event["success"]:
        return _("Wind judgment: {judgment}, so {player} takes it (E11).", judgment=judged, player=event["player"])
    return _("Wind judgment: {judgment}, so nobody takes it (E11).", judgment=judged)


def _changed(event: events.Changed, name_of: Namer) -> str:
    key = event["key"]
    old = shown(key, event["old"])
    new = shown(key, event["new"])
    return _("{target}: {key} {old} → {new}.", target=_card(event, name_of), key=_(KEYS[key]), old=old, new=new)


def _filled(event: events.Filled, name_of: Namer) -> str:
    key = event["key"]
    return _(
        "{target}: printed {key} {printed}, now {now}.",
        target=_card(event, name_of),
        key=_(KEYS[key]),
        printed=shown(key, event["printed"]),
        now=shown(key, event["now"]),
    )


def _earlier_result(event: events.EarlierResult) -> str:
    if event["player"] is None:
        return _("This is a change: the seat was empty.")
    votes = 2 if event["council"] else 1
    return _("This is a change: {player} had {n:vote|votes} here.", player=event["player"], n=votes)


def _result(event: events.Result) -> str:
    scores = event["scores"]
    ranked = sorted(scores, key=lambda player: -scores[player])
    votes = _("Votes: {votes} (E12).", votes=[f"{player} {scores[player]}" for player in ranked])
    return "\n".join([votes, *verdict_lines(event)])


def verdict_lines(event: events.Result) -> list[str]:
    lines = []
    for player, title in event["titles"].items():
        lines.append(_("{player} wins as {title}.", player=player, title=_(TITLES[title])))
    if not event["titles"]:
        lines.append(_("{players} tie for the most, so everybody loses.", players=event["tied"]))
    if event["marks"]:
        lines.append(render(unsettled(event["marks"])))
    return lines
