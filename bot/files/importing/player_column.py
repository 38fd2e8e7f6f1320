"""Read a table's Player column, which holds a Discord user or just a name."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.files.importing.cells import Line
from bot.files.importing.workbook import Cell
from bot.rules.base import limits
from bot.rules.text import names
from bot.words import Term, Words

COLUMN = Term("Player")
_ID = re.compile(r"[0-9]{15,}")
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]+")
_LARGEST = 2**63 - 1


def read(line: Line) -> int | str | None:
    """Return the player's user id, or else their name, or None. An id in any of the columns wins."""
    if COLUMN not in line.cells:
        return None
    found: list[int | str] = []
    for cell in (line.cells[COLUMN], *line.further.get(COLUMN, ())):
        with line.reading(COLUMN):
            found += _ids_or_name(cell)
    users = {one for one in found if isinstance(one, int)}
    if len(users) > 1:
        raise line.fault(COLUMN, Refusal("a character has one player, and this names several."))
    if not users and len({names.key(str(name)) for name in found}) > 1:
        line.remarks.append(
            Words("{name}: of the names for the player, “{player}” is kept.", name=line.name, player=found[0])
        )
    return users.pop() if users else next(iter(found), None)


def _ids_or_name(cell: Cell) -> Sequence[int | str]:
    text = names.tidy(str(cell)[: limits.NOTE]).removeprefix("'")
    # A workbook's number has lost its last digits, and would name a stranger.
    if _ROUNDED.fullmatch(text) or (not isinstance(cell, str) and _ID.match(text)):
        raise Refusal("the spreadsheet has rounded this id. Write it as a mention, between `<@` and `>`.")
    users = list(map(int, names.MENTION.findall(text) or (_ID.findall(text) if text.isdecimal() else ())))
    if not all(0 < user <= _LARGEST for user in users):
        raise Refusal("that is no Discord user's id.")
    return users or [player_name(text if isinstance(cell, str) else text.removesuffix(".0"))]


def player_name(text: str) -> str:
    """Return the cleaned name. Refuse one that holds a user id, which could never be erased from text."""
    if _ID.search(text):
        raise Refusal("give a player's name, their mention or their id, and only one of the three.")
    return names.clean_label(text)
