"""Frozen values, limits, dice, and the marks that say what players may see."""

from bot.rules.base.dice import Dice, Notation, Recalling, Roll, Thrown
from bot.rules.base.edition_state import EditionState, Owned, StateHolder
from bot.rules.base.value import Reshaped, Value
from bot.rules.base.visibility import Guarded, IfSeen, Public
