"""The tests of a fight: Fear, Terror, closing in and recovery."""

from typing import Literal

from bot.rules.fourth_edition import broken
from bot.rules.fourth_edition.creatures import felt, size_of
from bot.rules.fourth_edition.events import Closed, Faced, Rallied
from bot.rules.fourth_edition.psychology import grudges
from bot.rules.fourth_edition.psychology.threats import felt_by, level_against
from bot.rules.fourth_edition.state import (
    Closing,
    Fear,
    SceneState,
    Test,
    Threat,
    facing,
    fears,
    hates,
    is_immune,
    purpose_of,
)
from bot.rules.fourth_edition.success import Throw
from bot.rules.interface import Step
from bot.rules.model import Character, Encounter, PendingTest, Ref, RollBreakdown, ref, traits

FEARLESS = 20  # the difficulty of its test


def total_after(total: int, levels: int, rating: int) -> int:
    """Return the Success Levels gathered so far. The Fear ends once they reach its rating."""
    return min(max(total + levels, 0), rating)


def fearless(character: Character, trial: PendingTest) -> int:
    """Return the level of Fearless, if its own test comes before this one."""
    threat = trial.of(Threat)
    return 0 if trial.retest or threat.unnerved else level_against(character, "fearless", threat)


def met_by(character: Character, trial: PendingTest) -> Fear:
    """Return the Fear as it stands before this test."""
    terror, rating = felt_by(character, trial.of(Threat))
    if trial.retest:
        held = (character.encounter(trial.source) or Encounter()).of(Fear)
    else:
        held = Fear(terror=terror, fearless=level_against(character, "fearless", trial.of(Threat)))
        held = held.but(phobic=rating > felt(trial.of(Threat), size_of(character))[1])
    return held.but(running=True, rating=rating, modifier=trial.modifier)


def face(character: Character, trial: PendingTest, source: Ref | None, throw: RollBreakdown) -> Step:
    if talent := fearless(character, trial):
        return _shrug_off(character, trial, source, throw.but(modifier=FEARLESS, talent=talent))
    fear = met_by(character, trial)
    is_terror = fear.terror and not trial.retest
    throw = throw if is_terror else throw.but(talent=fear.fearless)
    event = Faced(ref(character), source, again=trial.retest, throw=Throw.of(throw))
    if is_terror:
        gained = broken.from_terror(fear.terror, throw.passed, throw.levels)
        character = broken.gaining(character, gained)
        event = event.but(test="terror", rating=fear.terror, broken=gained)
    else:
        total = total_after(fear.total, throw.levels, fear.rating)
        fear = fear.but(total=total, running=total < fear.rating)
        event = event.but(test="fear", rating=fear.rating, total=total)
    met = facing(character, trial.source).holding(fear)
    event = event.but(afraid=fear.running and not hates(met))
    return Step(character.meeting(met), event, failed=not throw.passed)


def disguised_pass(
    character: Character, trial: PendingTest, source: Ref | None, throw: RollBreakdown
) -> Step:
    if purpose_of(trial) != "dread":
        return close_in(character, trial, source, throw)  # a throw with no roll is a pass
    met = Encounter(source=trial.source).holding(met_by(character, trial).but(running=False))
    return Step(
        character.meeting(met), Faced(ref(character), source, again=trial.retest, throw=Throw.of(throw))
    )


def _shrug_off(character: Character, trial: PendingTest, source: Ref | None, throw: RollBreakdown) -> Step:
    event = Faced(ref(character), source, afraid=not throw.passed, test="fearless", throw=Throw.of(throw))
    if throw.passed:
        return Step(character.meeting(facing(character, trial.source)), event)
    usual = trial.but(id=0).holding(trial.of(Threat).but(unnerved=True), Test())
    return Step(character, event, failed=True, then=(usual,))


def close_in(character: Character, trial: PendingTest, source: Ref | None, throw: RollBreakdown) -> Step:
    by_source = purpose_of(trial) == "engage"
    if met := character.encounter(trial.source):
        made = met.of(Closing)
        made = (
            made.but(came_closer=True)
            if by_source
            else made.but(approach="passed" if throw.passed else "failed")
        )
        character = character.meeting(met.holding(made))
    if by_source and not throw.passed:
        character = broken.gaining(character, broken.FROM_CLOSING)
    event = Closed(ref(character), source, by_source=by_source, passed=throw.passed, throw=Throw.of(throw))
    return Step(character, event, failed=not throw.passed)


def in_a_new_round(character: Character) -> Character:
    """Return the character without the last round's tests for closing in."""
    tried = [met.holding(Closing()) for met in character.encounters if met.of(Closing) != Closing()]
    return character.meeting(*tried) if tried else character


def stout(character: Character) -> int:
    return traits.level(character.traits, "stout-hearted")


def may_recover(character: Character) -> bool:
    return character.of(SceneState).broken > 0 and not character.of(SceneState).engaged


def recover(character: Character, throw: RollBreakdown) -> Step:
    throw = throw.but(talent=stout(character))
    step = rally(character, broken.rallied(throw.passed, throw.levels), "test", throw)
    return Step(step.character, *step.events, failed=not throw.passed)


def rally(
    character: Character,
    lost: int,
    by: Literal["test", "hiding", "resolve", "scene"],
    throw: RollBreakdown | None = None,
) -> Step:
    after = broken.losing(character, lost)
    left = after.of(SceneState).broken
    return Step(
        after,
        Rallied(
            ref(character),
            by=by,
            lost=character.of(SceneState).broken - left,
            left=left,
            throw=Throw.of(throw) if throw else None,
        ),
    )


def second_recovery(character: Character, first: PendingTest) -> list[PendingTest]:
    """Return a stout heart's second recovery after a reroll of the first, unless it is in hand."""
    if not first.of(Test).paired or not may_recover(character):
        return []
    made = character.last_test.chain if character.last_test else []
    called = (*character.waiting, *(test.trial for test in made))
    if any(purpose_of(trial) == "recovery" and not trial.of(Test).paired for trial in called):
        return []
    return [first.but(id=0).holding(Test("recovery"))]


def retests(character: Character) -> list[PendingTest]:
    """Return a new round's tests. Recovery comes first, so that Fear has only the penalty that is left."""
    trials = []
    if may_recover(character):
        tests = [Test("recovery", paired=True)] * bool(stout(character)) + [Test("recovery")]
        recovery = PendingTest(modifier=character.of(SceneState).recovery, retest=True)
        trials += [recovery.holding(test) for test in tests]
    for met in [] if is_immune(character) else fears(character):
        fear = met.of(Fear)
        trials.append(
            PendingTest(source=met.source, modifier=fear.modifier, retest=True).holding(Threat(fear.rating))
        )
    return trials + grudges.retests(character)
