"""Checks of this machine: the settings, the database and the backup folder."""

from collections.abc import Iterator

from bot import config
from bot.check.finding import Finding, fault, note, ok
from bot.config import Config
from bot.errors import SetupError
from bot.storage.maintenance import examine
from bot.storage.maintenance.migrate import known_schemas
from bot.storage.urls import describe, file_of, is_sqlite


def settings(given: Config, refused: dict[str, str]) -> Iterator[Finding]:
    faults = [fault(advice) for advice in refused.values()]
    if advice := config.token_fault(given.token):
        faults.append(fault(advice))
    if ".env" not in refused:
        faults += [
            fault(f".env has {typed}, which fearbot ignores.", f"Rename it to {meant}, or take it out.")
            for typed, meant in config.misspelt_names().items()
        ]
    yield from faults or [ok("The settings can be read.")]


async def database(given: Config) -> Finding:
    where, newest = describe(given.database), known_schemas()[0]
    try:
        schema = await examine.schema_of(given.database)
    except SetupError as trouble:
        return fault(str(trouble))
    if schema is None:
        return note(f"There is no fearbot database at {where} yet. The first start makes it.")
    if schema == newest:
        return ok(f"The database at {where} can be used, and has this release's schema.")
    backup = "backs it up first" if is_sqlite(given.database) else "makes no backup, so run pg_dump first"
    return note(
        f"The database at {where} has schema {schema}. The next start upgrades it to {newest}, and {backup}."
    )


def backups(given: Config) -> Finding:
    if not is_sqlite(given.database):
        return note("fearbot does not back up PostgreSQL. Run pg_dump regularly.")
    file = file_of(given.database)
    try:
        latest = examine.latest_backup(file)
    except SetupError as trouble:
        return fault(str(trouble))
    if not given.backup_days:
        return note("BACKUP_DAYS is 0, so no daily backup is made.")
    so_far = f"The latest is {latest.name}." if latest else "The bot has made none yet."
    return ok(f"Daily backups can be written to {file.parent}. {so_far}")
