"""The `/modifier` commands, for temporary bonuses and penalties."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.characters import modifiers
from bot.ui import options
from bot.ui.cards import results
from bot.ui.options import Who, described
from bot.words import Words

_CARD = results.noted(Words("Passing modifiers"))


class Modifiers(Cog):
    modifier = app_commands.Group(
        name="modifier", description="Blessings, speeches, drink and other passing modifiers"
    )

    @modifier.command(
        description="GM: help or hinder a character's fear, terror and recovery tests for a while"
    )
    @described(
        amount="Added to the character's score, so a positive one helps them",
        immune="They skip Fear and Terror tests",
        rounds="How long it lasts; by default, until the scene ends",
        against="Only against this creature or family, such as spider or undead",
        lasting="It outlasts the scene",
        reason="What cards call it, such as Blessing; the players see this",
    )
    async def add(
        self,
        interaction: Interaction,
        who: Who,
        amount: options.Modifier = 0,
        immune: bool = False,
        rounds: options.Rounds | None = None,
        against: options.Foe | None = None,
        lasting: bool = False,
        reason: str | None = None,
    ) -> None:
        await self.at(interaction, discreet=bool(against)).change(
            _CARD, modifiers.add, who, amount, immune, rounds, against, lasting, reason
        )

    @modifier.command(description="GM: end a character's passing modifiers")
    @described(reason="Only the one with this reason; by default, all of them")
    async def remove(self, interaction: Interaction, who: Who, reason: options.Reason | None = None) -> None:
        await self.at(interaction).change(_CARD, modifiers.remove, who, reason)
