"""Fortune, Resolve and Resilience."""

from bot.rules.fourth_edition.state import ResolveState
from bot.rules.interface import Fortune, Pool
from bot.rules.model import Character, traits
from bot.words import Term, Words


class Resolve(Pool):
    key, title = "resolve", Term("Resolve")

    def most(self, character: Character) -> int:
        return character.of(ResolveState).resilience + traits.level(character.traits, "strong-minded")

    def kept(self, character: Character) -> int | None:
        return character.of(ResolveState).resolve

    def keeping(self, character: Character, points: int | None) -> Character:
        return character.holding(character.of(ResolveState).but(resolve=points))

    def empty(self, character: Character) -> Words:
        if self.most(character):
            return super().empty(character)
        return Words(
            "{name} has no Resolve, having no Resilience. The GM sets that with `/character edit`.",
            name=character.name,
        )


class Resilience(Pool):
    """A point that is spent is gone for good, so the pool is always full."""

    key, title = "resilience", Term("Resilience")

    def most(self, character: Character) -> int:
        return character.of(ResolveState).resilience

    def kept(self, character: Character) -> int | None:
        return None

    def keeping(self, character: Character, points: int | None) -> Character:
        return (
            character
            if points is None
            else character.holding(character.of(ResolveState).but(resilience=points))
        )

    def empty(self, character: Character) -> Words:
        return Words(
            "{name} has no Resilience left. The GM sets it with `/character edit`.", name=character.name
        )

    def line(self, character: Character) -> Words:
        return Words("Resilience {points}", points=self.left(character))


FORTUNE, RESOLVE, RESILIENCE = Fortune(), Resolve(), Resilience()
