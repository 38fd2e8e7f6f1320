"""What a creature causes under 4th edition, and to whom."""

import tomllib
from functools import cache
from importlib import resources
from itertools import groupby

import msgspec

from bot.errors import Refusal
from bot.rules.base import EditionState, Public, limits
from bot.rules.fourth_edition.state import MOST_RATING, Nature, Rating, Threat
from bot.rules.interface import Shelf
from bot.rules.model import Character, Creature, Dread, Exposure, Kin, Listing, Size
from bot.rules.model.nature import SIZES
from bot.rules.text import names
from bot.words import NOTHING, Term, Verbatim, Words, joined


class CreatureTraits(EditionState, frozen=True, tag="4e.menace"):
    """A creature's traits. They lie apart from its rating under the chart, which is never Fear 100."""

    known: Public[bool] = False
    fear: Public[Rating] = 0
    terror: Public[Rating] = 0
    size: Public[Size] = "average"
    corruption: Public[Exposure] = "none"
    estimate: Public[bool] = False
    for_all: Public[bool] = False  # a rating given with the test, which size does not change
    character: Public[limits.Tally] = 0  # the id of a character who is the source
    intimidating: Public[bool] = False  # it is only the Fear of their Intimidate test


@cache
def _built_in() -> dict[str, CreatureTraits]:
    text = (resources.files("bot.rules.fourth_edition") / "creatures.toml").read_text("utf-8")
    return {
        names.key(name): msgspec.convert(entry, CreatureTraits).but(
            known=True, estimate=section == "estimates"
        )
        for section, entries in tomllib.loads(text).items()
        for name, entry in entries.items()
    }


def traits_of(creature: Creature) -> CreatureTraits:
    own = creature.of(CreatureTraits)
    return own if own.known else _built_in().get(names.key(creature.name), own)


def threat_of(creature: Creature) -> Threat:
    menace = traits_of(creature)
    return Threat(
        menace.fear,
        menace.terror,
        None if menace.for_all else menace.size,
        creature.name,
        creature.of(Kin).families,
        character=menace.character,
        intimidating=menace.intimidating,
    )


def size_of(character: Character) -> Size:
    nature = character.of(Nature)
    return nature.size or ("small" if nature.species == "halfling" else "average")


def felt(threat: Threat, size: Size) -> tuple[int, int]:
    """Return the Terror and the Fear caused in someone of this size. Size and a trait do not add."""
    steps = SIZES.index(threat.size) - SIZES.index(size) if threat.size else 0
    terror = max(threat.terror, steps if steps > 1 else 0)
    if threat.corrected:
        return threat.corrected if terror else 0, threat.corrected
    return terror, max(threat.fear, terror, steps)


def dread(creature: Creature) -> Dread:
    """Return the worst that the creature causes in someone of average size."""
    terror, fear = felt(threat_of(creature), "average")
    return "terror" if terror else "fear" if fear else "neither"


def check_rating(rating: int) -> int:
    return limits.within(Words("A rating of Fear or Terror"), rating, 1, MOST_RATING)


def rated(creature: Creature, rating: int, terror: bool) -> Creature:
    menace = traits_of(creature).but(known=True, estimate=False, for_all=True)
    return creature.holding(menace.but(fear=0 if terror else rating, terror=rating if terror else 0))


def listed(creature: Creature, listing: Listing) -> Creature:
    menace, rating = traits_of(creature), listing.rating
    if listing.has_traits:
        menace = _from_traits(menace, listing)
    elif listing.causes in ("neither", "unsettling"):  # 4th edition has no Unsettling
        if rating:
            raise Refusal(
                "{name} cannot have a rating and cause neither Fear nor Terror.", name=creature.name
            )
        menace = menace.but(fear=0, terror=0)
    elif listing.causes or rating is not None or not (menace.known or listing.size or listing.corruption):
        if rating is None and not (menace.terror or menace.fear):
            raise Refusal(
                "{name} needs a `rating` from 1 to 10, or a `size`: "
                "a zombie is Fear 2, and a wraith Terror 3.",
                name=creature.name,
            )
        rating = check_rating(menace.terror or menace.fear if rating is None else rating)
        terror = listing.causes == "terror" if listing.causes else menace.terror > 0
        menace = menace.but(fear=0 if terror else rating, terror=rating if terror else 0)
    size, corruption = listing.size or menace.size, listing.corruption or menace.corruption
    return creature.holding(CreatureTraits(True, menace.fear, menace.terror, size, corruption))


