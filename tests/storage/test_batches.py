"""Changes that wait together share a commit on SQLite, and nothing else."""

import asyncio
import sqlite3

import pytest
from sqlalchemy import event, insert, text

from bot.errors import AlreadyDone, Refusal, StorageTrouble
from bot.rules.engine import sheet
from bot.rules.model.sheet_values import Sheet
from bot.storage import campaigns
from bot.storage.prepared import sqlite_of
from bot.storage.tables import bindings
from tests.conftest import POSTGRES
from tests.table import caller, dump, stored

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL commits each change by itself")


@pytest.fixture
def commits(database):
    made = []
    event.listen(database._writer.sync_engine, "commit", made.append)
    return made


def add(turn, name="Hans"):
    sheet.add(turn.play, Sheet(name, {"CL": 42}), None)


async def together(service, *changes):
    """Each on a server of its own, numbered from 1."""
    calls = (service.change(caller(server=server), change) for server, change in enumerate(changes, 1))
    return await asyncio.gather(*calls, return_exceptions=True)


async def party(database, server):
    record = await stored(database, caller(server=server).place)
    return [character.name for character in record.state.characters.values()]


async def test_a_refusal_a_bug_or_a_repeat_leaves_the_others_in_its_commit_whole(service, database, commits):
    first = caller(server=99)
    await service.change(first, add)

    def failing(error):
        async def change(turn):
            add(turn)
            await campaigns.bind(turn.connection, turn.caller.place.channel, turn.record.id)
            raise error

        return change

    def repeated(turn):
        add(turn)
        turn.caller = turn.caller.but(interaction=first.interaction)

    ends = await together(service, add, failing(Refusal("No.")), add, failing(KeyError()), repeated, add)
    assert [type(end) for end in ends if isinstance(end, Exception)] == [Refusal, KeyError, AlreadyDone]
    assert [await party(database, server) for server in range(1, 7)] == [
        ["Hans"],
        [],
        ["Hans"],
        [],
        [],
        ["Hans"],
    ]
    rows = await dump(database)
    assert len(commits) == 2 and len(rows["campaigns"]) == len(rows["entries"]) == 4 and not rows["bindings"]


async def test_none_is_answered_or_cached_before_the_commit(service, database):
    await together(service, add, add)
    held = asyncio.Event()

    async def slow(turn):
        held.set()
        await asyncio.Future()

    early = asyncio.create_task(service.change(caller(server=1), add, "Greta"))
    late = asyncio.create_task(service.change(caller(server=2), slow))
    await held.wait()
    assert await party(database, 1) == ["Hans"]
    assert not early.done() and len(service.campaigns.remembered(1).state.characters) == 1
    late.cancel()
    await early
    assert await party(database, 1) == ["Hans", "Greta"]


async def spoil_the_commit(turn):
    await turn.connection.execute(text("PRAGMA defer_foreign_keys=ON"))
    await turn.connection.execute(insert(bindings).values(channel_id=1, campaign_id=404))


async def fill_the_disk(turn):
    driver = sqlite_of(turn.connection)
    driver.execute("PRAGMA max_page_count=1")
    try:
        await turn.connection.execute(text("UPDATE campaigns SET chart = zeroblob(1e6) WHERE id = 1"))
    finally:
        driver.execute("PRAGMA max_page_count=1000000")


@pytest.mark.parametrize("spoiler", [spoil_the_commit, fill_the_disk])
async def test_a_lost_batch_answers_none_as_done(service, database, spoiler):
    await together(service, add, add, add)
    before = await dump(database)
    ends = await together(service, lambda turn: add(turn, "Greta"), spoiler, lambda turn: add(turn, "Greta"))
    assert all(isinstance(end, Exception) for end in ends) and await dump(database) == before
    assert all(len(service.campaigns.remembered(n).state.characters) == 1 for n in (1, 2, 3))
    if spoiler is fill_the_disk:
        assert all("disk is full or cannot be written. Nothing was changed." in str(end) for end in ends)
    await together(service, lambda turn: add(turn, "Otto"))
    assert await party(database, 1) == ["Hans", "Otto"]


async def test_a_commit_that_fails_leaves_each_caller_in_doubt(service, database):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    event.listen(database._writer.sync_engine, "commit", fail, once=True)
    ends = await together(service, add, add, add)
    assert all(isinstance(end, StorageTrouble) and "may not have been saved" in str(end) for end in ends)
    assert not (await dump(database))["campaigns"] and service.campaigns.remembered(1) is None


async def test_a_busy_server_has_one_change_in_each_commit(service, commits):
    order = []

    def note(turn):
        order.append((len(commits), turn.caller.place.server))

    await asyncio.gather(*(service.change(caller(server=server), note) for server in (1, 1, 1, 2, 3)))
    assert order == [(0, 1), (0, 2), (0, 3), (1, 1), (2, 1)]


@pytest.mark.parametrize("steps", range(1, 12))
async def test_closing_waits_for_a_cancelled_transaction_to_unwind(database, steps):
    """Or `asyncio.run` cancels it again, and the process never ends."""

    async def sweep():
        while True:
            async with database.write() as connection:
                await connection.execute(text("SELECT 1"))

    async with database.write():
        pass
    sweeping = asyncio.create_task(sweep())
    for _ in range(steps):
        await asyncio.sleep(0)
    sweeping.cancel()
    await database.close()
    assert sweeping.cancelled()
