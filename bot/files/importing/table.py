"""Read a table of characters or creatures from CSV, TSV, XLSX, ODS or Markdown."""

from bot.errors import Refusal
from bot.files.importing import cells, grid, non_data_rows, workbook
from bot.files.importing.cells import Line
from bot.files.importing.grid import HEADER_WITHIN, Grid
from bot.files.importing.headings import NAME, Columns, Header, HeaderFinder, Heading
from bot.files.importing.workbook import Cell
from bot.rules.base import Value, limits
from bot.rules.text import names, vocabulary
from bot.words import Term, Words, all_of, figure

_FORMULA = ("=", "+", "-", "@", "'")
_WORDY = (NAME, "traits", "talents", "causes", "fear", "terror")  # where a dash or `none` is an answer
_SEVERAL = ("Player", "skills")  # a name beside an id; basic skills beside advanced ones
_QUOTED = 60


class Table(Value, frozen=True):
    lines: list[Line]
    ignored: list[str]
    meanings: set[str] = set()  # of its columns
    remarks: list[Words] = []
    unknown: set[str] = set()  # the letters of its other headings


def read(data: bytes, columns: Columns, needs: Words, most: int, language: str = "en") -> Table:
    """Return the file's table, of at most `most` lines. `needs` names the required headings in a refusal."""
    reader = HeaderFinder(columns, language)
    grids = grid.read(data, reader.doubt, language)
    headers = [reader.header(one) for one in grids]
    if not any(headers):
        for one in grids[:HEADER_WITHIN]:
            for row in one.rows[:HEADER_WITHIN]:
                reader.refuse_foreign(row)
        raise Refusal(
            "That file has no header row. It needs a table with the columns {columns}.", columns=needs
        )
    if grids[0].sheet:
        grids, headers = _choose_sheet(grids, headers)
    reading = _TableBuilder(reader, most)
    for one, header in zip(grids, headers, strict=True):
        if header:
            reading.take(one, header)
        elif reading.lines or not one.prose:
            reading.skip(one)
    return reading.table()


def as_text(name: str) -> str:
    """Return the name escaped so that a spreadsheet will not run it as a formula."""
    return f"'{name}" if name.startswith(_FORMULA) else name


def unescaped(text: str) -> str:
    """Return the text without the mark that `as_text` puts before it."""
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA) else text


def _choose_sheet(grids: list[Grid], headers: list[Header | None]) -> tuple[list[Grid], list[Header | None]]:
    """Return the sheet with the surest header, then the others without theirs. Refuse a tie."""
    found = [(one, header) for one, header in zip(grids, headers, strict=True) if header]
    least = min(header.doubt for _, header in found)
    (best, header), *rivals = (pair for pair in found if pair[1].doubt == least)
    if rivals:
        sheets = all_of([best.sheet, *(one.sheet for one, _ in rivals)])
        raise Refusal("The sheets {sheets} each hold a table. Keep one, or hide the others.", sheets=sheets)
    others = [one for one, _ in found if one is not best]
    return [best, *others], [header, *[None] * len(others)]


