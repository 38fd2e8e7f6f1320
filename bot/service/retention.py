"""How long things are kept."""

from collections.abc import Callable, Collection

from bot.service.core import RulesService
from bot.storage import campaigns, erasure, offers

DAY = 24 * 60 * 60
GRACE = 30 * DAY  # after the bot is removed from a server
OFFERS = 7 * DAY


async def forget(service: RulesService, user: int) -> None:
    async with service.database.write() as connection:
        await erasure.forget_user(connection, user)


async def left(service: RulesService, server: int, now: int) -> None:
    async with service.database.write() as connection:
        await erasure.note_departures(connection, [server], now)


async def joined(service: RulesService, server: int) -> None:
    async with service.database.write() as connection:
        await erasure.cancel_departure(connection, server)


async def sweep(
    service: RulesService, present: Collection[int], ours: Callable[[int], bool], now: int
) -> None:
    """Catch up with comings and goings missed while offline, and delete what has had its time.

    `present` includes servers that are down; `ours` says which servers this process's shards would see.
    """
    database = service.database
    async with database.write() as connection:
        departed = await erasure.departed(connection)
        missing = [
            s for s in await erasure.servers(connection) if ours(s) and s not in present and s not in departed
        ]
        await erasure.note_departures(connection, missing, now)
        await offers.expire(connection, now - OFFERS)
        # Left by an import or a deletion that was cut short.
        doomed = await erasure.detached_before(connection, now - DAY)
    for server, since in departed.items():
        if server in present:
            await joined(service, server)
        elif ours(server) and now - since >= GRACE:
            async with database.write() as connection:
                if await erasure.cancel_departure(connection, server):
                    for campaign in (await campaigns.on_server(connection, server)).values():
                        await campaigns.detach(connection, campaign)
                        doomed.append(campaign)
    for campaign in doomed:
        await erasure.purge(database, campaign)
