"""One result of the check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAULT"]
    text: str


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    return Finding("note", text)


def fault(*sentences: str) -> Finding:
    """Return a finding that fails the check. It says what is wrong, and then what to do."""
    return Finding("FAULT", "\n".join(sentences))