class _TableBuilder:
    """Collects the lines of a file's tables. Markdown may have several."""

    def __init__(self, reader: HeaderFinder, most: int) -> None:
        self.reader, self.language, self.most = reader, reader.language, most
        self.lines: dict[str, Line] = {}
        self.ignored: list[str] = []
        self.meanings: set[str] = set()
        self.here: set[str] = set()  # the meanings in the table being read
        self.anchored = False
        self.unknown: set[str] = set()
        self.parts: set[str | None] = set()  # line names such as Starting, which label part of a score
        self.remarks: list[Words] = []
        self.empty = Refusal("That file is empty.")

    def table(self) -> Table:
        if not self.lines:
            raise self.empty
        ignored = list(dict.fromkeys(self.ignored))
        return Table(list(self.lines.values()), ignored, self.meanings, self.remarks, self.unknown)

    def skip(self, one: Grid) -> None:
        if one.sheet:
            self.ignored.append(Words("the sheet {sheet}", sheet=one.sheet))
        elif not one.prose:
            self.ignored.append(Words("the table in row {row}", row=one.first))
        for index, row in enumerate(one.rows if one.prose else ()):
            if vocabulary.letters(str(row[0])) and not str(row[0]).startswith("#"):
                self._ignore_note(one, index)

    def take(self, one: Grid, header: Header) -> None:
        self._refuse_truncated(one, header)
        if header.turned:
            if any(str(cell).strip() for row in one.rows[workbook.COLUMNS :] for cell in row):
                raise grid.too_big()
            one = one.on_its_side()
        self.reader.refuse_foreign(one.rows[header.top])
        header = self.reader.settled(header, one.rows[header.top + header.depth :])
        self.empty = Refusal(
            "The table has a header in {place}, and nothing under it.", place=one.row(header.top)
        )
        columns, before, width = self._columns(one, header), len(self.lines), len(header.headings)
        self.here = set(columns)
        # If every column is optional, they all count as required.
        self.anchored = any(h.meaning not in (None, NAME) and not h.spare for h in header.headings)
        unread = {at: vocabulary.letters(h.text) for at, h in enumerate(header.headings) if not h.meaning}
        for index in range(header.top + header.depth, len(one.rows)):
            row = one.rows[index]
            if not any(str(cell).strip() for cell in row) or row == one.rows[header.top]:
                continue
            if (
                non_data_rows.holds_notes(row, self.language)
                if one.turned
                else self._is_note(one, index, width)
            ):
                self._ignore_note(one, index)
            elif line := self._line(one, index, columns, width):
                self._add(line.but(unread={word: row[at] for at, word in unread.items() if at < len(row)}))
        self._drop_totals(one, list(self.lines.values())[before:])

    def _drop_totals(self, one: Grid, taken: list[Line]) -> None:
        last: list[Line] = []
        while taken and non_data_rows.is_called_total(taken[-1].name, self.language):
            last.insert(0, taken.pop())
        for line in last:
            if non_data_rows.sums_up(line, taken):
                del self.lines[names.key(line.name)]
                place = one.row(line.row - (1 if one.turned else one.first))
                self.ignored.append(Words("the totals in {place}", place=place))
            else:
                taken.append(line)
                self.remarks.append(
                    Words(
                        "“{name}” is read as a name, as its figures do not sum up the others.", name=line.name
                    )
                )

    def _is_note(self, one: Grid, index: int, width: int) -> bool:
        row = one.rows[index]
        apart = len(row) != width or not any(str(cell).strip() for cell in one.rows[index - 1])
        written = any(vocabulary.letters(str(cell)) for cell in row)
        return written and non_data_rows.is_note(row, apart, self.language, self.lines, self.here)

    def _ignore_note(self, one: Grid, index: int) -> None:
        text = names.tidy(next(str(cell) for cell in one.rows[index] if str(cell).strip())[: limits.NOTE])
        text = text if len(text) <= _QUOTED else text[:_QUOTED] + "…"
        self.ignored.append(Words("the note in {place}, “{text}”", place=one.row(index), text=text))

    def _refuse_truncated(self, one: Grid, header: Header) -> None:
        widths = [len(row) for row in one.rows[0 if header.turned else header.top :] if row]
        widths = [width for width in widths[:-1] if width > 1] + widths[-1:]
        short = one.cut and len(widths) > 1 and widths[-1] < min(widths[:-1])
        if one.ruled and len(widths) > 1 and widths[0] > max(one.ruled, *widths[1:]):
            raise Refusal("The header has more cells than any row under it. Is there a stray `|`?")
        if short and not self._is_note(one, one.cut - 1, widths[0]):
            raise Refusal("Row {row} stops early, so the file looks cut short.", row=one.cut)

    def _columns(self, one: Grid, header: Header) -> dict[str, list[tuple[int, Heading]]]:
        """Return each meaning's columns, the most current first, and note the ones that are ignored."""
        columns: dict[str, list[tuple[int, Heading]]] = {}
        for place, heading in sorted(enumerate(header.headings), key=lambda pair: _precedence(pair[1])):
            if not heading.meaning:
                continue
            rivals = columns.setdefault(heading.meaning, [])
            if rivals and rivals[-1][1].rank == heading.rank and not heading.spare:
                raise Refusal(
                    "In {place}, the headings “{first}” and “{second}” both mean {meaning}. Keep one.",
                    place=one.row(header.top),
                    first=rivals[-1][1].text,
                    second=heading.text,
                    meaning=Term(heading.meaning),
                )
            rivals.append((place, heading))
        for place, heading in enumerate(header.headings):
            if heading.meaning and (columns[heading.meaning][0][0] == place or heading.meaning in _SEVERAL):
                if not heading.is_current:
                    self.remarks.append(
                        Words(
                            "Nothing gives the current {score}, so “{heading}” is read.",
                            score=Term(heading.meaning),
                            heading=heading.text,
                        )
                    )
            elif heading.text and one.turned:
                self.ignored.append(Words("row {heading}", heading=heading.text))
            elif heading.text:
                self.ignored.append(Words("column {heading}", heading=heading.text))
        self.meanings |= columns.keys()
        self.unknown |= {vocabulary.letters(h.text) for h in header.headings if not h.meaning}
        return columns

    def _line(
        self, one: Grid, index: int, columns: dict[str, list[tuple[int, Heading]]], width: int
    ) -> Line | None:
        row, found, further, stand_ins = one.rows[index], {}, {}, {}
        line = Line(index + (1 if one.turned else one.first), "", {}, one.turned, [], spare=set(), sides={})
        if any(str(cell).strip() for cell in row[width:]):
            raise Refusal(
                "Row {row} has more cells than the header has columns. Is there a stray comma?", row=line.row
            )
        for meaning, rivals in columns.items():
            filled = [(row[at], h) for at, h in rivals if at < len(row) and self._filled(meaning, row[at])]
            if filled:
                found[meaning], heading = filled[0]
                # A column called just Player is meant for us, where Owner or Discord ID may not be.
                if heading.spare and self.anchored and any(h.word != "player" for _, h in filled):
                    line.spare.add(meaning)
                if heading.side is not None:
                    line.sides[meaning] = heading.side
                if meaning in _SEVERAL:
                    further[meaning] = [cell for cell, _ in filled[1:]]
                elif heading is not rivals[0][1]:
                    stand_ins[rivals[0][1].text] = heading.text
        if found.keys() <= {NAME, *line.spare} and not vocabulary.letters(str(found.get(NAME, ""))):
            if found.keys() - {NAME}:
                self._ignore_note(one, index)
            return None  # nothing, or "-----"
        try:
            line = line.but(name=_name(found.pop(NAME, "")), cells=found, further=further)
        except Refusal as refusal:
            raise line.fault(NAME, refusal) from None
        self.remarks += [
            Words(
                "{name}: “{blank}” is blank, so “{heading}” is read.",
                name=line.name,
                blank=blank,
                heading=heading,
            )
            for blank, heading in stand_ins.items()
        ]
        return line

    def _filled(self, meaning: str, cell: Cell) -> bool:
        if meaning in _WORDY:
            return bool(names.key(str(cell)[: limits.NOTE]))
        return not cells.is_blank(cell, self.language)

    def _add(self, line: Line) -> None:
        if twin := self.lines.get(names.key(line.name)):
            place = Words("row {row}", row=twin.row)
            if twin.turned:
                place = Words("column {letter}", letter=grid.column_letter(twin.row))
            raise line.fault(
                NAME,
                Refusal("{name} is in {place} too. Each name may stand once.", name=line.name, place=place),
            )
        self.lines[names.key(line.name)] = line
        self.parts.add(self.reader.qualifier(line.name))
        if "starting" in self.parts and self.parts & {"current", "total", "part"}:
            raise Refusal(
                "That looks like one character's sheet, with a line for each part of a score. "
                "Paste the current line into `/character add profile`, or give each character one line."
            )
        if len(self.lines) > self.most:
            raise Refusal("the table is past the limit of {most} names.", most=figure(self.most)).at(
                line.place
            )


def _precedence(heading: Heading) -> tuple[bool, int, bool]:
    """Return a sort key that puts `Current WP` before `WP`, but `Actual Name` after `Name`."""
    return heading.spare and heading.meaning == NAME, -heading.rank, heading.spare


def _name(cell: Cell) -> str:
    name = cell.strip() if isinstance(cell, str) else str(cell).removesuffix(".0")
    return names.clean_name(unescaped(name))
