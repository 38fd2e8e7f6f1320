"""A press on a living card is answered on that card, so that a fight takes little of the channel."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.errors import Refusal, StorageTrouble
from bot.service.core import Caller
from bot.service.fight import recent_events
from bot.ui import button_layout
from bot.ui.card import Answer, Card, refused
from bot.ui.cards import calls
from bot.ui.cards.private_ledgers import in_private
from bot.ui.controls import Button, Form, Press, Surface, Verb
from bot.ui.sending.live_cards import LiveCards
from bot.ui.sending.paging import messages_of


class InPlace:
    def __init__(
        self, living: LiveCards, interaction: discord.Interaction, caller: Caller, press: Press
    ) -> None:
        self.living, self.interaction, self.caller, self.press = living, interaction, caller, press

    async def answer(self, work: Callable[[], Awaitable[Answer]]) -> Answer:
        on, message = self.press.on, self.interaction.message
        if on is None or message is None:
            return await work()
        try:
            answer = await work()
        except Refusal as refusal:
            if message.flags.ephemeral or not (fresh := await self._if_outdated(on, message)):
                raise
            return [fresh, refused(refusal.words)]
        if isinstance(answer, Form):
            return replace(answer, press=replace(answer.press, on=on))
        cards = answer if isinstance(answer, list) else [answer]
        # What is asked in private still belongs to this card.
        private = [card.leading_to(on) for card in cards if card.private]
        result = next((card for card in cards if not card.private), None)
        if result is None:
            return private
        later = [card for card in cards if not card.private and card is not result]
        if on.is_call:
            return await self._from_a_call(on, message, result, [*private, *later])
        if message.flags.ephemeral:
            return self._from_aside(on, result, [*private, *later])
        if result.on and result.on.is_board and not on.is_board:
            # If nothing else can edit the pressed card, this press does, and the board follows it.
            reached = self.living.editor.reaches(message.channel.id, message.id)
            closed = None if reached else await self._after_the_change(on, message)
            return [self._on_the_card(closed, message), *cards] if closed else cards
        whole = bool(result.on and result.on.is_board)
        fresh = result if whole else await self._after_the_change(on, message)
        if fresh is None:
            return cards
        if fresh.final:
            fresh = result
        elif fresh is not result and _reads_the_same(fresh, message) and not on.is_board:
            return [self._on_the_card(fresh, message), *cards]  # the change belongs to no card that is here
        elif (
            fresh is not result
            and result.everyday_tests
            and (on.is_board or result.everyday_tests - fresh.everyday_tests)
        ):
            return [self._on_the_card(replace(fresh, pings=[]), message), *cards]  # its call may be anywhere
        elif fresh is not result:
            fresh = replace(fresh, lines=fresh.lines + result.remarks)
        # An edit pings nobody.
        call = await self._call(result.pings)
        return [self._on_the_card(replace(fresh, pings=[]), message), *call, *private, *later]

    async def _call(self, pings: list[int]) -> list[Card]:
        """Return the message that asks these players for their rolls, if there are any."""
        with suppress(Refusal, StorageTrouble):
            if pings:
                call = calls.waiting(await recent_events.latest(self.living.service, self.caller))
                return [] if call.final else [replace(call, pings=pings, mentions=[])]
        return []

    async def _from_a_call(
        self, on: Surface, message: discord.Message, result: Card, rest: list[Card]
    ) -> Answer:
        """The call shrinks. The roll goes on its own card, far above, so its player gets a copy.

        The board shows no everyday test, so the copy of one is for the whole table.
        """
        own = result
        if not result.everyday_tests:
            own = replace(in_private(result), footer=result.footer)
            own.buttons = [b for b in own.buttons if b.press.verb in (Verb.SPENDING, Verb.PANEL)]
        fresh = await self._after_the_change(on, message)
        return [*([self._on_the_card(fresh, message)] if fresh else []), own, *rest]

    async def _after_the_change(self, on: Surface, message: discord.Message) -> Card | None:
        """Redraw the card. The change is stored, so trouble here must not pass for its failure."""
        try:
            return await self.living.redraw(self.caller, on, message)
        except (Refusal, StorageTrouble):
            return None

    def _on_the_card(self, card: Card, message: discord.Message) -> Card:
        pressed = Button(button_layout.label_of(message, self.press.custom_id), self.press)
        posted = self.living.posted(self.caller, message.id)
        buttons = button_layout.keeping_positions(card.buttons, message, pressed)
        return replace(
            card, replaces=True, buttons=buttons, earlier_pages=len(posted.messages) - 1 if posted else 0
        )

    def _from_aside(self, on: Surface, result: Card, private: list[Card]) -> Answer:
        """The question turns into its answer, and the table's card follows, or else they get a new one."""

        async def tell_the_table() -> Answer:
            shown = await self.living.show(self.interaction.client, self.caller, on)
            if not shown or (on.is_board and result.everyday_tests):  # the board shows no everyday test
                return result
            return await self._call(result.pings)

        own = replace(result, buttons=[], pings=[], on=None, private=True)
        first, *rest = [own, *private]
        return [replace(first, replaces=True, then=tell_the_table), *rest]

    async def _if_outdated(self, on: Surface, message: discord.Message) -> Card | None:
        try:
            card = await self.living.redraw(self.caller, on, message)
        except Refusal:
            return None
        if card is None:
            return Card(as_it_was=True, replaces=True)
        pressable = {button.press.custom_id for button in card.buttons}
        if button_layout.pressable(message) == pressable and _reads_the_same(card, message):
            return None
        return self._on_the_card(replace(card, pings=[]), message)


def _reads_the_same(card: Card, message: discord.Message) -> bool:
    last = [page["embed"] for page in messages_of(card) if "embed" in page][-1:]
    return _words(message.embeds) == _words(last)


def _words(embeds: list[discord.Embed]) -> list[str]:
    parts = (part for e in embeds for part in (e.title, e.description, *(field.value for field in e.fields)))
    return " ".join(filter(None, parts)).split()
