"""A release's database on either engine, and what must be true of it after a killed migration."""

import json
import shutil
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, insert, select, text

from bot.service.core.rules_service import RulesService
from bot.storage.database import Database
from bot.storage.maintenance.migrate import SCRIPTS, migrate
from bot.storage.tables import metadata
from tests.conftest import POSTGRES, empty_postgres, sqlite_url
from tests.released.test_format_1 import FORMAT_1, exported, holds
from tests.released.write_format_2 import FOLDER as FORMAT_2
from tests.table import LoadedDice, caller, dump

SCHEMAS = {FORMAT_1: "0001", FORMAT_2: "0003"}


def _rows(file):
    """Table by table, parents first, as the file's own schema has them."""
    engine, schema = create_engine(f"sqlite:///{file}"), MetaData()
    with engine.connect() as connection:
        schema.reflect(connection)
        rows = {
            t: [dict(row) for row in connection.execute(select(t)).mappings()] for t in schema.sorted_tables
        }
    engine.dispose()
    return rows


@asynccontextmanager
async def released(stored=FORMAT_1):
    """Yields its URL, and a folder for a bot to run in."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = shutil.copy(stored / "fearbot.sqlite", folder / "fearbot.db")
        if not POSTGRES:
            yield sqlite_url(file), folder
            return
        scripts = shutil.copytree(SCRIPTS, folder / "migrations")
        for script in scripts.glob("versions/*.py"):
            if script.name[:4] > SCHEMAS[stored]:
                script.unlink()
        async with empty_postgres() as url:
            await migrate(url, scripts)
            database = Database(url)
            async with database.write() as connection:
                for table, rows in _rows(file).items():
                    if rows and table.name != "alembic_version":
                        await connection.execute(insert(table), rows)
                await connection.execute(text("SELECT setval('campaigns_id_seq', max(id)) FROM campaigns"))
            await database.close()
            yield url, folder


async def schema_left(url):
    """Read from a copy, so that recovering a SQLite file is still left to the next start."""
    with tempfile.TemporaryDirectory() as folder:
        if not POSTGRES:
            for file in Path(url.database).parent.glob("fearbot.db*"):
                shutil.copy(file, folder)
            url = sqlite_url(Path(folder, "fearbot.db"))
        database = Database(url)
        async with database.write() as connection:
            schema = await connection.scalar(text("SELECT version_num FROM alembic_version"))
        await database.close()
    return schema


async def checked(url, folder, stored=FORMAT_1):
    """Every row, once the schema is today's, the campaigns are the release's, and each backup is whole."""
    database = Database(url)
    try:
        async with database.read() as connection:
            assert not await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
        ids = json.loads((stored / "ids.json").read_text())
        for rules, channel in ids["channels"].items():
            then = json.loads((stored / f"{rules}-campaign.json").read_bytes())
            gm = caller(ids["gm"], ids["server"], channel)
            assert holds(await exported(RulesService(database, LoadedDice()), gm), then)
        if not POSTGRES:
            original = list(_rows(shutil.copy(stored / "fearbot.sqlite", folder / "then.db")).values())
            backups = list(folder.glob("*.schema-*.bak"))
            assert backups and all(list(_rows(backup).values()) == original for backup in backups)
        return await dump(database)
    finally:
        await database.close()


async def undisturbed(stored=FORMAT_1):
    async with released(stored) as (url, folder):
        await migrate(url)
        return await checked(url, folder, stored)
