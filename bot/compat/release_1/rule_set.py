"""`bot.compat.release_1.rule_set`, as release 1 had it."""

from typing import Literal

from bot.rules.interface.results import Condition, Odds
from bot.rules.interface.rule_set import RuleSet
from bot.rules.interface.step import Step
from bot.rules.model.roll_breakdown import score

__all__ = ["Condition", "Move", "Odds", "RuleSet", "Step", "score"]

Move = Literal["approach", "engage", "parry", "out-of-sight", "cornered", "rating", "rounds", "chart"]
