import charset_normalizer

from bot.errors import Refusal
from bot.rules import limits


def check_size(size: int) -> None:
    if size > limits.UPLOAD:
        raise Refusal("That file is over the limit of {} MB.", limits.UPLOAD // limits.MB)
    if not size:
        raise Refusal("That file is empty.")


def text_of(data: bytes, wanted: str) -> str:
    """Text in any encoding that Excel or Notepad saves for English."""
    found = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise Refusal("That is not {}. Save it again as UTF-8.", wanted)
    if not text.strip():
        raise Refusal("That file is empty.")
    return text
