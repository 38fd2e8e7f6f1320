"""The other languages' files, kept in line with the English one."""

import io
import re
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.catalogue.faults import forms
from bot.languages import ENGLISH, LOCALES

_HEADER = re.compile(rb".*?\n\n", re.S)


def files() -> list[Path]:
    return sorted(file for file in LOCALES.glob("*.po") if file.stem != ENGLISH)


def read(po: bytes) -> Catalog:
    return pofile.read_po(io.BytesIO(po), abort_invalid=True)


def in_line(po: bytes, english: Catalog) -> bytes:
    """Return the file with English's entries and comments, keeping the translations that still apply."""
    old = read(po)
    new = Catalog()
    for source in filter(lambda message: message.id, english):
        kept = old.get(source.id, source.context)
        kept = kept if kept and kept.id == source.id else None
        blank = ("",) * old.num_plurals if source.pluralizable else ""
        new.add(
            source.id,
            kept.string if kept and any(forms(kept.string)) else blank,
            flags=["fuzzy"] if kept and kept.fuzzy else [],
            auto_comments=source.auto_comments,
            user_comments=kept.user_comments if kept else (),
            context=source.context,
        )
    return written(po, new, old.num_plurals)


def written(po: bytes, entries: Catalog, plurals: int) -> bytes:
    """Return the entries under the header of `po`. Babel's own header would change at every run."""
    header = _HEADER.match(po.replace(b"\r\n", b"\n").rstrip() + b"\n\n")
    assert header
    entries._num_plurals = plurals  # type: ignore[assignment]
    for message in entries:
        message.flags &= {"fuzzy"}  # less Babel's guesses at a format, as in "25% chance"
    body = io.BytesIO()
    pofile.write_po(body, entries, width=0, omit_header=True, no_location=True)
    return header[0] + body.getvalue().rstrip() + b"\n"
