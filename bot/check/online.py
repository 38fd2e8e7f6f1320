"""Checks against Discord. They only read, and open no gateway connection, so a running bot is undisturbed."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Any

import discord

from bot import config
from bot.check import commands
from bot.check.finding import Finding, fault, note, ok
from bot.client import SPARE_LOGINS, FearBot
from bot.config import Config
from bot.storage.database import Database, parse_url
from bot.ui import permissions
from bot.ui.sending.resending import DROPPED

_PATIENCE = 30  # seconds for the first answer; listing thousands of servers may take longer
_PAGE = 200  # servers to a request
_SERVERS_TO_A_SHARD = 2500
_SEARCHED = 25  # servers searched for commands of their own, at one request each


class _Onlooker(FearBot):
    async def setup_hook(self) -> None:
        """Load the commands, and register nothing."""
        await self.add_commands()


async def findings(settings: Config) -> AsyncIterator[Finding]:
    if config.token_fault(settings.token):
        yield note("Discord was not asked, because there is no usable token.")
        return
    async with _Onlooker(Database(parse_url("sqlite:///never-opened.db"))) as bot:
        try:
            async with asyncio.timeout(_PATIENCE):
                await bot.login(settings.token)
        except discord.LoginFailure:
            yield fault(config.REJECTED_TOKEN)
            return
        except (discord.HTTPException, *DROPPED) as error:
            yield _unanswered("the token", error)
            return
        assert bot.application
        for finding in _application(bot.application):
            yield finding
        parts = {"the day's logins": _logins, "the commands": commands.compare, "the servers": _servers}
        for subject, part in parts.items():
            try:
                found = await part(bot, settings)
            except (discord.HTTPException, *DROPPED) as error:
                found = [_unanswered(subject, error)]
            for finding in found:
                yield finding
        yield note(f"The invite link is {permissions.invite_link(bot.application.id)}")


def _unanswered(subject: str, error: BaseException) -> Finding:
    if isinstance(error, discord.HTTPException):
        return fault(
            f"Discord refused a question about {subject}: {error}",
            "Try again in a few minutes, and see https://discordstatus.com if it lasts.",
        )
    return fault(
        f"Cannot reach Discord to ask about {subject} ({str(error) or 'no answer in time'}).",
        "Check the network, and that this machine may connect to discord.com on port 443.",
    )


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    yield ok(f"Discord accepts the token, which belongs to the application {application.name!r}.")
    portal = f"https://discord.com/developers/applications/{application.id}"
    faults = []
    if application.interactions_endpoint_url:
        faults += [
            fault(
                "The application has an Interactions Endpoint URL, so every command goes there and not here.",
                f"Open {portal}, and under General Information empty that box.",
            )
        ]
    if application.bot_require_code_grant:
        faults += [
            fault(
                "The application requires an OAuth2 code grant, so the invite link cannot add the bot.",
                f"Open {portal}, and under Bot turn off Requires OAuth2 Code Grant.",
            )
        ]
    # Discord may leave out both, which says nothing.
    if application.user_integration_config and not application.guild_integration_config:
        faults += [
            fault(
                "The application cannot be installed on a server, and fearbot works nowhere else.",
                f"Open {portal}, and under Installation tick Guild Install.",
            )
        ]
    yield from faults or [ok("The application's settings let commands reach the bot.")]
    if not application.bot_public:
        yield note("The bot is not public, so only the application's owner can use the invite link.")


async def _logins(bot: FearBot, settings: Config) -> list[Finding]:
    recommended, _, left = await bot.http.get_bot_gateway()
    if left["remaining"] >= (settings.shard_count or recommended) + SPARE_LOGINS:
        return [ok(f"{left['remaining']:,} of today's logins are left.")]
    return [
        fault(
            f"Only {left['remaining']} of today's logins are left, so the bot would wait before connecting.",
            f"Stop whatever keeps restarting it. More come in {left['reset_after'] // 60_000 + 1} min.",
        )
    ]


async def _servers(bot: FearBot, settings: Config) -> list[Finding]:
    servers: list[Any] = []
    # `fetch_guilds` drops the permissions that Discord sends with each server.
    while page := await bot.http.get_guilds(
        _PAGE, after=servers[-1]["id"] if servers else None, with_counts=False
    ):
        servers += page
    if not servers:
        return [fault("The bot is in no server.", "Open the invite link below, and choose your server.")]
    found = [finding for server in servers if (finding := _lacking(server))]
    if fine := len(servers) - len(found):
        found += [
            ok(f"The bot's roles have every permission in {fine:,} of {len(servers):,} servers."),
            note("A channel can deny what a role allows. A GM can type /campaign show there to see."),
        ]
    if count := settings.shard_count:
        fullest = max(Counter((int(server["id"]) >> 22) % count for server in servers).values())
        if fullest > _SERVERS_TO_A_SHARD:
            over = f"A shard would hold {fullest:,} servers, and Discord allows {_SERVERS_TO_A_SHARD:,}."
            found.append(fault(over, "Raise SHARD_COUNT."))
    for server in servers[:_SEARCHED]:
        found += await commands.left_over(bot, int(server["id"]), _named(server))
    return found


def _lacking(server: Any) -> Finding | None:
    missing = permissions.missing_from(discord.Permissions(int(server["permissions"])))
    if not missing:
        return None
    return fault(
        f"In {_named(server)}, the bot lacks {', '.join(need.name for need in missing)}.",
        "Open the invite link below for that server, or allow them for the bot's role in Server Settings.",
    )


def _named(server: Any) -> str:
    return f"the server {server['name']!r} ({server['id']})"
