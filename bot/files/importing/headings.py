"""Find a table's header, along the top or down the side, and what each heading means."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from bot.errors import Refusal
from bot.files.importing import cells, workbook
from bot.files.importing.grid import HEADER_WITHIN, Grid
from bot.files.importing.workbook import Cell
from bot.languages import codes
from bot.parsing import ambiguous_headings
from bot.rules.base import Value, limits
from bot.rules.model import profile
from bot.rules.text import names, vocabulary
from bot.words import NOTHING, Term, Words, joined

NAME = Term("name")
Columns = Callable[[str], str | None]  # from a heading's letters to what it means

# Of several columns for one score, the highest is read. A total of points is a maximum, or a lifetime's.
_RANKS = {"current": 4, "total": 3, "": 2, "starting": 1, "maximum": 0}
# Optional columns, by meaning and by heading. A table may use them for something else.
_SPARE = {"End", "Fortune", "Resilience", "Resolve", "Corruption", "Player", "retired", "talents", "species"}
_SPARE |= {"size", "family", "corruption", "fear", "terror", "skills", "psychology"}
_LOOSE = {"names", "characters", "charname", "pcs", "pcname", "creatures", "monsters"}
_LOOSE |= {"fearterror", "terrorfear", "fearorterror"}
_UNDIVIDED = (NAME, "rating", "causes", "traits")  # they have no advances or bonus
_UNNAMED = 2  # the doubt of a header with nothing over the names
_WORDS = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
# In German "WP" is Insanity Points, so reading half of a foreign header would mislead.
_LANGUAGES = {
    "de": Words("German"),
    "fr": Words("French"),
    "es": Words("Spanish"),
    "it": Words("Italian"),
    "pl": Words("Polish"),
}


class Heading(Value, frozen=True):
    text: str
    meaning: str | None = None
    rank: int = _RANKS[""]
    word: str = ""  # the letters that gave the meaning
    spare: bool = False  # optional: a plainer column wins, and a bad cell does not refuse the file
    side: int | None = None  # which of a cell's two numbers it says is current

    @property
    def is_current(self) -> bool:
        return self.rank >= _RANKS[""]


class Header(Value, frozen=True):
    top: int  # its row
    headings: list[Heading]
    turned: bool
    doubt: int  # 0 for the plainest shape
    depth: int = 1

    @property
    def is_sure(self) -> bool:
        plain = {heading.meaning for heading in self.headings if heading.meaning and not heading.spare}
        return NAME in plain and len(plain) > 1

    def heads_groups_of(self, lower: "Header") -> bool:
        """Return whether this row only groups the real header, as `PCs,,,Fate` does over `Name,CL,WP,FP`."""
        if self.is_sure != lower.is_sure:
            return lower.is_sure
        return lower.top == self.top + 1 and _count_meanings(lower) > _count_meanings(self)


def _count_meanings(header: Header) -> int:
    return len({heading.meaning for heading in header.headings} - {None})


class HeaderFinder(Value, frozen=True):
    columns: Columns
    language: str

    def header(self, grid: Grid) -> Header | None:
        """Return the likeliest header, preferring one that labels the names, then one along the top."""
        if grid.prose:
            return None
        unnamed: list[Header] = []
        for turned in (False, True):
            rows = grid.on_its_side(HEADER_WITHIN + 2).rows if turned else grid.rows
            best: Header | None = None
            for top in range(min(len(rows), HEADER_WITHIN)):
                if best and best.is_sure and top > best.top + 1:
                    break
                if found := self._header_at(rows, top, turned):
                    if found.doubt >= _UNNAMED:
                        unnamed.append(found)
                    elif not best or best.heads_groups_of(found):
                        best = found
            if best:
                return best
        return max(unnamed, key=_count_meanings, default=None)

    def doubt(self, grid: Grid) -> int | None:
        return header.doubt if (header := self.header(grid)) else None

    def qualifier(self, cell: Cell) -> str | None:
        return vocabulary.spoken(self.language, "qualifiers").get(vocabulary.letters(str(cell)))

    def heading(self, cell: Cell) -> Heading:
        if not isinstance(cell, str) or not cell or cell.isdecimal():
            return Heading(str(cell))
        text = names.tidy(cell[: limits.NOTE])
        outside = re.sub(r"\(.*?\)", "", text[: limits.NAME])
        word = vocabulary.heading(outside, self.language)
        if plain := bool(self.columns(word)):
            words = self._words(" ".join(re.findall(r"\((.*?)\)", text)))
        else:
            words = self._words(text[: limits.NAME])
            rest = [word for word in self._words(outside) if not self.qualifier(word)]
            word = "" if re.search(r"\d", outside) else vocabulary.heading("".join(rest), self.language)
        if not (meaning := self.columns(word)):
            return Heading(text, word=word)
        said = {self.qualifier(word) for word in words}
        if "part" in said and ("with" in said or re.search(r"\w ?[+&] ?\w", text)):
            said = said & {"current"} | ({"total"} if meaning in profile.STATS else set())
        elif "part" in said and ("without" in said or (plain and meaning in _UNDIVIDED)):
            said = {"starting"}
        rank = next((rank for word, rank in _RANKS.items() if word in said), _RANKS[""])
        if "part" in said and rank <= _RANKS[""]:
            return Heading(text)
        lesser = rank == _RANKS["total"] and meaning not in profile.STATS
        spare = meaning in _SPARE or word in _LOOSE or not (plain or meaning in ("CL", "WP"))
        spare = spare or (meaning == "traits" and not self.columns("wp"))
        return Heading(text, meaning, _RANKS["maximum"] if lesser else rank, word, spare, self._side(text))

    def settled(self, header: Header, below: list[list[Cell]]) -> Header:
        """Return the header with its ambiguous abbreviations resolved by the other headings."""

        def numbers(word: str) -> Iterator[float]:
            places = [place for place, heading in enumerate(header.headings) if heading.word == word]
            amounts = (cells.amount(row[place]) for row in below for place in places if place < len(row))
            # A spreadsheet stores 42% as 0.42.
            return (100 * found if found < 1 else found for found in amounts if found is not None)

        if not self.columns("wp"):  # a bestiary has no scores
            return header
        written = {heading.word: heading.text for heading in header.headings}
        meant = ambiguous_headings.settled(written, self.language, numbers)
        kept = {word: None if meaning in ("SB", "TB") else meaning for word, meaning in meant.items()}
        return header.but(headings=[h.but(meaning=kept.get(h.word, h.meaning)) for h in header.headings])

    def refuse_foreign(self, row: list[Cell]) -> None:
        """Refuse a row of headings in another language than the campaign's or English."""
        known = vocabulary.spoken(self.language, "scores", "secondary", "party", "bestiary")
        for cell in row[: workbook.COLUMNS]:
            word = vocabulary.letters(re.sub(r"\(.*?\)", "", str(cell)[: limits.NAME]))
            for code, language in _LANGUAGES.items():
                if word in vocabulary.only(code, "telltale") and word not in known:
                    foreign = Words(
                        "The heading “{heading}” is {language}, and the same letters mean different scores "
                        "in different languages. Put the headings in English.",
                        heading=cell,
                        language=language,
                    )
                    switch = Words(
                        "Or play in that language: `/campaign settings language:{code}`.", code=code
                    )
                    raise Refusal(joined(" ", [foreign, switch if code in codes() else NOTHING]))

    def _side(self, text: str) -> int | None:
        """Return which of two numbers is current: 1 for `Fate (max/current)`, 0 for `FP (current/max)`."""
        ranks = _RANKS | {"part": -1}
        sides = (map(self.qualifier, self._words(side)) for side in re.split("[/(]", text))
        said = [max(found) for side in sides if (found := [ranks[w] for w in side if w and w in ranks])]
        return said.index(max(said)) if len(set(said)) == len(said) == 2 else None

    def _words(self, text: str) -> list[str]:
        """Split a heading into words. `CurrentWP` is two, and a qualifier such as `de base` is one."""
        words: list[str] = []
        for run in re.findall(r"[^\W\d_]+", text):
            for word in [run] if run.isupper() else _WORDS.findall(run):
                if words and self.qualifier(words[-1] + word):
                    words[-1] += word
                else:
                    words.append(word)
        return words

    def _header_at(self, rows: list[list[Cell]], top: int, turned: bool) -> Header | None:
        headings = [self.heading(cell) for cell in rows[top][: workbook.COLUMNS]]
        meanings = {heading.meaning for heading in headings} - {None}
        if not meanings - {NAME}:
            return None
        below = rows[top + 1] if top + 1 < len(rows) else []
        second = [self.qualifier(cell) for cell in below if str(cell).strip()]
        depth = 2 if len(second) > 1 and all(second) else 1
        if depth == 2:
            headings = self._merge_rows(headings, below)
        if NAME not in meanings:
            place = self._name_column(headings, rows[top + depth : top + HEADER_WITHIN])
            if place is None:
                return None
            headings[place] = Heading("", NAME)
        return Header(top, headings, turned, _UNNAMED * (NAME not in meanings) + turned, depth)

    def _merge_rows(self, upper: list[Heading], lower: list[Cell]) -> list[Heading]:
        """Merge a header of two rows, such as a `WP` that spans `Starting` and `Current`."""
        joined, over = [], ""
        for heading, under in zip_longest(upper, lower):
            own = heading.text if heading else ""
            over = own or over
            joined.append(self.heading(f"{over} ({under})" if str(under or "").strip() else own))
        return joined

    def _name_column(self, headings: list[Heading], below: list[list[Cell]]) -> int | None:
        """Return the first column of words that has no heading, if it stands before every score."""
        for place, heading in enumerate(headings):
            if heading.meaning:
                break
            corner = (
                self.qualifier(heading.text) == "corner" or cells.mark(heading.text, self.language) == "group"
            )
            under = (str(row[place])[: limits.NAME] for row in below if place < len(row))
            if (corner or not heading.text) and any(letter.isalpha() for cell in under for letter in cell):
                return place
        return None
