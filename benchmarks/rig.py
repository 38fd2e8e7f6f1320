"""Bots to measure, and databases to measure them on."""

import asyncio
import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path

from sqlalchemy import URL, text

from bot.rules.base.dice import Dice
from bot.rules.engine import sheet
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model.campaign import Settings
from bot.rules.model.sheet_values import Sheet
from bot.service.core.change_context import ChangeContext
from bot.service.core.rules_service import RulesService
from bot.service.fight import fear, scene
from bot.service.records import history
from bot.storage import campaigns, journal
from bot.storage.database import Database
from bot.storage.maintenance.migrate import migrate
from tests.conftest import POSTGRES, empty_postgres, spelled, sqlite_url
from tests.table import caller, stored
from tests.wire.fake import FEARBOT, WireFake
from tests.wire.model import Place, Reply

_AUTOCOMPLETE = 4  # a type of interaction
PARTY = {"Hans": 42, "Greta": 31, "Durgin": 61, "Elowen": 54, "Otto": 28}
EDITIONS = [Settings(rules) for rules in RULE_SETS]


def _seat_party(turn: ChangeContext) -> None:
    for name, cool in PARTY.items():
        sheet.add(turn.play, Sheet(name, {"CL": cool, "WP": cool, "I": 35}), None)


async def _seed(url: URL, servers: int, entries: int, settings: Sequence[Settings]) -> None:
    """Every server has a party of five, and the next of the settings.

    The first plays the chart, and has fights behind it: played, and then repeated.
    """
    await migrate(url)
    database = Database(url)
    service, first = RulesService(database, Dice()), int(Place().guild_id)
    await service.change(caller(server=first), _seat_party)
    fresh = await stored(database, caller(server=first).place)
    for _ in range(min(entries, 2000) // 5):
        await fear.face(service, caller(server=first), fear.Request("dragon"))
        for _ in range(3):
            await service.change(caller(server=first), scene.end_round)
        await service.change(caller(server=first), scene.end_scene)
    record = await stored(database, caller(server=first).place)
    async with database.write() as connection:
        played = (await journal.page(connection, record.id, history.NEWEST, entries))[-2::-1]
        for last in range(record.last_entry, entries, len(played) or 1):
            again = [entry.but(number=last + place) for place, entry in enumerate(played, 1)]
            await journal.append(connection, record.id, again)
            record = await campaigns.save(connection, record, record.but(last_entry=again[-1].number))
        for number in range(1, servers):
            made = await campaigns.create(connection, int(Place(number).guild_id), campaigns.DEFAULT)
            assert made is not None
            state = fresh.state.but(settings=settings[number % len(settings)])
            await campaigns.save(connection, made, made.but(state=state))
        if POSTGRES:
            await connection.execute(text("ANALYZE"))  # as autovacuum would have
    await database.close()


@asynccontextmanager
async def new_database() -> AsyncIterator[tuple[Path, URL]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with empty_postgres() if POSTGRES else nullcontext(sqlite_url(folder / "fearbot.db")) as url:
            yield folder, url


@asynccontextmanager
async def fearbot(
    *,
    stored_servers: int = 1,
    entries: int = 20,
    servers: int = 1,
    settings: Sequence[Settings] = EDITIONS,
    argv: Sequence[str] = FEARBOT,
    prepare: Callable[[URL], Awaitable[None]] | None = None,
) -> AsyncIterator[WireFake]:
    async with AsyncExitStack() as stack:
        folder, url = await stack.enter_async_context(new_database())
        await _seed(url, max(stored_servers, servers), entries, settings)
        if prepare:
            await prepare(url)
        wire = await stack.enter_async_context(
            WireFake(folder, argv, env={"DATABASE_URL": spelled(url)}, servers=servers, patience=300)
        )
        await wire.start()
        await wire.until(lambda: list(folder.glob("fearbot/pulse-*")))
        await asyncio.sleep(1)  # the first sweep
        yield wire


def script(name: str) -> tuple[str, str]:
    return sys.executable, str(Path(__file__).with_name(name))


@asynccontextmanager
async def noop_bot(servers: int = 1) -> AsyncIterator[WireFake]:
    with tempfile.TemporaryDirectory() as folder:
        async with WireFake(Path(folder), script("noop_bot.py"), servers=servers) as wire:
            await wire.start()
            yield wire


async def with_its_edits(wire: WireFake, interaction: Awaitable[Reply]) -> Reply:
    """Return the reply once the bot has logged it, which it does after editing any earlier cards."""
    with wire.log.open("rb") as log:
        log.seek(0, os.SEEK_END)
        reply, read = await interaction, b""
        async with asyncio.timeout(300):
            while reply.event["type"] != _AUTOCOMPLETE and b"ref %x" % int(reply.event["id"]) not in read:
                await asyncio.sleep(0.002)
                read = read[-40:] + log.read()
    return reply


def megabytes(wire: WireFake, figure: str = "VmHWM") -> float:
    """VmHWM is the process's peak resident memory; VmRSS is what it holds now."""
    status = Path(f"/proc/{wire.processes[0].pid}/status").read_text()
    return int(re.findall(rf"{figure}:\s+(\d+)", status)[0]) / 1024
