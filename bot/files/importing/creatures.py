"""Read a bestiary from a table or from Foundry's actors."""

import re

from bot.errors import Refusal
from bot.files.importing import cells, party_or_bestiary, table, wrong_command
from bot.files.importing.cells import Line
from bot.files.importing.foundry import actors, characters
from bot.parsing import talent_lists, talents
from bot.parsing.talent_lists import Talent
from bot.rules.base import Value, limits
from bot.rules.model import Dread, Listing, families
from bot.rules.text import names
from bot.words import Term, Words

_CAUSES: tuple[Dread, ...] = ("terror", "fear", "unsettling")  # the worst first
_MOST_LEVEL = 10  # a higher number under Fear or Terror can only be a Fear Rating for the chart


class BestiaryFile(Value, frozen=True):
    listings: dict[str, Listing]  # by position in the file
    ignored: list[str]
    remarks: list[Words]  # notes for the user on how doubtful entries were read


def read(data: bytes, language: str = "en") -> tuple[dict[str, Listing], list[str]]:
    """Return the creatures, keyed by their position in the file, and what was ignored."""
    found = read_with_remarks(data, language)
    return found.listings, found.ignored


def read_with_remarks(data: bytes, language: str = "en") -> BestiaryFile:
    with wrong_command.expecting("bestiary", data, language):
        if not actors.is_json(data):
            return _from_table(data, language)
        cast = actors.read_upload(data, language)
    return _from_foundry(cast)


def _from_foundry(cast: actors.ActorFile) -> BestiaryFile:
    found = BestiaryFile({}, cast.ignored, cast.remarks)
    unknown: dict[str, str] = {}
    for place, actor in cast.actors.items():
        try:
            listing, unclear = _listing_of_actor(actor)
        except Refusal as refusal:
            raise actors.located(refusal, place, actor) from None
        if actor.type == "character" and not (listing.fear or listing.terror or listing.causes):
            found.ignored.append(Words("{name} (a character, for `/character import`)", name=actor.name))
            continue
        found.listings[place] = listing
        found.remarks.extend(unclear)
        unknown = _unknown_with_numbers(actor) | unknown
        limits.room_for(Words("creatures"), len(found.listings), limits.CREATURES)
    if not found.listings:
        raise wrong_command.belongs_to("party")
    found.ignored.extend(sorted(unknown.values()))
    found.remarks.append(Words("Of each actor, only Fear, Terror, Size, Corruption and family are read."))
    return found


def _unknown_with_numbers(actor: actors.Actor) -> dict[str, str]:
    """Return the unknown traits that have a number, by name. One may be Fear under a name that we lack."""
    held = (item.talent for item in actor.active() if item.type == "trait")
    return {re.split(r" ?[(+0-9]", t.text)[0]: t.text for t in held if t.level and not t.meaning}


def _listing_of_actor(actor: actors.Actor) -> tuple[Listing, list[Words]]:
    held = characters.talents_of(actor.active(), "trait", "talent")
    if "wp" not in actor.parts.characteristics and not any(item.type == "trait" for item in actor.items):
        raise Refusal(
            "That is not an actor from Foundry's wfrp1ed, fvtt-wfrp2e or wfrp4e: it has no Will Power."
        )
    listing, unclear = talents.listing_from(actor.name, held)
    return listing.but(
        size=characters.size_of(actor) or "average", corruption=listing.corruption or "none"
    ), unclear


def _from_table(data: bytes, language: str) -> BestiaryFile:
    columns = wrong_command.bestiary_columns(language).get
    needs = Words("Name, and Rating, Causes, Fear, Terror or Traits")
    found = table.read(data, columns, needs, limits.CREATURES, language)
    ticks = cells.has_ticks(found.lines, "fear", "terror")
    listings: dict[str, Listing] = {
        line.place: _listing(line, found, language, ticks) for line in found.lines
    }
    party_or_bestiary.require_bestiary(found, listings.values(), language)
    return BestiaryFile(
        listings, found.ignored, [*found.remarks, *(r for line in found.lines for r in line.remarks)]
    )


def _listing(line: Line, whole: table.Table, language: str, ticks: bool) -> Listing:
    rating, causes = line.number(Term("rating"), limits.RATING), _causes(line)
    held = party_or_bestiary.talents_in(line)
    whole.ignored.extend(talent.text for talent in held if not talents.affects_listing(talent))
    held += [talent for talent in causes if talent.level] + _ticked(line, language, ticks)
    # Traits, or both columns, tell what a creature lacks too, unless Rating or Causes is there to say.
    harmless = cells.tick(line.text("fear"), ticks) is False or (
        not whole.meanings & {"rating", "causes"}
        and (held or "fear" in line.cells or whole.meanings >= {"fear", "terror"})
    )
    listing, unclear = talents.listing_from(line.name, held)
    if not (harmless or listing.fear or listing.terror or listing.causes or (held and causes)):
        listing = listing.but(fear=None, terror=None)
    line.remarks.extend(unclear)
    if (strongest := max(listing.fear or 0, listing.terror or 0)) > _MOST_LEVEL and rating is None:
        line.remarks.append(
            Words(
                "{name}: {number} is read as a Fear Rating for the chart.", name=line.name, number=strongest
            )
        )
        rating = strongest
        listing = listing.but(fear=None, terror=None, causes="terror" if listing.terror else "fear")
    if unrated := {talent.meaning for talent in causes if not talent.level}:
        listing = listing.but(causes=next((dread for dread in _CAUSES if dread in unrated), "neither"))
    size, corruption = line.text(Term("size")), line.text(Term("corruption"))
    known = talents.size_named(size), talents.exposure_named(corruption)
    line.remarks.extend(
        talents.unclear(line.name, text)
        for text, found in zip((size, corruption), known, strict=True)
        if text and not found
    )
    if family := line.text(Term("family")).strip().removesuffix("."):
        with line.reading("family"):
            families.parse(family)  # for its refusals
            listing = listing.but(family=family)
    return listing.but(
        rating=rating, size=known[0] or listing.size, corruption=known[1] or listing.corruption
    )


def _causes(line: Line) -> list[Talent]:
    text = line.text(Term("causes"))
    causes = talent_lists.listed(text)
    if cells.tick(text) is False:
        return [Talent(text)]
    dreads = [talent for talent in causes if talent.meaning in _CAUSES]
    if not dreads and names.key(text) not in ("", "-"):
        with line.reading("causes"):
            raise Refusal("“{causes}” should be fear, terror, unsettling or neither.", causes=text)
        return []
    line.remarks.extend(talents.unclear(line.name, talent.text) for talent in causes if talent not in dreads)
    return dreads


def _ticked(line: Line, language: str, ticks: bool) -> list[Talent]:
    """Return what the columns Fear and Terror say. Each may hold a number, a tick or a cross."""
    found = []
    for column in (Term("fear"), Term("terror")):
        text = names.key(line.text(column))
        ticked, own = cells.tick(text, ticks), talent_lists.named(text)
        if ticked is False or cells.is_blank(text, language):
            continue
        if ticked:
            found.append(Talent(text, column))
        elif own.meaning in _CAUSES:
            found.append(own)
        elif level := line.number(column, limits.RATING):
            found.append(Talent(text, column, level))
    return found
