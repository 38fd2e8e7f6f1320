"""A row's orders and penalties as the board says them. A house chart's own wording is kept whole."""

from functools import cache

from bot.rules.chart.file import built_in
from bot.rules.chart.table import Row
from bot.words import Words

_MOVES_AND_FIGHTS = Words("move and fight freely")
_BUILT_IN = {
    "Shocked": _MOVES_AND_FIGHTS,
    "Afraid": Words("may fight, but not approach"),
    "Minor Fear": Words("move away; may fight"),
    "Major Fear": Words("move away; if it attacks, pass a Cool test or run"),
    "Minor Terror": Words("flee the scene; only parry"),
    "Terror": Words("back away slowly; only parry, and run from any foe"),
    "Mind-numbing Terror": Words("frozen; may only parry"),
    "Mind-blowing, Sanity-blasting Terror": Words("frozen, prone; `/test parry` to parry"),
}


@cache
def _by_wording() -> dict[tuple[str, str], Words]:
    rows = map(built_in().named, _BUILT_IN)
    return {(row.movement, row.combat): _BUILT_IN[row.name] for row in rows}


def brief_of(row: Row) -> Words | None:
    return _by_wording().get((row.movement, row.combat))
