"""The editions' skills, and skills as people type them. One is stored by its English name."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from bot import languages
from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.text import names
from bot.words import NAMES, Term, Verbatim, Words, joined


def _based_on(**skills: str) -> dict[str, str]:
    return {skill: stat for stat, listed in skills.items() for skill in listed.split(", ")}


BASIC_4E = _based_on(
    WS="Melee",
    S="Climb, Intimidate, Row",
    T="Consume Alcohol",
    I="Intuition, Navigation, Perception",
    Ag="Athletics, Dodge, Drive, Ride, Stealth",
    Dex="Art",
    Int="Gamble, Outdoor Survival",
    WP="Charm Animal",
    Fel="Bribery, Charm, Entertain, Gossip, Haggle, Leadership",
)
ADVANCED_4E = _based_on(
    BS="Ranged",
    S="Swim",
    I="Track",
    Ag="Perform, Sail",
    Dex="Pick Lock, Play, Set Trap, Sleight of Hand, Trade",
    Int="Animal Care, Animal Training, Evaluate, Heal, Language, Lore, Research, Secret Signs",
    WP="Channelling",
    Fel="Pray",
)
BASIC_2E = _based_on(
    S="Drive, Intimidate, Row, Scale Sheer Surface, Swim",
    T="Consume Alcohol",
    Ag="Concealment, Ride, Silent Move",
    Int="Animal Care, Evaluate, Gamble, Outdoor Survival, Perception, Search",
    Fel="Charm, Command, Disguise, Gossip, Haggle",
)
ADVANCED_2E = _based_on(
    Ag="Dodge Blow, Pick Lock, Set Trap, Shadowing, Sleight of Hand, Sail",
    Int="Academic Knowledge, Common Knowledge, Follow Trail, Heal, Lip Reading, Navigation, Prepare Poison, "
    "Read/Write, Secret Language, Secret Signs, Speak Arcane Language, Speak Language, Trade",
    WP="Channelling, Hypnotism, Magical Sense",
    Fel="Animal Training, Blather, Charm Animal, Performer, Torture, Ventriloquism",
)
SCORES = {"Cool": "CL", "Endurance": "End"}  # the skills that a profile holds
KNOWN = tuple(sorted({*BASIC_4E, *ADVANCED_4E, *BASIC_2E, *ADVANCED_2E, *SCORES}))
_SPECIALISATIONS = {
    "Melee": "Basic, Brawling, Cavalry, Fencing, Flail, Parry, Polearm, Two-Handed",
    "Ranged": "Blackpowder, Bow, Crossbow, Engineering, Entangling, Explosives, Sling, Throwing",
    "Language": "Battle Tongue, Classical, Magick, Thieves Tongue",
    "Lore": "Heraldry, History, Law, Magick, Medicine, Theology",
    "Stealth": "Rural, Underground, Urban",
    "Ride": "Horse",
}
# Each is translated whole, because the word in brackets agrees with its skill.
SPECIALISED = tuple(
    f"{group} ({one})" for group, listed in _SPECIALISATIONS.items() for one in listed.split(", ")
)
# 2nd edition's names for skills that 4th edition renamed. Many translations have one word for both.
RENAMED = {
    "Academic Knowledge": "Lore",
    "Command": "Leadership",
    "Common Knowledge": "Lore",
    "Dodge Blow": "Dodge",
    "Follow Trail": "Track",
    "Performer": "Perform",
    "Scale Sheer Surface": "Climb",
    "Silent Move": "Stealth",
    "Speak Language": "Language",
}

_ALSO_IN_ENGLISH = {"Channelling": "Channeling", "Read/Write": "Read and Write"}
_BRACKETED = re.compile(r"([^()]*?) ?\(([^()]*)\)")
_BETWEEN = re.compile(r"[,;\n](?![^()]*\))")
_WITH_TOTAL = re.compile(r"(.*?[^\d\s:=+-])[\s:=]*(\d{1,9}) ?%?\.?")


def group_of(skill: str) -> str:
    """Return a skill's name without its specialisation, such as Melee for Melee (Basic)."""
    return skill.partition(" (")[0]


