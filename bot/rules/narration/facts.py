"""Works out which events still stand. Every card that tells of the past reads from here, and only here.

History is never rewritten: an undo marks its change, and a reroll adds a `Retracted` event and a new test.
This module drops what was undone or replaced, and ties each roll to the change that first called for it.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.pacing import pausing
from bot.rules.interface import EventText
from bot.rules.model import Entry, Event, Snapshot, Snapshots, Source
from bot.rules.model import events as kinds
from bot.rules.narration.sentences import tell

WITHIN_REACH = 64  # how many of a character's latest events a reroll is looked for in


@dataclass(slots=True, eq=False)
class Fact:
    """An event, with its place in the story."""

    event: Event
    entry: int = 0  # the number of its change
    round: int = 0  # a reroll keeps the round of the roll that it replaces
    records: tuple[int, ...] = ()  # the changes whose cards show it; the first one called for it
    after: Snapshot | None = None  # older and imported history has none
    source: Source | None = None  # as it then was
    refund: dict[str, int] | None = None  # set on a reroll: the points that the earlier roll gave back
    stands: bool = True

    @property
    def text(self) -> EventText:
        """Return its event in words."""
        return _text_of(self)

    @property
    def character(self) -> int | None:
        return self.event.character.id if self.event.character else None

    @property
    def gains(self) -> dict[str, int]:
        """Return the points that it moves. A refund is not among them, since its roll no longer stands."""
        return {} if isinstance(self.event, kinds.Retracted) else self.event.gains

    @property
    def is_test(self) -> bool:
        """Return whether it is a roll of the kind that can wait for a player, or be rolled again."""
        told = self.text
        return bool(told.result or told.tested or self.event.is_prelude)


@lru_cache(maxsize=64)  # a card asks about each of its facts several times
def _text_of(fact: Fact) -> EventText:
    return tell(fact.event)


@dataclass
class _Change:
    """What is known about one character part of the way through a change."""

    taken_back: list[tuple[Fact, Fact | None]] = field(default_factory=list)  # each retraction, and its test
    following: Fact | None = None  # the earlier fact that their next events carry on from


class Resolver:
    """Takes changes oldest first. A fact that it has returned may stop standing when a later one comes."""

    def __init__(self, round: int = 0) -> None:
        """`round` is the round of the first change, where history does not say."""
        self.round = round
        self.incomplete = False  # a reroll reached back to before the first change
        self._latest: defaultdict[int, deque[Fact]] = defaultdict(lambda: deque(maxlen=WITHIN_REACH))
        self._waiting: defaultdict[int, list[Fact]] = defaultdict(list)

    def add(self, entry: Entry, snapshots: Snapshots | None = None) -> list[Fact]:
        """Return the facts of one more change."""
        if entry.undone:
            return []
        snapshots = snapshots or Snapshots()
        self.round = self.round if entry.scene is None else entry.round
        records = (entry.number, entry.card) if entry.card else (entry.number,)
        changes: defaultdict[int, _Change] = defaultdict(_Change)
        facts = []
        for place, event in enumerate(pausing(entry.events)):
            if isinstance(event, kinds.Undone):
                continue
            source = snapshots.sources.get(event.concerns or 0)
            fact = Fact(event, entry.number, self.round, records, snapshots.characters.get(place), source)
            if isinstance(event, kinds.RoundEnded):
                self.round, records = event.round + 1, (entry.number,)
                fact.records = records
                changes.clear()
            elif event.character:
                self._link(fact, event.character.id, changes[event.character.id], entry, place)
            facts.append(fact)
        return facts

    def _link(self, fact: Fact, character: int, change: _Change, entry: Entry, place: int) -> None:
        """Tie the fact to the roll that it takes back, replaces or settles."""
        if isinstance(fact.event, kinds.Retracted):
            change.following = test = self._take_back(fact.event, character, entry.events[place + 1 :])
            fact.refund = fact.event.gains
            change.taken_back.append((fact, test))
        elif isinstance(fact.event, kinds.ChangedScene):  # their waiting rolls go along
            calls = [call for call in self._waiting.pop(character, ()) if call.stands]
            for call in calls:
                call.stands = False
            fact.records = tuple(dict.fromkeys((*(n for call in calls for n in call.records), fact.entry)))
            fact.round = calls[0].round if calls else fact.round
        elif (change.taken_back or self._waiting[character]) and _ends_a_wait(fact):
            change.following = _replace(fact, change) or self._settle(fact, character) or change.following
        elif isinstance(fact.event, kinds.Recovered) and (change.following or fact).round != fact.round:
            change.following = None  # it is the passing of a round, and no part of the roll
        if earlier := change.following:
            fact.records = tuple(dict.fromkeys((*earlier.records, fact.entry)))
            fact.round = earlier.round
        if isinstance(fact.event, kinds.RollDropped) and not change.taken_back:
            change.following = None  # a roll that is never made leads to nothing
        if isinstance(fact.event, kinds.Awaited):
            self._waiting[character].append(fact)
        self._latest[character].append(fact)

    def _take_back(self, event: kinds.Retracted, character: int, rest: Sequence[Event]) -> Fact | None:
        """Strike out the test that the event takes back, with all that it led to, and return it."""
        latest = [fact for fact in self._latest[character] if fact.stands]
        groups = (
            _with_consequences(latest[place:])
            for place, test in reversed(list(enumerate(latest)))
            if test.event.concerns == event.concerns and test.is_test
            if not event.roll or test.text.roll in (0, event.roll)
        )
        fitting = (group for group in groups if _refunds(event, group))
        if not (found := next(fitting, None)):
            self.incomplete = True
            return None
        # Older history does not name the die, and a `/test` made since may stand in between.
        again = {type(later) for later in rest if later.character == event.character}
        if not event.roll and again.isdisjoint({kinds.Retracted, kinds.Exempt, type(found[0].event)}):
            found = next((group for group in fitting if type(group[0].event) in again), found)
        for fact in found:
            fact.stands = False
        return found[0]

    def _settle(self, fact: Fact, character: int) -> Fact | None:
        """Strike out the call for a roll that the fact answers, and return it."""
        waiting = self._waiting[character] = [call for call in self._waiting[character] if call.stands]
        dropped_together = isinstance(fact.event, kinds.RollDropped) and fact.event.rolls
        answered = [
            call
            for call in waiting
            if dropped_together or call.event.concerns == fact.event.concerns
            if not (fact.after and call.after and call.after.waiting[-1] in fact.after.waiting)
        ]
        for call in answered if dropped_together else answered[:1]:
            call.stands = False
        return next(iter(answered), None)


def resolve(changes: Iterable[tuple[Entry, Snapshots | None]], round: int = 0) -> list[Fact]:
    """Return what stands of these changes, which come oldest first."""
    resolver = Resolver(round)
    facts = [fact for entry, snapshots in changes for fact in resolver.add(entry, snapshots)]
    return [fact for fact in facts if fact.stands]


def _ends_a_wait(fact: Fact) -> bool:
    return isinstance(fact.event, kinds.Exempt | kinds.RollDropped) or fact.is_test


def _replace(fact: Fact, change: _Change) -> Fact | None:
    """Give the fact the refund of the roll that it replaces, if any, and return that roll."""
    for retraction, test in reversed(change.taken_back):
        alike = fact.event.source or not test or type(test.event) is type(fact.event)
        if retraction.stands and alike and retraction.event.concerns == fact.event.concerns:
            retraction.stands = False
            # Later tests are made again with the same dice, which is no news unless their cost changes.
            meant = retraction is change.taken_back[-1][0]
            if meant or not _refunds(retraction.event, [fact]):
                fact.refund = retraction.refund
            return test or retraction
    return None


def _with_consequences(facts: Sequence[Fact]) -> list[Fact]:
    """Return the first fact, a test, and those after it that it brought about, such as a mutation."""
    test, *later = facts
    group = [test]
    for fact in later:
        if (fact.entry, fact.round) != (test.entry, test.round) or fact.is_test:
            break
        if fact.event.concerns == test.event.concerns if fact.event.source else not _is_a_call(fact):
            group.append(fact)
    return group


def _is_a_call(fact: Fact) -> bool:
    return isinstance(fact.event, kinds.Awaited)


def _refunds(retraction: Event, facts: Iterable[Fact]) -> bool:
    """Return whether the retraction gives back exactly what these facts cost."""
    balance = Counter(retraction.gains)
    for fact in facts:
        balance.update(fact.gains)
    return not any(balance.values())
