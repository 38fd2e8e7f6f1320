"""Turn a workbook, Markdown or delimited text into rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import compress, groupby, islice, zip_longest

from bot.errors import Refusal
from bot.files import upload
from bot.files.importing import workbook
from bot.files.importing.workbook import Cell
from bot.rules.base import Value
from bot.words import Words, figure

HEADER_WITHIN = 50
_LINE = 5000
_TABLES = 100  # in a Markdown page
_RULE = re.compile(r"(?=.*[|+])[ \t|:+]*-[- \t|:+]*")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")


class Grid(Value, frozen=True):
    rows: list[list[Cell]]
    sheet: str = ""  # of a workbook
    first: int = 1  # the number of its first row in the file
    turned: bool = False  # these rows are the file's columns
    cut: int = 0  # the last row, if the file stops in the middle of it
    prose: bool = False  # Markdown that is no table
    ruled: int = 0  # how many columns Markdown's rule line has

    def on_its_side(self, most: int | None = None) -> "Grid":
        columns = islice(zip_longest(*self.rows[: workbook.COLUMNS], fillvalue=""), most)
        return self.but(rows=[list(column) for column in columns], turned=True)

    def row(self, index: int) -> Words:
        """Return the row's position in the file, in words: “row 4”, or “column D” if transposed."""
        if self.turned:
            return Words("column {letter}", letter=column_letter(index + 1))
        return Words("row {row}", row=self.first + index)


def column_letter(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)


def too_big() -> Refusal:
    return Refusal(
        "A table can have {rows} rows and {columns} columns at most.",
        rows=figure(workbook.ROWS),
        columns=workbook.COLUMNS,
    )


def read(data: bytes, doubt: Callable[[Grid], int | None], language: str) -> list[Grid]:
    """Return the file's grids. `doubt` scores a grid's header: 0 if certain, None if there is none."""
    if data.startswith(b"PK\x03\x04"):
        return [Grid(rows, sheet) for sheet, rows in workbook.sheets_of(data).items()]
    text = upload.text_of(data, Words("a CSV, TSV, XLSX, ODS or Markdown file"), upload.code_page(language))
    lines = list(islice(io.StringIO(text, newline=None), workbook.ROWS + 1))
    if any(_is_rule(line) for line in lines):
        grids = list(islice(_markdown(lines), 2 * _TABLES + 2))
        if sum(not grid.prose for grid in grids) > _TABLES:
            raise Refusal("A Markdown page can have {most} tables at most.", most=_TABLES)
        if any(doubt(grid) is not None for grid in grids if not grid.prose):
            if len(lines) > workbook.ROWS:
                raise too_big()
            return grids
    # The delimiter is the one that makes a header; a title above it would mislead a sniffer.
    top = [line[:_LINE].rstrip("\n") for line in lines[:HEADER_WITHIN]]
    doubts = {
        delimiter: found
        for delimiter in ",;\t|"
        if (found := doubt(Grid([_cells(line, delimiter) for line in top]))) is not None
    }
    if not doubts:
        return [Grid([list(re.split("[,;\t|]", line)) for line in top], prose=True)]
    return [_delimited(text, min(doubts, key=doubts.__getitem__))]


def _cells(line: str, delimiter: str) -> list[Cell]:
    return list(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))


def _delimited(text: str, delimiter: str) -> Grid:
    rows: list[list[Cell]] = []
    tight = io.StringIO(re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text), newline="")
    try:
        for row in csv.reader(tight, delimiter=delimiter, skipinitialspace=True, strict=True):
            if len(rows) == workbook.ROWS or len(row) > workbook.COLUMNS:
                raise too_big()
            rows.append(list(row))
    except csv.Error:
        raise Refusal(
            "Row {row} has a stray or unclosed quote, or the file is cut short.", row=len(rows) + 1
        ) from None
    return Grid(rows, cut=0 if text.endswith(("\n", "\r")) else len(rows))


def _is_rule(line: str) -> bool:
    return len(line) <= _LINE and bool(_RULE.fullmatch(line.strip().lstrip("> ")))


def _markdown(lines: list[str]) -> Iterator[Grid]:
    first = 1
    for piped, group in groupby(lines, lambda line: "|" in line or line.startswith("+-")):
        block = list(group)
        if piped:
            rules = [_is_rule(line) for line in block]
            rows = [[] if rule else _markdown_cells(line) for line, rule in zip(block, rules, strict=True)]
            ruled = max((len(re.findall("-+", line)) for line in compress(block, rules)), default=0)
            yield Grid(rows, first=first, ruled=ruled)
        else:
            yield Grid([[line.strip()] for line in block], first=first, prose=True)
        first += len(block)


def _markdown_cells(line: str) -> list[Cell]:
    cells = re.split(
        r"(?<!\\)\|",
        re.sub(r"(?<!\\)\|\Z", "", line.strip().lstrip("> ").removeprefix("|")),
        maxsplit=workbook.COLUMNS,
    )
    if len(cells) > workbook.COLUMNS:
        raise too_big()
    return [_without_markdown(cell.strip()) for cell in cells]


def _without_markdown(cell: str) -> str:
    if not cell or cell.isalnum() or len(cell) > _LINE:
        return cell
    cell = _LINK.sub(lambda link: link[1] or link[2] or "", cell.replace(r"\|", "|"))
    cell = found[2] if (found := _EMPHASIS.fullmatch(cell)) else cell
    return re.sub(r"\\([^\w\s]|_)", r"\1", re.sub("<br ?/?>", ", ", cell))
