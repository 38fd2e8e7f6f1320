"""4th edition's part of a character sheet, and of an export."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta

from bot.errors import Refusal
from bot.rules.base import Value, limits
from bot.rules.fourth_edition import broken, corruption
from bot.rules.fourth_edition.pools import FORTUNE, RESILIENCE, RESOLVE
from bot.rules.fourth_edition.state import (
    MOST_RATING,
    CorruptionState,
    Fear,
    Mutation,
    Nature,
    Points,
    Rating,
    ResolveState,
    Stacks,
    fears,
    unafraid_of,
)
from bot.rules.interface import Step
from bot.rules.model import Campaign, Character, Encounter, Sheet
from bot.rules.text import names
from bot.words import Term, Words


def filled(character: Character, sheet: Sheet) -> Step:
    if sheet.species or sheet.size:
        species = sheet.species or character.of(Nature).species
        character = character.holding(Nature(species, sheet.size))
    if sheet.resilience is not None:
        resilience = limits.within(RESILIENCE.title, sheet.resilience, 0, limits.FATE)
        character = character.holding(character.of(ResolveState).but(resilience=resilience))
    for pool, points in ((FORTUNE, sheet.fortune), (RESOLVE, sheet.resolve)):
        if points is not None:
            character = pool.at(character, limits.within(pool.title, points, 0, limits.TALLY))
    held = character.of(CorruptionState).points
    if sheet.corruption is None or sheet.corruption == held:
        return Step(character)
    points = limits.within(Words("Corruption"), sheet.corruption, 0, limits.IP_AT_ONCE)
    return corruption.changed(character, points - held, "sheet")


def particulars(character: Character) -> dict[str, str | int | None]:
    nature = character.of(Nature)
    spent: dict[str, int] = {
        pool.title: pool.left(character) for pool in (FORTUNE, RESOLVE) if pool.kept(character) is not None
    }
    return {
        Term("Species"): nature.species,
        Term("Size"): nature.size,
        RESILIENCE.title: RESILIENCE.left(character) or None,
        **spent,
    }


class FearOut(Value, frozen=True, omit_defaults=False):
    source: str
    rating: Annotated[int, Meta(ge=1, le=MOST_RATING)]
    total: Rating = 0


class Keys(Value, frozen=True, omit_defaults=False):
    """Other programs rely on these: add, never rename."""

    broken: Stacks
    fatigued: Stacks
    corruption_points: limits.Tally
    fortune_points: limits.Tally
    resolve_points: limits.Tally
    resilience_points: Points
    mutations: Annotated[tuple[str, ...], Meta(max_length=limits.DISORDERS)]
    fears: Annotated[tuple[FearOut, ...], Meta(max_length=limits.SOURCES)]


def exported(campaign: Campaign, character: Character) -> dict[str, object]:
    taint = character.of(CorruptionState)
    keys = Keys(
        *broken.stacks(character),
        taint.points,
        FORTUNE.left(character),
        RESOLVE.left(character),
        RESILIENCE.left(character),
        tuple(mutation.name for mutation in taint.mutations if mutation.name),
        tuple(
            FearOut(campaign.here.sources[met.source].name, met.of(Fear).rating, met.of(Fear).total)
            for met in fears(character)
            if met.source in campaign.here.sources
        ),
    )
    written: dict[str, object] = msgspec.to_builtins(keys)
    return written


def imported(campaign: Campaign, character: Character, keys: Mapping[str, object]) -> Character:
    """Return the character with any edited export key, which wins over the stored value."""
    stored = exported(campaign, character)
    was = msgspec.convert(stored, Keys)
    now = msgspec.convert({key: keys.get(key, value) for key, value in stored.items()}, Keys)
    if now == was:
        return character
    character = broken.with_stacks(character, now.broken, now.fatigued)
    character = character.holding(character.of(ResolveState).but(resilience=now.resilience_points))
    for pool, key, points in (
        (FORTUNE, "fortune_points", now.fortune_points),
        (RESOLVE, "resolve_points", now.resolve_points),
    ):
        if key in keys and points != pool.left(character):
            character = pool.at(character, points)
    taint = character.of(CorruptionState)
    known = {mutation.name: mutation for mutation in taint.mutations}
    named = dict.fromkeys(map(names.clean_label, now.mutations))
    mutations = (*(known.get(name, Mutation("body", name)) for name in named), *corruption.unnamed(character))
    limits.room_for(Words("mutations for one character"), len(mutations), limits.DISORDERS)
    points = now.corruption_points
    character = character.holding(CorruptionState(points, max(taint.lifetime, points), taint.due, mutations))
    return character if now.fears == was.fears else _fearing(campaign, character, now.fears)


def _fearing(campaign: Campaign, character: Character, listed: tuple[FearOut, ...]) -> Character:
    character = unafraid_of(character, fears(character))
    present = {names.key(source.name): source.id for source in campaign.here.present}
    for written in listed:
        if (source := present.get(names.key(written.source))) is None:
            raise Refusal("source {strays} is not in `sources`.", strays=written.source)
        limits.within(Words("The total of a Fear"), written.total, 0, written.rating - 1)
        held = (character.encounter(source) or Encounter()).of(Fear)
        fear = held.but(running=True, rating=written.rating, total=written.total)
        character = character.meeting(Encounter(source=source).holding(fear))
    return character
