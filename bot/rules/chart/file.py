"""The TOML that the built-in chart and house charts are written in."""

import re
import tomllib
import zlib
from functools import cache, lru_cache
from importlib import resources
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec

from bot.errors import Refusal
from bot.rules.base import dice, limits
from bot.rules.chart.table import Chart, Cost, Penalties, Row
from bot.rules.model.profile import stat_named
from bot.rules.text import names
from bot.words import Term, Verbatim, Words

Edge = Annotated[int, msgspec.Meta(ge=-10_000, le=10_000)]
_HOUSE = Term("House chart")
_UNQUOTED = re.compile(
    r"""\s*(name|rounds|insanity|approach|engaged|movement|combat)\s*=\s*([^\s"'#][^"#]*)"""
)
_RELEASE_1_ORDERS = 2200507745  # the checksum of its built-in chart


class _RowText(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    low: Edge | None = msgspec.field(default=None, name="from")
    high: Edge | None = msgspec.field(default=None, name="to")
    penalties: dict[str, int] = {}
    rounds: str | int = 0
    insanity: str | int = 0
    approach: str | int = 0
    engaged: str | int = 0
    one_chance: bool = False
    cool_test: bool = False
    flees_or_freezes: bool = False
    movement: str = ""
    combat: str = ""


class _ChartText(msgspec.Struct, forbid_unknown_fields=True):
    row: Annotated[list[dict[str, Any]], msgspec.Meta(min_length=2, max_length=limits.CHART_ROWS)]
    format: Literal[1] = 1
    name: str = _HOUSE


@cache
def built_in() -> Chart:
    return _as_written((resources.files("bot.rules.chart") / "chart.toml").read_text("utf-8"))


@lru_cache(maxsize=64)
def parse(text: str) -> Chart:
    """Return the file's chart. One with other rows than the built-in chart's does not keep its name."""
    chart = _as_written(text)
    misnamed = names.key(chart.name) == names.key(built_in().name) and not _is_unedited(chart)
    return chart.but(name=str(_HOUSE)) if misnamed else chart


def _is_unedited(chart: Chart) -> bool:
    """Return whether it has the built-in chart's rows, in today's words or in release 1's."""
    ours, theirs = ([row.but(movement="", combat="") for row in one.rows] for one in (built_in(), chart))
    return ours == theirs and _orders_checksum(chart) in (_orders_checksum(built_in()), _RELEASE_1_ORDERS)


def _orders_checksum(chart: Chart) -> int:
    return zlib.crc32("\n".join(f"{row.movement}\n{row.combat}" for row in chart.rows).encode())


def _as_written(text: str) -> Chart:
    limits.room_for(Words("characters in a chart file"), len(text), limits.CHART_FILE)
    try:
        written = msgspec.convert(tomllib.loads(text), _ChartText)
    except (ValueError, RecursionError) as error:
        _check_quotes(text, str(error))
        raise Refusal(
            "That is not a chart file: {error}. `/chart show` gives one to edit.", error=error
        ) from None
    rows = []
    for number, fields in enumerate(written.row, 1):
        try:
            rows.append(_row(fields))
        except Refusal as refusal:
            raise refusal.at(_place(number, fields.get("name"))) from None
    _check_order(rows)
    try:
        return Chart(names.clean_label(written.name), tuple(rows), text)
    except Refusal as refusal:
        raise refusal.at("The chart's `name`") from None


def _check_quotes(text: str, error: str) -> None:
    """Refuse with the mended line, if the line that TOML stopped at has text outside straight quotes."""
    at = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", error)
    found = _UNQUOTED.match(text.split("\n")[int(at[1]) - 1]) if at else None
    if at and found and not (value := found[2].strip().strip("“”„«»‘’ ")).isdecimal():
        raise Refusal(
            "Line {line} of the chart needs straight quotes around its value: {mended}",
            line=at[1],
            mended=f'{found[1]} = "{value}"',
        ) from None


def _place(row: int, name: object) -> Words:
    if name is None:
        return Words("Row {row} (no name)", row=row)
    return Words("Row {row} ({name})", row=row, name=Term(str(name)))


def _row(fields: dict[str, Any]) -> Row:
    try:
        row = msgspec.convert(fields, _RowText)
    except msgspec.ValidationError as error:
        raise Refusal(Verbatim("{error}.", error=error)) from None
    lasts = str(row.rounds).strip().lower() not in ("0", "none")
    if row.penalties and not lasts:
        raise Refusal("it has penalties, so it needs `rounds`.")
    barred = str(row.approach).strip().lower() == "barred"
    return Row(
        name=names.clean_label(row.name),
        low=row.low,
        high=row.high,
        penalties=_penalties(row.penalties),
        rounds=_dice("rounds", row.rounds, least=1) if lasts else None,
        insanity=_dice("insanity", row.insanity),
        approach=None if barred else _cost("approach", row.approach),
        engaged=_cost("engaged", row.engaged),
        one_chance=row.one_chance,
        cool_test=row.cool_test,
        flees_or_freezes=row.flees_or_freezes,
        movement=names.clean_note(row.movement),
        combat=names.clean_note(row.combat),
    )


def _dice(field: str, text: str | int, least: int = 0) -> dice.Notation:
    try:
        notation = dice.parse(str(text))
    except Refusal as refusal:
        raise refusal.at(Verbatim(f"`{field}`")) from None
    if not notation.is_sum or notation.least < least or notation.most > limits.ROUNDS:
        raise Refusal(
            "{field} needs a plain sum that gives {least} to {most}, not {text}.",
            field=field,
            least=least,
            most=limits.ROUNDS,
            text=text,
        )
    return notation


def _cost(field: str, text: str | int) -> Cost:
    if found := re.fullmatch(r"\s*([0-9]{1,9})\s*%\s*(?:chance of)?(.*)", str(text), re.IGNORECASE):
        return Cost(_dice(field, found[2]), limits.within(Words("A chance"), int(found[1]), 1, 100))
    return Cost(_dice(field, text))


def _penalties(written: dict[str, int]) -> Penalties:
    amounts = {}
    for word, amount in written.items():
        stat = word if word in ("others", "small") else stat_named(word)
        if stat is None:
            raise Refusal("{key} in `penalties` is not a score, `others` or `small`.", key=word)
        amounts[stat] = limits.within(Words("The penalty on {key}", key=word), amount, -limits.SCORE, 0)
    others, small = amounts.pop("others", 0), amounts.pop("small", 0)
    return Penalties(amounts, others, small)


def _check_order(rows: list[Row]) -> None:
    def fault(number: int, words: Words) -> Refusal:
        return Refusal(words).at(_place(number, rows[number - 1].name))

    if rows[0].low is not None:
        raise fault(
            1, Words("there is a gap below {start}. Leave `from` out of the first row.", start=rows[0].low)
        )
    if rows[-1].high is not None:
        raise fault(
            len(rows), Words("there is a gap above {end}. Leave `to` out of the last row.", end=rows[-1].high)
        )
    for number, (above, row) in enumerate(pairwise(rows), 2):
        if above.high is None:
            raise fault(number - 1, Words("it needs `to`, or it overlaps every later row."))
        if row.low is None:
            raise fault(number, Words("it needs `from`, or it overlaps every earlier row."))
        edges = {"start": row.low, "previous": Term(above.name), "end": above.high}
        if row.low > above.high + 1:
            raise fault(
                number, Words("from {start} leaves a gap after {previous}, which ends at {end}.", **edges)
            )
        if row.low <= above.high:
            raise fault(number, Words("from {start} overlaps {previous}, which ends at {end}.", **edges))
        if row.high is not None and row.high < row.low:
            raise fault(
                number, Words("it ends at {end}, before it starts at {start}.", end=row.high, start=row.low)
            )
        if above.rounds and not row.rounds:
            raise fault(
                number,
                Words("it is worse than {previous}, so it needs `rounds` too.", previous=Term(above.name)),
            )
        if any(names.key(row.name) == names.key(other.name) for other in rows[: number - 1]):
            raise fault(number, Words("an earlier row has the same name."))
