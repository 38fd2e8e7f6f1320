"""Keeps what lasts of a scene's facts, in memory that does not grow with its rounds."""

from collections import Counter, defaultdict, deque
from dataclasses import replace
from typing import Self

from bot.rules.base import Public
from bot.rules.model import Event
from bot.rules.narration.facts import WITHIN_REACH, Fact


class _Gained(Event, frozen=True, tag="gained"):
    """Several gains as one. It is never stored."""

    points: Public[dict[str, int]] = {}

    @property
    def gains(self) -> dict[str, int]:
        return self.points

    def without_gains(self) -> Self:
        return self.but(points={})


class Lasting:
    """Takes facts oldest first. A character's plain gains are added up once no reroll can reach them."""

    def __init__(self) -> None:
        self._kept: dict[Fact, None] = {}  # in order
        self._gains: defaultdict[int, deque[Fact]] = defaultdict(deque)
        self._sums: dict[int, Fact] = {}

    def add(self, fact: Fact) -> None:
        if fact.gains or fact.event.lasts:
            self._kept[fact] = None
        if fact.character and _is_plain_gain(fact):
            gains = self._gains[fact.character]
            gains.append(fact)
            if len(gains) > WITHIN_REACH:
                self._add_up(fact.character, gains.popleft())

    def facts(self) -> list[Fact]:
        return [*self._sums.values(), *self._kept]

    def _add_up(self, character: int, fact: Fact) -> None:
        del self._kept[fact]
        if fact.stands:
            points = Counter(fact.gains) + Counter(
                self._sums[character].gains if character in self._sums else {}
            )
            self._sums[character] = replace(fact, event=_Gained(fact.event.character, points=dict(points)))


def _is_plain_gain(fact: Fact) -> bool:
    """Return whether it only adds points, from a source that players may know to have given them."""
    event = fact.event
    told_apart = event.lasts or event.is_gm_only or event.is_prelude
    return bool(event.source) and not told_apart and min(fact.gains.values(), default=0) > 0
