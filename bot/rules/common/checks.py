"""Tests that pass at or under a score and have no source: a horror, the insanity test, and `/test`.

They are trials, so that they can wait for a player and be rolled again. Nothing that helps with fear counts.
"""

from typing import TYPE_CHECKING, Literal

from bot.rules.common import insanity, limits
from bot.rules.common.character import Character, Trial
from bot.rules.common.dice import Dice, Roll, parse
from bot.rules.common.event import ref
from bot.rules.common.events import Awaited, Checked, HorrorTested
from bot.rules.common.knowledge import Public
from bot.rules.common.own import Own
from bot.rules.common.score_names import full_name
from bot.rules.common.step import Step
from bot.rules.common.working import Working, score
from bot.words import Words, joined

if TYPE_CHECKING:
    from bot.rules.common.rule_set import RuleSet

__all__: list[str] = []

Purpose = Literal["horror", "insanity", "plain"]


class Check(Own, frozen=True, tag="common.check"):
    purpose: Public[Purpose | None] = None
    stat: Public[limits.Label] = ""  # by default, the one that fear is tested against
    points: Public[limits.Label] = "1"  # the dice for the Insanity Points that a horror costs
    reason: Public[limits.Note] = ""


def purpose_of(trial: Trial) -> Purpose | None:
    return trial.of(Check).purpose


def name_of(trial: Trial) -> Words:
    """Nothing for a trial that is no check."""
    check = trial.of(Check)
    if check.purpose == "horror":
        return joined("", [check.reason or Words("a horror")])
    return Words("Insanity test") if check.purpose == "insanity" else full_name(check.stat)


def awaited(rules: "RuleSet", character: Character, trial: Trial) -> Awaited:
    """Return the event for a roll with no source that is left waiting."""
    check = trial.of(Check)
    if check.purpose is None or check.purpose == "plain":
        return Awaited(ref(character))
    working = _against(rules, character, trial)
    return Awaited(
        ref(character), purpose=check.purpose, reason=check.reason, stat=working.stat, target=working.target
    )


def _against(rules: "RuleSet", character: Character, trial: Trial) -> Working:
    check = trial.of(Check)
    if check.purpose == "insanity":
        return score(character, character.profile, rules.stat)
    return rules.against(character, check.stat or rules.stat).but(modifier=trial.modifier)


def make(rules: "RuleSet", character: Character, trial: Trial, roll: Roll, dice: Dice) -> Step:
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
