"""Summarise a chart row's behaviour in a word or two, for the line that describes a mob."""

from functools import cache

from bot.rules.chart.file import built_in
from bot.rules.chart.table import Row
from bot.rules.interface import Conduct

_BUILT_IN: dict[str, Conduct] = {
    "Minor Fear": "backs away",
    "Minor Terror": "runs",
    "Terror": "backs away",
    "Mind-numbing Terror": "freezes",
    "Mind-blowing, Sanity-blasting Terror": "freezes",
}


@cache
def _by_movement() -> dict[str, Conduct]:
    return {built_in().named(name).movement: conduct for name, conduct in _BUILT_IN.items()}


def conduct_of(row: Row) -> Conduct | None:
    """Return the row's behaviour. Unfamiliar movement text is judged by the row's other fields."""
    if known := _by_movement().get(row.movement):
        return known
    return "routs" if row.flees_or_freezes else "keeps back" if row.approach is None else None
