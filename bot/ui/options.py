"""Command options: their types, autocomplete and descriptions."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands

from bot import languages
from bot.errors import Refusal, StorageTrouble
from bot.files import upload
from bot.pacing import paced
from bot.rules.base import limits
from bot.rules.model import nature
from bot.rules.text.score_names import full_name
from bot.service.admin import campaigns
from bot.service.characters import modifiers
from bot.service.core import completions
from bot.service.fight import everyday
from bot.service.records import lookups
from bot.ui import language
from bot.ui.dispatcher import caller_of
from bot.ui.sending.delivery import UNDELIVERED
from bot.ui.text import bare, size
from bot.words import Term, joined

F = TypeVar("F", bound=Callable[..., Any])
Complete = Callable[..., Coroutine[Any, Any, completions.Completions]]
_PATIENCE = 2.0  # seconds; autocomplete cannot be deferred


class Completed(app_commands.Transformer[Any]):
    """Text with suggestions. The service resolves it, inside the transaction."""

    def __init__(self, complete: Complete, *others: str) -> None:
        """`others` names the command's other options whose values `complete` takes too."""
        self.complete, self.others = complete, others

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: Any, /
    ) -> list[app_commands.Choice[Any]]:
        with languages.speaking(language.chosen_for(interaction)):
            try:
                async with asyncio.timeout(_PATIENCE):
                    typed = [str(value)[:200], *(getattr(interaction.namespace, n) for n in self.others)]
                    found = await paced(
                        self.complete(interaction.client.service, caller_of(interaction, ""), *typed)
                    )
            except (Refusal, StorageTrouble, TimeoutError):
                return []
            offered = [(label, text) for label, text in found if size(text) <= 100][:25]
            return [_choice(label, text) for label, text in offered]


class Difficulty(Completed):
    """Any whole number within the limit, with the rule set's named ones as suggestions."""

    type = property(lambda _: discord.AppCommandOptionType.integer)
    min_value = property(lambda _: -limits.MODIFIER)
    max_value = property(lambda _: limits.MODIFIER)

    async def autocomplete(
        self, interaction: discord.Interaction[Any], value: Any, /
    ) -> list[app_commands.Choice[Any]]:
        named = await super().autocomplete(interaction, value)
        return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in named]


def _choice(label: str, text: str) -> app_commands.Choice[Any]:
    name = bare(joined("", [label]))
    return app_commands.Choice(name=name if size(name) <= 100 else text, value=str(text))


def _from(look: Callable[..., completions.Completions], *others: str) -> Completed:
    return Completed(lambda service, caller, *typed: service.look(caller, look, *typed), *others)


def _one_of(words: tuple[str, ...]) -> Completed:
    return _from(lambda _, typed: [(Term(word), word) for word, _ in completions.among(typed, words)])


Who = Annotated[str, _from(lookups.complete_who)]
WhoAnywhere = Annotated[str, _from(lookups.complete_who_anywhere)]
Character = Annotated[str, _from(lookups.complete_character)]
Anyone = Annotated[str, _from(lookups.complete_anyone)]
Npc = Annotated[str, _from(lookups.complete_npc)]
Threat = Annotated[str, _from(lookups.complete_threat)]
Source = Annotated[str, _from(lookups.complete_source)]
HiddenSource = Annotated[str, _from(lookups.complete_hidden)]
Creature = Annotated[str, _from(lookups.complete_any_creature)]
OwnCreature = Annotated[str, _from(lookups.complete_creature)]
EffectName = Annotated[str, _from(lookups.complete_effect)]
EffectToSet = Annotated[str, _from(lookups.complete_effect_to_set)]
Stat = Annotated[str, _from(everyday.complete_stat, "who")]
Opponent = Annotated[str, _from(lookups.complete_opponent)]
Traits = Annotated[str, _from(lookups.complete_traits)]
Disorder = Annotated[str, _from(lookups.complete_disorder)]
Suffered = Annotated[str, _from(lookups.complete_suffered)]
Foe = Annotated[str, _from(modifiers.complete_foe)]
Family = Annotated[str, _from(modifiers.complete_family)]
Reason = Annotated[str, _from(modifiers.complete_reason)]
Species = Annotated[str, _one_of(nature.SPECIES)]
Size = Annotated[str, _one_of(nature.SIZES)]
Exposure = Annotated[str, _one_of(nature.EXPOSURES)]
Resistance = Annotated[
    str, _from(lambda _, typed: [(full_name(stat), str(full_name(stat))) for stat in ("CL", "End")])
]
Campaign = Annotated[str, Completed(campaigns.complete)]

Score = app_commands.Range[int, 0, limits.SCORE]
Rating = app_commands.Range[int, 0, limits.RATING]
Modifier = Annotated[int, Difficulty(_from(lookups.complete_difficulty).complete)]
Mob = app_commands.Range[int, 1, limits.MOB]
Rounds = app_commands.Range[int, 1, limits.ROUNDS]
Fate = app_commands.Range[int, 0, limits.FATE]
Insanity = app_commands.Range[int, 0, limits.IP_AT_ONCE]
Threshold = app_commands.Range[int, 0, limits.THRESHOLD]

_USUAL = {
    "who": "Names between commas, a player's mention, me, party, npcs or everyone",
    "character": "The character's name",
    "source": "A source in the scene",
    "rating": "How frightening: under the chart a dragon is 100; under 4e, its Fear or Terror from 1 to 10",
    "modifier": "Added to the character's score, so a positive one helps them",
    "roll": "A d100 thrown at the table, 1 to 100, for one character",
    "private": "Show the answer to you alone",
    "cl": "Cool",
    "wp": "Will Power",
    "player": "Who plays the character",
    "profile": "A pasted stat line or block, or pairs such as I 35 WS 40",
    "skills": "Totals, such as Athletics 45, Melee (Basic) 52; a total of 0 removes one",
    "traits": "Such as stout-hearted, fearless (undead), hatred (goblins), frenzy, or none",
    "species": "human, dwarf, halfling or elf; a halfling is Small, so more things frighten one",
    "resilience": "Resilience points, which is also how much Resolve they can hold",
}


def described(**own: str) -> Callable[[F], F]:
    """Return a decorator that describes a command's options. `own` overrides the usual texts."""

    def describe(command: F) -> F:
        options = list(inspect.signature(command).parameters)[2:]
        return app_commands.describe(**{name: (_USUAL | own)[name] for name in options})(command)

    return describe


def id_of(user: discord.User | None) -> int | None:
    return user.id if user else None


async def download(file: discord.Attachment) -> bytes:
    upload.check_size(file.size)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
