"""Reads stretches of history for the cards that are drawn from it."""

from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, Integer, bindparam, literal_column, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.base.edition_state import revive
from bot.rules.model import Entry, Event, Snapshots
from bot.rules.model.events import Retracted, SceneEnded
from bot.storage import journal
from bot.storage.prepared import Prepared
from bot.storage.tables import entries, ledger

Change = tuple[Entry, Snapshots | None]

_SNAPSHOTS = msgspec.json.Decoder(Snapshots, dec_hook=revive)
_UNREAD_EVENTS = msgspec.json.Decoder(list[msgspec.Raw])
_OURS = entries.c.campaign_id == bindparam("campaign")
_BETWEEN = Prepared(
    select(*journal.COLUMNS, entries.c.snapshots)
    .where(_OURS, entries.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.number)
)


def _holds(kind: type[Event]) -> ColumnElement[bool]:
    return entries.c.events.contains(f'"kind":"{kind.__struct_config__.tag}"')


_LAST_SCENE_END = (
    select(entries.c.number)
    .where(
        _OURS, entries.c.number < bindparam("before", type_=Integer), ~entries.c.undone, _holds(SceneEnded)
    )
    .order_by(entries.c.number.desc())
    .limit(1)
)


async def between(connection: AsyncConnection, campaign: int, first: int, last: int) -> list[Change]:
    """Return the changes with these numbers and those between, oldest first."""
    rows = await _BETWEEN.read(connection, campaign=campaign, first=first, last=last)
    return [(journal.entry_of(row[:-1]), row[-1] and _SNAPSHOTS.decode(row[-1])) for row in rows]


async def last_scene_end(connection: AsyncConnection, campaign: int, before: int) -> int:
    """Return the number of the latest change before this one that ended a scene and stands, or 0."""
    return await connection.scalar(_LAST_SCENE_END, {"campaign": campaign, "before": before}) or 0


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
) -> list[Entry]:
    """Return the nearest changes `before` a number, or `since` one, that bear on a character's points.

    Those are the ones that move the track, reroll, or hold one of `kinds`. They come oldest first, with this
    character's events alone.
    """
    number = ledger.c.number
    # A bound 0 would keep the planner from the partial index.
    moves = ledger.c[journal.ledger_column(track)] != literal_column("0")
    marked: list[type[Event]] = [Retracted, *kinds]
    query = (
        select(*journal.COLUMNS)
        .join(ledger, (ledger.c.campaign_id == entries.c.campaign_id) & (number == entries.c.number))
        .where(ledger.c.campaign_id == campaign, ledger.c.character_id == character, ~entries.c.undone)
        .where(number < before if before else number >= since, or_(moves, *map(_holds, marked)))
        .order_by(number.desc() if before else number)
    )
    rows = sorted(await connection.execute(query.limit(most)), key=lambda row: row.number)
    return [journal.entry_of(row, _events_of(character, row.events)) for row in rows]


def _events_of(character: int, stored: str) -> bytes:
    """Return the character's events as JSON, so that those of a mob of hundreds need not be read."""
    mark = b'"character":{"id":%d,' % character
    return msgspec.json.encode([event for event in _UNREAD_EVENTS.decode(stored) if mark in bytes(event)])
