"""What an amend has done, or why it was refused and what would work."""

from collections.abc import Callable

from referee.framework.answer import Answer, Data
from referee.games.common.differences import public_command, renumbering_data, renumbering_lines, renumberings
from referee.games.common.render import command_of, entry_data, entry_text, next_step, progress_data
from referee.games.common.secrets import shown
from referee.journal.amending import Amendment, AmendOptions
from referee.text.language import _
from rulesets.errors import RuleError, Text

_MOST_LISTED = 8  # Any further entries that would no longer hold are given only by number.


def _ways_on(amendment: Amendment, tried: AmendOptions, attempt: Callable[[AmendOptions], Amendment]) -> list[Text]:
    """Suggest the other ways to amend that would work."""
    ways = []
    kept = attempt(AmendOptions(keep=True))
    if not amendment.moves_cards:
        if tried.keep:
            ways.append(Text("Those cannot be kept. Add --drop as well, to remove them and keep the rest."))
        else:
            ways.append(Text("If they did not happen, add --drop to remove them."))
    if not tried.keep and not kept.moves_cards:
        if not kept.blockers:
            ways.append(Text("If they really happened, add --keep: they stay as forced, with any cash made up."))
        elif len(kept.blockers) < len(amendment.blockers):
            numbers = [f"#{blocker.was.n}" for blocker in kept.blockers]
            ways.append(
                Text("--keep --drop keeps them as forced, but for {numbers}, which cannot be.", numbers=numbers)
            )
        else:
            ways.append(Text("--keep would not help, since the rules cannot follow them even if forced."))
    return ways or [Text("That would change who drew which card, and so the dice. In a dealt game, use `undo`.")]


def blocked(amendment: Amendment, tried: AmendOptions, attempt: Callable[[AmendOptions], Amendment]) -> RuleError:
    """Explain why an amend is refused. `attempt` makes the same amend in another way."""
    blockers = amendment.blockers
    first = blockers[0].error
    error = RuleError(
        first.code,
        first.rule,
        "{n:later entry|later entries} would no longer hold, so nothing was changed.",
        n=len(blockers),
    )
    error.where |= {"entry": blockers[0].was.n, "entries": [blocker.was.n for blocker in blockers]}
    now = amendment.old[-1].position
    for was, cause in blockers[:_MOST_LISTED]:
        command = public_command(was.entry, now)
        error.lines.append(Text("#{n} `{command}`: {cause}", n=was.n, command=command, cause=cause.text))
    if rest := [f"#{blocker.was.n}" for blocker in blockers[_MOST_LISTED:]]:
        error.lines.append(Text("Also {numbers}.", numbers=rest))
    error.lines += _ways_on(amendment, tried, attempt)
    return error


def amended_answer(game: str, amendment: Amendment) -> Answer:
    position = amendment.position
    replaced = amendment.old[amendment.span.start : amendment.span.stop]
    removed = shown([*replaced, *(blocker.was for blocker in amendment.blockers)], position)
    added = shown([*amendment.added, *amendment.corrections], position)
    changed = shown(amendment.changed, position)
    moved = renumberings((was.n, now.n) for was, now in amendment.carried)

    def text() -> str:
        lines = [_("Taken back: #{n} {command}", n=was.n, command=command_of(position, was.entry)) for was in removed]
        lines += map(entry_text, added)
        if changed:
            lines.append(_("These later entries still hold, but now read otherwise:"))
            lines += map(entry_text, changed)
        return "\n".join([*lines, *renumbering_lines(moved)])

    def data() -> Data:
        return progress_data(game, position) | {
            "removed": [entry_data(was) for was in removed],
            "added": [entry_data(now) for now in added],
            "changed": [entry_data(now) for now in changed],
            "renumbered": renumbering_data(moved),
        }

    return Answer(data, text, closing=lambda: next_step(position))
