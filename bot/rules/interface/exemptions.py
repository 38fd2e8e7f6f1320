"""The part of a rule set that says who needs no test, and where passing modifiers count."""

from typing import ClassVar, Literal

from bot.rules.interface.rule_set import Part
from bot.rules.model import Character, Encounter, PendingTest

KindOfTest = Literal["fear", "recovery"]


class Exemptions(Part):
    """By default, only the trait `immune` spares a character."""

    revealing_exemptions: ClassVar[frozenset[str]] = frozenset()  # those that would give a hidden source away

    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        """Return the trait that spares the character this test, if any does."""
        return "immune" if "immune" in character.traits else None

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        """Return how an exemption leaves the character with the test's source."""
        return Encounter(source=trial.source, exempt=True)

    def after_immunity(self, met: Encounter) -> Encounter | None:
        """Return the character's standing with a source once their immunity ends, or None to test again."""
        return None

    def kind_of_test(self, trial: PendingTest) -> KindOfTest | None:
        """Return None if passing modifiers do not count in the test. An immunity skips only `fear`."""
        return "fear"
