"""Entering a Frenzy, and coming out of it."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import rolling, scenes
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.fourth_edition import broken
from bot.rules.fourth_edition.events import (
    Frenzied,
    FrenzyEnded,
)
from bot.rules.fourth_edition.state import SceneState, Test, purpose_of
from bot.rules.fourth_edition.success import Throw
from bot.rules.interface import RuleSet, Step
from bot.rules.model import Character, PendingTest, RollBreakdown, ref
from bot.words import Words


def enter_frenzy(character: Character, throw: RollBreakdown) -> Step:
    after = character.holding(character.of(SceneState).but(frenzied=throw.passed))
    return Step(after, Frenzied(ref(character), throw=Throw.of(throw)), failed=not throw.passed)


def end_frenzy(character: Character) -> Step:
    """Return the character out of Frenzy, with the Fatigued that it leaves."""
    stacks, fatigued = broken.stacks(character)
    calm = character.holding(character.of(SceneState).but(frenzied=False))
    return Step(
        broken.with_stacks(calm, stacks, min(fatigued + 1, limits.STACKS)), FrenzyEnded(ref(character))
    )


class Frenzy(Move):
    key, label, tests, rare = "frenzy", Words("Enter Frenzy"), True, True
    nobody = Words("Nobody of yours can enter Frenzy now.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        nerve = character.of(SceneState)
        return "frenzy" in character.traits and not (nerve.frenzied or nerve.broken or _waiting(character))

    def meant(self, rules: RuleSet, characters: list[Character], asked: Asked) -> list[Character]:
        able = (c for c in characters if (c.of(SceneState).frenzied if asked.undo else "frenzy" in c.traits))
        return list(able) or characters

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        name, nerve, waiting = character.name, character.of(SceneState), _waiting(character)
        if asked.undo and not nerve.frenzied:
            raise Refusal("{name} is not in Frenzy.", name=name)
        if asked.undo:
            return end_frenzy(character)
        if "frenzy" not in character.traits:
            raise Refusal("{name} does not have the trait `frenzy`. A GM gives it under `traits`.", name=name)
        if character.out:
            raise Refusal("{name} is out of the scene.", name=name)
        if nerve.frenzied:
            raise Refusal("{name} is in Frenzy already. `/frenzy end:True` ends it.", name=name)
        if nerve.broken:
            raise Refusal("{name} is Broken and must run, so cannot enter Frenzy.", name=name)
        if waiting and asked.roll is None:
            raise Refusal("{name} has a roll waiting, which comes first.", name=name)
        scenes.open_scene(play)
        trial = waiting or PendingTest(modifier=asked.modifier).holding(Test("frenzy", "WP"))
        return Step(rolling.test(play, character, trial, asked.roll))


def _waiting(character: Character) -> PendingTest | None:
    return next((trial for trial in character.waiting if purpose_of(trial) == "frenzy"), None)


class EndFrenzy(Frenzy):
    key, label = "end-frenzy", Words("End Frenzy")
    nobody = Words("Nobody of yours is in Frenzy.")

    def open_to(self, rules: RuleSet, character: Character, sources: Collection[int | None]) -> bool:
        return character.of(SceneState).frenzied

    def make(self, play: Play, character: Character, asked: Asked) -> Step:
        return super().make(play, character, asked.but(undo=True))
