"""When a reader refuses a file, work out whether it was meant for another command."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from bot.errors import Refusal
from bot.files import upload
from bot.files.importing import grid
from bot.files.importing.foundry import actors
from bot.files.importing.headings import Header, HeaderFinder
from bot.parsing import talent_lists
from bot.rules.base import limits
from bot.rules.text import vocabulary
from bot.words import Words

Kind = Literal["party", "bestiary", "export", "chart"]
_ADVICE: dict[Kind, Words] = {
    "party": Words("That looks like a party. Send it to `/character import`."),
    "bestiary": Words("That looks like a bestiary. Send it to `/creature import`."),
    "export": Words("That is a campaign export. Send it to `/campaign import`."),
    "chart": Words("That looks like a fear chart. Send it to `/chart import`."),
}
_EITHER = Words(
    "That looks like a table or a Foundry file. "
    "Send characters to `/character import`, and creatures to `/creature import`."
)
_BOTH: set[Kind] = {"party", "bestiary"}
PARTY = frozenset({"CL", "WP", "IP", "FP", "Player"})
DREAD = frozenset({"rating", "causes", "fear", "terror"})  # the columns that only a bestiary has


def party_columns(language: str) -> dict[str, str]:
    unkept = ("SB", "TB", "Mag")
    known = vocabulary.spoken(language, "scores", "secondary", "party")
    lists = {w: m for w, m in vocabulary.anywhere("labels").items() if m in ("skills", "psychology")}
    return lists | {word: meaning for word, meaning in known.items() if meaning not in unkept}


def bestiary_columns(language: str) -> dict[str, str]:
    return vocabulary.spoken(language, "bestiary")


def belongs_to(kind: Kind) -> Refusal:
    """Return the refusal that names the command for this kind of file."""
    return Refusal(_ADVICE[kind])


@contextmanager
def expecting(kind: Kind, data: bytes, language: str = "en") -> Iterator[None]:
    """Check the file's size. If the block refuses a file of another kind, name the right command."""
    upload.check_size(len(data))
    try:
        yield
    except Refusal as refusal:
        traceback.clear_frames(refusal.__traceback__)  # or both readings would stand in memory
        fitting: set[Kind] = set()
        with suppress(Refusal):
            fitting = _possible_kinds(data, language, kind)
        if fitting and kind not in fitting:
            raise (Refusal(_EITHER) if fitting == _BOTH else belongs_to(fitting.pop())) from None
        raise


def _possible_kinds(data: bytes, language: str, expected: Kind) -> set[Kind]:
    if data.startswith(b"\x1f\x8b"):
        return {"export"}
    if data.startswith(b"PK\x03\x04"):
        return _kinds_by_headings(data, language) or _BOTH
    text = upload.text_of(data, Words("a fearbot export"), upload.code_page(language))
    if actors.is_json(data):
        if re.search(r'"format"\s*:\s*[0-9]', text) and '"campaign"' in text:
            return {"export"}
        if expected in _BOTH or '"characteristics"' not in text:
            return set()
        types = {actor.type for actor in actors.read(text).actors.values()}
        return {"party"} if types == {"character"} else {"bestiary"} if types == {"creature"} else _BOTH
    return {"chart"} if re.search(r"^\[\[row\]\]", text, re.M) else _kinds_by_headings(data, language)


def _kinds_by_headings(data: bytes, language: str) -> set[Kind]:
    known = bestiary_columns(language) | party_columns(language)
    reader = HeaderFinder(known.get, language)
    tables = [
        (one, header) for one in grid.read(data, reader.doubt, language) if (header := reader.header(one))
    ]
    meanings = {heading.meaning for _, header in tables for heading in header.headings}
    kinds: set[Kind] = {"party"} if meanings & PARTY else set()
    if meanings & {*DREAD, "size"} or (kinds and any(_has_fear_traits(*table) for table in tables)):
        kinds.add("bestiary")
    return kinds or (_BOTH if meanings else set())


def _has_fear_traits(table: grid.Grid, header: Header) -> bool:
    rows = (table.on_its_side() if header.turned else table).rows[header.top :][: limits.CHARACTERS]
    places = [at for at, heading in enumerate(header.headings) if heading.meaning in ("traits", "talents")]
    written = (str(row[at]) for row in rows for at in places[:2] if at < len(row))
    held = (
        talent.meaning
        for text in written
        if not talent_lists.is_too_long(text)
        for talent in talent_lists.listed(text)
    )
    return any(meaning in ("fear", "terror", "frightening", "unsettling") for meaning in held)
