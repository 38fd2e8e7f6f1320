"""`/npc`."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.characters import npcs, party
from bot.service.core import ChangeContext
from bot.ui import options
from bot.ui.cards import results
from bot.ui.options import Score, described
from bot.words import Words


class Npcs(Cog):
    group = app_commands.Group(name="npc", description="Hirelings, bystanders and mobs")

    @group.command(description="Add an NPC, or a mob of them; a name and a CL or WP are enough")
    @described(
        name="What to call them, such as Watchmen",
        count="How many there are",
        follower="They test with the party, and stay after the scene",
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
    ) -> None:
        def add(turn: ChangeContext) -> None:
            npcs.add(turn, party.typed_sheet(name, cl, wp, profile, traits), count, follower)

        await self.at(interaction).change(results.npcs_added, add)

    @group.command(description="Remove an NPC, a mob, or some of its members")
    @described(name="Names between commas, such as Watchmen or Watchmen 3")
    async def remove(self, interaction: Interaction, name: options.Npc) -> None:
        await self.at(interaction).change(results.noted(Words("NPCs removed")), npcs.remove, name)
