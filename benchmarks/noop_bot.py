"""The yardstick: a stock discord.py bot whose command does nothing."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Does nothing")
async def noop(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("ok")


async def sync() -> None:
    await tree.sync()


client.setup_hook = sync  # type: ignore[method-assign]
client.run(os.environ["DISCORD_TOKEN"])
