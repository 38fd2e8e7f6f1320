"""Online copies of a SQLite database: on request, and daily."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError

_DRAFT = ".fearbot-draft-"
_ABANDONED = timedelta(hours=1)


def back_up(database: Path, target: Path) -> None:
    """Write a checked copy of the database, or nothing at all. It is safe while the bot runs."""
    if not database.is_file():
        raise SetupError(f"There is no database at {database}. Check DATABASE_URL.")
    if target.exists():
        raise SetupError(f"{target} exists already. Give the backup a new name.")
    with failing_as(f"Cannot back up to {target}"), draft_of(target) as draft:
        if damage := copy(database, draft):
            raise SetupError(f"{database} is damaged, so no backup was made: {damage}")
        shutil.copymode(database, draft)  # as private as the original
        os.replace(draft, target)


def keep_daily(database: Path, days: int, now: datetime) -> Path | None:
    """Make and return today's backup, unless it exists. Then delete all but the newest `days`."""
    today = database.with_name(f"{database.name}.daily-{now.astimezone(UTC):%Y-%m-%d}.bak")
    with failing_as(f"Cannot tidy the backups in {database.parent}"):
        # A killed backup leaves its draft, which would keep forgotten ids for ever.
        for folder in database.parent.glob(f"{_DRAFT}*"):
            if now - datetime.fromtimestamp(folder.stat().st_mtime, UTC) > _ABANDONED:
                shutil.rmtree(folder, ignore_errors=True)
        if not days:
            return None
        if due := not today.exists():
            back_up(database, today)
        others = [file for file in dailies_of(database) if file != today]
        # One dated in the future, by a clock that was wrong, goes first.
        for file in sorted(others, key=lambda file: (file < today, file), reverse=True)[days - 1 :]:
            file.unlink(missing_ok=True)
    return today if due else None


def dailies_of(database: Path) -> list[Path]:
    daily = re.compile(rf"{re.escape(database.name)}\.daily-\d{{4}}-\d\d-\d\d\.bak")
    return [file for file in database.parent.iterdir() if daily.fullmatch(file.name)]


def copy(database: Path, draft: Path) -> str | None:
    """Copy the database to `draft`, and return what is wrong with the copy, if anything."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as made:
        source.backup(made)
        made.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        (verdict,) = made.execute("PRAGMA integrity_check").fetchone()
    return None if verdict == "ok" else str(verdict)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yield a temporary path on the target's disk, so that a file there can replace it atomically."""
    with TemporaryDirectory(prefix=_DRAFT, dir=target.parent) as folder:
        yield Path(folder, target.name)


@contextmanager
def failing_as(complaint: str) -> Iterator[None]:
    """Turn a file or SQLite error into a `SetupError` that starts with the complaint."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{complaint}: {getattr(error, 'strerror', None) or error}.") from None
