import shutil
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.errors import SetupError
from bot.service.admin import campaigns
from bot.service.core.rules_service import RulesService
from bot.service.records import retention
from bot.storage import logins, tables
from bot.storage.database import Database
from bot.storage.maintenance import transfer
from bot.storage.maintenance.migrate import migrate
from tests.conftest import sqlite_url
from tests.table import LoadedDice, caller, dump, stored


@pytest.fixture
async def source(tmp_path):
    database = Database(
        sqlite_url(
            shutil.copy(Path(__file__).parents[1] / "stored/format-1/fearbot.sqlite", tmp_path / "old.db")
        )
    )
    yield database
    await database.close()


async def test_everything_is_copied_and_no_id_comes_round_again(source, database):
    async with source.write() as connection:
        await connection.execute(text("UPDATE sqlite_sequence SET seq = 50"))
    copied = await transfer.transfer(source.url, database.url)
    assert await dump(database) == await dump(source) and copied["characters"] == 4
    await RulesService(database, LoadedDice()).change(caller(server=5), campaigns.claim)
    assert (await stored(database, caller(server=5).place)).id == 51
    with pytest.raises(SetupError, match="holds data already"):
        await transfer.transfer(source.url, database.url)


async def test_a_row_that_arrives_changed_stops_the_transfer(source, database):
    spoil = "UPDATE characters SET insanity = insanity + 1 WHERE id = NEW.id;"
    async with database.write() as connection:
        if connection.dialect.name == "sqlite":
            await connection.execute(
                text(f"CREATE TRIGGER spoil AFTER INSERT ON characters BEGIN {spoil} END")
            )
        else:
            await connection.execute(
                text(
                    "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql "
                    f"AS 'BEGIN {spoil} RETURN NULL; END'"
                )
            )
            await connection.execute(
                text("CREATE TRIGGER spoil AFTER INSERT ON characters FOR EACH ROW EXECUTE FUNCTION spoil()")
            )
    with pytest.raises(SetupError, match="characters differs"):
        await transfer.transfer(source.url, database.url)
    assert not any((await dump(database)).values())


async def test_a_target_that_a_bot_was_only_started_on_is_taken(source, database):
    await migrate(source.url)
    for where, server in ((source, 1), (database, 1), (database, 2)):
        service = RulesService(where, LoadedDice())
        await logins.reserve(where)
        await retention.used(service, server, 1000 if where is source else 2000)
        await retention.left(service, server, 3000 if where is source else 4000)
    copied = await transfer.transfer(source.url, database.url)
    assert await dump(database) == await dump(source)
    assert copied.keys() == tables.metadata.tables.keys() and copied["servers"] == copied["logins"] == 1


async def test_a_target_that_was_played_on_is_left_as_it_was(source, service):
    await logins.reserve(service.database)
    await retention.used(service, 5, 1000)
    await service.change(caller(server=5), campaigns.claim)
    before = await dump(service.database)
    with pytest.raises(SetupError, match="holds data already, in campaigns"):
        await transfer.transfer(source.url, service.database.url)
    assert await dump(service.database) == before


async def test_there_and_back_again(source, database, tmp_path):
    async with source.write() as connection:
        await connection.execute(text("UPDATE sqlite_sequence SET seq = 50"))
    await transfer.transfer(source.url, database.url)
    back = Database(sqlite_url(tmp_path / "back.db"))
    await transfer.transfer(database.url, back.url)
    assert await dump(back) == await dump(source)
    await RulesService(back, LoadedDice()).change(caller(server=5), campaigns.claim)
    assert (await stored(back, caller(server=5).place)).id == 51
    await back.close()
