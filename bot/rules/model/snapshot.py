"""How things stood right after an event. History keeps this so that a record never needs today's state."""

from bot.rules.base import Public, StateHolder, Value
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.scene import Source


class Snapshot(StateHolder, frozen=True, kw_only=True):
    """The part of a character that their states are drawn from."""

    encounters: Public[tuple[Encounter, ...]] = ()
    out: Public[bool] = False
    waiting: Public[tuple[int, ...]] = ()  # the ids of their waiting rolls
    awaited: Public[PendingTest | None] = None  # the roll that the event left waiting
    totals: Public[dict[str, tuple[int, int | None]]] = {}  # points and threshold, for each track that moved

    def laid_over(self, character: Character) -> Character:
        """Return the character as they then stood."""
        return character.but(own=self.own, encounters=self.encounters, out=self.out)


class Snapshots(Value, frozen=True):
    """The snapshots of one change."""

    characters: dict[int, Snapshot] = {}  # by the place of the event in its change
    sources: dict[int, Source] = {}  # those that its events name, by id
