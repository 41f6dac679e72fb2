"""Starting a tournament, and its settings."""

import click

from referee.cards.library import SAMPLE
from referee.framework.answer import Answer, said
from referee.framework.parameters import deal_option, fresh_seed, pack_option, rule_option, seed_option
from referee.framework.session import Session
from referee.framework.types import Number, OneOf
from referee.games import kinds
from referee.games.common.playing import secret_seed
from referee.text.language import _, render
from referee.tournament.commands.group import commands
from referee.tournament.model.changes import New, Set
from referee.tournament.model.clock import MOST_MINUTES
from referee.tournament.model.tournament import TableStates, Tournament
from referee.tournament.scoring import keys, limits
from referee.tournament.scoring.planned_cuts import check_plan, parse_cuts
from referee.tournament.store import store_of
from referee.tournament.views.standings import order_lines
from referee.tournament.views.summary import next_step, plan_lines, settings_data
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import command_line, parse_number, parse_remark

_LONGEST_TITLE = 200

_title_option = click.option("--title", metavar="TEXT", help=N_("The event's name, for standings and paper."))
_rank_option = click.option(
    "--rank",
    metavar="KEY,...",
    help=N_(
        "What ranks players, in order: wins, points, opponents (those three by default), score, share, full-share, "
        "place-points, places, lot, or a sum such as score+place-points."
    ),
)
_place_points_option = click.option(
    "--place-points",
    multiple=True,
    metavar="N,...",
    help=N_("What each place at a table gives, such as 5,3,2,1. Give it once for each size of table."),
)
_scores_option = click.option(
    "--scores", metavar="LOW..HIGH", help=N_("Refuse a reported score outside this range; `none` ends the check.")
)
_table_total_option = click.option(
    "--table-total", metavar="N", help=N_("Refuse a result whose scores have another sum; `none` ends the check.")
)
_cuts_option = click.option(
    "--cuts",
    metavar="N,...",
    help=N_(
        "Plan finals after the rounds: 16,4 is one round for the top 16, then one for the top 4. `none` plans none."
    ),
)
_minutes_option = click.option(
    "--minutes", metavar="N", type=Number(1, MOST_MINUTES), help=N_("How long a round lasts, for `tournament clock`.")
)


def _parse_title(text: str) -> str:
    title = parse_remark([text])
    if len(title) > _LONGEST_TITLE:
        raise InputError("too_large", "A title has at most {most} characters.", most=_LONGEST_TITLE)
    return title


def _scoring(
    title: str | None, rank: str | None, place_points: tuple[str, ...], scores: str | None, table_total: str | None
) -> Set:
    """Parse the options that `new` and `set` share."""
    lists = keys.parse_place_lists(place_points)
    return Set(
        title=None if title is None else _parse_title(title),
        rank=None if rank is None else keys.parse_rank(rank),
        place_points=lists[0] if lists else None,
        shorter_place_points=lists[1:],
        scores=None if scores is None else limits.parse_range(scores),
        table_total=None if table_total is None else limits.parse_total(table_total),
    )


def _check_table_size(kind: str, table_size: int) -> None:
    allowed = kinds.table_rules(kind).players
    parse_number(str(table_size), Text("{option}", option="--table-size"), allowed[0], allowed[-1])


def _scoring_lines(settings: New) -> list[str]:
    """Describe the order, with a warning if the keys and the place points do not go together."""
    lines = order_lines(settings)
    is_ranked = "place-points" in keys.with_parts(settings.rank)
    if is_ranked and not settings.place_points:
        lines.append(_("No place gives points yet. List them, as in `tournament set --place-points 5,3,2,1`."))
    if settings.place_points and not is_ranked:
        lines.append(_("Place points move nobody until they are a key, as in `tournament set --rank place-points`."))
    return lines


def _settings_answer(tournament: Tournament, states: TableStates, lines: list[Text], with_scoring: bool) -> Answer:
    settings = tournament.settings
    step = next_step(tournament, states)
    lines = [*lines, *plan_lines(tournament)]

    def text() -> str:
        scoring = _scoring_lines(settings) if with_scoring else []
        return "\n".join([*map(render, lines), *scoring, render(step)])

    return said(text, **settings_data(tournament))


def _new_heading(settings: New) -> Text:
    return Text(
        "New tournament of {kind}: {rounds:round|rounds}, tables of up to {table_size}, {seating} seating, seed "
        "{seed}.",
        kind=Text(kinds.title(settings.kind)),
        rounds=settings.rounds,
        table_size=settings.table_size,
        seating=settings.seating,
        seed=settings.seed,
    )


def _with_pack(session: Session, settings: New, pack: str) -> New:
    """Return the settings, with a copy of the pack that all the tables will share."""
    from referee.games.common.opening import named_pack

    packs = kinds.pack_format(settings.kind)
    if not packs:
        title = Text(kinds.title(settings.kind))
        raise InputError("usage", "{kind} has no cards. Leave out --pack and --deal.", kind=title)
    cards = named_pack(session, settings.kind, pack)
    session.database.begin(write=True, create=True)
    settings = settings._replace(pack=pack, frozen=session.library.freeze(packs, cards))
    stand_ins = tuple(map(str, range(settings.table_size)))
    store_of(session).opening(settings, "trial", stand_ins)  # A trial deal refuses a poor pack before anyone is seated.
    return settings


