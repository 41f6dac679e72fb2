"""Commands for remembered cards and packs."""

import os
from collections import Counter
from collections.abc import Sequence

import click

from referee.cards.finding import find_pack
from referee.cards.library import REMEMBERED, SAMPLE, WILD, Pack, check_pack_name
from referee.cards.packs import credited, our_cards, read_pack, write_pack
from referee.cards.sheet_export import write_sheet_pack
from referee.framework.answer import Answer, Data, said
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import csv_option, output_option
from referee.framework.saving import saved, write_page
from referee.framework.session import Session
from referee.framework.types import PACK, PATH, OneOf
from referee.games import kinds
from referee.text.language import _
from referee.text.layout import COLUMNS, wrap
from rulesets.errors import N_, InputError, Text
from rulesets.packs import Card, PackFormat, not_dealable, spellings_of
from rulesets.words import fold, parse_name, unknown

commands = CommandGroup("cards", topic="design")

_game_option = click.option(
    "--game", "kind", metavar="election|island", type=OneOf(kinds.with_cards), help=N_("The game.")
)
_pack_option = click.option("--pack", type=PACK, metavar="NAME", help=N_("A pack, in place of the remembered cards."))
_any_pack_option = click.option(
    "--pack", type=PACK, metavar="NAME|FILE", help=N_("A pack, in place of the remembered cards.")
)


def _format(kind: str) -> PackFormat:
    return kinds.card_game(kind).packs()


def _kinds(kind: str | None) -> list[str]:
    return [kind] if kind else kinds.with_cards()


def _read(session: Session, file: str, kind: str | None) -> Pack:
    session.inputs.append(file)
    return read_pack(file, [_format(possible) for possible in _kinds(kind)], session)


def _summary(*packs: Pack) -> list[str]:
    """Count the cards of each type."""
    titles = Counter(_format(pack.kind).TITLES[str(card.record()["type"])] for pack in packs for card in pack.cards)
    return [f"{_(title)} {n}" for title, n in titles.items()]


def _stored(session: Session, kind: str | None) -> list[Pack]:
    """Return the packs in the file, and its remembered cards."""
    library = session.library
    names = [(of_kind, name) for of_kind, name in library.packs() if of_kind in _kinds(kind)]
    return [Pack(of_kind, name, library.cards(_format(of_kind), name)) for of_kind, name in names]


def _chosen(session: Session, kind: str | None, pack: str | None) -> list[Pack]:
    if pack is None:
        return _stored(session, kind)
    session.inputs.append(pack)
    of_kinds = _kinds(kind)
    if not kind and fold(pack) != SAMPLE and (fold(pack) != WILD or session.database.exists):
        is_file = os.path.isfile(pack)
        stored = session.library.packs() if session.database.exists or not is_file else []
        with_that_name = [of_kind for of_kind, name in stored if fold(name) == fold(pack)]
        if is_file and not with_that_name:
            return [_read(session, pack, kind)]  # A file says which game it is for.
        of_kinds = with_that_name or of_kinds
    return [find_pack(session.library, _format(of_kind), pack, session) for of_kind in of_kinds]


@commands.answer(
    "import",
    N_(
        "Read cards from CSV, .xlsx or a pack's TOML file.\nHeadings may be English or Chinese, and other columns are "
        "ignored. Without --pack, every game in the file knows the cards."
    ),
    "cards import mycards.xlsx --game election --pack mine",
    chinese="匯入 导入 汇入",
)
@click.argument("file", type=PATH)
@_game_option
@_pack_option
def import_cards(session: Session, file: str, kind: str | None, pack: str | None) -> Answer:
    name = REMEMBERED if pack is None else parse_name(pack)
    check_pack_name(name)
    read = _read(session, file, kind)
    session.database.begin(write=True, create=True)
    name = session.library.spelling(name)
    known = {card.key for card in session.library.cards(_format(read.kind), name)}
    replaced = sum(card.key in known for card in read.cards)
    session.library.put(_format(read.kind), name, read.cards)

    def text() -> str:
        title = _(kinds.title(read.kind))
        lines = [
            _("Imported {n:card|cards} for {kind}: {summary}.", n=len(read.cards), kind=title, summary=_summary(read))
        ]
        if replaced:
            lines.append(_("{n} replaced cards of the same name or number.", n=replaced))
        if name:
            lines.append(_("Start a game with `--pack {pack:q}` to use them.", pack=name))
        else:
            lines.append(_("Every game in this file now knows them by name."))
        return "\n".join(lines)

    return said(text, kind=read.kind, pack=name or None, imported=len(read.cards), replaced=replaced)


