from bs4.dammit import UnicodeDammit

from bot.errors import Refusal
from bot.rules import limits


def check_size(size: int) -> None:
    if size > limits.UPLOAD:
        raise Refusal("That file is over the limit of {} MB.", limits.UPLOAD // limits.MB)
    if not size:
        raise Refusal("That file is empty.")


def text_of(data: bytes, wanted: str) -> str:
    """Text as Excel or Notepad saves it for English. In a fixed order: guessing misreads short files."""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup
    if text is None or found.contains_replacement_characters or "\0" in text:
        raise Refusal("That is not {}. Save it again as UTF-8.", wanted)
    if not text.strip():
        raise Refusal("That file is empty.")
    return text
