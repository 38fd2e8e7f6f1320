"""The unmodified process, killed at random moments of the migration from format 1, and started again."""

import asyncio
import random
import time
from collections import Counter

from sqlalchemy import URL, text

from bot.storage.database import Database
from tests.conftest import POSTGRES, spelled
from tests.process.migrating import checked, released, schema_left, undisturbed
from tests.wire.fake import WireFake

KILLS = 40
_SWEPT = ("servers", "departures", "offers")  # the restarted bot's first sweep changes these
_LOCKED = """SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database
WHERE locktype = 'advisory' AND datname = current_database()"""


async def _spawn_until_migrating(wire: WireFake, url: URL) -> None:
    """Either lock is taken as the migration begins."""
    await wire.spawn()
    async with asyncio.timeout(60):
        if POSTGRES:
            database = Database(url)
            async with database.read() as connection:
                while not await connection.scalar(text(_LOCKED)) and not _has_migrated(wire):
                    await asyncio.sleep(0.001)
            await database.close()
        else:
            while not (wire.folder / "fearbot.db-lock").exists():
                await asyncio.sleep(0.001)


def _has_migrated(wire: WireFake) -> bool:
    return "Database:" in wire.log.read_text()


async def _duration() -> float:
    async with released() as (url, folder), WireFake(folder, env={"DATABASE_URL": spelled(url)}) as wire:
        await _spawn_until_migrating(wire, url)
        began = time.perf_counter()
        while not _has_migrated(wire):
            assert wire.processes[0].returncode is None, wire.log.read_text()
            await asyncio.sleep(0.001)
        return time.perf_counter() - began


async def run() -> None:
    expected, moments, left = await undisturbed(), random.Random(1), Counter[str]()
    duration = sorted([await _duration() for _ in range(3)])[1]
    for _ in range(KILLS):
        async with released() as (url, folder):
            async with WireFake(folder, env={"DATABASE_URL": spelled(url)}) as wire:
                await _spawn_until_migrating(wire, url)
                await asyncio.sleep(moments.uniform(0, duration))
                await wire.stop(kill=True)
                left["before" if await schema_left(url) == "0001" else "after"] += 1
                await wire.start()
            found = await checked(url, folder)
            assert all(found[table] == rows for table, rows in expected.items() if table not in _SWEPT)
    print(
        f"{KILLS} kills in a migration of {duration * 1000:.0f} ms, {left['before']} before its commit and "
        f"{left['after']} after: every next start finished, with all data whole"
    )
