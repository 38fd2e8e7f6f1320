"""The base class of history events. They are kept for good, so they hold data, not sentences."""

from typing import ClassVar, Self

from bot.rules.base import Guarded, Public, Reshaped, Value, limits
from bot.rules.model.character import Character
from bot.rules.model.roll_breakdown import RollBreakdown

FORMAT = 1
EVERY_SCENE = -1


class Ref(Value, frozen=True):
    """A character or source, by the name that it had at the time."""

    id: limits.Tally
    name: limits.Label
    npc: limits.Label = ""  # the name that an NPC was added under, which a mob shares


class Event(Reshaped, Guarded, frozen=True, tag_field="kind"):
    """A kind of event is a subclass with a `tag`. Tags and stored names never change."""

    lasts: ClassVar[bool] = False  # shown in the scene's summary even if it moves no points
    in_ledger: ClassVar[bool] = False  # every event of its kind `is_ledger_only`

    character: Public[Ref | None] = None
    source: Public[Ref | None] = None

    @property
    def gains(self) -> dict[str, int]:
        """Return the change in points on each lasting track, by the track's key."""
        return {}

    def without_gains(self) -> Self:
        """Return the event without point changes, for an NPC. One that still has `gains` is refused."""
        return self

    @property
    def is_prelude(self) -> bool:
        """Return whether this only led to another test. Against a hidden source, it is kept secret."""
        return False

    @property
    def is_ledger_only(self) -> bool:
        """Return whether it tells of nothing but a character's lasting points and afflictions."""
        return self.in_ledger

    @property
    def breakdown(self) -> RollBreakdown | None:
        """Return the roll behind it, if it has one that may be seen."""
        return getattr(self, "working", None)

    @property
    def is_gm_only(self) -> bool:
        """Return whether players must not learn of it at all."""
        return False

    @property
    def concerns(self) -> int | None:
        return self.source.id if self.source else None


class Entry(Value, Guarded, frozen=True):
    """One change in a campaign's history."""

    number: Public[int]
    at: Public[int]  # seconds since 1970
    author: Public[int | None]
    action: Public[str]
    events: Public[tuple[Event, ...]]
    undone: Public[bool] = False
    imported: Public[bool] = False
    scene: Public[int | None] = None  # 0 between scenes; older and imported history does not say
    round: Public[int] = 0  # the round in which the change began
    card: Public[int] = 0  # the change whose card was pressed to make it
    seen_in: Public[int] = 0  # the key of the scene whose cards tell of it, or `EVERY_SCENE`


def ref(character: Character) -> Ref:
    return Ref(character.id, character.name, character.npc.name if character.npc else "")
