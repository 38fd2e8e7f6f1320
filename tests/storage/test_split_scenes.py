"""A campaign with a split scene is forgotten, deleted, backed up and moved like any other."""

import shutil

import pytest
from sqlalchemy import String, select

from bot.storage import tables
from bot.storage.database import Database
from bot.storage.maintenance import transfer
from bot.storage.maintenance.backup import back_up
from bot.storage.maintenance.migrate import migrate
from bot.storage.maintenance.restore import restore
from tests.conftest import sqlite_url
from tests.released.write_format_3 import FOLDER, play
from tests.table import dump


async def dump_of(url):
    database = Database(url)
    try:
        return await dump(database)
    finally:
        await database.close()


@pytest.fixture
async def file(tmp_path):
    copy = tmp_path / "split.db"
    await migrate(sqlite_url(shutil.copy(FOLDER / "fearbot.sqlite", copy)))
    return copy


@pytest.fixture
async def apart(table):
    """Ben's Greta and her dog are in a thread, and have been pinged for rolls."""
    table.below = await play(table, table.gm, "4e")
    await table.gm("campaign gm add", member=table.anna.actor)
    await table.ben.at(table.below.channel)("test", stat="Perception")
    await table.below("round")
    await table.env.bot.desk.living.save()
    rows = await dump(table.database)
    assert rows["split_scenes"] and rows["posted_cards"]
    return table


async def test_a_restored_backup_and_a_transfer_have_every_row(file, database, tmp_path):
    rows = await dump_of(sqlite_url(file))
    assert rows["split_scenes"] and rows["posted_cards"]
    back_up(file, tmp_path / "saved.bak")
    restore(tmp_path / "saved.bak", tmp_path / "restored.db")
    assert await dump_of(sqlite_url(tmp_path / "restored.db")) == rows
    await transfer.transfer(sqlite_url(file), database.url)
    assert await dump(database) == rows


async def test_no_users_id_is_in_any_text_and_forgetting_leaves_none(apart):
    people = (apart.ben, apart.anna, apart.gm)
    async with apart.database.read() as connection:
        for table in tables.metadata.sorted_tables:
            for column in (column for column in table.c if isinstance(column.type, String)):
                text = str((await connection.scalars(select(column))).all())
                assert not any(str(person.id) in text for person in people), column
    for person in people[:2]:
        assert str(person.id) in str(await dump(apart.database))
        await person.press(await person("forget-me"), "Forget me")
        assert str(person.id) not in str(await dump(apart.database))
    while (await apart.state()).elsewhere:
        assert "Undone" in await apart.below("undo")
    assert not any(character.owner for character in (await apart.state()).everyone)


async def test_deleting_the_campaign_leaves_no_row_of_it(apart):
    campaign = (await apart.record()).id
    assert "is deleted" in await apart.below("campaign delete", name="Under 4e")
    await apart.env.bot.desk.living.save()
    async with apart.database.read() as connection:
        for table in (table for table in tables.metadata.sorted_tables if "campaign_id" in table.c):
            assert not (await connection.execute(select(table).filter_by(campaign_id=campaign))).all(), table
