"""House rules: `/creature` and `/chart`. The bestiary is the GM's preparation, so its replies are private."""

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.rules.model import Dread, Listing
from bot.service.admin import house, namesakes
from bot.service.core import Caller
from bot.service.records import lookups
from bot.ui import options
from bot.ui.card import Answer
from bot.ui.cards import house as cards
from bot.ui.cards import offers, results
from bot.ui.options import described
from bot.words import Words

_BESTIARY, _CHART = results.noted(Words("Bestiary")), results.noted(Words("Chart"))


class House(Cog):
    creature = app_commands.Group(name="creature", description="This campaign's own bestiary")
    chart = app_commands.Group(name="chart", description="The fear chart in play")

    @creature.command(description="GM: add a creature or scene, or give a built-in one your own rating")
    @described(
        name="Its name",
        causes="What it causes, where the rules tell Fear from Terror; Fear by default",
        size="From tiny to monstrous; whatever is larger than a character frightens them",
        corruption="The exposure that it brings: minor, moderate, major or none",
        family="For modifiers against its kind: undead, daemon, any word of your own, or none",
    )
    async def add(
        self,
        interaction: Interaction,
        name: options.Creature,
        rating: options.Rating | None = None,
        causes: Dread | None = None,
        size: options.Size | None = None,
        corruption: options.Exposure | None = None,
        family: options.Family | None = None,
    ) -> None:
        listing = Listing(name, rating, causes, family=family)

        async def work(caller: Caller) -> Answer:
            return offers.listed(await namesakes.add_or_ask(self.service, caller, listing, size, corruption))

        await self.at(interaction, private=True).answer(work)

    @creature.command(description="GM: remove one of this campaign's own creatures")
    @described(name="Its name")
    async def remove(self, interaction: Interaction, name: options.OwnCreature) -> None:
        await self.at(interaction, private=True).change(_BESTIARY, house.remove_creature, name)

    @creature.command(name="list", description="Every creature and scene, with its rating")
    async def bestiary(self, interaction: Interaction) -> None:
        await self.at(interaction, private=True).look(cards.bestiary, lookups.bestiary)

    @creature.command(name="import", description="GM: add or update creatures from a table or from Foundry")
    @described(file="A table with Name and Rating, Fear, Terror or Traits, or a Foundry actor or compendium")
    async def import_creatures(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.take_file(self.at(interaction, private=True), _BESTIARY, house.import_creatures, file)

    @chart.command(description="The chart in play, with its file")
    async def show(self, interaction: Interaction) -> None:
        await self.at(interaction, private=True).look(cards.chart, lookups.chart)

    @chart.command(name="import", description="GM: play with a chart of your own")
    @described(file="The file from /chart show, edited")
    async def import_chart(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.take_file(self.at(interaction), _CHART, house.import_chart, file)

    @chart.command(description="GM: go back to Paul Beck's chart")
    async def reset(self, interaction: Interaction) -> None:
        await self.at(interaction).change(_CHART, house.set_chart, None)
