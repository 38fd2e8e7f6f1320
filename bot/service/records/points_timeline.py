"""A character's lasting points over time, for a picture."""

from collections.abc import Callable
from functools import partial

from bot.rules.base import Value
from bot.rules.interface import Track
from bot.rules.model import Character, Entry, Event
from bot.rules.narration.facts import Fact, resolve
from bot.service.core import ChangeContext, job_size
from bot.storage import history_ranges, journal

_MOST_MOVES = 2000  # in a picture
_REROLLS = 40  # how many later changes are searched for a reroll


class Moment(Value, frozen=True):
    at: int
    points: int  # the total after this moment
    afflictions: tuple[str, ...] = ()  # those gained at this moment


class Timeline(Value, frozen=True):
    start: int  # 0, unless the earliest moments are left out
    moments: list[Moment]  # oldest first


async def standing(turn: ChangeContext, character: Character, before: int, most: int) -> list[Entry]:
    """Return the latest changes before a number that moved the character's points, newest first.

    Each has only the events that still stand, so a roll that was taken back is never named as a cause.
    """
    track = Track.of(turn.rules)
    moved = partial(journal.page, turn.connection, turn.record.id, before, 1, character.id, track=track.key)
    if not (track.lifetime(character) or await moved()):  # or all of history would be searched in vain
        return []
    return await _standing(turn, character, before, most, lambda fact: track.key in fact.gains)


async def of(turn: ChangeContext, character: Character) -> Timeline:
    """Return the character's points over time. Points and afflictions are public, whatever caused them."""
    track = Track.of(turn.rules)

    def matters(fact: Fact) -> bool:
        return track.key in fact.gains or isinstance(fact.event, track.afflicting)

    entries = (await _standing(turn, character, turn.record.last_entry + 1, _MOST_MOVES, matters))[::-1]
    moved = sum(event.gains.get(track.key, 0) for entry in entries for event in entry.events)
    start = points = track.points(character) - moved
    moments: list[Moment] = []
    for entry in entries:
        for place, event in enumerate(entry.events):
            if track.key in event.gains:
                points += event.gains[track.key]
                moments.append(Moment(entry.at, points))
            elif name := track.afflicted(event):
                same = moments.pop() if place and moments else Moment(entry.at, points)
                moments.append(same.but(afflictions=(*same.afflictions, name)))
    return Timeline(start, moments)


async def _standing(
    turn: ChangeContext, character: Character, before: int, most: int, matters: Callable[[Fact], bool]
) -> list[Entry]:
    track = Track.of(turn.rules)
    read = partial(
        history_ranges.moving_points,
        turn.connection,
        turn.record.id,
        character.id,
        track.key,
        track.afflicting,
        piece=job_size.changes_at_once(turn.state),
    )
    # A roll on this page may have been taken back on a later one.
    entries = await read(since=before, most=_REROLLS) if before <= turn.record.last_entry else []
    oldest, wanted = before, 2 * most
    while True:
        older = await read(before=oldest, most=wanted)
        entries[:0] = older
        kept: dict[int, list[Event]] = {}
        for fact in resolve((entry, None) for entry in entries):
            if fact.entry < before and matters(fact):
                kept.setdefault(fact.entry, []).append(fact.event)
        if len(kept) >= most or len(older) < wanted:
            found = [entry.but(events=tuple(kept[entry.number])) for entry in entries if entry.number in kept]
            return found[::-1][:most]
        oldest, wanted = older[0].number, min(2 * wanted, 2 * _MOST_MOVES)
