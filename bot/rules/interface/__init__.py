"""What a rule set must supply, and the optional parts that it may have."""

from bot.rules.interface.creature_rules import CreatureRules
from bot.rules.interface.event_text import EventText, dice_of, name_of, source_of
from bot.rules.interface.everyday_rules import EverydayEffects, EverydayRules
from bot.rules.interface.exemptions import Exemptions, KindOfTest
from bot.rules.interface.fear_or_terror import FearOrTerrorCreatures
from bot.rules.interface.guide import Guide
from bot.rules.interface.insanity import Insanity
from bot.rules.interface.options import (
    Durations,
    Exposures,
    HouseChart,
    Parry,
    Ratings,
    RecoveryDifficulty,
    Sizes,
    Stacks,
)
from bot.rules.interface.pools import Fortune, Pool
from bot.rules.interface.questions import Question
from bot.rules.interface.results import Condition, Conduct, Odds, Shelf, Verdict
from bot.rules.interface.roll_rules import RollRules
from bot.rules.interface.round_rules import RoundRules
from bot.rules.interface.rule_set import Command, Part, RuleSet
from bot.rules.interface.sheet_fields import SheetFields
from bot.rules.interface.step import Step
from bot.rules.interface.track import Notice, Track
