"""Settings, from the environment or a `.env` file in the working folder."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

import platformdirs
from dotenv import dotenv_values
from sqlalchemy import URL

from bot.errors import SetupError
from bot.storage.urls import parse_url

BACKUP_DAYS = 7
_HALVES = {"even": 0, "odd": 1}
_NAMES = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "BACKUP_DAYS", "LOG_LEVEL")
_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and make an application.
  2. Under Bot, press Reset Token and copy it.
  3. Put DISCORD_TOKEN=<the token> in a file named .env here, and run fearbot again.
To try it first, with no token: fearbot demo"""
REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN. Get a new one:\n{_GET_A_TOKEN}"


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: URL
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: int
    backup_days: int = BACKUP_DAYS


def load() -> Config:
    config, refused = read()
    if refused:
        raise SetupError("\n".join(refused.values()))
    return config


def read() -> tuple[Config, dict[str, str]]:
    """Return the settings, and advice by name for each that was refused. Those are left at their defaults."""
    refused: dict[str, str] = {}
    saved: dict[str, str | None] = {}

    @contextmanager
    def reading(name: str) -> Iterator[None]:
        try:
            yield
        except SetupError as error:
            refused[name] = str(error)

    def setting(name: str) -> str:
        return (os.environ.get(name) or saved.get(name) or "").strip()

    with reading(".env"):
        saved = _saved()
    level = logging.getLevelNamesMapping().get(setting("LOG_LEVEL").upper() or "INFO")
    if level is None:
        refused["LOG_LEVEL"], level = "LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.", logging.INFO
    count, ids = None, None
    with reading("SHARD_COUNT"):
        count, ids = _shards(setting("SHARD_COUNT"), setting("SHARD_IDS"))
    days = setting("BACKUP_DAYS") or str(BACKUP_DAYS)
    if not days.isdecimal():
        refused["BACKUP_DAYS"] = "BACKUP_DAYS is the number of daily backups to keep, or 0 for none."
        days = str(BACKUP_DAYS)
    database = parse_url(
        f"sqlite:///{platformdirs.user_data_path('fearbot', appauthor=False) / 'fearbot.db'}"
    )
    with reading("DATABASE_URL"):
        database = parse_url(setting("DATABASE_URL")) if setting("DATABASE_URL") else database
    return Config(setting("DISCORD_TOKEN"), database, count, ids, level, int(days)), refused


def token_fault(token: str) -> str | None:
    """Return advice if this cannot be a token."""
    if not token:
        return f"fearbot needs a Discord token.\n{_GET_A_TOKEN}"
    if not (token.isascii() and token.isprintable()):
        return f"DISCORD_TOKEN holds characters that no token has.\n{_GET_A_TOKEN}"
    return None


def misspelt_names() -> dict[str, str]:
    """Return each name in `.env` that is nearly a setting's, with that setting."""
    near = {name: get_close_matches(name.upper(), _NAMES, 1, 0.85) for name in _saved() if name not in _NAMES}
    return {name: found[0] for name, found in near.items() if found}


def _saved() -> dict[str, str | None]:
    try:
        return dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(
            f"Cannot read .env ({type(error).__name__}). Make it readable, and save it as UTF-8."
        ) from None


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
