"""What Fortune, Resolve, Resilience and a dark deal buy."""

from functools import partial
from itertools import takewhile

from bot.errors import Refusal
from bot.rules.base import Dice, Roll
from bot.rules.base.dice import D100
from bot.rules.engine import rolling, scenes
from bot.rules.engine.modifiers import with_aids
from bot.rules.engine.open_tests import still_open
from bot.rules.engine.play import Play
from bot.rules.engine.spending import Elsewhere, Reroll, Spend
from bot.rules.fourth_edition import broken, corruption, later_changes
from bot.rules.fourth_edition.events import Corrupted
from bot.rules.fourth_edition.state import SceneState, Test, Threat, fears, is_immune, purpose_of
from bot.rules.interface import RollRules, RuleSet, Step
from bot.rules.model import Character, Check, LastTest, PendingTest, ref
from bot.rules.model.check import is_everyday
from bot.rules.model.events import PointSpent
from bot.words import NOTHING, Words

_BEST = Roll(str(D100), 1, (1,))
_PASS_OR_FAIL = ("approach", "engage", "mutation", "frenzy", "grudge")


class OneMoreLevel(Spend):
    command, key, label = "fortune", "sl", Words("Fortune: +1 Success Level")
    bought = Words("+1 Success Level")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        if not self.meant(rules, character):
            return NOTHING
        return Words("Keep the roll, and add 1 Success Level. A failure stays a failure.")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        self.require_means(play.rules, character)
        if not (test := self.meant(play.rules, character)):
            raise self._why_not(play.rules, character)
        return self.redo(
            play, character, test, test.trial.holding(test.trial.of(Test).but(lucky=True)), test.roll
        )

    def tests(self, rules: RuleSet, character: Character) -> list[LastTest]:
        unspent = (test for test in _just_made(rules, character) if not self._spent(test))
        return [test for test in unspent if _gains_by_it(rules, character, test)]

    def _why_not(self, rules: RuleSet, character: Character) -> Refusal:
        tests = _just_made(rules, character)
        if not tests:
            return Refusal(
                "{name} has no test to add to: there was none this round, "
                "or a later change has touched them.",
                name=character.name,
            )
        if any(map(self._spent, tests)):
            return Refusal(
                "{name} has spent Fortune on that test already, and once is all.", name=character.name
            )
        if purpose_of(tests[0].trial) in _PASS_OR_FAIL:
            return Refusal("Success Levels count for nothing in that test, so no point is spent.")
        return Refusal(
            "One more Success Level would change nothing for {name}, so no point is spent.",
            name=character.name,
        )

    def _spent(self, test: LastTest) -> bool:
        return self.name in test.spent or Reroll().name in test.spent


def _just_made(rules: RuleSet, character: Character) -> list[LastTest]:
    """Return the latest open test or those that ended a round together, and any other that failed."""
    tests = still_open(rules, character)
    others = [test for test in tests if not is_everyday(test.trial)]  # an everyday test closes none of them
    latest = [*tests[:1], *others[:1], *takewhile(lambda test: test.trial.retest, others)]
    return [test for test in tests if test in latest or test.failed]


def _gains_by_it(rules: RuleSet, character: Character, test: LastTest) -> bool:
    """Return whether one more Success Level would change anything. Against a hidden source it may."""
    trial, purpose = test.trial, purpose_of(test.trial)
    if purpose in _PASS_OR_FAIL:
        return False
    hidden = trial.source in rules.campaign.secrets or (purpose == "dread" and trial.of(Threat) == Threat())
    if hidden or purpose == "plain" or not test.roll:
        return True
    before = character.but(own=test.own).forgetting(trial.source)
    before = before.meeting(test.encounter) if test.encounter else before
    trial = with_aids(trial, test.aids)
    plain, lucky = (
        rules.face(before, trial.holding(trial.of(Test).but(lucky=lucky)), None, test.roll, Dice()).character
        for lucky in (False, True)
    )
    return plain != lucky


class DarkDeal(Spend):
    command, key, label, rolls = "fortune", "dark-deal", Words("Dark deal: reroll"), True
    redoes = True

    def affordable(self, rules: RuleSet, character: Character) -> bool:
        return True

    def pay(self, rules: RuleSet, character: Character) -> Step:
        return corruption.changed(character, 1, "dark-deal")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        return (
            Words("Gain 1 Corruption, and roll the failed test again.")
            if self.failed(rules, character)
            else NOTHING
        )

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        test = self.require_failed(play.rules, character)
        return self.redo(play, character, test, RollRules.of(play.rules).without_purchases(test.trial), roll)


