"""Taking data out for good: a user's id, a deleted campaign, a server that the bot has left."""

from collections.abc import Collection
from time import perf_counter

from sqlalchemy import ColumnElement, Delete, Table, Update, delete, select, tuple_, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database, insert_if_new
from bot.storage.tables import (
    campaigns,
    characters,
    departures,
    entries,
    game_masters,
    ledger,
    narrators,
    undo_images,
)

_PIECE, _BRIEF = 1000, 0.01  # the most rows and seconds to a transaction, so that other tables get turns


async def forget_user(connection: AsyncConnection, user: int) -> None:
    touched = union(
        select(characters.c.campaign_id).filter_by(owner_id=user),
        select(undo_images.c.campaign_id).filter_by(owner_id=user),
        select(game_masters.c.campaign_id).filter_by(member_id=user),
        select(narrators.c.campaign_id).filter_by(member_id=user),
    )
    # The new version locks each campaign, and makes every process drop its copy in memory.
    await connection.execute(
        update(campaigns).where(campaigns.c.id.in_(touched)).values(version=campaigns.c.version + 1)
    )
    for table in (game_masters, narrators):
        await connection.execute(delete(table).filter_by(member_id=user))
    for column in (characters.c.owner_id, undo_images.c.owner_id, entries.c.author_id):
        await connection.execute(update(column.table).where(column == user).values({column: None}))


async def forget_author(database: Database, user: int) -> None:
    """Take the user's id out of history, which is the slow part of `forget_user`, a piece at a time."""
    await _in_pieces(database, entries, update(entries).values(author_id=None), entries.c.author_id == user)


async def _in_pieces(
    database: Database, table: Table, change: Delete | Update, rows: ColumnElement[bool]
) -> None:
    """Change the rows in short transactions. A row may take bytes or megabytes, so time sets their size."""
    key, most = list(table.primary_key), 1
    while True:
        piece = select(*key).where(rows).limit(most).correlate(None)
        async with database.write() as connection:
            started = perf_counter()
            if (await connection.execute(change.where(tuple_(*key).in_(piece)))).rowcount < most:
                return
            most = min(2 * most, _PIECE) if perf_counter() - started < _BRIEF else max(most // 2, 1)


async def run_alone_by(connection: AsyncConnection, user: int) -> list[str]:
    """Return the names of the campaigns, on any server, that have no GM but this user."""
    others = select(game_masters).where(
        game_masters.c.campaign_id == campaigns.c.id, game_masters.c.member_id != user
    )
    theirs = select(game_masters.c.campaign_id).filter_by(member_id=user)
    wanted = (campaigns.c.id.in_(theirs), campaigns.c.server_id.is_not(None), ~others.exists())
    return list(await connection.scalars(select(campaigns.c.name).where(*wanted).order_by(campaigns.c.id)))


async def purge(database: Database, campaign: int) -> None:
    """Delete a detached campaign."""
    for table in (ledger, entries, undo_images):
        await _in_pieces(database, table, delete(table), table.c.campaign_id == campaign)
    async with database.write() as connection:
        await connection.execute(delete(campaigns).filter_by(id=campaign))


async def detached_before(connection: AsyncConnection, time: int) -> list[int]:
    return list(await connection.scalars(select(campaigns.c.id).where(campaigns.c.detached_at < time)))


async def servers(connection: AsyncConnection) -> set[int]:
    known = select(campaigns.c.server_id).where(campaigns.c.server_id.is_not(None)).distinct()
    return set(await connection.scalars(known))


async def departed(connection: AsyncConnection) -> dict[int, int]:
    """When the bot left each server."""
    return {row.server_id: row.at for row in await connection.execute(select(departures))}


async def note_departures(connection: AsyncConnection, left: Collection[int], time: int) -> None:
    if left:
        await connection.execute(
            insert_if_new(connection, departures), [{"server_id": s, "at": time} for s in left]
        )
