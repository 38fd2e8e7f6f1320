import discord
from discord.ext import commands

from bot.ui.desk import Desk, Exchange


class Cog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk, self.service = desk, desk.service

    def at(
        self, interaction: discord.Interaction, *, private: bool = False, discreet: bool = False
    ) -> Exchange:
        action = f"/{interaction.command.qualified_name}" if interaction.command else "/"
        return Exchange(self.desk, interaction, action, private, discreet)
