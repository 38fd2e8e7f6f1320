"""Edits a message that is not being pressed, by whichever route Discord allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import discord
from cachetools import LRUCache, TTLCache

from bot.ui.sending.delivery import UNDELIVERED
from bot.ui.sending.resending import fresh, retried

log = logging.getLogger(__name__)

Edit = Callable[..., Awaitable[object]]
Result = Literal["edited", "deleted", "out of reach"]

_TOKEN_LIFE = 14.5 * 60  # seconds; Discord gives 15 minutes
_UNKNOWN_MESSAGE = 10008


def may_use_channel(interaction: discord.Interaction, *, to_post: bool = False) -> bool:
    """Return whether the bot can edit its cards through the channel, or post a new one there."""
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_post = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    has_bot_user = interaction.client.get_guild(interaction.guild_id or 0) is not None
    # Without Embed Links, Discord may drop the card and report success.
    return has_bot_user and allowed.view_channel and allowed.embed_links and (may_post or not to_post)


class Editor:
    """Uses an interaction's token while it lasts, since that needs no permission, and then the channel."""

    def __init__(self) -> None:
        self._tokens: TTLCache[int, Edit] = TTLCache(
            3000, _TOKEN_LIFE, lambda: asyncio.get_running_loop().time()
        )  # by message
        self._open: LRUCache[int, bool] = LRUCache(10_000)  # by channel, as its last interaction said

    def note_channel(self, interaction: discord.Interaction) -> None:
        self._open[interaction.channel_id or 0] = may_use_channel(interaction)

    def note_token(self, message: int, edit: Edit) -> None:
        self._tokens[message] = edit

    def reaches(self, channel: int, message: int) -> bool:
        return message in self._tokens or self._open.get(channel, False)

    def is_known(self, channel: int) -> bool:
        return channel in self._open

    async def edit(
        self, client: discord.Client, channel: int, message: int, changes: dict[str, Any]
    ) -> Result:
        if by_token := self._tokens.get(message):
            if (result := await _attempt(by_token, changes)) != "out of reach":
                return result
            self._tokens.pop(message, None)
        if not self._open.get(channel):
            return "out of reach"
        result = await _attempt(
            client.get_partial_messageable(channel).get_partial_message(message).edit, changes
        )
        # An archived thread refuses every edit until somebody uses it again.
        self._open[channel] = result != "out of reach"
        return result


async def _attempt(edit: Edit, changes: dict[str, Any]) -> Result:
    try:
        await retried(lambda: edit(**fresh(changes)))
    except UNDELIVERED as error:
        log.info(
            "Could not edit a card: %s", error if isinstance(error, discord.HTTPException) else type(error)
        )
        return "deleted" if getattr(error, "code", 0) == _UNKNOWN_MESSAGE else "out of reach"
    return "edited"
