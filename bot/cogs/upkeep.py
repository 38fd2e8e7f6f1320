"""Record which servers add, use and remove the bot, and delete expired data every hour."""

import logging
import time

import discord
from discord.ext import commands, tasks

from bot.cogs.base import Cog
from bot.errors import StorageTrouble
from bot.service.records import retention
from bot.ui.dispatcher import Dispatcher

log = logging.getLogger(__name__)


class Upkeep(Cog):
    def __init__(self, desk: Dispatcher, client: discord.AutoShardedClient) -> None:
        super().__init__(desk)
        self.client = client

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()
            self.save_cards.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        self.save_cards.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage calls on_guild_unavailable instead, so it does not count towards deletion.
        await retention.left(self.service, guild.id, int(time.time()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.joined(self.service, guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Record that the server is in use, without delaying the command."""
        try:
            if interaction.guild_id:
                await retention.used(self.service, interaction.guild_id, int(time.time()))
        except StorageTrouble as trouble:
            log.warning("A server's use will be noted at its next command: %r", trouble.__cause__)

    @tasks.loop(seconds=30)
    async def save_cards(self) -> None:
        try:
            await self.desk.living.save()
        except StorageTrouble as trouble:
            log.warning("Where the latest cards are could not be stored: %r", trouble.__cause__)

    @save_cards.after_loop
    async def save_the_last_cards(self) -> None:
        await self.save_cards()

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        client = self.client
        if not client.is_ready():
            return  # an unfinished list of servers would look like removals
        shards, count = client.shard_ids, client.shard_count or 1
        present = {guild.id for guild in client.guilds}
        try:
            await retention.sweep(
                self.service,
                present,
                lambda server: shards is None or (server >> 22) % count in shards,
                int(time.time()),
            )
        except StorageTrouble as trouble:
            log.error("The sweep will be tried again in an hour: %r", trouble.__cause__)
