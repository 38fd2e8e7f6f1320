"""Reads stretches of history for the cards that are drawn from it."""

from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Integer, Select, bindparam, func, literal_column, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.pacing import pausing
from bot.rules.base.edition_state import revive
from bot.rules.model import Entry, Event, Snapshot, Snapshots, Source
from bot.rules.model.event import EVERY_SCENE
from bot.rules.model.events import Awaited, Retracted, SceneEnded, ScenesMerged, SceneSplit
from bot.storage import journal
from bot.storage.prepared import Prepared
from bot.storage.tables import entries, ledger

Change = tuple[Entry, Snapshots | None]

_SNAPSHOTS = msgspec.json.Decoder(Snapshots, dec_hook=revive)
_SNAPSHOT = msgspec.json.Decoder(Snapshot, dec_hook=revive)
_OURS = entries.c.campaign_id == bindparam("campaign")


def _seen_in(scene: object) -> ColumnElement[bool]:
    return func.coalesce(entries.c.seen_in, literal_column("0")).in_(
        [scene, literal_column(str(EVERY_SCENE))]
    )


_BETWEEN = Prepared(
    select(*journal.COLUMNS, entries.c.snapshots)
    .where(
        _OURS,
        entries.c.number.between(bindparam("first"), bindparam("last")),
        _seen_in(bindparam("scene", type_=Integer)),
    )
    .order_by(entries.c.number)
)


def _holds(kind: type[Event]) -> ColumnElement[bool]:
    return entries.c.events.contains(f'"kind":"{kind.__struct_config__.tag}"')


async def between(
    connection: AsyncConnection, campaign: int, first: int, last: int, scene: int = 0
) -> list[Change]:
    """Return the changes from `first` to `last` that the scene with this key tells of, oldest first."""
    rows = await _BETWEEN.read(connection, campaign=campaign, first=first, last=last, scene=scene)
    return [(journal.entry_of(row[:-1]), row[-1] and _snapshots(row[-1])) for row in rows]


class _UnreadSnapshots(msgspec.Struct):
    characters: dict[int, msgspec.Raw] = {}
    sources: dict[int, Source] = {}


def _snapshots(stored: str) -> Snapshots:
    """Decode them. Those of a crowd are mostly alike, and then share one value."""
    if len(stored) < journal.LONG:
        return _SNAPSHOTS.decode(stored)
    unread, read = (
        msgspec.json.decode(stored, type=_UnreadSnapshots, dec_hook=revive),
        cache(_SNAPSHOT.decode),
    )
    return Snapshots({n: read(bytes(raw)) for n, raw in pausing(unread.characters.items())}, unread.sources)


async def start_of_scene(connection: AsyncConnection, campaign: int, before: int, scene: int = 0) -> int:
    """Return the earliest change that can belong to the scene that had this key just `before` a change."""
    if scene:
        marks = entries.c.scene == scene, _holds(SceneSplit), entries.c.events.contains('"opens":true')
        return await _latest(connection, campaign, before, *marks) or 1
    return await _latest(connection, campaign, before, _holds(SceneEnded), _seen_in(0)) + 1


async def merges(connection: AsyncConnection, campaign: int, first: int, last: int, into: int) -> list[Entry]:
    """Return the changes in this range that merged other scenes into the scene with this id."""
    wanted = entries.c.number.between(first, last), entries.c.scene == into, ~entries.c.undone
    query = select(*journal.COLUMNS).where(entries.c.campaign_id == campaign, *wanted, _holds(ScenesMerged))
    return [journal.entry_of(row) for row in await connection.execute(query)]


async def caller_of_rolls(connection: AsyncConnection, campaign: int, before: int, scene: int) -> int | None:
    """Return the author of the scene's latest change that left a roll waiting."""
    number = await _latest(connection, campaign, before, _holds(Awaited), _seen_in(scene))
    author: int | None = await connection.scalar(
        select(entries.c.author_id).filter_by(campaign_id=campaign, number=number)
    )
    return author


async def _latest(
    connection: AsyncConnection, campaign: int, before: int, *marks: ColumnElement[bool]
) -> int:
    """Return the number of the latest change before this one that stands and has these marks, or 0."""
    number = entries.c.number
    query = select(number).where(
        entries.c.campaign_id == campaign, number < before, ~entries.c.undone, *marks
    )
    return await connection.scalar(query.order_by(number.desc()).limit(1)) or 0


async def moving_points(
    connection: AsyncConnection,
    campaign: int,
    character: int,
    track: str,
    kinds: Collection[type[Event]],
    *,
    before: int = 0,
    since: int = 0,
    most: int,
    piece: int = 200,
) -> list[Entry]:
    """Return the nearest changes `before` a number, or `since` one, that bear on a character's points.

    Those are the ones that move the track, reroll, or hold one of `kinds`. They come oldest first, with this
    character's events and the rounds' ends alone. `piece` is how many to read at a time.
    """
    query, latest = _bearing_on_points(journal.ledger_column(track), tuple(kinds), bool(before))
    whose = {"campaign": campaign, "character": character}
    first, last = (1, before - 1) if before else (since, journal.NEWEST)
    found: list[Entry] = []
    if before:  # the latest few changes are usually enough, and can be searched without the driver's thread
        rows = await latest.read(connection, **whose, first=before - piece, last=last, most=most)
        found += [journal.entry_of(row, journal.only_of(character, row.events)) for row in rows]
        last -= piece
    if len(found) < most and first <= last:
        wanted = whose | {"first": first, "last": last, "most": most - len(found)}
        async with connection.stream(query, wanted, execution_options={"yield_per": piece}) as stream:
            async for some in stream.partitions():
                found += [journal.entry_of(row, journal.only_of(character, row.events)) for row in some]
    return sorted(found, key=lambda entry: entry.number)


@cache
def _bearing_on_points(
    column: str, kinds: tuple[type[Event], ...], newest_first: bool
) -> tuple[Select[*tuple[Any, ...]], Prepared]:
    """Return the query for `moving_points`, both as it is and prepared."""
    number = ledger.c.number
    moves = ledger.c[column] != literal_column("0")
    marked: list[type[Event]] = [Retracted, *kinds]
    query = (
        select(*journal.COLUMNS)
        .join(ledger, (ledger.c.campaign_id == entries.c.campaign_id) & (number == entries.c.number))
        .where(ledger.c.campaign_id == bindparam("campaign"), ledger.c.character_id == bindparam("character"))
        .where(number.between(bindparam("first"), bindparam("last")), ~entries.c.undone)
        .where(or_(moves, *map(_holds, marked)))
        .order_by(number.desc() if newest_first else number)
        .limit(bindparam("most", type_=Integer))
    )
    return query, Prepared(query)
