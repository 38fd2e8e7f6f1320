"""Species, sizes and degrees of corruption, as people type them. Each rule set says what they do."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar, get_args

from bot.errors import Refusal
from bot.rules.text import names, translated_input
from bot.words import Term, Words, either

Species = Literal["human", "dwarf", "halfling", "elf"]
Size = Literal["tiny", "little", "small", "average", "large", "enormous", "monstrous"]
Exposure = Literal["none", "minor", "moderate", "major"]

SPECIES: tuple[Species, ...] = get_args(Species)
SIZES: tuple[Size, ...] = get_args(Size)
EXPOSURES: tuple[Exposure, ...] = get_args(Exposure)

T = TypeVar("T", bound=str)


def species_named(text: str) -> Species:
    elves: dict[str, Species] = {"high elf": "elf", "wood elf": "elf"}
    return _one_of(Words("The species"), text, SPECIES, elves)


def size_named(text: str) -> Size:
    return _one_of(Words("The size"), text, SIZES, {})


def exposure_named(text: str) -> Exposure:
    return _one_of(Words("The exposure"), text, EXPOSURES, {})


def _one_of(what: Words, text: str, known: Iterable[T], aliases: Mapping[str, T]) -> T:
    named = {str(name): name for name in known} | dict(aliases)
    if found := named.get(names.key(text)) or translated_input.meant(text, known):
        return found
    allowed = either(map(Term, known))
    raise Refusal("{what} must be {allowed}, not “{value}”.", what=what, allowed=allowed, value=text)
