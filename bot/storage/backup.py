"""An online copy of a SQLite database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError


def back_up(database: Path, target: Path) -> None:
    """Safe while the bot runs. The target appears whole and checked, or not at all."""
    if not database.is_file():
        raise SetupError(f"There is no database at {database}. Check DATABASE_URL.")
    if target.exists():
        raise SetupError(f"{target} exists already. Give the backup a new name.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
                (verdict,) = copy.execute("PRAGMA integrity_check").fetchone()
            if verdict != "ok":
                raise SetupError(f"{database} is damaged, so no backup was made: {verdict}")
            os.replace(draft, target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot back up to {target}: {cause}.") from None
