"""The checks of --scores and --table-total, which catch a mistyped result."""

from decimal import Decimal

from referee.journal.entries import Report
from referee.tournament.model.changes import New
from rulesets.errors import InputError, RuleError, Text
from rulesets.words import fold, parse_decimal

NONE = "none"
_NONE_WORDS = (NONE, "無", "无")


def parse_range(text: str) -> str:
    if fold(text) in _NONE_WORDS:
        return NONE
    low, dots, high = fold(text).partition("..")
    if dots:
        ends = [Decimal(parse_decimal(end.strip(), Text("{option}", option="--scores"))) for end in (low, high)]
        if ends[0] <= ends[1]:
            return f"{ends[0]}..{ends[1]}"
    raise InputError("usage", "'{word}' is not a range of scores. Type LOW..HIGH, as in 0..200.", word=text)


def parse_total(text: str) -> str:
    if fold(text) in _NONE_WORDS:
        return NONE
    return str(Decimal(parse_decimal(text, Text("{option}", option="--table-total"))))


def limit_lines(settings: New) -> list[Text]:
    lines = []
    if settings.scores:
        lines.append(Text("A reported score must be within {range}.", range=settings.scores))
    if settings.table_total:
        lines.append(Text("A table's reported scores must add up to {total}.", total=settings.table_total))
    return lines


def score_faults(settings: New, report: Report) -> list[tuple[str | None, Text]]:
    """Return what is wrong with a result. Each fault has its player, or None if it is the whole table's."""
    scores = {player: Decimal(str(points)) for player, points in report.scores}
    faults: list[tuple[str | None, Text]] = []
    if settings.scores:
        low, high = settings.scores.split("..")
        for player, score in scores.items():
            if not Decimal(low) <= score <= Decimal(high):
                fault = Text(
                    "{player} has {score}, but scores run from {low} to {high}.",
                    player=player,
                    score=str(score),
                    low=low,
                    high=high,
                )
                faults.append((player, fault))
    total = sum(scores.values())
    if settings.table_total and total != Decimal(settings.table_total):
        fault = Text(
            "The scores add up to {total}, but a table's total is {wanted}.",
            total=str(total),
            wanted=settings.table_total,
        )
        faults.append((None, fault))
    return faults


def refusal() -> RuleError:
    return RuleError(
        "bad_score",
        None,
        "A score looks mistyped. If it is right, add `--force REASON`, or change the limit with `tournament set`.",
    )


def check_scores(settings: New, report: Report) -> None:
    if faults := score_faults(settings, report):
        error = refusal()
        error.lines = [fault for _player, fault in faults]
        raise error
