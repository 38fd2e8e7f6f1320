import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.service.core import Caller, Outcome, RulesService
from bot.service.records import lookups
from bot.service.records.history import Page
from bot.ui import options
from bot.ui.audiences import Draw, cards_for
from bot.ui.card import Answer, Card
from bot.ui.cards import history
from bot.ui.dispatcher import Dispatcher, Responder

Importer = Callable[[RulesService, Caller, bytes], Awaitable[Outcome]]


class Cog(commands.Cog):
    def __init__(self, desk: Dispatcher) -> None:
        self.desk, self.service = desk, desk.service

    def at(
        self,
        interaction: discord.Interaction,
        *,
        private: bool = False,
        discreet: bool = False,
        ledger: bool = False,
    ) -> Responder:
        action = f"/{interaction.command.qualified_name}" if interaction.command else "/"
        return Responder(self.desk, interaction, action, private, discreet, ledger=ledger)

    async def ledger_card(self, caller: Caller, pages: list[Page]) -> Card:
        """Return the card of Insanity Point history, with a graph if there are changes to draw."""
        card = history.sanity(pages)
        card.private = pages[0].state.settings.ledgers == "private"
        if pages[0].course and pages[0].course.moments:
            async with self.service.filing(caller, light=True):
                card.file = await asyncio.to_thread(history.pictured, pages[0])
        return card

    async def take_file(
        self, exchange: Responder, draw: Draw, importer: Importer, file: discord.Attachment
    ) -> None:
        """Download and import an attachment, after checking that the caller may import."""

        async def work(caller: Caller) -> Answer:
            await self.service.look(caller, lookups.may_import)
            return cards_for(await importer(self.service, caller, await options.download(file)), draw)

        await exchange.answer(work)
