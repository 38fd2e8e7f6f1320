"""Turns the commands that our sentences name in backticks into mentions that can be tapped."""

import re
from collections.abc import Mapping

# An escaped character, a code block or a code span. `plain` escapes a user's backticks and leading slash.
_PIECE = re.compile(r"\\.|(?s:```.*?```)|`((?:\\.|[^`\\\n])*)`")
_DEEPEST = 3  # words in a command's name
_ids: dict[str, int] = {}


def use(ids: Mapping[str, int]) -> None:
    """Set Discord's id for each command's full name, such as `scene end`. Other names stay plain."""
    _ids.clear()
    _ids.update(ids)


def linked(line: str) -> str:
    """Return the line with each known command as a mention, and any options after it still as code."""
    return _PIECE.sub(_mention, line) if "`/" in line else line


def _mention(piece: re.Match[str]) -> str:
    if (piece[1] or "").startswith("/"):
        words = piece[1][1:].split(" ")
        for depth in range(1, _DEEPEST + 1):
            name, options = " ".join(words[:depth]), " ".join(words[depth:])
            if name in _ids:
                return f"</{name}:{_ids[name]}>" + (f" `{options}`" if options else "")
    return piece[0]
