"""Traits, as people type them. Each rule set says what they do.

One is stored as its name, then any level above 1, then any foe: `luck 2`, `fearless (undead)`.
"""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.model import families
from bot.rules.text import names, translated_input
from bot.words import Term, Verbatim, Words, joined

Trait = str
TRAITS: tuple[Trait, ...] = (
    *("stout-hearted", "strong-minded", "immune", "fearless", "pure-soul", "luck"),
    *("animosity", "hatred", "prejudice", "phobia", "frenzy", "frightening", "iron-will"),
)
NEED_A_FOE = ("animosity", "hatred", "prejudice", "phobia")
_WITHOUT_LEVELS = ("immune", "animosity", "hatred", "prejudice", "frenzy", "iron-will")

_STORED = re.compile(r"([a-z-]+)(?: ([0-9]{1,2}))?(?: \(([^(),]+)\))?")
_TYPED = re.compile(
    r"(?P<name>[^\s,;/|()0-9]+) ?(?P<level>[0-9]{1,9})? ?(?:\((?P<foes>[^()]*)\) ?(?P<late>[0-9]{1,9})?)?"
    r"|(?P<stray>[^\s,;/|]+)"
)
_WORDS = (*TRAITS, "none", Term("and"))
Levels = dict[tuple[str, str], int]  # by name and foe


def parse_traits(text: str) -> tuple[Trait, ...]:
    hyphened = re.sub(
        r"(stout|strong|pure|iron)[ _-]?(hearted|minded|soul|will)",
        r"\1-\2",
        translated_input.in_english(text, _WORDS),
    )
    listed = joined(", ", (Verbatim("`{trait}`", trait=Term(trait)) for trait in TRAITS))
    advice = Words("The traits are {traits}; `none` clears them.", traits=listed)
    levels: Levels = {}
    for typed in _TYPED.finditer(hyphened):
        if typed[0].strip() in ("-", "none", "and"):
            continue
        name = names.find(typed["name"] or typed["stray"], {Term(t): t for t in TRAITS}, _unknown, advice)
        count, foes = typed["level"] or typed["late"] or "1", (typed["foes"] or "").strip()
        if foes.isdecimal():  # Luck (2)
            count, foes = foes[:9], ""
        for foe in [families.in_english(foe.strip()) for foe in foes.split(",") if foe.strip()] or [""]:
            levels[name, foe] = max(levels.get((name, foe), 0), int(count))
    return _written(levels)


def checked(traits: Iterable[str]) -> tuple[Trait, ...]:
    """Return stored traits in their usual order, or refuse one that is not valid."""
    return _written({(name, foe): count for name, count, foe in map(parts, traits)})


def level(traits: Iterable[Trait], name: str, against: str = "", kin: tuple[str, ...] = ()) -> int:
    """Return the trait's level, or 0. One with a foe counts only `against` that creature or its family."""
    held = (
        count
        for trait, count, foe in map(parts, traits)
        if trait == name and (not foe or families.is_a(against, foe) or families.named(foe, kin))
    )
    return max(held, default=0)


def term(trait: Trait) -> Words:
    """Return a stored trait as translatable words."""
    found = _STORED.fullmatch(trait)
    if not found:
        return Term(trait)
    return joined(" ", [Term(found[1]), found[2], found[3] and Verbatim("({})", families.Foe(found[3]))])


def parts(trait: str) -> tuple[str, int, str]:
    """Return a stored trait's name, level and foe."""
    found = _STORED.fullmatch(trait)
    if not found or found[1] not in TRAITS:
        raise Refusal(_unknown(trait))
    return found[1], int(found[2] or 1), found[3] or ""


def _written(levels: Levels) -> tuple[Trait, ...]:
    limits.room_for(Words("traits for one character"), len(levels), limits.TRAITS)
    written = []
    for (name, foe), count in sorted(levels.items(), key=lambda held: (TRAITS.index(held[0][0]), held[0][1])):
        limits.within(Words("The level of {trait}", trait=Term(name)), count, 1, limits.LEVEL)
        if foe and name not in ("fearless", *NEED_A_FOE):
            raise Refusal("`{trait}` cannot name a foe.", trait=Term(name))
        if not foe and name in NEED_A_FOE:
            raise Refusal("Say whom or what it is about, as in `{trait} (goblins)`.", trait=Term(name))
        if count > 1 and name in _WITHOUT_LEVELS:
            raise Refusal("`{trait}` has no levels.", trait=Term(name))
        against = f" ({names.clean_label(names.clean_text(foe, Words('A foe'), limits.FOE))})" if foe else ""
        written.append(name + (f" {count}" if count > 1 else "") + against)
    return tuple(written)


def _unknown(name: str) -> Words:
    return Words("No trait is called “{name}”.", name=name)
