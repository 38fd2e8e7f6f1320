"""Set-up that every simulated table repeats, made cheap. `tests/process` runs the bot without any of it."""

import asyncio
from unittest import mock

import simcord
from sqlalchemy import event

from bot.service.records import retention


class Env(simcord.Env):
    async def _settle_internal(self, *, idle=None, **options):
        """Look every millisecond for the bot to have finished. simcord sleeps 50 ms after many commands."""
        await super()._settle_internal(idle=0.001, **options)


class _CompiledOnce(dict):
    """Compiled SQL for every test's engines. SQLAlchemy's key begins with one engine's own dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_compiled = _CompiledOnce()


def untranslated(bot):
    """Return the bot, set to list its commands in English alone, which is a fifth of the payload."""

    async def sync():
        payload = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
        await bot.http.bulk_upsert_global_commands(bot.application_id, payload=payload)

    bot.tree.sync = sync
    return bot


async def start(env):
    """Start the bot without its first sweep, which has nothing to do on a new database."""
    with mock.patch.object(retention, "sweep"):
        await env.start()


def hurry(database):
    """Under SQLite, wait for neither the disk nor the driver's thread."""
    if database.url.get_backend_name() == "sqlite":
        for engine in (database._writer, database._reader):
            event.listen(engine.sync_engine, "connect", _hurry_connection)
            engine.update_execution_options(compiled_cache=_compiled)


def _hurry_connection(connection, _):
    connection.execute("PRAGMA synchronous=OFF")
    driver = connection.driver_connection
    in_its_thread = driver._execute

    async def execute(function, *args, **kwargs):
        if not (driver._connection and driver.in_transaction):  # it may have to wait for a lock
            return await in_its_thread(function, *args, **kwargs)
        await asyncio.sleep(0)  # other tasks still get their turn
        return function(*args, **kwargs)

    driver._execute = execute
