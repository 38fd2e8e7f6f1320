import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot.errors import SetupError
from bot.storage.database import Database
from bot.storage.maintenance.migrate import SCRIPTS, migrate
from bot.storage.tables import metadata
from tests.conftest import sqlite_url
from tests.service.test_at_once import add_hans
from tests.table import caller, dump

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"

def upgrade():
    with op.batch_alter_table("campaigns", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.Text))
    {then}
"""


def with_later_migration(folder, then="pass"):
    scripts = shutil.copytree(SCRIPTS, folder / "migrations")
    head = max(path.name[:4] for path in (scripts / "versions").glob("*.py"))
    (scripts / "versions/later.py").write_text(LATER.format(head=head, then=then))
    return scripts


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def played(tmp_path):
    return shutil.copy(SCRIPTS.parent / "tests/stored/format-1/fearbot.sqlite", tmp_path / "played.db")


async def test_the_migrations_make_the_schema_that_the_code_expects(database):
    async with database.read() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )


async def test_a_newer_schema_is_refused_untouched(service, database_url):
    await service.change(caller(), add_hans)
    async with service.database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = await dump(service.database)
    with pytest.raises(SetupError, match="newer fearbot"):
        await migrate(database_url)
    assert await dump(service.database) == before


async def test_a_backup_comes_first_and_a_rebuilt_table_keeps_its_children(played, tmp_path):
    await migrate(sqlite_url(played))
    for old in tmp_path.glob("*.bak"):
        old.unlink()
    characters = query(played, "SELECT * FROM characters")
    await migrate(sqlite_url(played), with_later_migration(tmp_path))
    (backup,) = tmp_path.glob("played.db.schema-*.bak")
    assert (
        characters
        and query(played, "SELECT * FROM characters")
        == query(backup, "SELECT * FROM characters")
        == characters
    )
    assert query(played, "SELECT motto FROM campaigns") and query(
        backup, "SELECT * FROM alembic_version"
    ) != [("later",)]


async def test_a_migration_that_orphans_rows_is_rolled_back(played, tmp_path):
    await migrate(sqlite_url(played))
    before = played.read_bytes()
    with pytest.raises(SetupError, match="nothing was changed"):
        await migrate(
            sqlite_url(played), with_later_migration(tmp_path, 'op.execute("DELETE FROM campaigns")')
        )
    assert played.read_bytes() == before


async def test_sqlite_commits_are_durable(played):
    database = Database(sqlite_url(played))
    async with database.write() as connection:
        settings = [
            await connection.scalar(text(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert settings == ["wal", 2, 1]
