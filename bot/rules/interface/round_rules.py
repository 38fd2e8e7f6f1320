"""The part of a rule set that says what the passing of time does."""

from typing import ClassVar

from bot.rules.interface.rule_set import Part
from bot.rules.interface.step import Step
from bot.rules.model import Character, PendingTest, Ref


class RoundRules(Part):
    """By default, a state lasts until the scene ends."""

    ends_with_source: ClassVar[bool] = False  # `lose_source` frees people, so cards offer to remove one

    def count_down(self, character: Character) -> Step:
        """Return the character as a new round begins, before any retest."""
        return Step(character)

    def retests(self, character: Character) -> list[PendingTest]:
        """Return the tests that a new round calls for, in order."""
        return []

    def needs(self, character: Character, trial: PendingTest) -> bool:
        """Return whether a test that was called for earlier still has a point."""
        return not trial.retest or any(due.source == trial.source for due in self.retests(character))

    def comes_before(self, waiting: PendingTest, trial: PendingTest) -> bool:
        """Return whether the waiting test bears on the other, and so must be made first."""
        return False

    def needed_again(self, character: Character, trial: PendingTest) -> list[PendingTest]:
        """Return the tests that a test's first result had made needless, now that it has been rerolled."""
        return []

    def renumbered(self, character: Character, rounds: int) -> Character:
        """Return the character in a scene whose round number is this much higher than that of their last."""
        return character

    def lose_source(self, character: Character, source: Ref) -> Step:
        """Return the character once a source has gone."""
        return Step(character)

    def end_scene(self, character: Character) -> Step:
        """Return the character as the scene ends. Their values that are not `lasting` go after this."""
        return Step(character)
