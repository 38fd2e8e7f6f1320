"""The live bot, from start-up to a clean stop."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from datetime import UTC, datetime

import aiohttp
import discord

from bot import health, pacing
from bot.client import FearBot
from bot.config import REJECTED_TOKEN, Config, token_fault
from bot.errors import SetupError, StorageTrouble
from bot.storage.database import Database
from bot.storage.maintenance import backup, restore
from bot.storage.maintenance.migrate import migrate, opening
from bot.storage.urls import describe, file_of, is_sqlite

log = logging.getLogger(__name__)

_SHUTDOWN_GRACE = 8  # seconds for commands under way at a stop; Docker waits 10
_HOUR = 60 * 60


async def run(config: Config) -> None:
    if advice := token_fault(config.token):
        raise SetupError(advice)
    stop = _stop_on_signals()
    with contextlib.ExitStack() as held:
        if is_sqlite(config.database):
            with opening(config.database):
                held.enter_context(restore.in_use(file_of(config.database)))
        await _run_until_stopped(config, stop)
    log.info("Stopped")


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":  # whose event loop has no add_signal_handler
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    else:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop.set)
    return stop


async def _run_until_stopped(config: Config, stop: asyncio.Event) -> None:
    await migrate(config.database)
    log.info("Database: %s", describe(config.database))
    # SQLite's thread waits this long before it demands the GIL, and starts again whenever the loop polls.
    # So the wait must be well under a slice of long work, or other servers' queries starve.
    sys.setswitchinterval(pacing.SLICE / 5)
    database = Database(config.database)
    try:
        async with FearBot(database, shard_ids=config.shard_ids) as bot:
            serving = asyncio.create_task(_serve(bot, config))
            pulse, stopping = asyncio.create_task(_pulse(bot, config)), asyncio.create_task(stop.wait())
            backups = asyncio.create_task(_back_up_daily(config))
            await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
            await bot.desk.finish(_SHUTDOWN_GRACE)
            for task in (backups, pulse, stopping, serving):
                task.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await task
    finally:
        await database.close()


async def _serve(bot: FearBot, config: Config) -> None:
    try:
        await bot.login(config.token)
        bot.shard_count = config.shard_count or (await bot.http.get_bot_gateway())[0]
        await bot.wait_for_logins(bot.shard_count)
        gc.freeze()  # all that is loaded by now stays, so the collector need not walk it again
        gc.set_threshold(10_000)  # by default, a burst spends a sixth of its time collecting
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        raise SetupError(
            f"Discord closed the connection with code {closed.code}. Check the token and SHARD_COUNT."
        ) from None
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord answered with an error: {error}\nTry again, or run fearbot check."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise SetupError(f"Cannot reach Discord ({error}). Check the network, and start again.") from None


async def _back_up_daily(config: Config) -> None:
    # Of several processes, the one with shard 0 does it.
    while is_sqlite(config.database) and 0 in (config.shard_ids or [0]):
        try:
            file, now = file_of(config.database), datetime.now(UTC)
            if made := await asyncio.to_thread(backup.keep_daily, file, config.backup_days, now):
                log.info("Backed up to %s, and checked", made)
        except SetupError as trouble:
            log.error("The daily backup will be tried again in an hour. %s", trouble)
        await asyncio.sleep(_HOUR)


async def _pulse(bot: FearBot, config: Config) -> None:
    file = health.pulse_file(config)
    await bot.wait_until_ready()
    try:
        while True:
            try:
                await bot.service.database.ping()
                if not any(shard.is_closed() for shard in bot.shards.values()):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.touch()
            except (StorageTrouble, OSError) as trouble:
                log.warning("Not healthy: %r", trouble.__cause__ or trouble)
            await asyncio.sleep(health.EVERY)
    finally:
        with contextlib.suppress(OSError):
            file.unlink()
