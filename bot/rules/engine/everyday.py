"""Everyday tests, which `/test` makes. They change nothing, but can wait, be rerolled and be followed up."""

from bot.rules.base import Dice, Roll
from bot.rules.interface import EverydayEffects, EverydayRules, RuleSet, Step
from bot.rules.model import Character, Check, Opponent, PendingTest, ref
from bot.rules.model.events import Awaited, Checked


def opposing(rules: RuleSet, other: Character, asked: Check, against: Character) -> Opponent:
    """Return the other side of an opposed test, with all but its roll."""
    trial = PendingTest().holding(asked.but(opponent=Opponent(ref(against))))
    return Opponent(ref(other), EverydayRules.of(rules).working(other, trial), asked.number)


def awaited(rules: RuleSet, character: Character, trial: PendingTest) -> Awaited:
    """Return the event for a test that is left to its player."""
    working = EverydayRules.of(rules).working(character, trial)
    other = trial.of(Check).opponent
    against = other.who.name or str(other.number) if other else ""
    return Awaited(
        ref(character), purpose="plain", stat=working.stat, target=working.target, opponent=against
    )


def rolled(rules: RuleSet, character: Character, trial: PendingTest, roll: Roll, dice: Dice) -> PendingTest:
    """Return the test with its result. The other side rolls only once, however often this side does."""
    asked = trial.of(Check)
    if (other := asked.opponent) and not other.working.test:
        theirs = Check("plain", other.working.stat, number=other.number)
        present = rules.campaign.characters.get(other.who.id)
        if present and EverydayRules.of(rules).can_make(present, PendingTest().holding(theirs)):
            other = opposing(rules, present, theirs, character)  # as they stand now, if the roll has waited
        asked = asked.but(opponent=other.but(working=other.working.but(test=dice.d100())))
    made = EverydayRules.of(rules).working(character, trial).but(test=roll)
    return trial.holding(asked.but(made=made))


def result(rules: RuleSet, character: Character, trial: PendingTest) -> Step:
    failed = not succeeded(rules, trial.of(Check))
    return Step(character, checked(rules, character, trial), failed=failed, kept=trial)


def checked(rules: RuleSet, character: Character, trial: PendingTest) -> Checked:
    """Return the event for a test that has been `rolled`."""
    asked = trial.of(Check)
    assert asked.made
    return Checked(
        ref(character),
        verdict=asked.made.verdict,
        working=asked.made,
        rules=rules.key,
        opponent=asked.opponent,
        reminders=EverydayEffects.of(rules).reminders(character, asked),
    )


def succeeded(rules: RuleSet, asked: Check) -> bool:
    """Return whether a test that has been made was passed or, if it was opposed, won."""
    if asked.made and asked.opponent:
        lead = EverydayRules.of(rules).lead(asked.made, asked.opponent.working)
        return lead is not None and lead >= 0
    return bool(asked.made and asked.made.passed)
