"""The Discord client: the cogs, on one database."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs.campaigns import Campaigns
from bot.cogs.characters import Characters
from bot.cogs.fear import Fear
from bot.cogs.house import House
from bot.cogs.modifiers import Modifiers
from bot.cogs.npcs import Npcs
from bot.cogs.points import Points
from bot.cogs.presses import Presses
from bot.cogs.sanity import Sanity
from bot.cogs.scene import Scene
from bot.cogs.table import Table
from bot.cogs.upkeep import Upkeep
from bot.errors import Refusal, SetupError, StorageTrouble
from bot.rules.base import Dice
from bot.service.core import Caller, RulesService
from bot.storage import logins
from bot.storage.database import Database
from bot.ui import language, permissions, roles
from bot.ui.card import Answer
from bot.ui.dispatcher import Dispatcher, Responder
from bot.ui.sending import command_mentions
from bot.ui.sending.resending import DROPPED

log = logging.getLogger(__name__)

COGS = (Fear, Scene, Table, Sanity, Points, Modifiers, Characters, Npcs, House, Campaigns, Presses)
PERMISSIONS = permissions.INVITED_WITH
SPARE_LOGINS = 20  # for other processes that look at the same moment


class Tree(app_commands.CommandTree["FearBot"]):
    async def on_error(
        self, interaction: discord.Interaction["FearBot"], error: app_commands.AppCommandError, /
    ) -> None:
        """For what goes wrong before a cog is reached, such as a command from an older release."""
        log.warning("A command could not be read (%s), ref %x", type(error).__name__, interaction.id)

        async def work(_: Caller) -> Answer:
            raise Refusal("The bot could not read that command. Restart Discord to get the current ones.")

        if interaction.type is discord.InteractionType.application_command:
            await Responder(self.client.desk, interaction, "Unreadable command").answer(work)


class FearBot(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        dice: Dice | None = None,
        shard_count: int = 1,
        shard_ids: list[int] | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            enable_debug_events=True,  # for on_socket_raw_receive
            shard_count=shard_count,
        )
        self.shard_ids = shard_ids
        self.service = RulesService(database, dice or Dice())
        self.desk = Dispatcher(self.service)

    async def add_commands(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.desk))

    async def setup_hook(self) -> None:
        await self.add_commands()
        with suppress(StorageTrouble):
            await self.service.learn_who_holds_secrets()
        await self.add_cog(Upkeep(self.desk, self))
        await self.tree.set_translator(language.Translator())
        # Globally and nowhere else, or they would be listed twice; and from one process only.
        if (self.shard_ids is None or 0 in self.shard_ids) and (synced := await self._sync()):
            self._use_ids(synced)
        else:
            self._fetch_ids.start()
        log.info("Invite the bot: %s", permissions.invite_link(self.application_id or 0))

    async def _sync(self) -> list[app_commands.AppCommand]:
        try:
            return await self.tree.sync()
        except discord.DiscordServerError:
            raise  # an outage, and no refusal
        except discord.HTTPException as refusal:
            raise SetupError(
                f"Discord refused to register the commands. Its reason: {refusal}\n"
                "No campaign was changed. Run fearbot check to look for the cause."
            ) from None

    @tasks.loop(seconds=30)
    async def _fetch_ids(self) -> None:
        """Ask until every command has an id, since the process that registers them may start later."""
        try:
            if self._use_ids(await self.tree.fetch_commands()):
                self._fetch_ids.stop()
        except (discord.HTTPException, *DROPPED) as error:
            log.warning("Cards will name commands in plain text until Discord lists them: %s", error)

    def _use_ids(self, registered: list[app_commands.AppCommand]) -> bool:
        """Let cards mention these commands, and return whether they are all of ours."""
        ids = {each.name: each.id for each in registered if each.type is discord.AppCommandType.chat_input}
        names = [c.qualified_name for c in self.tree.walk_commands() if isinstance(c, app_commands.Command)]
        known = {name: ids[root] for name in names if (root := name.split()[0]) in ids}
        command_mentions.use(known)
        return len(known) == len(names)

    async def close(self) -> None:
        self._fetch_ids.cancel()
        await super().close()

    async def on_socket_raw_receive(self, frame: str) -> None:
        roles.note_frame(frame)

    async def wait_for_logins(self, needed: int) -> None:
        """Using up the day's logins resets the token."""
        while (left := await self.fetch_session_start_limits()).remaining < needed + SPARE_LOGINS:
            seconds = max(left.reset_after / 1000, 1)
            log.error("Few of today's logins are left; waiting %d s for more", seconds)
            await asyncio.sleep(seconds)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        # If this fails, or outlasts discord.py's patience, it connects anew and comes back here.
        await self.wait_for_logins(1)
        if self.shard_ids is not None:
            try:
                return await asyncio.sleep(await logins.reserve(self.service.database))
            except StorageTrouble:
                log.warning("Logging in without a turn, because the database is away")
        return await super().before_identify_hook(shard_id, initial=initial)
