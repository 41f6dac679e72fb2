"""A game as a script that rebuilds it."""

from collections.abc import Sequence

from referee.cards.library import SAMPLE, WILD
from referee.cards.packs import built_in_pack
from referee.framework.answer import Answer
from referee.games import kinds
from referee.games.common.render import command_of
from referee.journal.entries import Entry
from referee.journal.position import Position, begin
from rulesets.dealing import Stock
from rulesets.errors import RuleError
from rulesets.game import Ruleset
from rulesets.packs import Card
from rulesets.words import command_line, quote


def _play(position: Position, entry: Entry, n: int) -> tuple[Position, Entry]:
    """A script is judged by this release, so an entry that only an earlier one allowed is forced."""
    try:
        return position.play(entry, n).position, entry
    except RuleError:
        forced = entry._replace(force=entry.force or "allowed when it was entered")
        return position.play(forced, n).position, forced


def _commands(ruleset: Ruleset, version: int, entries: Sequence[Entry]) -> list[str]:
    commands = [entry.command() for entry in entries]
    commands[0] = f"{ruleset.KIND} {commands[0]}"
    n = 1
    try:
        position = begin(ruleset, version, entries[0]).position
        for n, stored in enumerate(entries[1:], 2):
            position, entry = _play(position, stored, n)
            commands[n - 1] = command_of(position, entry)
    except MemoryError:
        raise
    except Exception:  # A game that will not replay is the one that most needs exporting.
        commands.insert(max(n - 1, 1), f"# Entry {n} cannot be replayed. Mend it before running this script.")
    return commands


def _built_in_name(kind: str, pack: Sequence[Card]) -> str | None:
    packs = kinds.card_game(kind).packs()
    return next((name for name in (SAMPLE, WILD) if list(pack) == list(built_in_pack(packs, name).cards)), None)


def _pack_lines(pack: Sequence[Card]) -> list[str]:
    from solvers.dealer import in_lines

    return [command_line(["pack", *part.words()[1:]]) for part in in_lines(pack)]


def script_answer(
    game: str, ruleset: Ruleset, version: int, entries: Sequence[Entry], pack: Sequence[Card] = ()
) -> Answer:
    new, *rest = _commands(ruleset, version, entries)
    new += f" --name {quote(game)}"
    if version != ruleset.VERSION:
        new += f" --rules-version {version}"
    if any(isinstance(entry.action, Stock) for entry in entries):  # A dealt game's stock is its pack.
        lines = [new, "autoplay off", *rest, "autoplay on"]
    elif not pack:
        lines = [new, *rest]
    elif name := _built_in_name(ruleset.KIND, pack):
        lines = [f"{new} --pack {name}", *rest]
    else:
        lines = [*_pack_lines(pack), new, *rest]
    script = "\n".join(lines)
    return Answer(lambda: {"game": game, "script": script + "\n"}, lambda: script, verbatim=True)
