"""Check an uploaded file's size, and decode its text."""

import codecs

import charset_normalizer

from bot.errors import Refusal
from bot.languages import translation
from bot.rules.base import limits
from bot.words import Grammar, Words

_CODE_PAGE = Grammar("cp1252", "The code page that Excel saves a CSV in, where Windows speaks this language.")


def code_page(language: str) -> str:
    """Return the encoding that Excel and Notepad save in, where Windows speaks this language."""
    return _CODE_PAGE.of(translation(language))


def check_size(size: int) -> None:
    if size > limits.UPLOAD:
        raise Refusal("That file is over the limit of {megabytes} MB.", megabytes=limits.UPLOAD // limits.MB)
    if not size:
        raise Refusal("That file is empty.")


def text_of(data: bytes, wanted: Words, legacy: str = "cp1252") -> str:
    """Decode the file by its byte order mark, else as UTF-8, else in the `legacy` code page."""
    found = charset_normalizer.from_bytes(
        data.removeprefix(codecs.BOM_UTF8),  # lines added to such a file may be in the code page
        cp_isolation=["utf_8", "utf_16", "utf_32", legacy],
        preemptive_behaviour=False,
        # Guessing misreads short files. With one byte to judge by, the first encoding that fits is taken.
        steps=1,
        chunk_size=1,
        threshold=100,
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise Refusal("That is not {kind_of_file}. Save it again as UTF-8.", kind_of_file=wanted)
    if not text.strip():
        raise Refusal("That file is empty.")
    return text
