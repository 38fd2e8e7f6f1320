"""What autocomplete offers: pairs of a label and the value that it fills in. A label of ours is `Words`."""

from collections.abc import Iterable

from bot.rules.text import names

Completions = list[tuple[str, str]]


def among(typed: str, candidates: Iterable[str]) -> Completions:
    return [(name, name) for name in names.complete(typed, candidates)]
