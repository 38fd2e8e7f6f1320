"""`/character`."""

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.characters import party
from bot.service.core import Caller, ChangeContext
from bot.service.records import lookups
from bot.ui import options
from bot.ui.audiences import cards_for
from bot.ui.card import Answer
from bot.ui.cards import claiming, results
from bot.ui.cards import party as cards
from bot.ui.options import Score, described
from bot.words import Words


class Characters(Cog):
    group = app_commands.Group(name="character", description="Who is in the campaign")

    @group.command(description="Add a character; a name and a CL or WP are enough")
    @described(name="The character's name", insanity="Insanity Points so far", fate="Fate Points")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        cl: Score | None = None,
        wp: Score | None = None,
        player: discord.User | None = None,
        insanity: options.Insanity | None = None,
        fate: options.Fate | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        species: options.Species | None = None,
        resilience: options.Fate | None = None,
        skills: str | None = None,
    ) -> None:
        def add(turn: ChangeContext) -> None:
            sheet = party.typed_sheet(name, cl, wp, None, traits, species, skills)
            sheet = sheet.but(insanity=insanity, fate=fate, resilience=resilience)
            party.add(turn, party.with_profile(turn, sheet, profile), options.id_of(player))

        async def work(caller: Caller) -> Answer:
            try:
                return cards_for(
                    await self.service.change(caller, add), results.noted(Words("New character"))
                )
            except party.Unclaimed as found:
                return claiming.namesake(found)

        await self.at(interaction, ledger=True).answer(work)

    @group.command(description="Change a character")
    @described(
        name="A new name",
        away="Leave them out of the party for now",
        unowned="Take them from their player",
        retired="Dead or retired: keep only their record, and free their player",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: options.Character,
        name: str | None = None,
        cl: Score | None = None,
        wp: Score | None = None,
        player: discord.User | None = None,
        profile: str | None = None,
        traits: options.Traits | None = None,
        away: bool | None = None,
        unowned: bool = False,
        species: options.Species | None = None,
        resilience: options.Fate | None = None,
        retired: bool | None = None,
        skills: str | None = None,
    ) -> None:
        def edit(turn: ChangeContext) -> None:
            sheet = party.typed_sheet(name, cl, wp, None, traits, species, skills).but(
                away=away, retired=retired, resilience=resilience
            )
            party.edit(
                turn, character, party.with_profile(turn, sheet, profile), options.id_of(player), unowned
            )

        await self.at(interaction, ledger=True).change(claiming.noted(Words("Character changed")), edit)

    @group.command(description="GM: remove a character; /undo brings them back")
    @described()
    async def remove(self, interaction: Interaction, character: options.Character) -> None:
        await self.at(interaction, ledger=True).change(
            results.noted(Words("Character removed")), party.remove, character
        )

    @group.command(name="list", description="Every character, with a CSV to edit")
    async def roster(self, interaction: Interaction) -> None:
        await self.at(interaction, ledger=True).look(cards.roster, lookups.roster)

    @group.command(name="import", description="GM: add or update characters from a file")
    @described(file="A table (CSV, XLSX, ODS or Markdown), or Foundry actors")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.take_file(
            self.at(interaction, ledger=True),
            claiming.noted(Words("Characters imported"), offering=True),
            party.import_file,
            file,
        )
