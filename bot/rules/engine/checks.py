"""Tests that pass at or under a score and have no source: a horror, the insanity test, and `/test`.

They are trials, so that they can wait for a player and be rolled again. Nothing that helps with fear counts.
"""

from typing import TYPE_CHECKING

from bot.rules.base.dice import Dice, Roll, parse
from bot.rules.interface import insanity
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.check import Check
from bot.rules.model.event import ref
from bot.rules.model.events import Awaited, Checked, HorrorTested
from bot.rules.model.roll_breakdown import RollBreakdown, score
from bot.rules.model.step import Step

if TYPE_CHECKING:
    from bot.rules.interface.rule_set import RuleSet


def awaited(rules: "RuleSet", character: Character, trial: PendingTest) -> Awaited:
    """Return the event for a roll with no source that is left waiting."""
    check = trial.of(Check)
    if check.purpose is None or check.purpose == "plain":
        return Awaited(ref(character))
    working = _against(rules, character, trial)
    return Awaited(
        ref(character), purpose=check.purpose, reason=check.reason, stat=working.stat, target=working.target
    )


def _against(rules: "RuleSet", character: Character, trial: PendingTest) -> RollBreakdown:
    check = trial.of(Check)
    if check.purpose == "insanity":
        return score(character, character.profile, rules.stat)
    return rules.against(character, check.stat or rules.stat).but(modifier=trial.modifier)


def make(rules: "RuleSet", character: Character, trial: PendingTest, roll: Roll, dice: Dice) -> Step:
    check, working = trial.of(Check), _against(rules, character, trial).but(test=roll)
    if check.purpose == "insanity":
        return insanity.test(character, working)
    if check.purpose == "plain":
        checked = Checked(ref(character), verdict=working.verdict, working=working)
        return Step(character, checked, failed=not working.passed)
    cost = None if working.passed else dice.roll(parse(check.points))
    event = HorrorTested(
        ref(character),
        verdict=working.verdict,
        reason=check.reason,
        ip=cost.total if cost else 0,
        working=working.but(insanity=cost if cost and cost.faces else None),
    )
    return Step(character, event, failed=not working.passed)
