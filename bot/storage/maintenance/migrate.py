"""Bringing a database up to this release's schema."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, text
from sqlalchemy.exc import OperationalError

from bot.errors import SetupError
from bot.storage.database import PATIENCE, fault_of, postgres_engine, sqlite_engine
from bot.storage.maintenance.backup import back_up
from bot.storage.urls import describe, file_of, is_sqlite

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the migrations inside the package; a checkout has them beside it.
SCRIPTS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"
_ADVISORY_LOCK = int.from_bytes(b"fearbot")


@contextmanager
def opening(url: URL) -> Iterator[None]:
    """Turn the database's trouble into advice for the host."""
    try:
        yield
    except Exception as error:
        if (fault := fault_of(error)) is None:
            raise
        advice = (
            "Make the file and its folder writable by this user, or set DATABASE_URL to another place."
            if is_sqlite(url)
            else "Check that PostgreSQL is running, and the user, password and database in the URL."
        )
        raise SetupError(f"Cannot use the database at {describe(url)}: {fault}.\n{advice}") from None


async def migrate(url: URL, scripts: Path = SCRIPTS) -> None:
    """Upgrade the schema in one locked transaction. Refuse a newer release's schema, untouched."""
    with opening(url):
        if is_sqlite(url):
            file_of(url).parent.mkdir(parents=True, exist_ok=True)
            # Rebuilding a table with foreign keys on would delete its children.
            engine = sqlite_engine(url, "BEGIN IMMEDIATE", "foreign_keys=OFF")
        else:
            engine = postgres_engine(url, lock_timeout=0)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(_upgrade, url, scripts)
        finally:
            await engine.dispose()
        if is_sqlite(url):
            await _use_wal(url)


def known_schemas(scripts: Path = SCRIPTS) -> list[str]:
    """Return the revision of each migration, newest first."""
    return [script.revision for script in ScriptDirectory(scripts).walk_revisions()]


def newer_schema(url: URL, schema: str) -> SetupError:
    return SetupError(
        f"The database at {describe(url)} was written by a newer fearbot (schema {schema}), "
        "and has been left untouched. Upgrade fearbot, or restore a backup made with this release."
    )


async def _use_wal(url: URL) -> None:
    """Switch to WAL, retrying while the file is locked, since SQLite does not wait for this by itself."""
    engine = sqlite_engine(url, "BEGIN", "journal_mode=WAL")
    for tries_left in reversed(range(10 * PATIENCE)):
        try:
            async with engine.connect():
                break
        except OperationalError as error:
            if "locked" not in str(error.orig) or not tries_left:
                raise
            await asyncio.sleep(0.1)
    await engine.dispose()


def _upgrade(connection: Connection, url: URL, scripts: Path) -> None:
    if not is_sqlite(url):
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _ADVISORY_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    known = known_schemas(scripts)
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in known:
        raise newer_schema(url, current)
    if current == known[0]:
        # Better to learn now than mid-fight that nothing can be written.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        return
    if current and is_sqlite(url):
        backup = Path(f"{url.database}.schema-{current}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
        back_up(file_of(url), backup)
        log.info("Backed up to %s before migrating", backup)
    command.upgrade(config, "head")
    if is_sqlite(url) and connection.execute(text("PRAGMA foreign_key_check")).first():
        raise SetupError("A migration would have left rows without their parents, so nothing was changed.")
