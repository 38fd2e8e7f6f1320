"""What a test is rolled against under 4th edition, and the layout in which its events store one."""

from bot.rules.base import Roll, Value, limits
from bot.rules.base.dice import D100
from bot.rules.fourth_edition import broken
from bot.rules.interface import event_text
from bot.rules.model import AppliedModifier, Character, RollBreakdown
from bot.rules.model.roll_breakdown import score
from bot.words import NOTHING, Words


class Throw(Value, frozen=True):
    """A `RollBreakdown` under the keys that history and exports have for it. It has no rules of its own."""

    stat: limits.Label = "CL"
    score: limits.Signed = 0
    stand_in: limits.Label = ""
    modifier: limits.Signed = 0
    penalty: limits.Tally = 0  # for Broken or Fatigued
    tired: bool = False  # it is Fatigued's
    roll: limits.Tally = 0
    typed: bool = False  # thrown at the table
    talent: limits.Tally = 0  # Success Levels added to a pass
    lucky: bool = False  # one more, bought with Fortune
    aids: tuple[AppliedModifier, ...] = ()

    @classmethod
    def of(cls, made: RollBreakdown) -> "Throw":
        if isinstance(made, cls):  # as callers of release 2 give it
            return made
        typed, tired = bool(made.test and made.test.typed), made.penalty_for == "Fatigued"
        figures = made.stat, made.score, made.stand_in, made.modifier, made.penalty
        return cls(*figures, tired, made.roll, typed, made.talent, made.lucky, made.aids)

    @property
    def breakdown(self) -> RollBreakdown:
        test = Roll(str(D100), self.roll, (self.roll,), typed=self.typed) if self.roll else None
        made = RollBreakdown(test, self.stat, self.score, self.stand_in, self.modifier, aids=self.aids)
        return _counting_levels(made, self.penalty, self.tired).but(talent=self.talent, lucky=self.lucky)


def breakdown(character: Character, stat: str, modifier: int = 0) -> RollBreakdown:
    """Return a test that has all but its roll."""
    stacks, fatigued = broken.stacks(character)
    base = score(character, character.profile, stat).but(modifier=modifier)
    return _counting_levels(base, broken.cost(stacks, fatigued), fatigued > stacks)


def plain(target: int, roll: int, talent: int = 0) -> RollBreakdown:
    """Return a roll against a bare number."""
    return RollBreakdown(Roll(str(D100), roll), score=target, counts_levels=True, talent=talent)


def dice_of(throw: Throw | None) -> Words:
    """Return the dice in words, or nothing where they are hidden."""
    return event_text.dice_of(throw.breakdown) if throw else NOTHING


def _counting_levels(made: RollBreakdown, penalty: int, tired: bool) -> RollBreakdown:
    penalty_for = ("Fatigued" if tired else "Broken") if penalty else ""
    return made.but(counts_levels=True, penalty=penalty, penalty_for=penalty_for)
