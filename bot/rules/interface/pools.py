"""Points that a character spends and gets back. Fortune is here because several rule sets have it."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.rules.base import EditionState, Public, limits
from bot.rules.interface.rule_set import Command
from bot.rules.model import Character, traits
from bot.words import Term, Words


class Pool(Command, ABC):
    """Points of one kind. Its key is the name of its command."""

    missing = {
        "fortune": Words("These rules have no Fortune. A GM can use `/reroll`, and Fate is `/fate spend`."),
        "resolve": Words("These rules have no Resolve or Resilience. A GM can use `/effect clear`."),
    }

    title: ClassVar[Words]

    @abstractmethod
    def most(self, character: Character) -> int: ...

    @abstractmethod
    def kept(self, character: Character) -> int | None:
        """Return the points left, or None while it is full, as it is for a newcomer from other rules."""

    @abstractmethod
    def keeping(self, character: Character, points: int | None) -> Character: ...

    def left(self, character: Character) -> int:
        kept, most = self.kept(character), self.most(character)
        return most if kept is None else min(kept, most)

    def at(self, character: Character, points: int) -> Character:
        return self.keeping(character, None if points >= self.most(character) else points)

    def empty(self, character: Character) -> Words:
        return Words(
            "{name} has no {pool} left. The GM gives it back with `/{command} refresh`.",
            name=character.name,
            pool=self.title,
            command=self.key,
        )

    def too_many(self, character: Character) -> Words:
        return Words(
            "{name} can hold {most} {pool} at most.",
            name=character.name,
            most=self.most(character),
            pool=self.title,
        )

    def line(self, character: Character) -> Words:
        return Words(
            "{pool} {left} of {most}", pool=self.title, left=self.left(character), most=self.most(character)
        )


class FortuneLeft(EditionState, frozen=True, tag="common.fortune"):
    lasting = bookkeeping = True
    points: Public[limits.Tally | None] = None


class Fortune(Pool):
    key, title = "fortune", Term("Fortune")

    def most(self, character: Character) -> int:
        return character.fate + traits.level(character.traits, "luck")

    def kept(self, character: Character) -> int | None:
        return character.of(FortuneLeft).points

    def keeping(self, character: Character, points: int | None) -> Character:
        return character.holding(FortuneLeft(points))

    def empty(self, character: Character) -> Words:
        if self.most(character):
            return super().empty(character)
        return Words(
            "{name} has no Fortune, having no Fate. The GM sets Fate with `/fate set`.", name=character.name
        )
