"""Runs each command, button press and form: finds the caller, sends the answer, and handles errors."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord
from cachetools import FIFOCache, TTLCache

from bot import languages
from bot.errors import AlreadyDone, Elsewhere, Refusal, StorageTrouble
from bot.pacing import paced
from bot.service.core import Caller, CallerContext, Change, RulesService, campaign_language
from bot.storage.campaigns import Place
from bot.ui import language, roles
from bot.ui.audiences import Draw, cards_for
from bot.ui.card import Answer, Card, refused
from bot.ui.controls import Form, Verb, button
from bot.ui.sending import backlog
from bot.ui.sending.delivery import UNDELIVERED, Delivery
from bot.ui.sending.editing import may_use_channel
from bot.ui.sending.live_cards import LiveCards
from bot.ui.text import label, say
from bot.words import Words

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_HELD_FOR = 24 * 60 * 60  # seconds that a card waits for the GM to post it


def caller_of(interaction: discord.Interaction, action: str, campaign: int | None = None) -> Caller:
    member, server = interaction.user, interaction.guild_id
    if server is None or interaction.channel_id is None or not isinstance(member, discord.Member):
        raise Refusal("fearbot works in servers only. Use it in your group's channel.")
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    permissions = interaction.permissions
    return Caller(
        member.id,
        Place(server, interaction.channel_id, parent),
        interaction.id,
        action,
        roles.held(interaction, member),
        permissions.administrator or permissions.manage_guild,
        permissions.manage_channels,
        campaign or None,
        language.of_user(interaction),
    )


class Dispatcher:
    def __init__(self, service: RulesService) -> None:
        self.service = service
        self.living = LiveCards(service)
        service.watchers.append(self.living.watch)
        self.held: TTLCache[tuple[int, int], Card] = TTLCache(200, _HELD_FOR)  # by channel and number
        self.seen: FIFOCache[int, bool] = FIFOCache(2000)
        self.busy: set[asyncio.Task[object]] = set()
        self.closing = False

    async def finish(self, seconds: float) -> None:
        """Turn new requests away, and let those under way be answered."""
        self.closing = True
        if self.busy:
            await asyncio.wait(self.busy, timeout=seconds)
        with suppress(StorageTrouble):
            await self.living.save()


@dataclass
class Responder:
    """One interaction, to be answered in one of three ways."""

    desk: Dispatcher
    interaction: discord.Interaction
    action: str
    private: bool = False
    discreet: bool = False  # its options may give a hidden source away
    hidden: bool = False  # they surely do
    campaign: int | None = None
    updates: bool = False  # a press that will most likely edit its own card
    card: int = 0  # the change whose record was pressed
    ledger: bool = False  # its options or its answer may show a character's points

    async def change(self, draw: Draw, change: Change[P], *args: P.args, **kwargs: P.kwargs) -> None:
        async def work(caller: Caller) -> Answer:
            return cards_for(await self.desk.service.change(caller, change, *args, **kwargs), draw)

        await self.answer(work)

    async def look(
        self,
        draw: Callable[[T], Answer],
        look: Callable[Concatenate[CallerContext, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        async def work(caller: Caller) -> Answer:
            return draw(await self.desk.service.look(caller, look, *args, **kwargs))

        await self.answer(work)

    async def answer(self, work: Callable[[Caller], Awaitable[Answer]]) -> None:
        desk, interaction, task = self.desk, self.interaction, asyncio.current_task()
        if interaction.id in desk.seen or task is None:
            return
        desk.seen[interaction.id] = True
        desk.busy.add(task)
        self._result, started = "ok", time.perf_counter()
        delivery = Delivery(interaction, self._defers_privately, updates=self.updates)
        self._caller_seen: Caller | None = None
        self._unplaced: Caller | None = None
        self._work = work
        try:
            with languages.speaking(language.chosen_for(interaction)):
                await paced(self._reply(delivery))
                if self._caller_seen and self._result == "ok":
                    await backlog.let_answers_go_first(interaction.guild_id)
                    await paced(self._edit_earlier_cards(delivery, self._caller_seen))
        except AlreadyDone:
            self._result = "duplicate"
        except UNDELIVERED as error:
            self._result = f"undelivered ({error})"
        finally:
            delivery.abandon()
            desk.busy.discard(task)
            milliseconds = (time.perf_counter() - started) * 1000
            log.info("%s %s in %.1f ms, ref %s", self.action, self._result, milliseconds, self.reference)

    async def _reply(self, delivery: Delivery) -> None:
        self._recall_language()
        if self.private or self.interaction.type is discord.InteractionType.component:
            await self._look_up_language()  # a form or a question may need no look at the campaign
        await self._deliver(delivery, lambda: self._work(self._caller()))

    async def _edit_earlier_cards(self, delivery: Delivery, caller: Caller) -> None:
        await self.desk.living.keep_up(self.interaction.client, caller)
        if delivery.message and (warning := self.desk.living.warning(caller)):
            await delivery.card(warning)

    @property
    def reference(self) -> str:
        return f"{self.interaction.id:x}"

    def _caller(self) -> Caller:
        if self.desk.closing:
            raise Refusal("The bot is restarting, and nothing was changed. Try again in a moment.")
        self._caller_seen = caller_of(self.interaction, self.action, self.campaign).but(card=self.card)
        self.desk.living.editor.note_channel(self.interaction)
        return self._caller_seen

    def _recall_language(self) -> None:
        """For an answer that never reaches the campaign. Reaching it settles the language anyway."""
        with suppress(Refusal):
            caller = caller_of(self.interaction, self.action)
            self._unplaced = caller
            if record := self.desk.service.remembered(caller):
                campaign_language.switch_to(record.state)
                self._unplaced = None

    async def _look_up_language(self) -> None:
        """Only where this process has yet to see the channel's campaign."""
        caller, self._unplaced = self._unplaced, None
        if caller and not self.desk.closing and not self.desk.service.remembered(caller):
            with suppress(Refusal, StorageTrouble):
                await self.desk.service.look(caller, lambda _: None)

    def _defers_privately(self) -> bool:
        if self.private or self.hidden or self.interaction.guild_id is None:
            return True
        service, caller = self.desk.service, caller_of(self.interaction, self.action)
        if self.ledger and not self.discreet:
            record = service.remembered(caller)
            return record is None or record.state.settings.ledgers == "private"
        return self.discreet and service.may_hold_secrets(caller)

    def _has_secret_options(self) -> bool:
        """Return whether the command as typed could give a secret away. A follow-up may show it too."""
        typed = {name for name, _ in self.interaction.namespace}
        return (self.discreet or self.hidden) and bool(typed - {"who", "use"})

    async def _deliver(self, delivery: Delivery, work: Callable[[], Awaitable[Answer]]) -> None:
        answer = await self._attempt(work)
        if isinstance(answer, Form):
            await delivery.form(answer)
            return
        lost: BaseException | None = None
        cards = answer if isinstance(answer, list) else [answer]
        for card in cards:
            card.private |= self.private
            secret = card.detached or (cards[0].private and self._has_secret_options())
            card.detached = secret and not card.private and self.interaction.command is not None
            if lost and card.private:
                continue  # the table still gets its card, but nothing else goes on from a lost one
            try:
                await self._send(delivery, card)
            except UNDELIVERED as error:
                lost = error
            if card.then and not lost:
                await self._deliver(delivery, card.then)
        if lost:
            raise lost

    async def _send(self, delivery: Delivery, card: Card) -> None:
        living, interaction, caller = self.desk.living, self.interaction, self._caller_seen
        if card.detached and not may_use_channel(interaction, to_post=True):
            card = self._held_back(card)
        pressed = interaction.message if card.replaces else None
        if pressed and card.version:
            await living.edit(pressed.id, card, delivery.card)
        else:
            await delivery.card(card)
        if card.private or not (delivery.pages and caller):
            return
        first, *later = delivery.pages
        for message in () if delivery.in_channel else delivery.pages:
            own = partial(interaction.followup.edit_message, message)
            by_press = pressed and message == pressed.id
            living.editor.note_token(message, interaction.edit_original_response if by_press else own)
        living.note(caller, first, card, later, partial(self._work, caller) if card.is_look_up else None)

    def _held_back(self, card: Card) -> Card:
        """Keep a card that cannot go through the channel, and return the GM's button for posting it."""
        number = self.interaction.id % 10**9
        self.desk.held[self.interaction.channel_id or 0, number] = replace(card, detached=False)
        words = say(
            "The players have not seen this yet: a reply would show them what you typed, and the bot may not "
            "post here by itself. Press the button, or give the bot **View Channel**, **Send Messages** and "
            "**Embed Links** here."
        )
        post = button(label("Post the table's card"), Verb.POST, 0, number, main=True)
        return Card(lines=[words], buttons=[post], private=True)

    async def _attempt(self, work: Callable[[], Awaitable[Answer]]) -> Answer:
        try:
            return await work()
        except Refusal as refusal:
            self._result = "refused"
            await self._look_up_language()
            card = refused(refusal.words)
            card.mentions = (
                [f"<#{refusal.channel}>"] if isinstance(refusal, Elsewhere) and refusal.channel else []
            )
            return card
        except StorageTrouble as trouble:
            words = trouble.words
            log.error("%s met trouble, ref %s: %r", self.action, self.reference, trouble.__cause__)
        except AlreadyDone:
            raise
        except Exception:
            words = Words(
                "Something went wrong. `/status` shows how things stand. Give the host this reference."
            )
            log.exception("%s failed, ref %s", self.action, self.reference)
        self._result, footer = "failed", label("Reference {reference}", reference=self.reference)
        return refused(words, footer)
