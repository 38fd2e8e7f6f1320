"""A sample party and an opening scene."""

import asyncio
import contextlib
import re
import signal
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview, _markdown

from bot.client import FearBot
from bot.demo.page import page_of
from bot.demo.suggestions import THREAD
from bot.demo.typist import Typist
from bot.errors import SetupError
from bot.storage.database import Database, parse_url
from bot.storage.maintenance.migrate import migrate

# Name, 1st edition profile, Fate and traits. It serves every rule set that has no party below.
PARTY = (
    ("Hans", "4 41 32 4 3 7 35 1 30 33 29 42 36 31", 3, "none"),
    ("Greta", "4 33 45 3 3 6 44 1 41 28 38 31 29 40", 2, "none"),
    ("Durgin", "3 52 24 4 5 9 22 2 21 55 27 61 58 19", 1, "stout-hearted"),
    ("Elowen", "5 38 49 3 3 6 63 1 46 40 55 54 47 44", 1, "none"),
)
# The same options of `/character add`, and any more that an edition needs.
_OPTIONS = ("name", "profile", "fate", "traits", "cl", "species", "resilience")
_PARTIES: dict[str, tuple[tuple[str | int, ...], ...]] = {
    "2e": (
        ("Hans", "41 32 38 35 33 29 36 31", 3, "none"),
        ("Greta", "33 45 30 31 44 38 29 40", 2, "none"),
        ("Durgin", "52 24 41 48 22 27 43 19", 1, "stout-hearted"),
        ("Elowen", "38 49 31 29 53 42 47 36", 1, "none"),
    ),
    "4e": (
        ("Hans", "4 41 32 38 35 34 33 30 29 36 31 12", 3, "none", 46, "human", 3),
        ("Pip", "3 22 44 19 31 36 39 47 33 46 45 10", 2, "luck", 51, "halfling", 3),
        ("Durgin", "3 52 24 41 48 27 22 43 27 54 19 17", 1, "stout-hearted", 59, "dwarf", 3),
        ("Elowen", "5 42 49 31 29 55 44 46 42 43 36 11", 1, "none", 43, "elf", 1),
    ),
}
_SKILLS = {
    "Hans": "Perception 39, Athletics 43",
    "Greta": "Perception 48, Athletics 49",
    "Pip": "Perception 46, Athletics 44",
    "Durgin": "Perception 32, Athletics 27",
    "Elowen": "Perception 65, Athletics 54",
}
_NEWCOMERS = ("Anna", "Ben", "Carl", "Dana", "Emil")


def _draw_embeds_as_discord_does() -> None:
    """Make the simulated page draw small print and command mentions in an embed."""
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part].update(subtext=True, commands=True)


async def run(
    rules: str, *, serve: bool, port: int | None, empty: bool = False, language: str = "en"
) -> None:
    _draw_embeds_as_discord_does()
    with tempfile.TemporaryDirectory(prefix="fearbot-demo-") as folder:
        url = parse_url(f"sqlite:///{Path(folder, 'demo.db')}")
        await migrate(url)
        database = Database(url)
        try:
            async with simcord.run(FearBot(database), settle_timeout=30) as env:
                channel, viewers = await _play_opening(env, rules, empty, language)
                if serve:
                    await _serve(page_of(env, channel, viewers, port, empty=empty))
        finally:
            await database.close()


async def _play_opening(
    env: simcord.Env, rules: str, empty: bool, language: str
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "fearbot"
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
    guild = env.create_guild("The Old World")
    setup, channel = guild.create_text_channel("setup"), guild.create_text_channel("table")
    gm = guild.add_member(env.create_user("GM"))
    env.backend.announce_thread_create(env.backend.create_thread(channel.id, THREAD, gm.id, broadcast=False))
    if rules != "chart":
        await gm.slash(setup, "campaign settings", rules=rules)
    if language != "en":
        await gm.slash(setup, "campaign settings", language=language)
    players = (
        [guild.add_member(env.create_user(name)) for name in _NEWCOMERS]
        if empty
        else await _add_party(env, guild, gm, setup, rules)
    )
    print("The GM types /fear dragon\n")
    opening = await gm.slash(channel, "fear", source="dragon")
    for embed in opening.response.embeds if opening.response else ():
        print(_as_text(embed))
    return channel, [Typist(env, member) for member in (gm, *players)]


async def _add_party(
    env: simcord.Env,
    guild: simcord.GuildHandle,
    gm: simcord.MemberActor,
    setup: simcord.ChannelHandle,
    rules: str,
) -> list[simcord.MemberActor]:
    party = _PARTIES.get(rules, PARTY)
    players = [guild.add_member(env.create_user(f"{name}'s player")) for name, *_ in party]
    await gm.slash(setup, "campaign claim")
    for player, sheet in zip(players, party, strict=True):
        await gm.slash(setup, "character add", player=player, **dict(zip(_OPTIONS, sheet, strict=False)))
    skills = "".join(f'{name},"{_SKILLS[str(name)]}"\n' for name, *_ in party)
    await gm.slash(setup, "character import", file=("skills.csv", f"Name,Skills\n{skills}".encode()))
    return players


async def _serve(page: Preview) -> None:
    async with contextlib.AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise SetupError(f"Cannot serve the demo: {error}") from None
        print(f"Open {page.url}\nCtrl+C stops it, and nothing is kept.", flush=True)
        closed = asyncio.create_task(page.wait_closed())
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        await asyncio.wait([closed])


def _as_text(embed: discord.Embed) -> str:
    parts = [embed.title, embed.description, *(f"{field.name}\n{field.value}" for field in embed.fields)]
    text = re.sub(r"\*\*|`|\\|-# ", "", "\n\n".join(part for part in parts if part)) + "\n"
    encoding = sys.stdout.encoding or "ascii"
    return text.replace("−", "-").encode(encoding, "ignore").decode(encoding)
