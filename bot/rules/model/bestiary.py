"""The frightening creatures and scenes: the built-in ones, overridden by a campaign's own."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib import resources
from typing import Literal

from bot import languages
from bot.rules.base import Public, StateHolder, Value
from bot.rules.model.nature import Exposure, Size
from bot.rules.text import names, translated_input

Dread = Literal["fear", "terror", "neither", "unsettling"]
_LITERAL = 3  # of a translated text's `spellings`: as typed, and without either language's article


class Creature(StateHolder, frozen=True):
    """A bestiary entry. Data that only one rule set needs is kept in `own`."""

    name: Public[str]
    rating: Public[int | None] = None
    causes: Public[Dread] = "fear"
    estimate: Public[bool] = False


class Listing(Value, frozen=True):
    """Changes to a bestiary entry. A field that is None stays as it was."""

    name: str
    rating: int | None = None
    causes: Dread | None = None
    size: Size | None = None
    corruption: Exposure | None = None
    # From a whole list of traits, so 0 is none. `causes` then names the one that came with no number.
    fear: int | None = None
    terror: int | None = None
    family: str | None = None  # as typed
    kin: tuple[str, ...] = ()  # the families that its traits name, which join any that it has

    @property
    def has_traits(self) -> bool:
        return self.fear is not None or self.terror is not None

    @property
    def is_blank(self) -> bool:
        """Return whether the entry says nothing of how frightening the creature is."""
        return self.rating is None and not (self.dread or self.size or self.corruption)

    @property
    def dread(self) -> Dread | None:
        """Return what the creature causes under rules without ratings, counting its size."""
        if self.terror or (not self.causes and self.size in ("enormous", "monstrous")):
            return "terror"
        if self.fear and self.causes == "unsettling":
            return "fear"
        if self.causes or self.fear or self.size == "large":
            return self.causes or "fear"
        return "neither" if self.has_traits else None


@cache
def _built_in() -> tuple[dict[str, Creature], dict[str, str]]:
    creatures: dict[str, Creature] = {}
    aliases: dict[str, str] = {}
    text = (resources.files("bot.rules.model") / "bestiary.toml").read_text("utf-8")
    for name, entry in tomllib.loads(text).items():
        creatures[names.key(name)] = Creature(
            name, entry.get("rating"), entry["causes"], "published" not in entry
        )
        aliases |= dict.fromkeys(entry.get("aliases", ()), names.key(name))
    return creatures, aliases


def spellings(text: str) -> list[str]:
    """Return the keys that `the ghouls` or `6 ghouls` might mean, the most literal first."""
    typed = names.key(text)
    bare = re.sub("^(an?|the|(the )?[0-9]+x?) ", "", typed)
    english = [typed, bare, bare.removesuffix("s"), bare.removesuffix("es"), re.sub("ves$", "f", bare)]
    if not languages.current().entries:
        return english
    # Before the guesses at an English plural, which a foreign word may fit by chance.
    ours = translated_input.meant(text, built_in_names())
    return [
        *english[:2],
        translated_input.without_article(text),
        *([names.key(ours)] if ours else []),
        *english[2:],
    ]


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(creature.name for creature in _built_in()[0].values())


def is_built_in(name: str) -> bool:
    return names.key(name) in _built_in()[0]


def filed_as(name: str) -> str:
    """Return the built-in name that `name` translates, or else `name`. Aliases do not count."""
    return name if is_built_in(name) else translated_input.shown_as(name, built_in_names()) or name


def is_as_built_in(creature: Creature) -> bool:
    return _built_in()[0].get(names.key(creature.name)) == creature


class Bestiary:
    def __init__(self, own: Iterable[Creature] = (), improvised: Iterable[Creature] = ()) -> None:
        built_in, aliases = _built_in()
        translated = translated_input.aliases(built_in_names())
        self.aliases = {**translated, **aliases} if translated else aliases
        self.own = {names.key(creature.name): creature for creature in own}
        # One that was listed before the campaign took this language overrides its namesake too.
        for key in sorted(self.own.keys() & translated.keys()):
            if names.key(name := filed_as(key)) not in self.own:
                self.own[names.key(name)] = self.own.pop(key).but(name=name)
        self.creatures = self.own | built_in | self.own  # own ones come first, and win
        for creature in improvised:
            self.creatures.setdefault(names.key(creature.name), creature)

    def exactly(self, text: str) -> Creature | None:
        for spelling in self._spellings(text):
            if found := self.creatures.get(spelling) or self.creatures.get(self.aliases.get(spelling, "")):
                return found
        return None

    def entry(self, name: str) -> Creature:
        """Return the entry that a listing with this name would change, or a blank one."""
        held = self.own.get(names.key(name)) or self.creatures.get(names.key(filed_as(name)))
        return held or Creature(name)

    def _spellings(self, text: str) -> Iterator[str]:
        """Yield the keys to try, with plurals of the campaign's creatures before built-in ones."""
        forms = spellings(text)
        yield from forms[:_LITERAL]
        if self.own and languages.current().entries:
            yield self._own_stems.get(translated_input.stem(text), "")
        yield from forms[_LITERAL:]

    @cached_property
    def _own_stems(self) -> dict[str, str]:
        return {translated_input.stem(key): key for key in self.own if not is_built_in(key)}

    def named(self) -> dict[str, Creature]:
        """Return the creatures, keyed by both name and alias."""
        return {alias: self.creatures[key] for alias, key in self.aliases.items()} | self.creatures
