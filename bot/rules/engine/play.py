"""One change to a campaign while it is being made: the campaign so far, and the events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from msgspec.structs import asdict

from bot.errors import Refusal
from bot.pacing import pause
from bot.rules.base import Dice, Owned, limits
from bot.rules.engine import later_changes
from bot.rules.engine.later_changes import LaterChange
from bot.rules.interface import EverydayRules, RoundRules, RuleSet, Step, Track, registry
from bot.rules.model import (
    AppliedModifier,
    Campaign,
    Character,
    Event,
    LastTest,
    PendingTest,
    Ref,
    Snapshot,
    check,
    ref,
)
from bot.rules.model.events import Awaited, RollDropped
from bot.rules.model.modifier import total
from bot.words import Words

_NAMED_DROPS = 10  # beyond which a character's dropped rolls are only counted
_IN_FULL = 2000  # events; later ones are kept briefly, so that the largest change can be stored and exported
_KEPT_ENCOUNTERS = 8  # in a snapshot, so that history does not grow with the size of the scene


class Play:
    """Builds the next campaign value from the last, which it never alters."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign, self.dice = campaign, dice
        self.events: list[Event] = []
        self._snapshots: dict[int, Snapshot] = {}
        self._latest: dict[int, tuple[int, Character, Event]] = {}  # by character, awaiting a snapshot
        self._keeps_waiting = False

    @property
    def rules(self) -> RuleSet:
        return registry.rules_of(self.campaign)

    def update(self, **changes: Any) -> None:
        self.campaign = self.campaign.but(**changes)

    def update_scene(self, **changes: Any) -> None:
        self.update(here=self.campaign.here.but(**changes))

    def new_id(self) -> int:
        self.update(last_id=self.campaign.last_id + 1)
        return self.campaign.last_id

    def note(self, *events: Event, after: Character | None = None) -> None:
        """Add events to the change. `after` is their character as they leave them."""
        pause()
        for place, event in enumerate(events, len(self.events)):
            self._snapshots.pop(place, None)  # left by a step that was refused
            if after and (place < _IN_FULL or event.gains or isinstance(event, Awaited)):
                self._snapshots[place] = self._snapshot(after, event)
            elif after:
                self._latest[after.id] = place, after, event
            in_full = _IN_FULL // 10 if after and after.npc else _IN_FULL  # cards seldom show a mob's dice
            self.events.append(event if place < in_full else _with_modifiers_summed(event))

    @property
    def snapshots(self) -> dict[int, Snapshot]:
        """By the event's place. Past `_IN_FULL`, only gains, waiting rolls and each one's last have one."""
        while self._latest:
            pause()
            place, character, event = self._latest.popitem()[1]
            # Unless its step was refused.
            if place < len(self.events) and self.events[place].character == event.character:
                self._snapshots[place] = self._snapshot(character, event)
        return self._snapshots

    def put(self, character: Character) -> Character:
        self.update(characters=self.campaign.characters | {character.id: character})
        return character

    def apply(self, step: Step) -> Character:
        """Store a step's character and note its events. Lasting points move only here, by the events."""
        step = _for_an_npc(step) if step.character.npc else step
        character = self._shifted(step)
        self.note(*step.events, after=character)
        waiting = () if self._keeps_waiting else character.waiting
        if needless := [trial for trial in waiting if not self.needs(character, trial)]:
            dropped = self.dropping(character, needless)
            character = dropped.character
            self.note(*dropped.events, after=character)
        before = self.campaign.characters.get(character.id)
        if character == before:
            return character
        last = later_changes.left_open(self.rules, before, character, step.events) if before else None
        return self.put(character.but(last_test=last))

    def needs(self, character: Character, trial: PendingTest) -> bool:
        """Return whether a test that was called for earlier still has a point."""
        if check.purpose_of(trial) == "insanity":
            return Track.of(self.rules).is_due(character)
        if check.is_everyday(trial):
            return EverydayRules.of(self.rules).can_make(character, trial)
        return RoundRules.of(self.rules).needs(character, trial)

    @contextmanager
    def keeping_waiting_rolls(self) -> Iterator[None]:
        """Drop no waiting roll: one that is needless halfway through a reroll may be needed after it."""
        self._keeps_waiting = True
        try:
            yield
        finally:
            self._keeps_waiting = False

    def dropping(self, character: Character, trials: Sequence[PendingTest]) -> Step:
        events = [
            RollDropped(
                ref(character),
                self.source_ref(trial.source),
                for_a_track=registry.is_for_a_track(trial),
                stat=trial.of(check.Check).stat if check.is_everyday(trial) else "",
            )
            for trial in trials
        ]
        if len(events) > _NAMED_DROPS:
            events = [RollDropped(ref(character), rolls=len(events))]
        return Step(character.but(waiting=tuple(t for t in character.waiting if t not in trials)), *events)

    def aside(
        self, character: Character, change: Callable[[Character], Step], deed: LaterChange | None = None
    ) -> Character:
        """Make a change to own values that leaves the open tests open, and that taking one back keeps.

        `deed` is what the change pays for. It is done now, and again after a reroll.
        """

        def as_if_before(test: LastTest | None) -> LastTest | None:
            if test is None:
                return None
            own = self._shifted(change(character.but(own=test.own))).own
            return test.but(own=own, earlier=as_if_before(test.earlier))

        step, last = change(character), as_if_before(character.last_test)
        if deed:
            done = deed.make(self.rules, step.character)
            step, last = Step(done.character, *step.events, *done.events), later_changes.noting(last, deed)
        return self.put(self.apply(step).but(last_test=last))

    def done_again(self, character: Character, deeds: Iterable[Owned]) -> Character:
        """Return the character with the deeds done in order. Their events are in history already."""
        for deed in deeds:
            character = cast(LaterChange, deed).make(self.rules, character).character
        return character

    def _shifted(self, step: Step) -> Character:
        character = step.character
        for event in step.events:
            for track, points in event.gains.items():
                character = registry.tracks()[track](self.rules).shift(character, points)
        return character

    def _snapshot(self, character: Character, event: Event) -> Snapshot:
        encounters = character.encounters
        if len(encounters) > _KEPT_ENCOUNTERS:
            worst = [source for state in self.rules.states(character) for source in state.sources]
            kept = {None, event.concerns, *worst[:_KEPT_ENCOUNTERS]}
            encounters = tuple(met for met in encounters if met.source in kept)
        tracks = (registry.tracks()[key](self.rules) for key in event.gains)
        return Snapshot(
            own=tuple(value for value in character.own if not value.bookkeeping),
            encounters=encounters,
            out=character.out,
            waiting=tuple(trial.id for trial in character.waiting),
            awaited=character.waiting[-1] if isinstance(event, Awaited) else None,
            totals={track.key: (track.points(character), track.threshold(character)) for track in tracks},
        )

    def source_ref(self, source: int | None) -> Ref | None:
        return self.campaign.source_ref(source)


def _with_modifiers_summed(event: Event) -> Event:
    """Return the event with one figure for the passing modifiers of each roll in it."""
    summed: dict[str, Any] = {}
    for name, roll in asdict(event).items():
        aids = getattr(roll, "aids", ())
        if aids[1:] and abs(amount := total(aids)) <= limits.MODIFIER:
            summed[name] = roll.but(aids=(AppliedModifier(amount=amount),))
    return event.but(**summed) if summed else event


def _for_an_npc(step: Step) -> Step:
    events = [event.without_gains() for event in step.events]
    if any(event.gains for event in events):
        raise Refusal(NPCS_KEEP_NOTHING)
    return Step(step.character, *events)


NPCS_KEEP_NOTHING = Words("NPCs keep no Insanity Points, Corruption or Fate, so that is for characters only.")
