"""The test: a d100 against a target, and its Success Levels."""

from functools import lru_cache

from bot.rules.base import limits
from bot.rules.base.value import Value
from bot.rules.fourth_edition import broken
from bot.rules.model.character import Character
from bot.rules.model.modifier import AppliedModifier, in_working, total, unrolled
from bot.rules.model.roll_breakdown import score
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Plural, Term, Verbatim, Words, figure, joined, signed

ALWAYS_PASSES, ALWAYS_FAILS = 5, 96
DIFFICULTIES = {
    60: Words("Very Easy"),
    40: Words("Easy"),
    20: Words("Average"),
    0: Words("Challenging"),
    -10: Words("Difficult"),
    -20: Words("Hard"),
    -30: Words("Very Hard"),
}


class Throw(Value, frozen=True):
    """+0 is a pass and −0 a failure, so the verdict stands apart from the Success Levels."""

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

    @property
    def target(self) -> int:
        return self.score + self.modifier + total(self.aids) - self.penalty

    @property
    def passed(self) -> bool:
        return self.roll <= ALWAYS_PASSES or (self.roll < ALWAYS_FAILS and self.roll <= self.target)

    @property
    def levels(self) -> int:
        rolled = self.target // 10 - self.roll // 10
        if self.roll <= ALWAYS_PASSES:
            rolled = max(rolled, 1)
        elif self.roll >= ALWAYS_FAILS:
            rolled = min(rolled, -1)
        return rolled + self.talent * self.passed + self.lucky


def against(character: Character, stat: str, modifier: int = 0) -> Throw:
    """A test that has all but its roll."""
    base = score(character, character.profile, stat)
    stacks, fatigued = broken.stacks(character)
    return Throw(stat, base.score, base.stand_in, modifier, broken.cost(stacks, fatigued), fatigued > stacks)


def margin(throw: Throw) -> Words:
    return _margin(throw.levels, throw.passed)


@lru_cache(maxsize=64)
def _margin(count: int, passed: bool) -> Words:
    levels = signed(count) if count or passed else Verbatim("−0")
    return Plural("{levels} Success Level", "{levels} Success Levels", count, levels=levels)


def dice_of(throw: Throw | None) -> Words:
    """Nothing where the dice are hidden."""
    if throw is None:
        return NOTHING
    if not throw.roll:
        return unrolled(throw.aids)
    test = {
        "roll": throw.roll,
        "skill": full_name(throw.stat),
        "target": figure(throw.target),
        "margin": margin(throw),
    }
    if throw.passed:
        verdict = Words("Rolled {roll} against {skill} {target}: passed, {margin}", **test)
    else:
        verdict = Words("Rolled {roll} against {skill} {target}: failed, {margin}", **test)
    return joined(" · ", [verdict, *_asides(throw)])


def _asides(throw: Throw) -> list[Words]:
    asides, parts = [], []
    if throw.modifier:
        difficulty = DIFFICULTIES.get(throw.modifier, Words("modifier"))
        parts.append(joined(" ", [signed(throw.modifier), difficulty]))
    parts += in_working(throw.aids)
    if throw.penalty:
        parts.append(
            joined(" ", [signed(-throw.penalty), Term("Fatigued") if throw.tired else Term("Broken")])
        )
    if parts:
        asides.append(
            Words(
                "that is {sum}", sum=joined(", ", [joined(" ", [full_name(throw.stat), throw.score]), *parts])
            )
        )
    if throw.passed != (throw.roll <= throw.target):
        asides.append(Words("01–05 always pass") if throw.passed else Words("96–100 always fail"))
    if throw.talent and throw.passed:
        asides.append(Words("with {levels} SL from a talent", levels=signed(throw.talent)))
    if throw.lucky:
        asides.append(Words("with +1 SL from Fortune"))
    if throw.stand_in:
        asides.append(
            Words(
                "{stat} stands in for {missing}",
                stat=full_name(throw.stand_in),
                missing=full_name(throw.stat),
            )
        )
    if throw.typed:
        asides.append(Words("rolled at the table"))
    return asides
