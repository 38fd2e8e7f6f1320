"""A kill during the migration from each format. `python -m benchmarks migration` picks random moments."""

import asyncio
import random
import signal
import sys

import pytest

from bot.storage.maintenance.migrate import known_schemas, migrate
from tests.conftest import spelled
from tests.process import dying
from tests.process.migrating import FORMAT_1, FORMAT_2, SCHEMAS, checked, released, schema_left, undisturbed
from tests.wire.fake import WireFake
from tests.wire.forked import forking

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")


async def migrate_until(url, fatal):
    """Returns the steps taken, if it lived."""
    context = forking()
    heard, report = context.Pipe(duplex=False)
    process = context.Process(target=dying.migrate_until, args=(url, fatal, report))
    process.start()
    await asyncio.to_thread(process.join, 60)
    assert process.exitcode == (0 if fatal is None else -signal.SIGKILL)
    return heard.recv() if fatal is None else None


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)
def stored(request):
    return request.param


@pytest.fixture
async def steps(stored):
    async with released(stored) as (url, _):
        return await migrate_until(url, None)


async def test_the_next_start_finishes_with_all_data_whole(stored, steps):
    expected, commit = await undisturbed(stored), steps.index("commit")
    first_change = next(place for place, step in enumerate(steps) if step.startswith(("CREATE", "ALTER")))
    edges = {first_change + 1, commit, commit + 1}
    edges |= {place for place, step in enumerate(steps) if step == "os.rename"}
    for fatal in sorted(edges | set(random.Random(1).sample(range(len(steps)), 4))):
        async with released(stored) as (url, folder):
            await migrate_until(url, fatal)
            assert await schema_left(url) == (SCHEMAS[stored] if fatal <= commit else known_schemas()[0]), (
                steps[fatal]
            )
            await migrate(url)
            assert await checked(url, folder, stored) == expected, steps[fatal]


async def test_the_bot_itself_starts_after_kill_upon_kill(stored, steps):
    async with released(stored) as (url, folder):
        commit = steps.index("commit")
        for fatal in (commit // 2, commit - 1, commit - 2):
            await migrate_until(url, fatal)
        async with WireFake(folder, env={"DATABASE_URL": spelled(url)}) as wire:
            await wire.start()
            assert "Hans" in (await wire.slash("character add", {"name": "Hans", "cl": 42})).text
        await checked(url, folder, stored)
