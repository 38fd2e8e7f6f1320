"""Families of creatures, such as the undead, for whatever applies against one kind of foe."""

import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from gettext import NullTranslations
from importlib import resources
from typing import Annotated

from msgspec import Meta

from bot import languages
from bot.rules.base import EditionState, Public, limits
from bot.rules.model.bestiary import Bestiary, Creature, built_in_names, spellings
from bot.rules.text import names, translated_input, vocabulary
from bot.words import NOTHING, Escape, Term, Words, all_of

_ENGLISH = NullTranslations()
_LISTED = tomllib.loads((resources.files("bot.rules.model") / "families.toml").read_text("utf-8"))
FAMILIES: tuple[str, ...] = tuple(_LISTED)


class Kin(EditionState, frozen=True, tag="common.kin"):
    """The families that a GM gave a creature, beside any that its name gives it."""

    families: Public[Annotated[tuple[limits.Label, ...], Meta(max_length=limits.FAMILIES)]] = ()


def among(creatures: Iterable[Creature]) -> list[str]:
    """Return the built-in families, and then any that were made up for these creatures."""
    return list(dict.fromkeys([*FAMILIES, *(family for c in creatures for family in c.of(Kin).families)]))


def named(text: str, known: Iterable[str] = FAMILIES) -> str | None:
    wanted = {*spellings(text), translated_input.meant(text, FAMILIES)}
    return next((f for f in known if wanted & {*spellings(f), *_LISTED.get(f, {}).get("aliases", ())}), None)


def parse(text: str) -> Kin:
    """Read families between commas. An unknown word makes a new family, and `none` is skipped."""
    typed = (
        part
        for part in text.split(",")
        if names.key(part).strip(" -") and not translated_input.says(part, "none")
    )
    found = tuple(dict.fromkeys(named(part) or names.clean_label(part.lower()) for part in typed))
    limits.room_for(Words("families for one creature"), len(found), limits.FAMILIES)
    return Kin(found)


def joining(creature: Creature, families: Iterable[str]) -> Creature:
    """Return the creature with these families added."""
    held = creature.of(Kin).families
    new = [family for family in families if family not in (*held, *families_of(creature.name))]
    return creature.holding(parse(",".join([*held, *new]))) if new else creature


def listed(creature: Creature) -> Words:
    given = creature.of(Kin).families
    return Words("family: {families}", families=all_of(map(Term, given))) if given else NOTHING


def includes(foe: str, creature: Creature) -> bool:
    """Return whether `foe` names the creature or a family of it, counting those that the GM gave it."""
    return is_a(creature.name, foe) or named(foe, creature.of(Kin).families) is not None


def families_of(creature: str) -> list[str]:
    """Return a creature's built-in families, by how its name ends: a Crypt Ghoul is a ghoul, so undead."""
    kind = _built_in_kind(creature)
    return [family for family, entry in _LISTED.items() if kind in entry["members"]]


def in_english(foe: str) -> str:
    """Return a foe's key for storing. A built-in one is put in English, to outlast a change of language."""
    return names.key(
        translated_input.meant(foe, FAMILIES) or translated_input.meant(foe, built_in_names()) or foe
    )


def from_any_language(foe: str) -> str:
    """Return a foe from a file in English, trying every language."""
    if not foe or named(foe) or _bestiary().exactly(foe):
        return foe
    for code in languages.codes()[1:]:
        with languages.speaking(languages.translation(code)):
            if (english := in_english(foe)) != names.key(foe):
                return english
    return family if (family := vocabulary.meaning("items", foe)) in FAMILIES else foe


class Foe(Term):
    """A family's or creature's name as a trait stores it, in lower case."""

    def render(self, escape: Escape = str, language: NullTranslations = _ENGLISH) -> str:
        ours = next((name for name in built_in_names() if names.key(name) == self), self)
        translated = Term(self if self in FAMILIES else ours).render(str, language)
        return escape(str(self) if translated == ours else translated)


def is_a(creature: str, foe: str) -> bool:
    """Return whether `foe`, as someone typed it, names this creature or a built-in family of it."""
    return _is_a(creature, foe, languages.current().code)


@lru_cache(maxsize=1024)
def _is_a(creature: str, foe: str, _language: str) -> bool:
    wanted = set(spellings(foe))
    if not creature or wanted & set(spellings(creature)):
        return bool(creature)
    if any(wanted & {family, *_LISTED[family].get("aliases", ())} for family in families_of(creature)):
        return True
    kind, named = _built_in_kind(creature), _bestiary().exactly(foe)
    if kind is None:  # a Wood Elf is an elf, though the bestiary has neither
        return any(names.key(creature).endswith(f" {ending}") for ending in wanted)
    return named is not None and named.name == kind


def _bestiary() -> Bestiary:
    return _bestiary_in(languages.current().code)


@cache
def _bestiary_in(_language: str) -> Bestiary:
    return Bestiary()


def _built_in_kind(creature: str) -> str | None:
    words = names.key(creature).split()
    endings = (_bestiary().exactly(" ".join(words[start:])) for start in range(len(words)))
    return next((found.name for found in endings if found), None)
