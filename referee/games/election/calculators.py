"""The answers that need no game: one wind judgment, and one district's count."""

from collections.abc import Sequence

from referee.framework.answer import Answer, Data
from referee.games.common.render import event_data
from referee.games.election.sentences import KEYS, judgment, sentence
from referee.text.language import _
from rulesets.election.cards import DIE, Character
from rulesets.election.race import elect, take_council
from rulesets.election.state import Race, stand
from rulesets.election.wind import is_wind_success, winning_faces
from rulesets.errors import RuleError, Text
from rulesets.switches import Rules


def wind_answer(level: int, die: int | None) -> Answer:
    faces = winning_faces(level)
    chance = faces / len(DIE)
    success = None if die is None else is_wind_success(die, level)

    def text() -> str:
        if die is None:
            return _(
                "Against level {level}, {faces} of a fair die's 6 faces succeed: {chance:.1%} (E7).",
                level=level,
                faces=faces,
                chance=chance,
            )
        if success:
            return _("Wind judgment: {judgment}, so it succeeds (E7).", judgment=judgment(die, level))
        return _("Wind judgment: {judgment}, so it fails (E7).", judgment=judgment(die, level))

    return Answer(lambda: {"level": level, "die": die, "success": success, "faces": faces, "chance": chance}, text)


def tally_answer(cards: Sequence[Character], council: Character | None, die: int | None, rules: Rules) -> Answer:
    field = {f"#{n}": stand(card) for n, card in enumerate(cards, 1)}
    race = elect(field, rules)
    if council:
        race = take_council(race, field, stand(council), die, rules)
    awaits_die = race.needs_die and die is None
    if race.missing and not awaits_die:
        raise _needs_values(race)

    def text() -> str:
        lines = [sentence(event).strip() for event in race.events]
        if awaits_die:
            lines.append(_("Next: turn up a die, and add `--die N`"))
        elif die and not race.needs_die:
            lines.append(_("No die is needed, so it was ignored."))
        return "\n".join(lines)

    def data() -> Data:
        return {
            "winner": int(race.winner.removeprefix("#")) if race.winner else None,
            "council": race.council if council else None,
            "events": [event_data(event, sentence(event)) for event in race.events],
        }

    return Answer(data, text)


def _needs_values(race: Race) -> RuleError:
    needed = [Text("the {key} of {card}", key=Text(KEYS[key]), card=owner) for owner, key in race.missing]
    rule = "E11" if race.winner else "E10"
    return RuleError("missing_value", rule, "The count needs {needed}. Type it on the card.", needed=needed)
