"""Getting an answer to Discord within its three seconds, and once only, however the connection fares."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.ui.card import Card
from bot.ui.controls import Form, modal_of
from bot.ui.sending import backlog
from bot.ui.sending.paging import pages_of
from bot.ui.sending.resending import DROPPED, NeverArrived, as_edit, fresh, retried, sent_once
from bot.ui.text import say

log = logging.getLogger(__name__)

DEFER_AFTER = 1.0  # seconds; the rest of the three are for the network and a busy loop
_FORM_CHANCE = 0.2  # seconds that a press waits even so, since a deferral rules out a form
UNDELIVERED = (discord.HTTPException, NeverArrived, *DROPPED)
_ALREADY_ANSWERED = 40060
_BLANK = "…"
_ONLY_THE_BUTTONS: dict[str, Any] = {"view": None}


class Delivery:
    """Answers directly when the work is quick, and defers when it is not or the bot is behind."""

    def __init__(
        self, interaction: discord.Interaction, private: bool | Callable[[], bool], *, updates: bool = False
    ) -> None:
        """`private` is asked when it is time to defer. `updates` is for a press that will edit its card."""
        self.interaction, self._private, self._updates = interaction, True, updates
        self.message: int | None = None  # the id of the latest that was sent or edited
        self.pages: list[int] = []  # the ids of the messages that hold the latest card
        self.in_channel = False  # they went through the channel, so the token cannot edit them
        self._deferral: asyncio.Task[None] | None = None
        self._answered = self._placeholder = False
        self._unsure = False  # whether a first response that failed here reached Discord
        self._lost_private = False
        self._followups: set[int] = set()
        wait = DEFER_AFTER
        if backlog.join(interaction.guild_id, interaction.id):
            wait = _FORM_CHANCE if interaction.type is discord.InteractionType.component else 0
        self._timer = asyncio.get_running_loop().call_later(wait, self._start_deferral, private)

    def _start_deferral(self, private: bool | Callable[[], bool]) -> None:
        self._private = private() if callable(private) else private
        self._deferral = asyncio.create_task(self._try_deferring())

    async def _try_deferring(self) -> None:
        try:
            await self._defer()
        except UNDELIVERED as error:
            log.warning("Could not defer: %s", error)

    async def _defer(self) -> None:
        if self._updates:  # nothing shows, and the pressed card stays the original response
            await self._respond(self.interaction.response.defer)
            return
        await self._respond(partial(self.interaction.response.defer, ephemeral=self._private, thinking=True))
        self._placeholder = True

    async def _settle(self) -> None:
        self.abandon()
        if self._deferral:
            await self._deferral

    def abandon(self) -> None:
        """Stop waiting for the work, which has either finished or failed."""
        self._timer.cancel()
        backlog.leave(self.interaction.guild_id, self.interaction.id)

    async def form(self, form: Form) -> None:
        await self._settle()
        await self._catch_up()
        if self._answered:  # a form can only be the first response
            late = say("That took too long to open. Press the button again.")
            await self.card(Card(lines=[late], private=True))
        else:
            await self._respond(partial(self.interaction.response.send_modal, modal_of(form)))

    async def card(self, card: Card) -> None:
        await self._settle()
        messages, replaces = pages_of(card, card.earlier_pages + 1)[card.earlier_pages :], card.replaces
        self.pages, self.in_channel = [], False
        if card.as_it_was:
            messages = [_ONLY_THE_BUTTONS]
        if card.detached and isinstance(self.interaction.channel, discord.abc.Messageable):
            await self._post(self.interaction.channel, messages)
            return
        while messages:
            try:
                is_page = replaces or "embed" in messages[0]
                messages[:1] = await self._send(messages[0], card.private, replaces)
                self.pages += [self.message] if is_page and self.message else []
                replaces = False
            except UNDELIVERED as error:
                self._lost_private |= card.private
                channel = self.interaction.channel
                may_be_there = card.as_it_was or isinstance(error, DROPPED) or _already_answered(error)
                if card.private or may_be_there or not isinstance(channel, discord.abc.Messageable):
                    raise
                # The change is stored, so the table should still see it.
                log.warning("Could not answer (%s); posting in the channel instead", error)
                await self._post(channel, messages)
                return

    async def _post(self, channel: discord.abc.Messageable, messages: list[dict[str, Any]]) -> None:
        self.in_channel = True
        for message in messages:
            self.message = await _post(channel, message)
            self.pages += [self.message] * ("embed" in message)

    async def _send(self, message: dict[str, Any], private: bool, replaces: bool) -> list[dict[str, Any]]:
        """Returns what is left to send: the pings of a message that went as an edit, which pings nobody."""
        interaction, response = self.interaction, self.interaction.response
        await self._catch_up()
        if not self._answered and self._lost_private:
            # Discord shows the command as typed above the first reply, so that must still be private.
            self._private, self._updates = True, False
            await self._defer()
        edit, pings = (message, []) if message is _ONLY_THE_BUTTONS else as_edit(message)
        if replaces and interaction.message and (self._updates or not self._answered):
            self.message = interaction.message.id
        if replaces and self._answered and self._updates:
            await retried(lambda: interaction.edit_original_response(**fresh(edit)))
            return pings
        if not self._answered:
            if replaces:
                await self._respond(lambda: response.edit_message(**fresh(edit)))
                return pings
            await self._respond(lambda: response.send_message(**fresh(message), ephemeral=private))
            return []
        if self._placeholder:
            if private == self._private:
                self.message = (await retried(lambda: interaction.edit_original_response(**fresh(edit)))).id
                self._placeholder = False
                return pings
            # A deferral fixes who sees the reply, and the first follow-up would only fill it in.
            with contextlib.suppress(discord.NotFound):
                await retried(partial(interaction.edit_original_response, content=_BLANK))
                await retried(interaction.delete_original_response)
            self._placeholder = False
        return await self._follow_up(message, private)

    async def _respond(self, send: Callable[[], Awaitable[object]]) -> None:
        """Discord takes one first response, so it is safe to repeat."""
        dropped: list[BaseException] = []
        self._unsure = True
        try:
            self.message = getattr(await retried(send, dropped.append), "message_id", None) or self.message
        except UNDELIVERED as error:
            if not dropped:
                raise
            if not _already_answered(error):
                await retried(self.interaction.original_response)  # NotFound, unless an attempt arrived
        self._answered, self._unsure = True, False

    async def _catch_up(self) -> None:
        """Ask what became of a first response that failed: a placeholder decides who sees what comes next."""
        if self._unsure:
            with contextlib.suppress(discord.NotFound):
                flags = (await retried(self.interaction.original_response)).flags
                self._answered, self._placeholder, self._private = True, flags.loading, flags.ephemeral
            self._unsure = False

    async def _follow_up(self, message: dict[str, Any], private: bool) -> list[dict[str, Any]]:
        """Discord would take a follow-up twice, and cannot be asked whether it has one."""
        interaction, followup = self.interaction, self.interaction.followup

        async def send(message: dict[str, Any]) -> int:
            sent: discord.WebhookMessage = await followup.send(**fresh(message), ephemeral=private, wait=True)
            self._followups.add(sent.id)
            self.message = sent.id
            return sent.id

        has_bot = interaction.client.get_guild(interaction.guild_id or 0) is not None
        if not private and has_bot and interaction.app_permissions.read_message_history:
            await sent_once(partial(send, message), self._in_channel)
            return []
        edit, pings = as_edit(message)
        if pings == [message]:
            await send(message)  # one try, because pings cannot go by an edit
            return []
        # With nowhere to look, only a blank is put at risk. The card goes by an edit, which can be repeated.
        blank = await retried(partial(send, {"content": _BLANK}))
        await retried(lambda: followup.edit_message(blank, **fresh(edit)))
        return pings

    async def _in_channel(self) -> bool:
        """Whether the channel has a follow-up to this interaction that is not accounted for."""
        interaction = self.interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        async for message in channel.history(limit=50):
            about = message.interaction_metadata
            ours = about and about.id == interaction.id and about.original_response_message_id
            if ours and message.id not in self._followups:
                self._followups.add(message.id)
                return True
        return False


async def _post(channel: discord.abc.Messageable, message: dict[str, Any]) -> int:
    nonce = secrets.token_hex(8)  # Discord takes one message for each
    return (await retried(lambda: channel.send(**fresh(message), nonce=nonce))).id


def _already_answered(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED
