"""`bot.compat.release_1.character`, as release 1 had it."""

from bot.rules.chart.state import Effect
from bot.rules.flat_records import State
from bot.rules.model.character import Character, Encounter, LastTest, PendingTest
from bot.rules.model.check import Causes
from bot.rules.model.traits import TRAITS, Trait, parse_traits
from bot.rules.second_edition.state import TERROR

__all__ = [
    "NO_SOURCE",
    "TERROR",
    "TRAITS",
    "Causes",
    "Character",
    "Effect",
    "Encounter",
    "LastTest",
    "PendingTest",
    "State",
    "Trait",
    "parse_traits",
]

NO_SOURCE = None
