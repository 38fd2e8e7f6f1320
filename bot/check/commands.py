"""Compares the commands that Discord lists with this release's."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord

from bot.check.finding import Finding, fault, note, ok
from bot.client import FearBot
from bot.config import Config

# Discord leaves out what is false or empty, and sends translations only on request.
_SWITCHES = ("description", "required", "autocomplete", "channel_types")
_BOUNDS = ("type", "min_value", "max_value", "min_length", "max_length")


async def compare(bot: FearBot, settings: Config) -> list[Finding]:
    ours = {command.name: _shape(command.to_dict(bot.tree)) for command in bot.tree.get_commands()}
    theirs = {command.name: _shape(command.to_dict()) for command in await bot.tree.fetch_commands()}
    if ours == theirs:
        return [ok("The registered commands are this release's.")]
    who = "the bot" if 0 in (settings.shard_ids or [0]) else "the process that runs shard 0"
    if not theirs:
        return [fault("No commands are registered yet.", f"Start {who}, which registers them.")]
    differences = {
        "Missing": ours.keys() - theirs.keys(),
        "Different": {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]},
        "Not ours": theirs.keys() - ours.keys(),
    }
    return [
        fault(
            "The registered commands are not this release's.",
            *(f"{kind}: {_listed(names)}." for kind, names in differences.items() if names),
            f"Stop any other program that uses this token, and restart {who}.",
        )
    ]


async def left_over(bot: FearBot, server: int, named: str) -> list[Finding]:
    """Return a note of any commands that another program registered for this server alone."""
    try:
        found = await bot.tree.fetch_commands(guild=discord.Object(server))
    except discord.Forbidden:
        return [
            fault(
                f"In {named}, the bot has no access to its commands.",
                "Open the invite link below for that server, which grants it.",
            )
        ]
    if not found:
        return []
    return [
        note(
            f"In {named}, another program registered {_listed(c.name for c in found)} with this token.\n"
            "They are listed beside fearbot's. Giving fearbot an application of its own avoids that."
        )
    ]


def _shape(part: Mapping[str, Any]) -> tuple[object, ...]:
    """Return what a user would notice of a command or an option."""
    return (
        part["name"],
        [part.get(key) or None for key in _SWITCHES],
        [part.get(key) for key in _BOUNDS],
        [(choice["name"], choice["value"]) for choice in part.get("choices") or ()],
        [_shape(option) for option in part.get("options") or ()],
    )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"/{name}" for name in sorted(names))
