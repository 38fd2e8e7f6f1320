"""Tests that pass at or under a score and have no source: a horror, the insanity test, and `/test`.

They are trials, so that they can wait for a player and be rolled again. Nothing that helps with fear counts.
"""

from bot.rules.base import Dice, Roll
from bot.rules.base.dice import parse
from bot.rules.engine import everyday
from bot.rules.interface import RollRules, RuleSet, Step, insanity
from bot.rules.model import Character, Check, PendingTest, ref
from bot.rules.model.events import HorrorTested


def make(rules: RuleSet, character: Character, trial: PendingTest, roll: Roll, dice: Dice) -> Step:
    check = trial.of(Check)
    if check.purpose == "plain":
        trial = everyday.rolled(rules, character, trial, roll, dice)
        return everyday.result(rules, character, trial)
    working = RollRules.of(rules).for_check(character, trial).but(test=roll)
    if check.purpose == "insanity":
        return insanity.test(character, working)
    cost = None if working.passed else dice.roll(parse(check.points))
    event = HorrorTested(
        ref(character),
        verdict=working.verdict,
        reason=check.reason,
        ip=cost.total if cost else 0,
        working=working.but(insanity=cost if cost and cost.faces else None),
    )
    return Step(character, event, failed=not working.passed)
