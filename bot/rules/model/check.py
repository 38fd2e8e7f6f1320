"""What a pending test carries under any rules: its purpose, and the modifiers that count in it."""

from typing import Literal

from bot.rules.base import EditionState, IfSeen, Public, limits
from bot.rules.model.character import PendingTest
from bot.rules.model.modifier import AppliedModifier
from bot.rules.text.score_names import full_name
from bot.words import Words, joined

Purpose = Literal["horror", "insanity", "plain"]


class Check(EditionState, frozen=True, tag="common.check"):
    purpose: Public[Purpose | None] = None
    stat: Public[limits.Label] = ""  # by default, the one that fear is tested against
    points: Public[limits.Label] = "1"  # the dice for the Insanity Points that a horror costs
    reason: Public[limits.Note] = ""


def purpose_of(trial: PendingTest) -> Purpose | None:
    return trial.of(Check).purpose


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
