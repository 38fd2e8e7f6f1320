"""Looks for what would stop a database from being used or backed up, and changes nothing."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy import URL, text

from bot.errors import SetupError
from bot.storage.database import PATIENCE, postgres_engine
from bot.storage.maintenance.backup import dailies_of
from bot.storage.maintenance.migrate import known_schemas, newer_schema, opening
from bot.storage.urls import describe, file_of, is_sqlite

_SCHEMA = "SELECT version_num FROM alembic_version"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SPARE = 1 << 20  # bytes, for a new database


async def schema_of(url: URL) -> str | None:
    """Return the schema's revision, or None before the first start. Raise `SetupError` for any fault."""
    with opening(url):
        schema = _sqlite_schema(file_of(url)) if is_sqlite(url) else await _postgres_schema(url)
    if schema and schema not in known_schemas():
        raise newer_schema(url, schema)
    return schema


def latest_backup(database: Path) -> Path | None:
    """Return the newest daily backup, if any. Raise `SetupError` if another could not be written."""
    try:
        free = shutil.disk_usage(_writable_folder(database)).free
        needed = _SPARE + sum(file.stat().st_size for file in _files_of(database))
        made = dailies_of(database) if database.parent.exists() else []
    except OSError as error:
        raise SetupError(
            f"Cannot write backups to {database.parent}: {error.strerror}.\n"
            "Make that folder writable by this user, or set DATABASE_URL to another place."
        ) from None
    if free < needed:
        raise SetupError(
            f"A backup needs {needed / 2**20:,.1f} MB in {database.parent}, which has {free / 2**20:,.1f} MB "
            "free.\nFree some space, or lower BACKUP_DAYS."
        )
    return max(made, default=None)


def _writable_folder(database: Path) -> Path:
    """Return the database's folder, or the one that it would be made in, after writing a file there."""
    folder = next(folder for folder in database.parents if folder.exists())
    with TemporaryFile(dir=folder):
        return folder


def _files_of(database: Path) -> list[Path]:
    return [file for part in ("", "-wal", "-shm", "-lock") if (file := Path(f"{database}{part}")).exists()]


def _sqlite_schema(database: Path) -> str | None:
    _writable_folder(database)
    for file in _files_of(database):
        if not os.access(file, os.R_OK | os.W_OK):
            raise PermissionError(f"this user may not write {file.name}")
    if not database.exists():
        return None
    # A read-only connection would leave its -wal and -shm files behind.
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", PATIENCE, uri=True)) as connection:
        try:
            connection.execute("PRAGMA query_only=ON")
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
            verdict = str(error)
        if verdict != "ok":
            raise SetupError(
                f"The database at {database} is damaged: {' '.join(verdict.split())}.\n"
                "If DATABASE_URL names the right file, stop the bot and run fearbot restore with a backup."
            )
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        return next((str(schema) for (schema,) in connection.execute(_SCHEMA)), None)


async def _postgres_schema(url: URL) -> str | None:
    engine = postgres_engine(url)
    try:
        async with engine.connect() as connection:

            async def ask(question: str) -> object:
                return await connection.scalar(text(question))

            made = await ask("SELECT to_regclass('alembic_version') IS NOT NULL")
            schema = await ask(_SCHEMA) if made else None
            if schema == known_schemas()[0]:
                allowed = await ask("SELECT has_table_privilege('campaigns', 'UPDATE')")
            else:
                allowed = await ask("SELECT has_schema_privilege(current_schema(), 'CREATE')")
            if not allowed or await ask("SHOW transaction_read_only") == "on":
                raise SetupError(
                    f"The database at {describe(url)} can be read, but not written.\n"
                    "Make this user its owner, and use the primary server and not a replica."
                )
            return str(schema) if schema else None
    finally:
        await engine.dispose()
