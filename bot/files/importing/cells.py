"""One line of a table, and the numbers, ticks and blanks in its cells."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.errors import Refusal
from bot.files.importing.grid import column_letter
from bot.files.importing.workbook import Cell
from bot.parsing import talent_lists
from bot.rules.base import Value, limits
from bot.rules.model import profile
from bot.rules.text import names, vocabulary
from bot.words import Term, Words

_NUMBER = r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})? ?%?[*†‡]*"
_WHOLE = re.compile(rf"'?{_NUMBER}(?: ?\( ?(?=[0-9]){_NUMBER} ?\)[*†‡]*| ?(?:/|of) ?{_NUMBER})?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-. ][^\W\d]{3,4}\.?|[^\W\d]{3}-[0-9]{1,2}")
_TICKS, _CROSSES = "✓✔☑✅☒+*•●", "✗✘❌☐"


class Line(Value, frozen=True):
    row: int
    name: str
    cells: dict[str, Cell]  # those that are filled in
    turned: bool = False  # the table is transposed, so this is a column of the file
    remarks: list[Words] = []  # notes for the user on how doubtful cells were read
    further: dict[str, list[Cell]] = {}  # where a meaning may have several columns, those after the first
    unread: dict[str, Cell] = {}  # under the other headings, by their letters
    spare: set[str] = set()  # optional columns, whose bad cells are skipped with a remark
    sides: dict[str, int] = {}  # which of two numbers is current, where the heading says

    @property
    def place(self) -> Words:
        if self.turned:
            return Words("Column {letter}", letter=column_letter(self.row))
        return Words("Row {row}", row=self.row)

    def fault(self, column: str, refusal: Refusal) -> Refusal:
        if self.turned:
            return refusal.at("Column {letter}, row {row}", letter=column_letter(self.row), row=Term(column))
        return refusal.at("Row {row}, column {column}", row=self.row, column=Term(column))

    @contextmanager
    def reading(self, column: str) -> Iterator[None]:
        """Add the cell's position to any refusal. In a spare column, turn the refusal into a remark."""
        try:
            yield
        except Refusal as refusal:
            fault = self.fault(column, refusal)
            if column not in self.spare:
                raise fault from None
            if (remark := Words("{fault} The cell is left out.", fault=fault.words)) not in self.remarks:
                self.remarks.append(remark)

    def text(self, column: str) -> str:
        text = str(self.cells.get(column, ""))
        if not talent_lists.is_too_long(text):
            return text
        with self.reading(column):
            raise Refusal(
                "a cell can list {items} things in {most} characters at most.",
                items=talent_lists.MOST,
                most=talent_lists.LONGEST,
            )
        return ""

    def number(self, column: str, most: int, *, percentage: bool = False) -> int | None:
        if (cell := self.cells.get(column)) is not None:
            with self.reading(column):
                return limits.within(Term(column), self._whole_number(column, cell, percentage), 0, most)
        return None

    def _whole_number(self, column: str, cell: Cell, percentage: bool) -> int:
        if not isinstance(cell, str):
            # A spreadsheet stores 42% as 0.42, and 100% as 1.
            if percentage and cell == 1:
                raise Refusal("this could be 1 or 100%. Type 100, or 1%.")
            scaled = round(cell * 100, 6) if percentage and 0 < cell < 2 else cell
            cell = str(scaled).removesuffix(".0")
        text = names.key(cell[: limits.NOTE]).replace("−", "-").replace("\u2044", "/")
        if not (found := _WHOLE.fullmatch(text)):
            if _DATE.fullmatch(text):
                raise Refusal(
                    "“{text}” is not a whole number. A spreadsheet turns 2/3 into a date.", text=cell
                )
            raise Refusal("“{text}” is not a whole number.", text=cell)
        first, bracketed, maximum = found.groups()
        if column in self.sides and (second := bracketed or maximum):
            return int((first, second)[self.sides[column]])
        if maximum and percentage:
            raise Refusal("“{text}” could be either score. Give the current one.", text=cell)
        if first.startswith("+") and column in profile.STATS:
            raise Refusal("“{text}” looks like an advance. Give the whole score.", text=cell)
        if not bracketed:
            return int(first)
        taken = profile.of_pair(column, int(first), int(bracketed), cell)
        self.remarks.append(
            Words(
                "{name}: {score} “{text}” is read as {number}.",
                name=self.name,
                score=Term(column),
                text=cell,
                number=taken,
            )
        )
        return taken


def mark(cell: Cell, language: str) -> str | None:
    """Return the keyword that the cell holds in place of a value, such as `yes`, `no` or `total`."""
    return vocabulary.spoken(language, "marks").get(vocabulary.letters(str(cell)))


def has_ticks(lines: Iterable[Line], *columns: str) -> bool:
    return any(
        str(line.cells.get(c, "")).strip().startswith(tuple("✓✔✅")) for line in lines for c in columns
    )


def tick(cell: Cell, beside_ticks: bool = False) -> bool | None:
    """Return True for a tick or a yes in any language, False for a cross or a no, and otherwise None."""
    text = names.key(str(cell)[: limits.NOTE]).replace("\ufe0f", "")
    if text in ("x", "×"):
        return not beside_ticks  # in a column that also has ✓, x is a cross
    if len(text) == 1 and text in _TICKS + _CROSSES:
        return text in _TICKS
    return {"yes": True, "no": False}.get(vocabulary.anywhere("marks").get(vocabulary.letters(text), ""))


def amount(cell: Cell) -> float | None:
    """Return the number that the cell starts with, if any."""
    found = re.match(r"\s*([0-9]{1,9}(?:[.,][0-9]+)?)", str(cell)[: limits.NOTE])
    return float(found[1].replace(",", ".")) if found else None


def is_blank(cell: Cell, language: str) -> bool:
    text = names.key(str(cell)[: limits.NOTE])
    return not text.strip("-−?") or vocabulary.letters(text) in vocabulary.spoken(language, "blanks")
