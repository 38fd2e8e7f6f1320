"""`/campaign`."""

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.languages import codes
from bot.rules.interface.registry import RULE_SETS
from bot.rules.model import Joining, Ledgers, Rolls, TerrorIP
from bot.service.admin import campaigns, house
from bot.service.core import Caller
from bot.service.records import archive
from bot.ui import options, permissions
from bot.ui.card import Answer, Card
from bot.ui.cards import house as cards
from bot.ui.cards import results
from bot.ui.language import own_name
from bot.ui.options import described
from bot.ui.text import say
from bot.words import Words

Mentionable = discord.Member | discord.User | discord.Role
_BOUND = results.noted(Words("Campaign"))


class Campaigns(Cog):
    group = app_commands.Group(
        name="campaign", description="This channel's campaign, its GMs and its settings"
    )
    gm = app_commands.Group(name="gm", description="Who runs the campaign", parent=group)

    async def cog_load(self) -> None:
        rules = [app_commands.Choice(name=app_commands.locale_str(key), value=key) for key in RULE_SETS]
        spoken = [app_commands.Choice(name=f"{own_name(code)} ({code})", value=code) for code in codes()]
        app_commands.choices(rules=rules, language=spoken)(self.settings)

    @group.command(description="This channel's campaign, its GMs and its settings")
    async def show(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            card = await self._about(caller)
            if await self.service.look(caller, lambda seat: seat.gm):
                cards.add_permissions(card, permissions.here(interaction))
            return card

        await self.at(interaction).answer(work)

    async def _about(self, caller: Caller) -> Card:
        return cards.campaign(await campaigns.about(self.service, caller))

    @group.command(name="list", description="Every campaign on this server")
    async def listings(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            return cards.campaigns(await campaigns.listings(self.service, caller))

        await self.at(interaction, private=True).answer(work)

    @group.command(description="Become the GM of an open campaign")
    async def claim(self, interaction: Interaction) -> None:
        await self.at(interaction).change(
            cards.gm_changed(interaction.user.mention, named=True), campaigns.claim
        )

    @gm.command(description="GM: name a GM")
    @described(member="A user or a role")
    async def add(self, interaction: Interaction, member: Mentionable) -> None:
        draw = cards.gm_changed(member.mention, named=True)
        await self.at(interaction).change(draw, campaigns.add_gm, member.id, isinstance(member, discord.Role))

    @gm.command(description="GM: remove a GM")
    @described(member="A user or a role")
    async def remove(self, interaction: Interaction, member: Mentionable) -> None:
        await self.at(interaction).change(
            cards.gm_changed(member.mention, named=False), campaigns.remove_gm, member.id
        )

    @group.command(description="GM: start a campaign in this channel, with you as its GM")
    @described(name="Its name")
    async def new(self, interaction: Interaction, name: str) -> None:
        await self.at(interaction).change(_BOUND, campaigns.new, name)

    @group.command(description="GM: play an existing campaign in this channel")
    @described(name="The campaign")
    async def bind(self, interaction: Interaction, name: options.Campaign) -> None:
        await self.at(interaction).change(_BOUND, campaigns.bind, self.service, name)

    @group.command(description="GM: let this channel follow its parent or the default campaign again")
    async def unbind(self, interaction: Interaction) -> None:
        await self.at(interaction).change(_BOUND, campaigns.unbind)

    @group.command(description="GM: change the rules, who rolls, and more")
    @described(
        rules="The edition to play: chart is Paul Beck's house rule for the 1st",
        rolls="bot rolls at once; button waits for the player; table also takes their own d100",
        terror_ip="Under 2e, 1 Insanity Point for every failed Terror test, or once for each source",
        threshold="The Insanity Points at which an insanity test falls due; 0 turns them off",
        joining="Whether players may add their own characters",
        pings="Mention the players whose rolls are waiting",
        language="The language of the campaign and its files",
        ledgers="private shows a character's points and disorders only to their player and the GMs",
    )
    async def settings(
        self,
        interaction: Interaction,
        rules: str | None = None,
        rolls: Rolls | None = None,
        terror_ip: TerrorIP | None = None,
        threshold: options.Threshold | None = None,
        joining: Joining | None = None,
        pings: bool | None = None,
        language: str | None = None,
        ledgers: Ledgers | None = None,
    ) -> None:
        given = {
            "rules": rules,
            "rolls": rolls,
            "terror_ip": terror_ip,
            "threshold": threshold,
            "joining": joining,
            "pings": pings,
            "language": language,
            "ledgers": ledgers,
        }
        asked: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if asked:
            await self.at(interaction).change(results.noted(Words("Settings")), house.change_settings, asked)
        else:
            await self.at(interaction).answer(self._about)

    @group.command(description="GM: everything in this campaign, as one file")
    async def export(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            return cards.exported(await archive.export_here(self.service, caller, interaction.filesize_limit))

        await self.at(interaction, private=True).answer(work)

    @group.command(name="import", description="GM: restore an export as a new campaign in this channel")
    @described(file="A file from /campaign export")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work(caller: Caller) -> Answer:
            await self.service.look(caller, campaigns.require_binding)
            return cards.imported(
                await archive.import_file(self.service, caller, await options.download(file))
            )

        # Private, because Discord shows the attachment, secrets and all, with a public reply.
        await self.at(interaction, private=True).answer(work)

    @group.command(description="GM: delete a campaign for good, after handing you its export")
    @described(name="Its exact name")
    async def delete(self, interaction: Interaction, name: options.Campaign) -> None:
        async def work(caller: Caller) -> Answer:
            saved = await archive.export_for_deletion(self.service, caller, name, interaction.filesize_limit)

            async def delete() -> Answer:
                await archive.delete(self.service, caller, saved)
                return Card(
                    say("Deleted"),
                    [say("**{name}** is deleted. The export above is the only copy.", name=saved.name)],
                )

            files = cards.exported(saved)
            files[-1].then = delete
            return files

        await self.at(interaction, private=True).answer(work)
