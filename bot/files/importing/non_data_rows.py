"""Recognise rows that hold no character: notes, section headings and totals."""

import re
from collections.abc import Container, Set

from bot.files.importing.cells import Line, amount, mark
from bot.files.importing.workbook import Cell
from bot.rules.base import limits
from bot.rules.model import Bestiary, families, profile
from bot.rules.text import names, translated_input

_CREATURES = ("rat", "spider", "witch", "wolf", "dragon")  # families whose name is one creature's too


def is_note(row: list[Cell], apart: bool, language: str, listed: Container[str], columns: Set[str]) -> bool:
    """Return whether the row holds a sentence or a heading where a name should be.

    `apart` is whether it is set off from the table, and `listed` has the keys of the names above it.
    """
    first, *others = (str(cell).strip() for cell in row if str(cell).strip())
    words = first[: limits.NOTE].split()
    led = "note" in (mark(words[0], language), mark("".join(words[:2]), language))
    if others:  # its commas may have split it
        clauses = apart and all(cell[0].islower() and len(cell.split()) > 2 for cell in others)
        dated = all(" " in cell or (cell.isdecimal() and len(cell) == 4) for cell in others)
        beside = mark(first, language) == "note" and (first.endswith(":") or len(others[0].split()) > 2)
        split = (led and len(words) > 1 and dated) or (
            clauses and is_note([first], True, language, listed, columns)
        )
        return split or beside
    if led or first.startswith(("*", "#", "(", "†", "//")) or len(first) > limits.NAME:
        return True
    if _heads_a_section(first, language):
        return True
    plain = [word for word in words[1:] if word[0].islower() and mark(word, language) != "particle"]
    if columns >= {"fear", "terror"} and not apart and len(words) < 6:  # both blank is an answer
        return len(words) > 2 and first.endswith((".", "!"))
    if plain and columns & {"CL", "WP"} and not (families.named(words[-1]) or Bestiary().exactly(words[-1])):
        return True  # a bare name would add nobody to a party
    telling = apart or len(words) > 4 or any(names.key(word) in listed for word in words)
    return len(words) > 2 and (
        first.endswith((".", "!")) or len(plain) > (0 if telling else 1 + (len(words) < 4))
    )


def holds_notes(column: list[Cell], language: str) -> bool:
    """Return whether a column of a transposed table is for notes, and not for a character."""
    first, *others = (str(cell).strip() for cell in column if str(cell).strip())
    figures = any(amount(cell) is not None and " " not in cell for cell in others)
    return mark(first, language) == "note" and not figures


def _heads_a_section(text: str, language: str) -> bool:
    if text.endswith(":") or mark(text, language) == "group" or re.fullmatch(r"([-=~])\1.*\1\1", text):
        return True
    family, key = families.named(text), names.key(text)
    plural = key != family and (key.endswith("s") or translated_input.shown_as(text, _CREATURES))
    return bool(family and (plural or family not in _CREATURES)) and not Bestiary().exactly(text)


def is_called_total(name: str, language: str) -> bool:
    """Return whether the name reads like a total, such as `Party average` or `Average WP`."""
    bare = re.sub(r"\(.*?\)", "", name)
    marks = {mark(word, language) for word in bare.split() if not profile.stat_named(word, language)}
    return mark(bare, language) == "total" or marks - {"group", "particle"} == {"total"}


def sums_up(last: Line, above: list[Line]) -> bool:
    """Return whether each figure of `last` is the sum or the average of the lines above."""

    def fits(column: str, figure: float) -> bool:
        amounts = [found for line in above if (found := amount(line.cells.get(column, ""))) is not None]
        # An average may leave blanks out, and be rounded either way.
        return any(abs(figure - sum(amounts) / parts) < 1 for parts in (1, len(above), len(amounts) or 1))

    return len(above) > 1 and all(fits(column, amount(cell) or 0) for column, cell in last.cells.items())
