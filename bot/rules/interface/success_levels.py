"""Puts a test that counts Success Levels into words."""

from functools import lru_cache

from bot.rules.model import RollBreakdown
from bot.rules.model.modifier import in_working
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, Plural, Term, Verbatim, Words, figure, joined, signed

DIFFICULTIES = {
    60: Words("Very Easy"),
    40: Words("Easy"),
    20: Words("Average"),
    0: Words("Challenging"),
    -10: Words("Difficult"),
    -20: Words("Hard"),
    -30: Words("Very Hard"),
}


def dice_of(throw: RollBreakdown) -> Words:
    """Return the roll, its target and its result, and then whatever went into them."""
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


def margin(throw: RollBreakdown) -> Words:
    return _margin(throw.levels, throw.passed)


@lru_cache(maxsize=64)
def _margin(count: int, passed: bool) -> Words:
    levels = levels_of(count, passed)
    return Plural("{levels} Success Level", "{levels} Success Levels", count, levels=levels)


def levels_of(count: int, passed: bool) -> Words:
    return signed(count) if count or passed else Verbatim("−0")


def effects_of(throw: RollBreakdown) -> list[Words]:
    """Return what the character's states added or took off, each by name."""
    named = [(effect.amount, effect.reason) for effect in throw.effects] + [
        (-throw.penalty, throw.penalty_for)
    ]
    return [joined(" ", [signed(amount), Term(reason)]) for amount, reason in named if amount]


def automatic(throw: RollBreakdown) -> Words:
    """Return the rule that gave a verdict which the roll and its target alone would not, if any."""
    if throw.passed == (throw.roll <= throw.target):
        return NOTHING
    return Words("01–05 always pass") if throw.passed else Words("96–100 always fail")


def _asides(throw: RollBreakdown) -> list[Words]:
    asides, parts = [], []
    if throw.modifier:
        difficulty = DIFFICULTIES.get(throw.modifier, Words("modifier"))
        parts.append(joined(" ", [signed(throw.modifier), difficulty]))
    parts += [*in_working(throw.aids), *effects_of(throw)]
    if parts:
        asides.append(
            Words(
                "that is {sum}", sum=joined(", ", [joined(" ", [full_name(throw.stat), throw.score]), *parts])
            )
        )
    if rule := automatic(throw):
        asides.append(rule)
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
    if throw.test and throw.test.typed:
        asides.append(Words("rolled at the table"))
    return asides
