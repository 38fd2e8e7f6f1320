"""What a pending test carries under any rules: its purpose, and the modifiers that count in it."""

from typing import Literal

from bot.rules.base import EditionState, IfSeen, Public, Value, limits
from bot.rules.model.character import PendingTest
from bot.rules.model.event import Ref
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.roll_breakdown import RollBreakdown
from bot.rules.text.score_names import full_name
from bot.words import Term, Words, joined

Purpose = Literal["horror", "insanity", "plain"]  # "plain" is an everyday test, which `/test` makes
BARE_NUMBER = str(Term("Skill"))  # what a test of a number is called


class Opponent(Value, frozen=True):
    """The other side of an opposed test. Its id is 0 unless it is a character or an NPC."""

    who: Ref
    working: RollBreakdown = RollBreakdown()
    number: limits.Score | None = None  # where its score was typed


class Reminder(Value, frozen=True):
    """Something that may bear on a test, but that the bot cannot count. The rule set puts it into words."""

    kind: limits.Label
    about: limits.Label = ""  # such as a source's name


class Check(EditionState, frozen=True, tag="common.check"):
    purpose: Public[Purpose | None] = None
    stat: Public[limits.Label] = ""  # by default, the one that fear is tested against
    points: Public[limits.Label] = "1"  # the dice for the Insanity Points that a horror costs
    reason: Public[limits.Note] = ""
    # For an everyday test, whose `stat` may be a skill.
    number: Public[limits.Score | None] = None  # typed in place of a skill
    opponent: Public[Opponent | None] = None
    made: Public[RollBreakdown | None] = None  # once it has been rolled


def purpose_of(trial: PendingTest) -> Purpose | None:
    return trial.of(Check).purpose


def is_everyday(trial: PendingTest) -> bool:
    return purpose_of(trial) == "plain"


def name_of(trial: PendingTest) -> Words:
    """Nothing for a trial that is no check."""
    check = trial.of(Check)
    if check.purpose == "horror":
        return joined("", [check.reason or Words("a horror")])
    return Words("Insanity test") if check.purpose == "insanity" else full_name(check.stat)


class AppliedModifiers(EditionState, frozen=True, tag="common.aided"):
    """On a trial, for the moment of its roll. It is never stored."""

    aids: tuple[AppliedModifier, ...] = ()


def applied_modifiers(trial: PendingTest) -> tuple[AppliedModifier, ...]:
    return trial.of(AppliedModifiers).aids


Causes = Literal["fear", "terror", "unsettling"]


class FearOrTerror(EditionState, frozen=True, tag="2e.dread"):
    """Which test it is."""

    causes: IfSeen[Causes] = "fear"
