"""Replace a SQLite database with a backup, under a lock that keeps bots out."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupError
from bot.storage.maintenance.backup import copy, draft_of, failing_as
from bot.storage.maintenance.migrate import known_schemas

_LOGS = ("-wal", "-shm", "-journal")


@contextmanager
def in_use(database: Path) -> Iterator[None]:
    """Hold the shared lock that keeps a restore out. Every bot holds it for as long as it runs."""
    with _lock(database, "BEGIN", f"{database} is being restored. Start the bot when that has finished."):
        yield


def restore(file: Path, database: Path) -> Path | None:
    """Replace the database atomically, and return where the old one is kept, if there was one."""
    running = f"A bot or another program is using {database}. Stop it, and restore again."
    with failing_as(f"Cannot restore {file}"):
        if not file.is_file():
            raise SetupError(f"There is no file at {file}.")
        if database.exists() and file.samefile(database):
            raise SetupError(f"{file} is the database itself. Name a backup.")
        file.open("rb").close()  # SQLite would not say why it cannot
        # A copy and not the file itself, so that it belongs to this user, whoever brought the file.
        with _lock(database, "BEGIN EXCLUSIVE", running), draft_of(database) as draft:
            if fault := copy(file, draft) or _fault_of(draft):
                raise SetupError(f"{file} cannot be restored, so nothing was changed: {fault}.")
            if database.exists() and _is_open_elsewhere(database):
                raise SetupError(running)
            kept = _save_old(database)
            for log in _LOGS:  # SQLite would play the old database's log onto the new one
                Path(f"{database}{log}").unlink(missing_ok=True)
            os.replace(draft, database)
    return kept


@contextmanager
def _lock(database: Path, begin: str, refusal: str) -> Iterator[None]:
    """Hold SQLite's lock on an empty file. It works on any system and across containers; a kill ends it."""
    database.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{database}-lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise SetupError(refusal) from None
        yield


def _fault_of(draft: Path) -> str | None:
    with closing(sqlite3.connect(draft)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables >= {"alembic_version", "campaigns", "entries"}:
            return "it is not a fearbot database"
        (schema,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
        if schema not in known_schemas():
            return f"it was written by a newer fearbot (schema {schema})"
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            return f"it has {orphan[0]} without their campaign"
    return None


def _is_open_elsewhere(database: Path) -> bool:
    """Return whether anyone has the database open, by trying to fold its log into it."""
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        # Any other trouble is damage, or a file of root's: just what a restore is for.
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _save_old(database: Path) -> Path | None:
    """Copy the database and its logs byte for byte, even if damaged, and return the copy's path."""
    kept = Path(f"{database}.before-restore.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
    for part in ("", *_LOGS):
        if (old := Path(f"{database}{part}")).exists():
            with old.open("rb") as source, open(f"{kept}{part}", "xb") as target:
                shutil.copymode(old, target.name)
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
    return kept if kept.exists() else None
