"""Turn imported talents into our traits, sizes, species and bestiary listings."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import cast

from bot.errors import Refusal
from bot.parsing import talent_lists
from bot.parsing.talent_lists import Talent
from bot.rules.base import limits
from bot.rules.model import Bestiary, Exposure, Listing, Size, Species, Trait, families, traits
from bot.rules.text import vocabulary
from bot.words import Term, Words

_BRACKETS = re.compile(r"\([^()]*\)")
_WITH_LEVELS = ("stout-hearted", "strong-minded", "fearless", "pure-soul", "luck", "phobia", "frightening")
_MAY_BE_SHORTENED = ("stout-hearted", "strong-minded", "immune", "fearless", "pure-soul", "luck")


def traits_among(talents: Iterable[Talent]) -> tuple[tuple[Trait, ...] | None, list[str]]:
    """Return our traits among the talents, or None if there is none, and the names of the others."""
    levels: Counter[tuple[str, str]] = Counter()
    others = []
    for talent in talents:
        try:
            found = _as_traits(talent)
        except Refusal:
            found = ()
        for name, count, foe in map(traits.parts, found):
            levels[name, families.from_any_language(foe)] += count
        others += [] if found else [talent.text]
    return traits.checked(_written(name, count, foe) for (name, foe), count in levels.items()) or None, others


def _written(name: str, level: int, foe: str) -> str:
    level = min(level, limits.LEVEL) if name in _WITH_LEVELS else 1
    return f"{name} {level} ({foe})" if foe else f"{name} {level}"


def _as_traits(talent: Talent) -> tuple[Trait, ...]:
    if talent.meaning and talent.meaning not in traits.TRAITS:
        return ()  # Fear is not short for Fearless
    text = talent.text.lower()
    shortened = any(trait.startswith(vocabulary.letters(text)[:3]) for trait in _MAY_BE_SHORTENED)
    if not (talent.meaning or shortened or text.startswith(traits.TRAITS)):
        return ()
    try:
        typed = traits.parse_traits(talent.text)  # several between spaces, as `/character list` writes them
    except Refusal:
        if not talent.meaning:
            raise
        typed = ()
    if len(typed) > 1 or not talent.meaning:
        return typed
    return traits.parse_traits(_written(talent.meaning, talent.level or 1, _foes(talent.detail)))


def _foes(detail: str) -> str:
    """Return the foes between commas, or nothing where the brackets name nobody."""
    if vocabulary.meaning("marks", detail) == "everything" or talent_lists.is_placeholder(detail):
        return ""
    several = [families.from_any_language(foe) for foe in talent_lists.AND.split(detail)]
    known = all(families.named(foe) or Bestiary().exactly(foe) for foe in several[: limits.TRAITS])
    return ", ".join(several) if known else detail


def size_among(talents: Iterable[Talent]) -> Size | None:
    """Return the size that the trait Size gives, or else the talent Small."""
    held = list(talents)
    sizes = (size_named(talent.detail) for talent in held if talent.meaning == "size")
    small: Size | None = "small" if any(talent.meaning == "small" for talent in held) else None
    return next(filter(None, sizes), small)


def size_named(text: str) -> Size | None:
    return cast(Size | None, vocabulary.meaning("sizes", text))


def exposure_named(text: str) -> Exposure | None:
    return cast(Exposure | None, vocabulary.meaning("exposures", text))


def species_named(text: str) -> Species | None:
    return cast(Species | None, vocabulary.meaning("species", _BRACKETS.sub("", text[: limits.NOTE])))


def unknown_species(name: str, species: str) -> Words:
    return Words(
        "{name}: the species “{species}” is left out, as the rules here have no such one.",
        name=name,
        species=species,
    )


def unclear(name: str, text: str) -> Words:
    return Words("{name}: “{text}” is unclear, and is left out.", name=name, text=text)


def affects_listing(talent: Talent) -> bool:
    """Return whether the talent tells anything that a bestiary listing records."""
    return talent.meaning in ("fear", "frightening", "terror", "size", "corruption") or bool(
        size_named(talent.text) or _family(talent)
    )


def _family(talent: Talent) -> str | None:
    """Return the family that the talent puts a creature in. Undead does so; Hatred (Undead) does not."""
    return family if (family := talent.meaning or talent.text.lower()) in families.FAMILIES else None


def listing_from(name: str, talents: Iterable[Talent]) -> tuple[Listing, list[Words]]:
    """Return the listing that a creature's whole list of traits gives, and remarks on what is unclear."""
    listing, remarks = Listing(name, fear=0, terror=0), []
    for talent in talents:
        if talent.prose:
            remarks.append(
                Words(
                    "{name}: “{text}” is read as {causes}, whoever faces it.",
                    name=name,
                    text=talent.text,
                    causes=Term(talent.meaning or ""),
                )
            )
        if talent.meaning in ("fear", "frightening"):
            level = talent.level or int(talent.meaning == "frightening")
            listing = listing.but(fear=max(listing.fear or 0, level))
            if not level and listing.causes != "terror":
                listing = listing.but(causes="fear")
        elif talent.meaning == "terror":
            listing = listing.but(terror=max(listing.terror or 0, talent.level or 0))
            listing = listing if talent.level else listing.but(causes="terror")
        elif talent.meaning == "unsettling":
            listing = listing.but(causes=listing.causes or "unsettling")
        elif size := size_named(talent.detail if talent.meaning == "size" else talent.text):
            listing = listing.but(size=size)
        elif talent.meaning == "corruption" and (exposure := exposure_named(talent.detail)):
            listing = listing.but(corruption=exposure)
        elif talent.meaning in ("size", "corruption"):
            remarks.append(unclear(name, talent.text))
        elif (family := _family(talent)) and family not in listing.kin:
            listing = listing.but(kin=(*listing.kin, family))
    return listing, remarks