@commands.answer(
    "check", N_("List every fault in a file of cards, with its row."), "cards check mycards.csv", chinese="檢查 检查"
)
@click.argument("file", type=PATH)
@_game_option
def check(session: Session, file: str, kind: str | None) -> Answer:
    read = _read(session, file, kind)
    undealt = not_dealable(_format(read.kind), read.cards)
    if undealt:
        session.remark(
            Text("These cannot be dealt, since they have a blank amount or `cancel`: {names}.", names=undealt)
        )

    def text() -> str:
        title = _(kinds.title(read.kind))
        return _(
            "No faults in {n:card|cards} for {kind}: {summary}.", n=len(read.cards), kind=title, summary=_summary(read)
        )

    return said(text, kind=read.kind, cards=len(read.cards), cannot_be_dealt=undealt)


def _describe(pack: Pack, card: Card) -> str:
    return kinds.card_game(pack.kind).plain().describe(card)


def _card_data(pack: Pack, card: Card) -> Data:
    data = {"kind": pack.kind, "pack": pack.name or None, **card.record()}
    if does := _describe(pack, card):
        data["message"] = does
    return data


def _pack_text(pack: Pack) -> str:
    title = _("the pack {pack}", pack=pack.name) if pack.name else _("remembered cards")
    lines = [_("{kind}, {title}: {summary}", kind=_(kinds.title(pack.kind)), title=title, summary=_summary(pack))]
    if pack.is_ours:
        lines.append(_("These cards are our own invention, not the published ones."))
    for card in pack.cards:
        lines.append(f"  {card}")
        if says := card.record().get("says"):
            lines.append(wrap(_("“{says}”", says=says), COLUMNS, "      "))
        if does := _describe(pack, card):
            lines.append(wrap(does, COLUMNS, "      "))
    return "\n".join(lines)


@commands.answer(
    "list", N_("List the known cards."), "cards list", "cards list --pack sample --game island", chinese="列出"
)
@_game_option
@_any_pack_option
def list_cards(session: Session, kind: str | None, pack: str | None) -> Answer:
    packs = _chosen(session, kind, pack)
    return Answer(
        lambda: {"cards": [_card_data(pack, card) for pack in packs for card in pack.cards]},
        lambda: "\n".join(map(_pack_text, packs)) or _("No cards are known yet."),
    )


def _options_for(pack: Pack) -> str:
    return f"--game {pack.kind} --pack {pack.name}" if pack.name else f"--game {pack.kind}"


def _only_pack(session: Session, kind: str | None, pack: str | None) -> Pack:
    packs = _chosen(session, kind, pack)
    if pack is None:
        packs = [found for found in packs if not found.name] or packs
    if not packs:
        raise InputError("unknown_name", "No cards are known yet. Try `--game election --pack sample`.")
    if len(packs) > 1:
        options = [_options_for(found) for found in packs]
        raise InputError(
            "ambiguous", "A pack holds one set of cards. Choose it with one of: {options}.", options=options
        )
    return packs[0]


