"""`/npc`."""

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.characters import npcs, party
from bot.service.core import ChangeContext
from bot.ui import options
from bot.ui.cards import results
from bot.ui.options import Score, described
from bot.words import Words

_FOLLOWER = "They test with the party, and stay after the scene"
_SIZE = "From tiny to monstrous; the smaller they are, the more things frighten them"
_PLAYER = "A player who may roll for them, such as their rider"


class Npcs(Cog):
    group = app_commands.Group(name="npc", description="Hirelings, bystanders and mobs")

    @group.command(description="GM: add an NPC, or a mob of them; a name and a CL or WP are enough")
    @described(
        name="What to call them, such as Watchmen",
        count="How many there are",
        follower=_FOLLOWER,
        size=_SIZE,
        player=_PLAYER,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: options.Mob = 1,
        cl: Score | None = None,
        wp: Score | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        follower: bool = False,
        skills: str | None = None,
        size: options.Size | None = None,
        player: discord.User | None = None,
    ) -> None:
        def add(turn: ChangeContext) -> None:
            sheet = party.typed_sheet(name, cl, wp, None, traits, None, skills, size)
            npcs.add(turn, party.with_profile(turn, sheet, profile), count, follower, options.id_of(player))

        await self.at(interaction).change(results.npcs_added, add)

    @group.command(description="GM: change an NPC, a mob, or some of its members")
    @described(
        name="Which one, such as Watchmen or Watchmen 3",
        follower=_FOLLOWER,
        size=_SIZE,
        player=_PLAYER,
        unowned="Take them from their player",
        rename="A new name",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: options.Npc,
        cl: Score | None = None,
        wp: Score | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        follower: bool | None = None,
        skills: str | None = None,
        size: options.Size | None = None,
        player: discord.User | None = None,
        unowned: bool = False,
        rename: str | None = None,
    ) -> None:
        def edit(turn: ChangeContext) -> None:
            sheet = party.typed_sheet(rename, cl, wp, None, traits, None, skills, size)
            sheet = party.with_profile(turn, sheet, profile)
            npcs.edit(turn, name, sheet, follower, options.id_of(player), unowned)

        await self.at(interaction).change(results.noted(Words("NPCs changed")), edit)

    @group.command(description="GM: remove an NPC, a mob, or some of its members")
    @described(name="Names between commas, such as Watchmen or Watchmen 3")
    async def remove(self, interaction: Interaction, name: options.Npc) -> None:
        await self.at(interaction).change(results.noted(Words("NPCs removed")), npcs.remove, name)
