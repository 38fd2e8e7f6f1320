"""Getting an answer to Discord within its three seconds, however long the work takes."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.ui.card import Card
from bot.ui.controls import Form, modal_of
from bot.ui.paging import messages_of

log = logging.getLogger(__name__)

DEFER_AFTER = 1.0  # seconds; the rest of the three are for the network and a busy loop
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060


class Delivery:
    """Answers directly when the work is quick, and defers when it is not."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self.interaction, self._private = interaction, private
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self.interaction.response.defer(ephemeral=self._private, thinking=True)
            self._placeholder = True
        except UNDELIVERED as error:
            log.warning("Could not defer: %s", error)

    async def _settle(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    def abandon(self) -> None:
        self._timer.cancel()

    async def form(self, form: Form) -> None:
        await self._settle()
        if self._placeholder:  # a form can only be the first response
            await self.card(Card(lines=["That took too long to open. Press the button again."], private=True))
        else:
            await self.interaction.response.send_modal(modal_of(form))

    async def card(self, card: Card) -> None:
        await self._settle()
        for page, message in enumerate(messages_of(card)):
            try:
                await self._send(message, card.private, card.replaces and not page)
            except UNDELIVERED as error:
                channel = self.interaction.channel
                answered = isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED
                if card.private or answered or not isinstance(channel, discord.abc.Messageable):
                    raise
                # The change is stored, so the table should still see it.
                log.warning("Could not answer (%s); posting in the channel instead", error)
                for rest in messages_of(card)[page:]:
                    await channel.send(**rest)
                return

    async def _send(self, message: dict[str, Any], private: bool, replaces: bool) -> None:
        interaction = self.interaction
        if not interaction.response.is_done():
            if replaces:
                await interaction.response.edit_message(**_as_edit(message))
            else:
                await interaction.response.send_message(**message, ephemeral=private)
            return
        if self._placeholder:
            self._placeholder = False
            if private == self._private:
                await interaction.edit_original_response(**_as_edit(message))
                return
            # A deferral fixes who sees the reply, and the first follow-up would only fill it in.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        await interaction.followup.send(**message, ephemeral=private)


def _as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it does not mention, and takes its file by another name."""
    edit = {"view": None, **message}
    file = edit.pop("file", None)
    return {**edit, "attachments": [file] if file else []}
