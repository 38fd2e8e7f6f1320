"""2nd edition's everyday tests: untrained skills at half, and degrees of success."""

from bot.rules.interface import EverydayRules, RollRules
from bot.rules.model import RollBreakdown
from bot.rules.text import skills
from bot.words import Plural, Words


class SecondEveryday(EverydayRules):
    basic, advanced, halves_untrained = skills.BASIC_2E, skills.ADVANCED_2E, True
    opposed_by = {
        **dict.fromkeys(("Blather", "Charm", "Intimidate", "Torture"), "WP"),
        **dict.fromkeys(
            ("Concealment", "Disguise", "Shadowing", "Silent Move", "Sleight of Hand"), "Perception"
        ),
        "Perception": "Concealment",
    }

    def margin(self, made: RollBreakdown) -> Words:
        return RollRules.of(self.rules).verdict(made.roll, made.target).margin

    standing = margin

    def lead(self, ours: RollBreakdown, theirs: RollBreakdown) -> int | None:
        """Return the lead in degrees. A pass beats a failure, and two failures are a draw."""
        if ours.passed != theirs.passed:
            return _degrees(ours) if ours.passed else -max(_degrees(theirs), 1)
        return (_degrees(ours) - _degrees(theirs) or None) if ours.passed else None

    def lead_in_words(self, ours: RollBreakdown, theirs: RollBreakdown) -> Words:
        if ours.passed != theirs.passed:
            return Words("a pass beats a failure")
        return Plural("by {count} degree", "by {count} degrees", abs(_degrees(ours) - _degrees(theirs)))


def _degrees(made: RollBreakdown) -> int:
    return abs(made.target - made.roll) // 10
