"""Tell a party's table from a bestiary's. Either may hold whole profiles."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.files.importing import cells, wrong_command
from bot.files.importing.cells import Line
from bot.files.importing.table import Table
from bot.files.importing.workbook import Cell
from bot.parsing import talent_lists
from bot.parsing.talent_lists import Talent
from bot.rules.model import Listing
from bot.rules.model.profile import STATS
from bot.rules.model.traits import TRAITS
from bot.words import Term, Words, joined

_POINTS = ("IP", "FP", "Fortune", "Resilience", "Resolve")
_HEROIC = {"stout-hearted", "strong-minded", "luck", "pure-soul"}


def talents_in(line: Line) -> list[Talent]:
    return [
        one for column in (Term("traits"), Term("talents")) for one in talent_lists.listed(line.text(column))
    ]


def require_party(found: Table, language: str) -> None:
    """Refuse a table that looks like a bestiary."""
    if "Player" in found.meanings:
        return
    columns = wrong_command.bestiary_columns(language)
    held = [{talent.meaning for talent in talents_in(line)} for line in found.lines]
    unread = ((columns.get(word, ""), cell) for line in found.lines for word, cell in line.unread.items())
    dreads = [(column, cell) for column, cell in unread if column in wrong_command.DREAD]
    rated = any(_describes_a_creature(*pair) for pair in dreads)
    if not found.meanings & wrong_command.PARTY:
        listed = set[str | None]().union(*held)
        updates = found.meanings & set(STATS) or listed & set(TRAITS)
        marked = any(cells.amount(cell) or cells.tick(cell) for _, cell in dreads)
        if rated or listed & wrong_command.DREAD or (marked and not updates):
            raise wrong_command.belongs_to("bestiary")
        return
    if (rated or _at_least_half(map(_monstrous, held))) and not _at_least_half(
        _has_points(line.cells) for line in found.lines
    ):
        otherwise = Words("If these are characters, add a column called Player.")
        raise Refusal(joined(" ", [wrong_command.belongs_to("bestiary").words, otherwise]))


def require_bestiary(found: Table, listings: Iterable[Listing], language: str) -> None:
    """Refuse a table that looks like a party."""
    columns = wrong_command.party_columns(language)
    scores = wrong_command.PARTY & set(map(columns.get, found.unknown))
    if not scores or found.meanings & wrong_command.DREAD:
        return
    sheets = [{columns.get(word, ""): cell for word, cell in line.unread.items()} for line in found.lines]
    played = any(not cells.is_blank(sheet.get("Player", ""), language) for sheet in sheets)
    sized = scores <= {"CL", "WP"}  # a party's own list has sizes too
    frighten = any(one.fear or one.terror or one.causes or (sized and one.size) for one in listings)
    if played or not frighten or _at_least_half(map(_has_points, sheets)):
        raise wrong_command.belongs_to("party")


def _describes_a_creature(column: str, cell: Cell) -> bool:
    """Return whether the cell says what a creature causes, and not who is afraid or of what."""
    named = talent_lists.named(str(cell))
    if named.meaning in wrong_command.DREAD:
        return column == "causes" or bool(named.level)
    return column in ("fear", "terror") and bool(cells.amount(cell))


def _monstrous(held: set[str | None]) -> bool:
    """Return whether the traits are a monster's. Frightening alone is not: a character may have it."""
    unnatural = "frightening" in held and held & {"undead", "daemon"}
    return bool(held & wrong_command.DREAD or unnatural) and not held & _HEROIC


def _has_points(sheet: dict[str, Cell]) -> bool:
    """Return whether any points are above 0. A 2nd edition creature has those columns, holding 0."""
    return any(cells.amount(sheet.get(column, "")) for column in _POINTS)


def _at_least_half(found: Iterable[bool]) -> bool:
    return sum(1 if one else -1 for one in found) >= 0
