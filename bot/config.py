"""Settings, from the environment or a `.env` file in the working folder."""

import logging
import os
from dataclasses import dataclass, field

import platformdirs
from dotenv import dotenv_values
from sqlalchemy import URL

from bot.errors import SetupError
from bot.storage.urls import parse_url

BACKUP_DAYS = 7
_HALVES = {"even": 0, "odd": 1}


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: URL
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: int
    backup_days: int = BACKUP_DAYS


def load() -> Config:
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(
            f"Cannot read .env ({type(error).__name__}). Make it readable, and save it as UTF-8."
        ) from None

    def setting(name: str) -> str:
        return (os.environ.get(name) or saved.get(name) or "").strip()

    default = f"sqlite:///{platformdirs.user_data_path('fearbot', appauthor=False) / 'fearbot.db'}"
    level = logging.getLevelNamesMapping().get(setting("LOG_LEVEL").upper() or "INFO")
    if level is None:
        raise SetupError("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    count, ids = _shards(setting("SHARD_COUNT"), setting("SHARD_IDS"))
    days = setting("BACKUP_DAYS") or str(BACKUP_DAYS)
    if not days.isdecimal():
        raise SetupError("BACKUP_DAYS is the number of daily backups to keep, or 0 for none.")
    database = parse_url(setting("DATABASE_URL") or default)
    return Config(setting("DISCORD_TOKEN"), database, count, ids, level, int(days))


def _shards(count_text: str, ids_text: str) -> tuple[int | None, list[int] | None]:
    try:
        count = int(count_text) if count_text else None
        if (first := _HALVES.get(ids_text.lower())) is not None:
            if count is None or count <= first:
                raise SetupError(f"SHARD_IDS={ids_text} needs a SHARD_COUNT of {first + 1} or more.")
            return count, list(range(first, count, 2))
        ids = sorted({int(id) for id in ids_text.strip("[]").replace(",", " ").split()}) or None
    except ValueError:
        raise SetupError(
            "SHARD_COUNT is a number, and SHARD_IDS is even, odd, or numbers between commas, such as 0,1."
        ) from None
    if count is not None and count < 1:
        raise SetupError("SHARD_COUNT must be 1 or more.")
    if ids and (count is None or not 0 <= ids[0] <= ids[-1] < count):
        raise SetupError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to SHARD_COUNT - 1.")
    return count, ids
