"""With TEST_POSTGRES_URL set, every test that takes `database_url` runs on PostgreSQL instead of SQLite."""

import asyncio
import gc
import os
import shutil
import sys
import uuid
from contextlib import asynccontextmanager

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.client import FearBot
from bot.service.core.rules_service import RulesService
from bot.storage.database import Database, parse_url
from bot.storage.maintenance.migrate import migrate
from tests import quick
from tests.fourth_table import Fourth
from tests.table import LoadedDice, Table
from tests.wire.fake import WireFake

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
# Long runs, each with the cases that the default run keeps. The other cases are marked as slow.
_LONG = {
    "test_players_cannot_tell_the_campaigns_apart": {"4e-0"},
    "test_every_message_stays_true": {"0-35-chart-bot", "0-35-1e-table", "0-35-2e-button", "0-35-4e-button"},
    "test_any_sequence_of_presses": {"chart-table", "4e-bot"},
    "test_any_sequence_of_commands": {"3-chart", "3-4e"},
    "test_every_command_and_its_refusals": {"chart", "4e"},
    "test_every_undo_gives_what_it_gave": {"format-1-whole 2e", "format-2-whole 4e"},
}
_PROCESS_BASICS = "test_from_start_to_a_clean_stop"  # the rest of `tests/process` is marked as slow
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="set TEST_POSTGRES_URL")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Or each of the bot's processes would compile the whole package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(200_000, 10, 10)


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # one is often only waiting for a process


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.originalname
        waits = item.path.parent.name == "process" and name != _PROCESS_BASICS
        if waits or (name in _LONG and item.callspec.id not in _LONG[name]):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks the modules and tests again


async def administer(statement):
    engine = create_async_engine(parse_url(POSTGRES), isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.execute(text(statement))
    await engine.dispose()


@asynccontextmanager
async def empty_postgres():
    name = f"fearbot_{uuid.uuid4().hex}"
    await administer(f"CREATE DATABASE {name}")
    try:
        yield parse_url(POSTGRES).set(database=name)
    finally:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")


def sqlite_url(path):
    return parse_url(f"sqlite:///{path}")


def spelled(url):
    """As a host would write it."""
    return url.set(drivername=url.get_backend_name()).render_as_string(hide_password=False)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "fearbot.db"
    asyncio.run(migrate(sqlite_url(path)))
    return path


@pytest.fixture
async def empty_url(tmp_path):
    if POSTGRES:
        async with empty_postgres() as url:
            yield url
    else:
        yield sqlite_url(tmp_path / "fearbot.db")


@pytest.fixture
async def database_url(empty_url, migrated_file):
    if POSTGRES:
        await migrate(empty_url)
    else:
        shutil.copy(migrated_file, empty_url.database)
    return empty_url


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    yield database
    await database.close()


@pytest.fixture
def service(database):
    return RulesService(database, LoadedDice())


@pytest.fixture
async def table(database):
    """A new server, where nothing has been set up."""
    dice = LoadedDice()
    quick.hurry(database)
    # Not simcord.run(), which must end in the context that it began in; a fixture's teardown has another.
    env = quick.Env(quick.untranslated(FearBot(database, dice)), settle_timeout=60)
    await quick.start(env)
    yield Table(env, database, dice)
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def game(table):
    """A campaign with a GM, where Anna plays Hans (CL 42, WP 35)."""
    await table.gm("campaign claim")
    await table.gm(
        "character add", name="Hans", profile="4 41 32 4 3 7 35 1 30 33 29 42 35 31", player=table.anna.actor
    )
    return table


@pytest.fixture
async def second(game):
    """The same, under 2e."""
    await game.gm("campaign settings", rules="2e")
    return game


@pytest.fixture
async def lucky(second):
    """Under 2e, Hans has WP 35 and 2 Fortune."""
    await second.gm("fate set", who="Hans", points=2)
    return second


@pytest.fixture
async def fourth(table):
    await table.gm("campaign claim")
    await table.gm("campaign settings", rules="4e")
    await table.gm(
        "character add",
        name="Hans",
        profile="4 41 32 35 40 33 31 30 29 38 31 13",
        cl=45,
        fate=2,
        resilience=2,
        player=table.anna.actor,
    )
    return Fourth(table)


@pytest.fixture(params=["chart", "2e", "4e"])
async def each_edition(game, request):
    """`game` under each rule set in turn, whose key is its `rules`."""
    game.rules = request.param
    await game.gm("campaign settings", rules=game.rules)
    return game


@pytest.fixture
async def wire(tmp_path, empty_url):
    """A fake Discord on sockets, with no bot started yet."""
    async with WireFake(tmp_path, env={"DATABASE_URL": spelled(empty_url)}, servers=4) as fake:
        fake.forking = sys.platform == "linux"
        yield fake
    assert not fake.rejected and not fake.unhandled
