"""The names that other programs and add-on rule sets can rely on. Everything else in `bot` is internal."""

from bot.client import FearBot
from bot.errors import Refusal
from bot.files.exports.export_reader import Restored
from bot.files.exports.export_reader import read as read_export
from bot.rules.base.dice import Dice, Roll
from bot.rules.base.dice import parse as parse_dice
from bot.rules.base.edition_state import EditionState
from bot.rules.base.value import Value
from bot.rules.base.visibility import IfSeen, Public
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.engine.spending import Reroll, Spend
from bot.rules.interface.creature_rules import CreatureRules
from bot.rules.interface.event_text import EventText, dice_of, name_of, source_of
from bot.rules.interface.exemptions import Exemptions
from bot.rules.interface.fear_or_terror import FearOrTerrorCreatures
from bot.rules.interface.guide import Guide
from bot.rules.interface.insanity import Insanity
from bot.rules.interface.options import (
    Durations,
    Exposures,
    Parry,
    Ratings,
    RecoveryDifficulty,
    Sizes,
    Stacks,
)
from bot.rules.interface.pools import Fortune, Pool
from bot.rules.interface.registry import register
from bot.rules.interface.results import Condition, Odds
from bot.rules.interface.roll_rules import RollRules
from bot.rules.interface.round_rules import RoundRules
from bot.rules.interface.rule_set import Part, RuleSet
from bot.rules.interface.sheet_fields import SheetFields
from bot.rules.interface.step import Step
from bot.rules.interface.track import Track
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.event import Event, Ref, ref
from bot.rules.model.events import Costly, EffectCleared, EffectSet, Recovered
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.roll_breakdown import RollBreakdown
from bot.rules.model.scene import Scene, Source
from bot.words import Plural, Term, Words

__all__ = [
    "AppliedModifier",
    "Asked",
    "Campaign",
    "Character",
    "Condition",
    "Costly",
    "Creature",
    "CreatureRules",
    "Dice",
    "Durations",
    "EditionState",
    "EffectCleared",
    "EffectSet",
    "Encounter",
    "Event",
    "EventText",
    "Exemptions",
    "Exposures",
    "FearBot",
    "FearOrTerrorCreatures",
    "Fortune",
    "Guide",
    "IfSeen",
    "Insanity",
    "Move",
    "Odds",
    "Parry",
    "Part",
    "PendingTest",
    "Play",
    "Plural",
    "Pool",
    "Public",
    "Ratings",
    "Recovered",
    "RecoveryDifficulty",
    "Ref",
    "Refusal",
    "Reroll",
    "Restored",
    "Roll",
    "RollBreakdown",
    "RollRules",
    "RoundRules",
    "RuleSet",
    "Scene",
    "SheetFields",
    "Sizes",
    "Source",
    "Spend",
    "Stacks",
    "Step",
    "Term",
    "Track",
    "Value",
    "Words",
    "dice_of",
    "name_of",
    "parse_dice",
    "read_export",
    "ref",
    "register",
    "source_of",
]
