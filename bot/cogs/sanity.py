"""Insanity Points, disorders and Fate."""

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.rules.engine.fate import Reason
from bot.service.characters import sanity
from bot.service.core import Caller
from bot.service.records import history
from bot.ui import options
from bot.ui.card import Answer
from bot.ui.cards import offers, results
from bot.ui.options import Who, described
from bot.words import Words

_POINTS = {"points": "A number, or dice such as D3", "reason": "Why, for the record"}


class Sanity(Cog):
    ip = app_commands.Group(name="ip", description="Give or take Insanity Points")
    disorder = app_commands.Group(name="disorder", description="The insanity test, and disorders")
    fate = app_commands.Group(name="fate", description="Fate Points")

    @app_commands.command(description="Insanity Points, disorders, and where each point came from")
    @described(player="Whose characters to show")
    async def insanity(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        character: options.Character | None = None,
        private: bool = False,
    ) -> None:
        async def work(caller: Caller) -> Answer:
            pages = await history.insanity(
                self.service, caller, options.id_of(player), character, private=private
            )
            return await self.ledger_card(caller, pages)

        await self.at(interaction, private=private, ledger=True).answer(work)

    @ip.command(name="add", description="GM: give Insanity Points")
    @described(**_POINTS, test="Each character tests, and only those who fail gain the points")
    async def add_ip(
        self,
        interaction: Interaction,
        who: Who,
        points: str,
        reason: str | None = None,
        test: bool = False,
        modifier: options.Modifier = 0,
        roll: int | None = None,
    ) -> None:
        await self.at(interaction, ledger=True).change(
            results.noted(Words("Insanity Points")), sanity.add_ip, who, points, reason, test, modifier, roll
        )

    @ip.command(name="remove", description="GM: take Insanity Points away")
    @described(**_POINTS)
    async def remove_ip(
        self, interaction: Interaction, who: Who, points: str, reason: str | None = None
    ) -> None:
        await self.at(interaction, ledger=True).change(
            results.noted(Words("Insanity Points")), sanity.shift_ip, who, points, reason, -1
        )

    @disorder.command(description="Roll an insanity test that is due")
    @described()
    async def test(self, interaction: Interaction, who: Who, roll: int | None = None) -> None:
        await self.at(interaction, ledger=True).change(
            results.insanity_tested, sanity.test_insanity, who, roll
        )

    @disorder.command(name="add", description="GM: give a disorder, picked or rolled")
    @described(name="Any name; left out, one is rolled", note="What it does, in your own words")
    async def add_disorder(
        self,
        interaction: Interaction,
        who: Who,
        name: options.Disorder | None = None,
        note: str | None = None,
    ) -> None:
        async def work(caller: Caller) -> Answer:
            return offers.afflicted(await sanity.give_disorder(self.service, caller, who, name, note))

        await self.at(interaction, ledger=True).answer(work)

    @disorder.command(name="remove", description="GM: cure a disorder")
    @described(name="The disorder")
    async def remove_disorder(self, interaction: Interaction, who: Who, name: options.Suffered) -> None:
        await self.at(interaction, ledger=True).change(
            results.noted(Words("Cured")), sanity.remove_disorder, who, name
        )

    @fate.command(description="Spend a Fate Point for good")
    @described(
        reason="What they escape; death takes them out of the scene", note="How they survive, for the record"
    )
    async def spend(
        self, interaction: Interaction, who: Who, reason: Reason, note: str | None = None
    ) -> None:
        await self.at(interaction).change(results.fate_spent, sanity.spend_fate, who, reason, note)

    @fate.command(name="set", description="GM: set how many Fate Points a character has")
    @described(points="The new total")
    async def set_fate(self, interaction: Interaction, who: Who, points: options.Fate) -> None:
        await self.at(interaction).change(results.noted(Words("Fate Points")), sanity.set_fate, who, points)
