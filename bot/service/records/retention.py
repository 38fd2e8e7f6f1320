"""Delete data that has expired. Anything in doubt is kept."""

from collections.abc import Callable, Collection

from bot.errors import StorageTrouble
from bot.service.core import RulesService
from bot.storage import campaigns, erasure, offers, presence
from bot.storage.database import Transaction
from bot.storage.presence import Presence

DAY = 24 * 60 * 60
GRACE = 30 * DAY  # after the bot is removed from a server, and after any change
UNUSED = 731 * DAY  # two years, for a server that has the commands without the bot user
OFFERS = 7 * DAY


async def forget(service: RulesService, user: int) -> None:
    await erasure.forget_author(service.database, user)
    async with service.database.write() as connection:
        await erasure.forget_user(connection, user)


async def left_without_gm(service: RulesService, user: int) -> list[str]:
    """Return the titles of the campaigns that forgetting the user would leave with no GM."""
    async with service.database.read() as connection:
        return [campaigns.title_of(name) for name in await erasure.run_alone_by(connection, user)]


async def used(service: RulesService, server: int, now: int) -> None:
    """Record that a server was used, at most once a day."""
    if now - service.use_noted.get(server, 0) < DAY:
        return
    service.use_noted[server] = now
    try:
        async with service.database.write_together() as connection:
            await presence.note_use(connection, server, now)
    except StorageTrouble:
        service.use_noted.pop(server, None)
        raise


async def left(service: RulesService, server: int, now: int) -> None:
    async with service.database.write() as connection:
        await presence.meet(connection, [server], now)
        await presence.note_bot(connection, [server], had_bot=True)
        await _note_departures(service, connection, [server], now)


async def joined(service: RulesService, server: int) -> None:
    async with service.database.write() as connection:
        await presence.note_bot(connection, [server], had_bot=True)


async def sweep(
    service: RulesService, present: Collection[int], ours: Callable[[int], bool], now: int
) -> None:
    """Record servers joined or left while offline, and delete expired data.

    `present` lists the servers that have the bot user, even those that are down.
    `ours` says which servers belong to this process's shards.
    """
    database = service.database
    async with database.write() as connection:
        absent = await _catch_up(service, connection, present, ours, now)
        await offers.expire(connection, now - OFFERS)
        # Left by an import or a deletion that was cut short.
        doomed = await erasure.detached_before(connection, now - DAY)
    for server in (server for server, known in absent.items() if _has_expired(known, now)):
        async with database.write() as connection:
            doomed += await _detach_expired(connection, server, now)
    for campaign in doomed:
        await erasure.purge(database, campaign)


async def _catch_up(
    service: RulesService,
    connection: Transaction,
    present: Collection[int],
    ours: Callable[[int], bool],
    now: int,
) -> dict[int, Presence]:
    """Returns our servers that lack the bot user."""
    stored = {*await erasure.servers(connection), *await erasure.departed(connection)}
    unmet = stored - (await presence.known(connection)).keys()
    await presence.meet(connection, [server for server in unmet if ours(server)], now)
    back, commands_only, removed, absent = [], [], [], {}
    for server, known in (await presence.known(connection)).items():
        if server in present:
            if not known.had_bot or known.left_at is not None:
                back.append(server)
        elif ours(server):
            absent[server] = known
            if known.left_at is None and known.had_bot:
                removed.append(server)
            elif known.left_at is not None and not _was_removed(known):
                commands_only.append(server)
    await presence.note_bot(connection, back, had_bot=True)
    await presence.note_bot(connection, commands_only, had_bot=False)
    await _note_departures(service, connection, removed, now)
    return absent


async def _note_departures(
    service: RulesService, connection: Transaction, removed: list[int], now: int
) -> None:
    await erasure.note_departures(connection, removed, now)
    for server in removed:
        service.use_noted.pop(server, None)  # the next use must be recorded, as it delays deletion


def _was_removed(known: Presence) -> bool:
    """Return whether the server once had the bot, removed it, and has not used it since."""
    return known.had_bot and known.left_at is not None and known.used_at <= known.left_at


def _has_expired(known: Presence, now: int) -> bool:
    if known.left_at is not None and _was_removed(known):
        return now - known.left_at >= GRACE
    # The last use may be up to a day later than the one written down.
    return not known.had_bot and now - known.used_at >= UNUSED + DAY


async def _detach_expired(connection: Transaction, server: int, now: int) -> list[int]:
    """Detach an expired server's campaigns and return their ids, unless it is active again."""
    known = (await presence.known(connection, server)).get(server)
    if (
        not (known and _has_expired(known, now))
        or now - await presence.changed_at(connection, server) < GRACE
    ):
        return []
    doomed = list((await campaigns.on_server(connection, server)).values())
    for campaign in doomed:
        await campaigns.detach(connection, campaign)
    await presence.forget(connection, server)
    return doomed
