"""What a character may do after a test without losing its reroll."""

from typing import Literal, Self

from bot.errors import Refusal
from bot.rules.base import Dice, Public, limits
from bot.rules.engine.later_changes import LaterChange
from bot.rules.engine.moves import Asked, Move
from bot.rules.engine.play import Play
from bot.rules.fourth_edition import broken, fear
from bot.rules.fourth_edition.conditions import FATIGUED
from bot.rules.fourth_edition.events import Placed, RecoverySet, StacksSet
from bot.rules.fourth_edition.state import Fatigue, SceneState, Stacks
from bot.rules.interface import RuleSet, Step
from bot.rules.model import Character, Event, ref


class Moved(LaterChange, frozen=True, tag="4e.moved"):
    how: Public[Literal["hiding", "engaged", "free"]] = "free"

    @classmethod
    def told_by(cls, event: Event) -> Self | None:
        return cls(event.how) if isinstance(event, Placed) else None

    def make(self, rules: RuleSet, character: Character) -> Step:
        key = "out-of-sight" if self.how == "hiding" else "cornered"
        try:
            return Move.named(rules, key).make(
                Play(rules.campaign, Dice()), character, Asked(typed=True, undo=self.how == "free")
            )
        except Refusal:  # they are no longer Broken
            return Step(character)


class RecoveryChanged(LaterChange, frozen=True, tag="4e.recovery-changed"):
    modifier: Public[limits.Modifier] = 0

    @classmethod
    def told_by(cls, event: Event) -> Self | None:
        return cls(event.modifier) if isinstance(event, RecoverySet) else None

    def make(self, rules: RuleSet, character: Character) -> Step:
        nerve = character.of(SceneState)
        return Step(character.holding(nerve.but(recovery=self.modifier)) if nerve.broken else character)


class FatigueSet(LaterChange, frozen=True, tag="4e.fatigue-set"):
    stacks: Public[Stacks] = 0

    @classmethod
    def told_by(cls, event: Event) -> Self | None:
        if isinstance(event, StacksSet) and event.condition == FATIGUED.name:
            return cls(event.stacks)
        return None

    def make(self, rules: RuleSet, character: Character) -> Step:
        return Step(character.holding(Fatigue(self.stacks)))


class BecameImmune(LaterChange, frozen=True, tag="4e.became-immune"):
    until: Public[limits.Tally] = 0  # the end of this round

    def make(self, rules: RuleSet, character: Character) -> Step:
        return Step(character.holding(character.of(SceneState).but(immune_until=self.until)))


class LostBroken(LaterChange, frozen=True, tag="4e.lost-broken"):
    def make(self, rules: RuleSet, character: Character) -> Step:
        return fear.rally(character, 1, "resolve") if character.of(SceneState).broken else Step(character)


class LostFatigued(LaterChange, frozen=True, tag="4e.lost-fatigued"):
    def make(self, rules: RuleSet, character: Character) -> Step:
        left = max(broken.stacks(character)[1] - 1, 0)
        event = StacksSet(ref(character), condition=FATIGUED.name, stacks=left)
        return Step(character.holding(Fatigue(left)), event)
