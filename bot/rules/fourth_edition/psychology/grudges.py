"""Hatred, Animosity and Prejudice, which the code calls grudges."""

from collections.abc import Callable

from bot.rules.fourth_edition.events import (
    Faced,
    Frenzied,
    GrudgeEnded,
    GrudgeTested,
    Intimidated,
)
from bot.rules.fourth_edition.psychology.threats import felt_by, grudge_against
from bot.rules.fourth_edition.state import (
    Fear,
    Grudge,
    GrudgeKind,
    Test,
    Threat,
    facing,
    hates,
    is_immune,
)
from bot.rules.fourth_edition.success import Throw
from bot.rules.interface import Step
from bot.rules.model import Campaign, Character, Encounter, PendingTest, Ref, RollBreakdown, ref

FELLOWSHIP_PENALTY = {"animosity": -20, "prejudice": -10}  # after a pass


def untested(campaign: Campaign, character: Character, trial: PendingTest) -> GrudgeKind | None:
    """Return the grudge that the character has yet to test against the test's source, if any."""
    kind = grudge_against(character, trial.of(Threat))
    if not kind or trial.retest or trial.source in campaign.secrets or is_immune(character):
        return None
    return None if facing(character, trial.source).of(Grudge).kind else kind


def stirred(character: Character) -> list[Encounter]:
    """Return the encounters in which a grudge grips the character, or is being kept in check."""
    return [met for met in character.encounters if met.own and met.of(Grudge).state != "over"]


def gripping(character: Character) -> list[Encounter]:
    """Return the encounters in which the character must act on a grudge."""
    return [] if is_immune(character) else [m for m in stirred(character) if m.of(Grudge).state == "grips"]


def test(
    campaign: Campaign, character: Character, trial: PendingTest, source: Ref | None, throw: RollBreakdown
) -> Step:
    """Return the result of a test for a grudge. Any test for Fear or Terror follows the first."""
    met = character.encounter(trial.source) or Encounter(source=trial.source)
    first = untested(campaign, character, trial)
    kind = first or met.of(Grudge).kind or "hatred"
    held = Grudge(kind, "grips", campaign.here.round)
    if throw.passed:
        held = held.but(state="checked" if first in FELLOWSHIP_PENALTY else "over")
    event = GrudgeTested(ref(character), source, grudge=kind, again=not first, throw=Throw.of(throw))
    terror, rating = felt_by(character, trial.of(Threat)) if trial.of(Test).purpose == "dread" else (0, 0)
    met, then = met.holding(held), (trial.but(id=0).holding(Test()),) if rating else ()
    if hates(met) and rating and not terror:  # the Fear waits for the Hatred to end
        met, then = met.holding(Fear(True, rating, modifier=trial.modifier)), ()
    return Step(character.meeting(met), event, failed=not throw.passed, then=then)


def retests(character: Character) -> list[PendingTest]:
    """Return a round's tests to end Animosity and Prejudice. A test to end Hatred is the player's choice."""
    due = (met for met in gripping(character) if met.of(Grudge).kind != "hatred")
    return [PendingTest(source=met.source, retest=True).holding(Test("grudge")) for met in due]


def ending(campaign: Campaign, step: Step, ends: Callable[[Encounter], bool]) -> Step:
    """Return the step, with these grudges ended as well."""
    character = step.character
    if not (ended := [met for met in stirred(character) if ends(met)]):
        return step
    events = (
        GrudgeEnded(ref(character), campaign.source_ref(met.source), grudge=met.of(Grudge).kind or "hatred")
        for met in ended
    )
    after = character.meeting(*(met.holding(met.of(Grudge).but(state="over")) for met in ended))
    return Step(after, *step.events, *events, failed=step.failed, then=step.then)


def without(character: Character, kind: GrudgeKind) -> Character:
    """Return the character with every grudge of this kind over."""
    ended = (met for met in stirred(character) if met.of(Grudge).kind == kind)
    return character.meeting(*(met.holding(met.of(Grudge).but(state="over")) for met in ended))


def overriding(campaign: Campaign, step: Step) -> Step:
    """Return the step, with what it overrides: Fear ends Animosity, and any Psychology ends Prejudice."""
    overridden: set[GrudgeKind | None] = set()
    for event in step.events if stirred(step.character) else ():
        if isinstance(event, Intimidated) or (isinstance(event, Faced) and (event.afraid or event.broken)):
            overridden |= {"animosity", "prejudice"}
        elif (
            isinstance(event, GrudgeTested)
            and not (event.throw.breakdown.passed or event.grudge == "prejudice")
        ) or (isinstance(event, Frenzied) and event.throw.breakdown.passed):
            overridden.add("prejudice")

    def ends(met: Encounter) -> bool:
        return met.of(Grudge).state == "grips" and met.of(Grudge).kind in overridden

    return ending(campaign, step, ends) if overridden else step
