"""The permissions that the bot asks for, and which of them it lacks. Replies need none."""

from typing import NamedTuple

import discord

from bot.words import Words


class Need(NamedTuple):
    flag: str  # of `discord.Permissions`
    name: Words  # as Discord's settings show it
    purpose: Words


class Access(NamedTuple):
    missing: list[Need]
    invite: str | None  # where the server has the commands without the bot user


_TO_POST = Words("to post a card that cannot go as a reply")
_NEEDS = (
    Need("view_channel", Words("View Channel"), Words("to keep older cards up to date")),
    Need("send_messages", Words("Send Messages"), _TO_POST),
    Need("send_messages_in_threads", Words("Send Messages in Threads"), _TO_POST),
    Need("embed_links", Words("Embed Links"), Words("to draw the cards that it posts or updates")),
    Need("attach_files", Words("Attach Files"), Words("to add pictures and files to those cards")),
)
INVITED_WITH = discord.Permissions(**{need.flag: True for need in _NEEDS})


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITED_WITH)


def missing_from(granted: discord.Permissions) -> list[Need]:
    return [] if granted.administrator else [need for need in _NEEDS if not getattr(granted, need.flag)]


def here(interaction: discord.Interaction) -> Access:
    """Return what the bot lacks in the interaction's channel or thread."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    unused = "send_messages" if in_thread else "send_messages_in_threads"
    client = interaction.client
    # Until the client is ready, it has not heard of all its servers.
    absent = client.is_ready() and client.get_guild(interaction.guild_id or 0) is None
    return Access(
        [need for need in missing_from(interaction.app_permissions) if need.flag != unused],
        invite_link(interaction.application_id) if absent else None,
    )
