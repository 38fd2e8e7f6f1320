"""What is known of each server: when it last used the bot, and whether the bot user was in it."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.base import Value
from bot.storage.database import insert_if_new
from bot.storage.tables import campaigns, departures, entries, servers


class Presence(Value, frozen=True):
    used_at: int
    had_bot: bool
    left_at: int | None


async def meet(connection: AsyncConnection, met: Collection[int], time: int) -> None:
    """Add a record, as last used at `time`, for each of these servers that has none."""
    if met:
        rows = [{"server_id": server, "used_at": time, "had_bot": False} for server in met]
        await connection.execute(insert_if_new(connection, servers), rows)


async def note_use(connection: AsyncConnection, server: int, time: int) -> None:
    await meet(connection, [server], time)
    earlier = update(servers).filter_by(server_id=server).where(servers.c.used_at < time)
    await connection.execute(earlier.values(used_at=time))


async def note_bot(connection: AsyncConnection, which: Collection[int], *, had_bot: bool) -> None:
    """Record whether the bot user is in these servers, and cancel any departure noted for them."""
    if rows := [{"server": server} for server in which]:
        server = bindparam("server", type_=servers.c.server_id.type)
        await connection.execute(
            update(servers).where(servers.c.server_id == server).values(had_bot=had_bot), rows
        )
        await connection.execute(delete(departures).where(departures.c.server_id == server), rows)


async def known(connection: AsyncConnection, only: int | None = None) -> dict[int, Presence]:
    """Return each server's record, or `only` one, which is then locked."""
    query = select(servers, departures.c.at).outerjoin(
        departures, departures.c.server_id == servers.c.server_id
    )
    if only is not None:
        query = query.where(servers.c.server_id == only).with_for_update(of=servers)
    rows = await connection.execute(query)
    return {row.server_id: Presence(row.used_at, row.had_bot, row.at) for row in rows}


async def changed_at(connection: AsyncConnection, server: int) -> int:
    """Return the time of the server's latest change, or 0. Imported history does not count."""
    latest = select(func.max(entries.c.at)).join_from(entries, campaigns)
    played_here = latest.where(campaigns.c.server_id == server, entries.c.interaction_id.is_not(None))
    return await connection.scalar(played_here) or 0


async def forget(connection: AsyncConnection, server: int) -> None:
    for table in (servers, departures):
        await connection.execute(delete(table).filter_by(server_id=server))
