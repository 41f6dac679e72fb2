"""One player's secrets in a dealt game. No other view is given them."""

from typing import TYPE_CHECKING, Any

from referee.answer import Answer
from referee.game import Position
from referee.language import _
from referee.layout import table
from referee.views.record import next_step, progress
from rulesets.packs import join_effects

if TYPE_CHECKING:
    from rulesets.election.dealt import Sight as ElectionSight
    from rulesets.island.cards import RoleCard
    from rulesets.island.dealt import Sight as IslandSight

Hand = tuple[dict[str, Any], list[str]]  # as JSON and as sections of text


def _election(sight: "ElectionSight") -> Hand:
    from referee.views.election import shown
    from referee.views.election_board import COLOURS

    sections = []
    if sight.characters:
        rows = (
            [
                n,
                card.name,
                _(COLOURS[card.colour]),
                card.power,
                card.level,
                shown("party", card.party),
                shown("share", card.share),
            ]
            for n, card in enumerate(sight.characters, 1)
        )
        sections.append(
            table(["#", _("Name"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share")], rows, right=(0, 3, 4, 6))
        )
    if sight.news:
        sections.append(
            table(
                [_("News card"), _("Die"), _("Effect")],
                ([card.name, card.die, join_effects(card.effects)] for card in sight.news),
                right=[1],
            )
        )
    if sight.targets:
        levels = [
            _("{target} (level {level})", target=str(target), level=sight.table.at(target).level)
            for target in sight.targets
        ]
        sections.append(_("Targets: {targets}", targets=levels))
    data = {
        "characters": [card.record() for card in sight.characters],
        "news": [card._replace(copies=1).record() for card in sight.news],
        "may": {"task": sight.task, "targets": [*map(str, sight.targets)]},
    }
    return data, sections


def _roles(title: str, cards: "list[RoleCard]") -> list[str]:
    rows = (
        [
            c.role.number,
            c.name,
            f"{c.role.politics}/{c.role.management}/{c.role.conscience}",
            c.role.price,
            join_effects(c.skill),
        ]
        for c in cards
    )
    return [table(["#", title, _("P/M/C"), _("Price"), _("Skill")], rows, right=(0, 3))] if cards else []


def _island(sight: "IslandSight") -> Hand:
    from rulesets.island import choices
    from rulesets.island.dealt import fee_of
    from rulesets.island.words import lots_text

    may: dict[str, Any] = {"task": sight.task}
    sections = _roles(_("Your roles"), sight.roles)
    if sight.events:
        fees = [
            fee_of(sight.table, sight.player, card) if sight.table.players[sight.player].role else 0
            for card in sight.events
        ]
        lines = (
            _("{name}, fee {fee}: {effects}", name=card.name, fee=fee, effects=join_effects(card.effects))
            for card, fee in zip(sight.events, fees, strict=True)
        )
        sections.append("\n  ".join([_("Event cards:"), *lines]))
    if sight.task in ("start", "turn"):
        may["buy"] = choices.buyable(sight)
        sections += _roles(_("On sale"), sight.market if sight.table.must_hire else [])
        sections += [_("Within reach: {lots}", lots=lots_text(may["buy"].items()))] * bool(may["buy"])
    if sight.task == "turn":
        may |= {
            "sell": choices.sellable(sight),
            "vote": choices.votable(sight),
            "skill": bool(choices.skill_uses(sight)),
        }
        may["events"] = list(dict.fromkeys(play.name for play in choices.event_plays(sight)))
    return {
        "roles": [card.record() for card in sight.roles],
        "events": [card._replace(copies=1).record() for card in sight.events],
        "may": may,
    }, sections


def hand_answer(game: str, position: Position, sight: Any) -> Answer:
    def hand() -> Hand:
        return _election(sight) if position.kind == "election" else _island(sight)

    def text() -> str:
        step = (
            next_step(position)
            if sight.task or position.outcome
            else _("{player} has nothing to decide just now.", player=sight.player)
        )
        return "\n\n".join([_("{player}'s hand", player=sight.player), *hand()[1], step])

    return Answer(lambda: {**progress(game, position), "player": sight.player, **hand()[0]}, text)