@commands.answer(
    "new",
    N_("Start a tournament; a file holds one."),
    "tournament new --game election --rounds 4",
    "tournament new --game island --rounds 3 --table-size 5 --seating swiss",
    "tournament new --game other --rounds 4 --rank place-points,score --place-points 5,3,2,1",
    chinese="開賽 开赛",
)
@click.option(
    "--game",
    "kind",
    required=True,
    metavar="|".join(kinds.for_tables()),
    type=OneOf(kinds.for_tables),
    help=N_("The game."),
)
@click.option("--rounds", required=True, metavar="N", type=Number(1, 100), help=N_("How many rounds."))
@click.option(
    "--table-size", default="4", metavar="N", type=Number(), help=N_("The most players at a table (default 4).")
)
@click.option(
    "--seating",
    default="mix",
    metavar="mix|swiss",
    type=OneOf(["mix", "swiss"]),
    help=N_("mix avoids repeat meetings (the default); swiss seats by standing."),
)
@_title_option
@_rank_option
@_place_points_option
@_scores_option
@_table_total_option
@_cuts_option
@_minutes_option
@click.option("--rotate-seats", is_flag=True, help=N_("Share out the places at the table evenly; `other` always does."))
@pack_option
@deal_option
@seed_option
@rule_option
def new(
    session: Session,
    kind: str,
    rounds: int,
    table_size: int,
    seating: str,
    title: str | None,
    rank: str | None,
    place_points: tuple[str, ...],
    scores: str | None,
    table_total: str | None,
    cuts: str | None,
    minutes: int | None,
    rotate_seats: bool,
    seed: int | None,
    pack: str | None,
    deal: bool,
    switches: tuple[str, ...],
) -> Answer:
    _check_table_size(kind, table_size)
    scoring = _scoring(title, rank, place_points, scores, table_total)
    settings = New(
        kind,
        rounds,
        table_size,
        seating,
        fresh_seed(seed),
        kinds.table_rules(kind).parse_switches(switches),
        title=scoring.title,
        rank=scoring.rank or (),
        place_points=scoring.place_points or (),
        shorter_place_points=scoring.shorter_place_points,
        scores=None if scoring.scores == limits.NONE else scoring.scores,
        table_total=None if scoring.table_total == limits.NONE else scoring.table_total,
        rotate_seats=rotate_seats or kind == "other",
        cuts=() if cuts is None else parse_cuts(cuts),
        minutes=minutes,
    )
    check_plan(Tournament(settings, ()), settings.cuts)
    if deal:
        settings = settings._replace(shuffling=secret_seed() if seed is None else str(seed))
    if deal or pack is not None:
        settings = _with_pack(session, settings, pack or SAMPLE)
    tournament = store_of(session).create(settings)
    lines = [_new_heading(settings)]
    if settings.title:
        lines.append(Text("Title: {title}", title=settings.title))
    lines += limits.limit_lines(settings)
    return _settings_answer(tournament, {}, lines, with_scoring=bool(rank or place_points))


@commands.answer(
    "set",
    N_("Change a tournament's settings.\nKeys and place points count for all rounds, seating for those to come."),
    "tournament set --rounds 5",
    "tournament set --rank wins,score,share",
    chinese="設定 设定",
)
@click.option("--rounds", metavar="N", type=Number(1, 100), help=N_("How many rounds."))
@_title_option
@_rank_option
@_place_points_option
@_scores_option
@_table_total_option
@_cuts_option
@_minutes_option
@click.option(
    "--seating",
    metavar="mix|swiss",
    type=OneOf(["mix", "swiss"]),
    help=N_("mix avoids repeat meetings; swiss seats by standing."),
)
@click.option("--table-size", metavar="N", type=Number(), help=N_("The most players at a table."))
def change_settings(
    session: Session,
    rounds: int | None,
    title: str | None,
    rank: str | None,
    place_points: tuple[str, ...],
    scores: str | None,
    table_total: str | None,
    cuts: str | None,
    minutes: int | None,
    seating: str | None,
    table_size: int | None,
) -> Answer:
    step = _scoring(title, rank, place_points, scores, table_total)._replace(
        rounds=rounds, seating=seating, table_size=table_size
    )
    step = step._replace(cuts=None if cuts is None else parse_cuts(cuts), minutes=minutes)
    if step == Set():
        raise InputError(
            "usage", "Say what to change, as in `tournament set --rounds 5`. `tournament log` shows the settings."
        )
    store = store_of(session)
    tournament = store.load(write=True)
    if table_size is not None:
        _check_table_size(tournament.settings.kind, table_size)
    if step.cuts:
        check_plan(tournament, step.cuts)
    if rounds and rounds < tournament.round:
        raise RuleError(
            "wrong_phase",
            None,
            "Round {n} has been seated. Set {n} rounds or more, or take it back with `tournament unseat`.",
            n=tournament.round,
        )
    store.change(step)
    _verb, *options = step.words()
    lines = [Text("Set: {options}", options=command_line(options))]
    if tournament.rounds and (rank or place_points):
        lines.append(Text("This counts for the rounds already played too."))
    if tournament.rounds and (seating or table_size):
        lines.append(Text("Seating changes from round {n}.", n=tournament.round + 1))
    return _settings_answer(tournament, store.table_states(), lines, with_scoring=bool(rank or place_points))
