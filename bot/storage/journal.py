"""History: every change for good, and a ledger of whom each one touched."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Row, insert, literal_column, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.events import FORMAT, Entry, Event
from bot.storage.parts import to_json
from bot.storage.tables import entries, ledger

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_INSERT_ENTRY, _INSERT_LEDGER = insert(entries), insert(ledger)


async def append(
    connection: AsyncConnection, campaign: int, added: Sequence[Entry], interaction: int | None = None
) -> None:
    rows, lines = [], []
    for entry in added:
        where = {"campaign_id": campaign, "number": entry.number}
        rows.append(
            {
                **where,
                "interaction_id": interaction,
                "author_id": entry.author,
                "at": entry.at,
                "action": entry.action,
                "undone": entry.undone,
                "format": FORMAT,
                "events": to_json(entry.events),
            }
        )
        touched: Counter[int] = Counter()
        for event in entry.events:
            if event.character:
                touched[event.character.id] += event.ip
        lines += [{**where, "character_id": character, "ip": ip} for character, ip in touched.items()]
    await connection.execute(_INSERT_ENTRY, rows)
    if lines:
        await connection.execute(_INSERT_LEDGER, lines)


async def mark_undone(connection: AsyncConnection, campaign: int, number: int) -> Entry:
    statement = update(entries).filter_by(campaign_id=campaign, number=number).values(undone=True)
    return _entry((await connection.execute(statement.returning(entries))).one())


async def page(
    connection: AsyncConnection,
    campaign: int,
    before: int,
    most: int,
    character: int | None = None,
    *,
    only_ip: bool = False,
) -> list[Entry]:
    """Entries numbered below `before`, newest first. `only_ip` keeps those that still count towards IP."""
    statement, number = select(entries).where(entries.c.campaign_id == campaign), entries.c.number
    if character is not None:
        same = (ledger.c.campaign_id == entries.c.campaign_id) & (ledger.c.number == entries.c.number)
        statement, number = (
            statement.join(ledger, same).where(ledger.c.character_id == character),
            ledger.c.number,
        )
    if only_ip:
        # A bound 0 would keep the planner from the partial index.
        statement = statement.where(ledger.c.ip != literal_column("0"), ~entries.c.undone)
    rows = await connection.execute(statement.where(number < before).order_by(number.desc()).limit(most))
    return [_entry(row) for row in rows]


def _entry(row: Row[Any]) -> Entry:
    events = _EVENTS.decode(row.events)
    return Entry(
        row.number, row.at, row.author_id, row.action, events, row.undone, row.interaction_id is None
    )