class Immunity(Spend):
    command, key, label = "resolve", "immunity", Words("Resolve: ignore the Fear")
    bought = Words("immunity to Fear and Terror")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        if is_immune(character) or not fears(character):
            return NOTHING
        return Words("Be immune to Fear and Terror until the end of the next round. Any Broken stays.")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        scenes.open_scene(play)
        nerve, until = character.of(SceneState), play.campaign.here.round + 1
        if nerve.immune_until == until:
            raise Refusal("{name} is immune until the end of the next round already.", name=character.name)
        immune = play.aside(character, partial(self.pay, play.rules), later_changes.BecameImmune(until))
        for trial in immune.waiting:
            immune = rolling.settle(play, immune, trial) if rolling.spares(play, immune, trial) else immune
        return immune


class LessBroken(Spend):
    command, key, label = "resolve", "broken", Words("Resolve: lose 1 Broken")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        stacks = character.of(SceneState).broken
        if stacks == 1:
            return Words("Stop running, and gain 1 Fatigued.")
        return Words("Go down to {stacks} Broken.", stacks=stacks - 1) if stacks else NOTHING

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        if not character.of(SceneState).broken:
            raise Refusal("{name} is not Broken.", name=character.name)
        return play.aside(character, partial(self.pay, play.rules), later_changes.LostBroken())


class LessFatigued(Spend):
    command, key, label = "resolve", "fatigued", Words("Resolve: lose 1 Fatigued")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        _, fatigued = broken.stacks(character)
        return Words("Go down to {stacks} Fatigued.", stacks=fatigued - 1) if fatigued else NOTHING

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        if not broken.stacks(character)[1]:
            raise Refusal("{name} is not Fatigued.", name=character.name)
        return play.aside(character, partial(self.pay, play.rules), later_changes.LostFatigued())


class ResolveElsewhere(Elsewhere):
    command = "resolve"


class _Resilient(Spend):
    command = "resolve"

    @property
    def pool(self) -> str:
        return "resilience"


class WillNotFail(_Resilient):
    key, label = "will-not-fail", Words("Resilience: take 01")
    bought, redoes = Words("a roll of 01"), True

    def offer(self, rules: RuleSet, character: Character) -> Words:
        if not self.failed(rules, character):
            return NOTHING
        return Words("Pass the failed test with the best roll there is. The point is gone for good.")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        self.require_means(play.rules, character)
        trial = next(
            (trial for trial in character.waiting if not rolling.spares(play, character, trial)), None
        )
        if trial and not self.failed(play.rules, character):
            return rolling.roll(
                play, play.apply(self.pay(play.rules, character)), _sure(trial), _BEST, spent=(self.name,)
            )
        test = self.require_failed(play.rules, character)
        return self.redo(play, character, test, _sure(test.trial), _BEST)


def _sure(trial: PendingTest) -> PendingTest:
    """Return the test so that, if it is opposed, it is won by at least 1 SL."""
    return trial.holding(trial.of(Test).but(sure=True)) if trial.of(Check).opponent else trial


class DenyMutation(_Resilient):
    key, label = "deny-mutation", Words("Resilience: refuse the mutation")
    bought = Words("a mutation refused")

    def offer(self, rules: RuleSet, character: Character) -> Words:
        if not corruption.unnamed(character):
            return NOTHING
        return Words("Do not mutate, and keep all the Corruption. The point is gone for good.")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        if not (owed := corruption.unnamed(character)):
            raise Refusal("{name} has no mutation coming to refuse.", name=character.name)
        paid = self.pay(play.rules, corruption.replacing(character, owed[-1]))
        back = [Corrupted(ref(character), points=owed[-1].relief, by="refusal")] if owed[-1].relief else []
        spent = (event.but(for_a_track=True) for event in paid.events if isinstance(event, PointSpent))
        return play.apply(Step(paid.character, *spent, *back))


SPENDS = (
    Reroll(),
    OneMoreLevel(),
    DarkDeal(),
    Elsewhere(),
    Immunity(),
    LessBroken(),
    LessFatigued(),
    ResolveElsewhere(),
    WillNotFail(),
    DenyMutation(),
)
