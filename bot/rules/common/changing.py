"""The campaign while it is being changed, and the events so far."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from bot.errors import Refusal
from bot.rules.common import limits, npcs, registry
from bot.rules.common.campaign import Campaign
from bot.rules.common.character import Character, LastTest, Trial
from bot.rules.common.dice import Dice
from bot.rules.common.event import Event, Ref, ref
from bot.rules.common.events import Awaited, RollDropped
from bot.rules.common.snapshot import Snapshot
from bot.rules.common.step import Step
from bot.words import figure

if TYPE_CHECKING:
    from bot.rules.common.rule_set import RuleSet

__all__: list[str] = []

_NAMED_DROPS = 10  # beyond which a character's dropped rolls are only counted
_KEPT_ENCOUNTERS = 8  # in a snapshot, so that history does not grow with the size of the scene


class Changing:
    """Builds the next campaign value from the last, which it never alters."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign, self.dice = campaign, dice
        self.events: list[Event] = []
        self.snapshots: dict[int, Snapshot] = {}  # by the place of the event

    @property
    def rules(self) -> "RuleSet":
        return registry.rules_of(self.campaign)

    def update(self, **changes: Any) -> None:
        self.campaign = self.campaign.but(**changes)

    def new_id(self) -> int:
        self.update(last_id=self.campaign.last_id + 1)
        return self.campaign.last_id

    def note(self, *events: Event, after: Character | None = None) -> None:
        """Add events to the change. `after` is their character as they leave them."""
        for place, event in enumerate(events, len(self.events)):
            if after:
                self.snapshots[place] = self._snapshot(after, event)
            else:
                self.snapshots.pop(place, None)  # left by a step that was refused
        self.events += events
        if len(self.events) > limits.EVENTS:
            raise Refusal(
                "That takes over {most} rolls at once. Do it in smaller steps.", most=figure(limits.EVENTS)
            )

    def put(self, character: Character) -> Character:
        self.update(characters=self.campaign.characters | {character.id: character})
        return character

    def apply(self, step: Step) -> Character:
        """Lasting points move only here, by what the events say, so history always adds up to the totals."""
        step = _for_an_npc(step) if step.character.npc else step
        character = self._shifted(step)
        self.note(*step.events, after=character)
        if needless := [trial for trial in character.waiting if not self.rules.needs(character, trial)]:
            dropped = self.dropping(character, needless)
            character = dropped.character
            self.note(*dropped.events, after=character)
        if character == self.campaign.characters.get(character.id):
            return character
        return self.put(character.but(last_test=None))

    def dropping(self, character: Character, trials: Sequence[Trial]) -> Step:
        events = [RollDropped(ref(character), self.source_ref(trial.source)) for trial in trials]
        if len(events) > _NAMED_DROPS:
            events = [RollDropped(ref(character), rolls=len(events))]
        return Step(character.but(waiting=tuple(t for t in character.waiting if t not in trials)), *events)

    def aside(self, character: Character, change: Callable[[Character], Step]) -> Character:
        """A change to own values that leaves this round's tests open, and that taking one back keeps."""

        def as_if_before(test: LastTest | None) -> LastTest | None:
            if test is None:
                return None
            own = self._shifted(change(character.but(own=test.own))).own
            return test.but(own=own, earlier=as_if_before(test.earlier))

        return self.put(self.apply(change(character)).but(last_test=as_if_before(character.last_test)))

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
            own=character.own,
            encounters=encounters,
            out=character.out,
            waiting=tuple(trial.id for trial in character.waiting),
            awaited=character.waiting[-1] if isinstance(event, Awaited) else None,
            totals={track.key: (track.points(character), track.threshold(character)) for track in tracks},
        )

    def source_ref(self, source: int | None) -> Ref | None:
        return self.campaign.source_ref(source)


def _for_an_npc(step: Step) -> Step:
    events = [event.without_gains() for event in step.events]
    if any(event.gains for event in events):
        raise Refusal(npcs.KEEP_NOTHING)
    return Step(step.character, *events)