@commands.answer(
    "export",
    N_("Print the remembered cards, or a pack, as TOML or CSV to edit.\n`-o FILE.csv` needs no --csv."),
    "cards export --game island --pack sample -o mine.toml",
    "cards export --game election --pack wild -o mine.csv",
    chinese="匯出 导出 汇出",
)
@_game_option
@_any_pack_option
@csv_option
@output_option
def export(session: Session, kind: str | None, pack: str | None, as_csv: bool, output: str | None) -> Answer:
    ending = os.path.splitext(output or "")[1].lower()
    if as_csv and ending == ".toml":
        raise InputError("usage", "CSV in a .toml file could not be read back. End the name in .csv.")
    chosen = _only_pack(session, kind, pack)
    packs = _format(chosen.kind)
    text = write_pack(packs, chosen)
    data = {"kind": chosen.kind, "toml": text + "\n"}
    if as_csv or ending == ".csv":
        text = write_sheet_pack(packs, credited(packs, chosen))
        data["csv"] = text + "\n"
    return saved(session, Answer(lambda: data, lambda: text, verbatim=True), output)


@commands.answer(
    "print",
    N_("Write a page of cards to cut out, nine to an A4 sheet.\nIt has every copy, and what each does in plain words."),
    "cards print cards.html --game election --pack sample",
    "cards print cards.html --pack mine.csv",
    chinese="列印 打印",
)
@click.argument("file", type=PATH, metavar="FILE.html")
@_game_option
@_any_pack_option
def print_cards(session: Session, file: str, kind: str | None, pack: str | None) -> Answer:
    from referee.games.common.prototype import SMALLEST_LEGIBLE, cutouts, prototype_page, sheets_of
    from referee.pages.frame import html

    chosen = _only_pack(session, kind, pack)
    session.database.release()
    packs = _format(chosen.kind)
    cards = cutouts(chosen, our_cards(packs))
    write_page(session, file, html(prototype_page(credited(packs, chosen), cards)))
    if crowded := {card.face.name or card.face.corner for card in cards if card.size < SMALLEST_LEGIBLE}:
        session.remark(Text("These cards say so much that their type is very small: {names}.", names=sorted(crowded)))
    sheets = len(sheets_of(cards))
    template = N_("Wrote {file}: {n:card|cards} on {sheets:sheet|sheets}. Print it from a browser, on A4 at 100%.")
    return said(
        lambda: _(template, file=file, n=len(cards), sheets=sheets),
        file=file,
        kind=chosen.kind,
        cards=len(cards),
        sheets=sheets,
    )


def _is_called(card: Card, name: str) -> bool:
    is_its_number = fold(name) == str(card.record().get("number"))
    return is_its_number or bool(card.name and fold(name) in spellings_of(card.name))


def _to_forget(packs: Sequence[Pack], name: str) -> list[Pack]:
    """Find the remembered cards of that name, or else those in packs, or else the pack of that name."""
    narrowed = [pack._replace(cards=[card for card in pack.cards if _is_called(card, name)]) for pack in packs]
    with_the_card = [pack for pack in narrowed if pack.cards]
    remembered = [pack for pack in with_the_card if pack.name == REMEMBERED]
    return remembered or with_the_card or [pack for pack in packs if pack.name and fold(pack.name) == fold(name)]


@commands.answer(
    "forget",
    N_("Forget a card by its whole name, a role by its number, or a pack.\nStored games keep their own copies."),
    "cards forget Lin",
    chinese="忘記 忘记",
)
@click.argument("name")
@_game_option
@_pack_option
def forget(session: Session, name: str, kind: str | None, pack: str | None) -> Answer:
    session.database.begin(write=True)
    check_pack_name(pack or name)
    packs = _stored(session, kind)
    if pack is not None:
        packs = [found for found in packs if fold(found.name) == fold(pack)]
    doomed = _to_forget(packs, name)
    if not doomed:
        names = (other for found in packs for other in (found.name, *(card.name for card in found.cards)) if other)
        raise unknown(name, Text("card or pack"), names)
    for found in doomed:
        session.library.forget(found)
    forgotten = sum(len(found.cards) for found in doomed)
    return said(lambda: _("Forgot {name}: {summary}.", name=name, summary=_summary(*doomed)), forgotten=forgotten)