def _from_traits(menace: CreatureTraits, listing: Listing) -> CreatureTraits:
    """Return the traits as a file lists them. One with no number keeps the old one, or gets 1."""
    fear, terror = listing.fear or 0, listing.terror or 0
    rating = listing.rating if (listing.rating or 0) <= MOST_RATING else None  # or it is the chart's
    if listing.causes == "terror":
        terror = terror or rating or menace.terror or 1
    elif listing.causes == "fear":
        fear = fear or rating or menace.fear or 1
    else:
        fear = fear or rating or 0
    return menace.but(fear=fear and check_rating(fear), terror=terror and check_rating(terror))


def reservations(listings: list[tuple[Creature, Listing]]) -> list[Words]:
    def numbered(menace: CreatureTraits, one: Listing) -> bool:
        known = (one.terror or menace.terror) if one.causes == "terror" else (one.fear or menace.fear)
        return bool(known or 0 < (one.rating or 0) <= MOST_RATING)

    ticked = [(c, one) for c, one in listings if one.has_traits and one.causes in ("fear", "terror")]
    guessed = [creature.name for creature, one in ticked if not numbered(traits_of(creature), one)]
    said = [Words("The file has no number for {name}, so 1 is taken.", name=name) for name in guessed]
    if any((one.rating or 0) > MOST_RATING for _, one in listings):
        said.append(Words("Ratings above {most} belong to the chart, and are left out.", most=MOST_RATING))
    return said


def causing(terror: int, fear: int) -> Words:
    if terror and fear > terror:
        return Words("Terror {terror}, then Fear {fear}", terror=terror, fear=fear)
    if terror:
        return Words("Terror {rating}", rating=terror)
    return Words("Fear {rating}", rating=fear) if fear else NOTHING


def strength(creature: Creature) -> Words:
    """Return what the creature causes in someone of average size."""
    if not traits_of(creature).known:
        return Words("no rating")
    return causing(*felt(threat_of(creature), "average")) or Words("no Fear")


def described(creature: Creature) -> Words:
    return joined(", ", [strength(creature), _particulars(traits_of(creature))])


def shelves(creatures: list[Creature]) -> list[Shelf]:
    def place(creature: Creature) -> tuple[int, int, int, str, bool]:
        menace = traits_of(creature)
        terror, fear = felt(threat_of(creature), "average")
        return terror, fear, SIZES.index(menace.size), menace.corruption, menace.estimate

    footnote = Words(
        "For characters of average size; halflings are small. ≈ marks a model-labelled estimate."
    )
    found = []
    for _, shelved in groupby(sorted(creatures, key=place), lambda creature: place(creature)[:2]):
        groups = [list(alike) for _, alike in groupby(shelved, place)]
        signs = [(_sign(traits_of(alike[0])), alike) for alike in groups]
        found.append(Shelf(strength(groups[0][0]), signs, footnote))
    return found


def _sign(menace: CreatureTraits) -> Words:
    return joined(" ", [Verbatim("≈" * menace.estimate), _particulars(menace) or Term(menace.size)])


def _particulars(menace: CreatureTraits) -> Words:
    corrupts = Words("{exposure} Corruption", exposure=Term(menace.corruption))
    return joined(
        ", ",
        [
            Term(menace.size) if menace.size != "average" else "",
            corrupts if menace.corruption != "none" else "",
        ],
    )
