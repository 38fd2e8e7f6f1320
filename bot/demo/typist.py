"""Run typed lines as slash commands. By itself, simcord's page runs only those picked from its list."""

import re
from collections.abc import Mapping
from typing import Any

import discord
import simcord
from discord import app_commands

_TRUTHS = {"true": True, "false": False}
_Kind = discord.AppCommandOptionType
_PEOPLE = (_Kind.user, _Kind.mentionable)


class Typist(simcord.MemberActor):
    def __init__(self, env: simcord.Env, member: simcord.MemberActor) -> None:
        super().__init__(env, member.guild, member.user)
        self.env = env

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:
        if not content.startswith("/"):
            return await super().send(channel, content, **more)
        try:
            name, options = read(self.env.bot, content, self._people())
            return (await self.slash(channel, name, **options)).response
        except (ValueError, simcord.SetupError) as error:
            advice = f"{error}\nType `/` and pick a command from the list to be led through its options."
            return await self.env.bot.get_partial_messageable(channel.id).send(advice[-2000:])

    def _people(self) -> dict[str, simcord.UserHandle]:
        backend = self.env.backend
        users = map(backend.get_user, backend.guilds[self.guild.id].members)
        return {user.name.lower(): simcord.UserHandle(self.env, user) for user in users if not user.bot}


def read(bot: Any, line: str, people: Mapping[str, object] | None = None) -> tuple[str, dict[str, object]]:
    """Parse `/fear dragon who:Hans` into a name and options. Bare words fill the first that fits."""
    line = " ".join(line[1:].split())
    for command in bot.tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{line} ".lower().startswith(f"{name} "):
            break
    else:
        raise ValueError("There is no such command.")
    kinds = {option.display_name: option.type for option in command.parameters}
    first, *named = re.split(r"\b([a-z_]+):", line[len(name) :])
    typed = dict(zip(named[::2], named[1::2], strict=True))
    if first.strip():
        someone = _person(first, people or {})
        takers = (option for option, kind in kinds.items() if someone or kind not in _PEOPLE)
        typed = {next(takers, next(iter(kinds), "text")): first, **typed}
    return name, {
        option: _value(option, kinds.get(option), text.strip(), people or {})
        for option, text in typed.items()
    }


def _person(text: str, people: Mapping[str, object]) -> object:
    return people.get(text.strip().removeprefix("@").lower())


def _value(
    option: str, kind: discord.AppCommandOptionType | None, text: str, people: Mapping[str, object]
) -> object:
    if kind in _PEOPLE and (person := _person(text, people)):
        return person
    if kind is _Kind.string:
        return text
    if kind is _Kind.integer and re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return int(text)
    if kind is _Kind.boolean and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    raise ValueError(f"That is no value for `{option}`." if kind else f"It has no option `{option}`.")
