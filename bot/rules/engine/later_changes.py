"""What becomes of a character's open tests when something else changes the character.

Taking a test back restores the character as they stood before it, which would wipe out any later change.
So it is noted as a `LaterChange` and done again after a reroll, or is written into what is restored.
A change that allows neither closes the tests.
"""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import asdict, replace

from bot.rules.base import EditionState, Owned, Public, StateHolder, limits
from bot.rules.interface import RoundRules, RuleSet, Step, registry
from bot.rules.model import Character, Encounter, Event, LastTest
from bot.rules.model.character import linked
from bot.rules.model.events import Costly

MOST_DEEDS = 20  # after one test, beyond which it closes


class LaterChange(EditionState, frozen=True, tag="common.deed"):
    """Something done after a test, which is done again after a reroll. It costs nothing the second time."""

    @classmethod
    def told_by(cls, event: Event) -> Self | None:
        """Return the deed that the event records, if it is of this kind."""
        return None

    def make(self, rules: RuleSet, character: Character) -> Step:
        """Return the character with it done, or unchanged where it no longer applies."""
        return Step(character)


class RoundPassed(LaterChange, frozen=True, tag="common.round-passed"):
    def make(self, rules: RuleSet, character: Character) -> Step:
        return RoundRules.of(rules).count_down(character)


class PointsGained(LaterChange, frozen=True, tag="common.points-gained"):
    """Points that were gained on a track stay through a reroll, and so does the test that they call for."""

    points: Public[dict[limits.Label, limits.Tally]] = {}  # by track

    def make(self, rules: RuleSet, character: Character) -> Step:
        return Step(_gaining(rules, character, self.points))


class EncounterChanged(LaterChange, frozen=True, tag="common.encounter-changed"):
    """A change such as Terrified to Helpless. It applies again only to someone who is Terrified again."""

    was: Public[Encounter] = Encounter()
    now: Public[Encounter] = Encounter()

    def make(self, rules: RuleSet, character: Character) -> Step:
        if not (met := character.encounter(self.was.source)):
            return Step(character)
        for kind in _changed_kinds(self.was, self.now):
            was, now, held = (asdict(holder.of(kind)) for holder in (self.was, self.now, met))
            changed = {name: value for name, value in now.items() if value != was[name]}
            if any(held[name] != was[name] for name in changed):
                return Step(character)
            met = met.holding(replace(met.of(kind), **changed))
        return Step(character.meeting(met.but(exempt=self.now.exempt, lapsed=self.now.lapsed)))


def noting(test: LastTest | None, *deeds: Owned) -> LastTest | None:
    """Return the latest test with these deeds after it, or None if that makes too many."""
    if not test or len(test.since) + len(deeds) > MOST_DEEDS:
        return None
    return test.but(since=(*test.since, *deeds))


def left_open(
    rules: RuleSet, before: Character, after: Character, events: Sequence[Event]
) -> LastTest | None:
    """Return the character's open tests as a change that is no test leaves them."""
    if not after.last_test or after.out != before.out:
        return None
    if any(isinstance(event, Costly) and event.source for event in events):
        return None  # what closing with a source costs depends on the test's result
    tests = after.last_test.chain
    deeds: list[LaterChange] = [
        d for e in events for kind in LaterChange.__subclasses__() if (d := kind.told_by(e))
    ]
    for kind in [] if deeds else _changed_kinds(before, after):
        if kind.lasting and all(test.of(kind) == before.of(kind) for test in tests):
            tests = [test.holding(after.of(kind)) for test in tests]
        elif (gained := _gained(events, tests)) and _gaining(rules, before, gained).of(kind) == after.of(
            kind
        ):
            deeds.append(PointsGained(gained))
        else:
            return None
    for source in dict.fromkeys(test.trial.source for test in tests):
        was, now = before.encounter(source), after.encounter(source)
        if was != now:
            if not (was and now):
                return None
            deeds.append(EncounterChanged(was, now))
    return noting(linked(tests), *deeds)


def _gained(events: Sequence[Event], tests: Sequence[LastTest]) -> dict[str, int]:
    """Return the points that the events add, on the tracks that none of the tests took points off."""
    relieved = {key for test in tests for key, points in test.gains.items() if points < 0}
    return {
        key: points for e in events for key, points in e.gains.items() if points > 0 and key not in relieved
    }


def _gaining(rules: RuleSet, character: Character, gained: dict[str, int]) -> Character:
    for key, points in gained.items():
        character = registry.tracks()[key](rules).gain(character, points)
    return character


def _changed_kinds(before: StateHolder, after: StateHolder) -> set[type[EditionState]]:
    kinds = {type(value) for value in (*before.own, *after.own)}
    return {kind for kind in kinds if before.of(kind) != after.of(kind)}
