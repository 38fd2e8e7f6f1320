"""A running bot touches a file while it is well, and `fearbot health` looks at its age."""

import hashlib
import time
from pathlib import Path

import platformdirs

from bot.config import Config
from bot.errors import SetupError

EVERY = 10  # seconds
_STALE = 45


def pulse_file(config: Config) -> Path:
    """Return the file that the bot with these settings touches."""
    name = hashlib.sha256(f"{config.database} {config.shard_ids}".encode()).hexdigest()[:16]
    return platformdirs.user_cache_path("fearbot", appauthor=False) / f"pulse-{name}"


def check(config: Config) -> None:
    try:
        age = time.time() - pulse_file(config).stat().st_mtime
    except OSError:
        raise SetupError("Unhealthy: no bot with these settings is connected.") from None
    if age > _STALE:
        raise SetupError(f"Unhealthy: the bot last reached both Discord and its database {age:.0f} s ago.")
