"""The fight as it goes on."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog
from bot.service.fight import scene, splitting
from bot.ui import options
from bot.ui.cards import board, results
from bot.ui.options import Source, Who, described
from bot.words import Term, Words

_LATEST = "A source in the scene; by default the latest that they faced"


class Scene(Cog):
    scenes = app_commands.Group(name="scene", description="End, split or merge scenes, or bring someone back")
    sources = app_commands.Group(name="source", description="What happens to the things that frighten")
    effects = app_commands.Group(name="effect", description="The GM's corrections and spells")

    @app_commands.command(
        name="round", description="GM: end the round: count down, retest, and show what each may do"
    )
    @described(count="How many rounds to end", modifier="The difficulty of this round's recovery tests")
    async def end_round(
        self, interaction: Interaction, count: options.Rounds = 1, modifier: options.Modifier = 0
    ) -> None:
        await self.at(interaction).change(results.round_ended, scene.end_round, count, modifier=modifier)

    @app_commands.command(description="A character moves towards the source")
    @described(source=_LATEST)
    async def approach(
        self,
        interaction: Interaction,
        who: Who | None = None,
        source: Source | None = None,
        modifier: options.Modifier = 0,
        roll: int | None = None,
    ) -> None:
        await self.at(interaction, discreet=True).change(
            results.approached, scene.approach, who, source, modifier, roll
        )

    @app_commands.command(description="The source closes in on a character")
    @described(source=_LATEST)
    async def engage(
        self,
        interaction: Interaction,
        who: Who | None = None,
        source: Source | None = None,
        modifier: options.Modifier = 0,
        roll: int | None = None,
    ) -> None:
        await self.at(interaction, discreet=True).change(
            results.engaged, scene.engage, who, source, modifier, roll
        )

    @app_commands.command(description="Test Will Power to enter a Frenzy, or end one")
    @described(end="End it, and gain 1 Fatigued")
    async def frenzy(
        self, interaction: Interaction, who: Who | None = None, end: bool = False, roll: int | None = None
    ) -> None:
        await self.at(interaction).change(results.moved(Term("Frenzy")), scene.frenzy, who, end, roll)

    @scenes.command(description="GM: clear effects, sources and the round count; Insanity Points stay")
    async def end(self, interaction: Interaction) -> None:
        await self.at(interaction).change(results.scene_ended, scene.end_scene)

    @scenes.command(description="GM: give some characters a scene of their own, in this channel or thread")
    @described()
    async def split(self, interaction: Interaction, who: options.WhoAnywhere) -> None:
        await self.at(interaction).change(board.board, splitting.split, who)

    @scenes.command(description="GM: bring every split scene back into one")
    async def merge(self, interaction: Interaction) -> None:
        await self.at(interaction).change(board.board, splitting.merge)

    @scenes.command(description="GM: bring back a character whom a Fate Point took out")
    @described()
    async def rejoin(self, interaction: Interaction, who: Who) -> None:
        await self.at(interaction).change(results.moved(Words("Back in the scene")), scene.rejoin, who)

    @sources.command(description="GM: a source is slain or gone")
    @described()
    async def remove(self, interaction: Interaction, source: Source) -> None:
        await self.at(interaction, discreet=True).change(results.source_gone, scene.remove_source, source)

    @sources.command(
        name="out-of-sight", description="GM: a character who is running has got away, or hidden"
    )
    @described(source="A source in the scene; by default, all of them")
    async def out_of_sight(
        self, interaction: Interaction, who: Who | None = None, source: Source | None = None
    ) -> None:
        await self.at(interaction, discreet=True).change(results.escaped, scene.out_of_sight, who, source)

    @sources.command(description="GM: let the players know what a hidden source was")
    @described(source="A hidden source, from any scene; by default the latest in this one")
    async def reveal(self, interaction: Interaction, source: options.HiddenSource | None = None) -> None:
        await self.at(interaction, discreet=True).change(
            results.noted(Words("Revealed")), scene.reveal, source
        )

    @effects.command(
        name="set", description="GM: put an effect on a character; Insanity Points do not change"
    )
    @described(
        effect="The effect's name",
        rounds="How long it lasts (chart); by default, rolled",
        stacks="How many they now have, where effects stack; 1 by default",
    )
    async def set_effect(
        self,
        interaction: Interaction,
        who: Who,
        effect: options.EffectToSet,
        rounds: options.Rounds | None = None,
        stacks: int | None = None,
    ) -> None:
        await self.at(interaction).change(
            results.moved(Words("Effect set")), scene.set_effect, who, effect, rounds, stacks
        )

    @effects.command(description="GM: end a character's effect; Insanity Points do not change")
    @described(effect="Only this one; by default, all of them")
    async def clear(
        self, interaction: Interaction, who: Who, effect: options.EffectName | None = None
    ) -> None:
        await self.at(interaction).change(
            results.moved(Words("Effect cleared")), scene.clear_effect, who, effect
        )

    @effects.command(description="GM: a character who must run has nowhere to go")
    @described(cornered="False once they have a way out")
    async def cornered(self, interaction: Interaction, who: Who, cornered: bool = True) -> None:
        draw = results.cornered if cornered else results.moved(Words("A way out"))
        await self.at(interaction).change(draw, scene.corner, who, cornered)
