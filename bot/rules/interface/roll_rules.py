"""The part of a rule set that says what a d100 is rolled against, and what its tests are called."""

from collections.abc import Mapping
from typing import ClassVar

from bot.rules.base import Roll
from bot.rules.interface.results import Verdict
from bot.rules.interface.rule_set import Part
from bot.rules.model import Character, PendingTest, Profile, RollBreakdown, check, ref, traits
from bot.rules.model.events import Awaited
from bot.rules.model.roll_breakdown import score
from bot.words import Term, Words


class RollRules(Part):
    """By default, a test passes at or under a score that no state lowers."""

    difficulties: ClassVar[Mapping[int, Words]] = {}  # the modifiers that have a name

    def current(self, character: Character) -> Profile:
        """Return the character's scores, less the penalties of their states."""
        return character.profile

    def against(self, character: Character, stat: str) -> RollBreakdown:
        """Return what a test of this score is rolled against now."""
        return score(character, self.current(character), stat)

    def for_check(self, character: Character, trial: PendingTest) -> RollBreakdown:
        """Return what a test with no source is rolled against. No penalty counts in the insanity test."""
        asked = trial.of(check.Check)
        if asked.purpose == "insanity":
            return score(character, character.profile, self.rules.stat)
        return self.against(character, asked.stat or self.rules.stat).but(modifier=trial.modifier)

    def for_fear(self, character: Character, trial: PendingTest, roll: Roll | None = None) -> RollBreakdown:
        """Return what a test against a source is rolled against, with all that helps in it."""
        bonus = 10 if traits.level(character.traits, "stout-hearted") else 0
        return self.against(character, self.rules.stat).but(
            test=roll, modifier=trial.modifier, bonus=bonus, aids=check.applied_modifiers(trial)
        )

    def verdict(self, roll: int, target: int) -> Verdict:
        """Return how a d100 from `/roll` did, which belongs to no character."""
        return Verdict(roll <= target)

    def test_name(self, trial: PendingTest) -> Words:
        """Return a word or two that tell the test from a character's others."""
        source = self.campaign.source_ref(trial.source)
        return Term(source.name) if source else check.name_of(trial) or Words("retest")

    def awaited(self, character: Character, trial: PendingTest) -> Awaited:
        """Return the event for a test with no source that is left waiting."""
        asked = trial.of(check.Check)
        if asked.purpose is None or asked.purpose == "plain":
            return Awaited(ref(character))
        working = self.for_check(character, trial)
        return Awaited(
            ref(character),
            purpose=asked.purpose,
            reason=asked.reason,
            stat=working.stat,
            target=working.target,
        )

    def without_purchases(self, trial: PendingTest) -> PendingTest:
        """Return the test without whatever a spent point added to its last roll."""
        return trial
