"""Commands for remembered cards and packs."""

from collections import Counter
from collections.abc import Sequence

import click

from referee.command.answer import Answer, said
from referee.cards.packs import read_pack, write_pack
from referee.cards.library import REMEMBERED, SAMPLE, Pack, check_pack_name
from referee.command.declaration import Callback, Family, choice
from referee.games.kinds import KINDS, TABLE_KINDS
from referee.text.language import _
from referee.command.session import Session
from rulesets.errors import N_, Text, Unreadable
from rulesets.packs import Printed, spellings_of
from rulesets.words import fold, parse_name, unknown

commands = Family("cards")

_TYPES = {
    "character": N_("characters"),
    "council": N_("council cards"),
    "news": N_("news cards"),
    "role": N_("roles"),
    "event": N_("events"),
}


def _narrowing(command: Callback) -> Callback:
    game = click.option(
        "--game", "kind", metavar="election|island", callback=choice(*TABLE_KINDS), help=N_("The game.")
    )
    pack = click.option("--pack", metavar="NAME", help=N_("A pack, in place of the remembered cards."))
    return game(pack(command))


def _summary(cards: Sequence[Printed]) -> list[str]:
    return [f"{_(_TYPES[kind])} {n}" for kind, n in Counter(card.record()["type"] for card in cards).items()]


def _chosen(session: Session, kind: str | None, pack: str | None) -> list[Pack]:
    library, kinds = session.library, [kind] if kind else TABLE_KINDS
    if pack is None:
        return [Pack(other, name, library.cards(other, name)) for other, name in library.packs() if other in kinds]
    if not kind and fold(pack) != SAMPLE:
        kinds = [other for other, name in library.packs() if fold(name) == fold(pack)] or kinds
    return [library.find_pack(other, pack) for other in kinds]


@commands.answer(
    "import",
    N_(
        "Read cards from CSV, .xlsx or a pack's TOML file.\nHeadings may be English or Chinese, and other columns are "
        "ignored. Without --pack, every game in the file knows the cards."
    ),
    "cards import mycards.xlsx --game election --pack mine",
)
@click.argument("file")
@_narrowing
def import_cards(session: Session, file: str, kind: str | None, pack: str | None) -> Answer:
    name = REMEMBERED if pack is None else parse_name(pack)
    check_pack_name(name)
    read = read_pack(file, kind)
    session.database.begin(write=True, create=True)
    name = session.library.spelling(name)
    replaced = len({card.key for card in session.library.cards(read.kind, name)} & {card.key for card in read.cards})
    session.library.put(read.kind, name, read.cards)

    def text() -> str:
        lines = [
            _(
                "Imported {n:card|cards} for {kind}: {summary}.",
                n=len(read.cards),
                kind=_(KINDS[read.kind]),
                summary=_summary(read.cards),
            )
        ]
        lines += [_("{n} replaced cards of the same name or number.", n=replaced)] * bool(replaced)
        usage = (
            _("Start a game with `--pack {pack:q}` to use them.", pack=name)
            if name
            else _("Every game in this file now knows them by name.")
        )
        return "\n".join([*lines, usage])

    return said(text, kind=read.kind, pack=name or None, imported=len(read.cards), replaced=replaced)


@commands.answer("check", N_("List every fault in a file of cards, with its row."), "cards check mycards.csv")
@click.argument("file")
@click.option("--game", "kind", metavar="election|island", callback=choice(*TABLE_KINDS), help=N_("The game."))
def check(session: Session, file: str, kind: str | None) -> Answer:
    read = read_pack(file, kind)
    return said(
        lambda: _(
            "No faults in {n:card|cards} for {kind}: {summary}.",
            n=len(read.cards),
            kind=_(KINDS[read.kind]),
            summary=_summary(read.cards),
        ),
        kind=read.kind,
        cards=len(read.cards),
    )


@commands.answer("list", N_("List the known cards."), "cards list", "cards list --pack sample --game island")
@_narrowing
def list_cards(session: Session, kind: str | None, pack: str | None) -> Answer:
    packs = _chosen(session, kind, pack)

    def lines(pack: Pack) -> list[str]:
        title = _("the pack {pack}", pack=pack.name) if pack.name else _("remembered cards")
        label = [_("These cards are our own invention, not the published ones.")] * (pack.name == SAMPLE)
        return [
            _("{kind}, {title}: {summary}", kind=_(KINDS[pack.kind]), title=title, summary=_summary(pack.cards)),
            *label,
            *(f"  {card}" for card in pack.cards),
        ]

    rows = [{"kind": pack.kind, "pack": pack.name or None, **card.record()} for pack in packs for card in pack.cards]
    return said(
        lambda: "\n".join(line for pack in packs for line in lines(pack)) or _("No cards are known yet."), cards=rows
    )


@commands.answer(
    "export",
    N_("Print the remembered cards, or a pack, as a TOML file to edit."),
    "cards export --game island --pack sample > mine.toml",
)
@_narrowing
def export(session: Session, kind: str | None, pack: str | None) -> Answer:
    packs = _chosen(session, kind, pack)
    if pack is None:
        packs = [found for found in packs if not found.name] or packs
    if not packs:
        raise Unreadable("unknown_name", "No cards are known yet.")
    if packs[1:]:
        options = [f"--game {found.kind}" + f" --pack {found.name}" * bool(found.name) for found in packs]
        raise Unreadable(
            "ambiguous", "A pack holds one set of cards. Choose it with one of: {options}.", options=options
        )
    text = write_pack(packs[0])
    return Answer(lambda: {"kind": packs[0].kind, "toml": text + "\n"}, lambda: text, verbatim=True)


@commands.answer(
    "forget",
    N_("Forget a card by its whole name, a role by its number, or a pack.\nStored games keep their own copies."),
    "cards forget Lin",
)
@click.argument("name")
@_narrowing
def forget(session: Session, name: str, kind: str | None, pack: str | None) -> Answer:
    session.database.begin(write=True)
    check_pack_name(pack or name)
    packs = _chosen(session, kind, None)
    if pack is not None:
        packs = [found for found in packs if fold(found.name) == fold(pack)]

    def matches(card: Printed) -> bool:
        return fold(name) in (str(card.record().get("number")), *spellings_of(card.name or " "))

    doomed = [found._replace(cards=cards) for found in packs if (cards := [*filter(matches, found.cards)])]
    doomed = (
        [found for found in doomed if not found.name]
        or doomed
        or [found for found in packs if fold(found.name) == fold(name)]
    )
    if not doomed or not fold(name):
        names = (other for found in packs for other in (found.name, *(card.name for card in found.cards)) if other)
        raise unknown(name, Text("card or pack"), names)
    for found in doomed:
        session.library.forget(found.kind, found.name, found.cards)
    cards = [card for found in doomed for card in found.cards]
    return said(lambda: _("Forgot {name}: {summary}.", name=name, summary=_summary(cards)), forgotten=len(cards))