def named(text: str) -> str:
    """Return the name that a skill is stored under: ours in English, and any other as it was typed."""
    typed = names.clean_label(names.clean_text(text, Words("A skill's name"), limits.NAME))
    group, special = _parts(typed)
    return _ours(typed, (languages.current().code, languages.ENGLISH)) or _whole(_capital(group), special)


def named_anywhere(text: str) -> str | None:
    """Return our English name for a skill that is written in any of our languages, or None."""
    return _ours(names.tidy(text[: limits.NOTE]), languages.codes())


def as_in(skill: str, known: Collection[str]) -> str:
    """Return the skill under the name that an edition gives it. `known` is that edition's skills."""
    group, special = _parts(skill)
    twins = [twin for twin in _twins(group) if twin in known]
    if group in known or not twins:
        return skill
    alike = (twin for twin in twins if {*names.translations(twin)} & {*names.translations(group)})
    return _whole(next(alike, twins[0]), special)


def total_of(totals: Mapping[str, int], skill: str) -> int | None:
    """Return a sheet's total for a skill, or else for its group, under either edition's name."""
    group, special = _parts(skill)
    held = (_whole(name, part) for part in (special, "") for name in (group, *_twins(group)))
    return next((totals[name] for name in held if name in totals), None)


def parse(text: str) -> dict[str, int]:
    """Return the totals in a list such as `Athletics 45, Melee (Basic) 52`."""
    totals = {}
    for item in filter(None, map(names.tidy, _BETWEEN.split(text))):
        found = _WITH_TOTAL.fullmatch(item)
        if not found:
            raise Refusal("Give each skill its total, as in `Athletics 45`. “{text}” has none.", text=item)
        totals[named(found[1])] = int(found[2])
    return checked(totals)


def checked(totals: Mapping[str, int]) -> dict[str, int]:
    """Return the skills in order of name. Refuse too many, or a total that is out of range."""
    limits.room_for(Words("skills for one character"), len(totals), limits.SKILLS)
    return {skill: limits.within(term(skill), totals[skill], 0, limits.SCORE) for skill in sorted(totals)}


def term(skill: str) -> Words:
    """Return a stored skill's name as translatable words."""
    group, special = _parts(skill)
    if skill in SPECIALISED or not special:
        return Term(skill)
    return joined(" ", [Term(group), Verbatim("({})", special)])


def _parts(skill: str) -> tuple[str, str]:
    parts = _BRACKETED.fullmatch(skill)
    return (parts[1], parts[2].strip()) if parts and parts[1] else (skill, "")


def _whole(group: str, special: str) -> str:
    return f"{group} ({_capital(special)})" if special else group


def _twins(group: str) -> list[str]:
    return [RENAMED[group]] if group in RENAMED else [old for old, new in RENAMED.items() if new == group]


def _ours(typed: str, codes: Collection[str]) -> str | None:
    """Return the skill by the first of these languages that knows it. Names match whole, never by stem."""
    group, special = _parts(typed)
    found = _first(codes, "", group)
    if found is None or not special:
        return found
    return _first(codes, found, special) or _whole(found, special)


def _first(codes: Iterable[str], group: str, text: str) -> str | None:
    return next(filter(None, (_index(code).get((group, _letters(text))) for code in codes)), None)


@cache
def _index(code: str) -> dict[tuple[str, str], str]:
    """Map ("", a skill's letters) and (a skill, its specialisation's letters) to the English name."""
    entries, index = languages.translation(code).entries, {}
    others = entries.get(languages.SPELLINGS, _ALSO_IN_ENGLISH)
    for skill in (*RENAMED, *(new for new in KNOWN if new not in RENAMED), *SPECIALISED):  # the last wins
        group, special = _parts(skill)
        for form in (entries.get(NAMES, {}).get(skill, skill), *others.get(skill, "").split(",")):
            if letters := _letters(_parts(form)[1] or form):
                index[group if special else "", letters] = skill
    return index


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", names.key(text))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
