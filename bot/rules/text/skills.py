"""The editions' skills, and skills as people type them. One is stored by its English name."""

import re
from collections.abc import Mapping

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.text import names, translated_input
from bot.words import Term, Verbatim, Words, joined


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

_BY_KEY = {names.key(skill): skill for skill in KNOWN}
_SPECIALISED = re.compile(r"([^()]*?) ?\(([^()]*)\)")
_BETWEEN = re.compile(r"[,;\n](?![^()]*\))")
_WITH_TOTAL = re.compile(r"(.*?[^\d\s:=+-])[\s:=]*(\d{1,9}) ?%?\.?")


def group_of(skill: str) -> str:
    """Return a skill's name without its specialisation, such as Melee for Melee (Basic)."""
    return skill.partition(" (")[0]


def named(text: str) -> str:
    """Return the name that a skill is stored under: ours in English, and any other as it was typed."""
    typed = names.clean_label(names.clean_text(text, Words("A skill's name"), limits.NAME))
    parts = _SPECIALISED.fullmatch(typed)
    group, special = (parts[1], parts[2].strip()) if parts else (typed, "")
    group = _BY_KEY.get(names.key(group)) or translated_input.meant(group, KNOWN) or _capital(group)
    return f"{group} ({_capital(special)})" if special else group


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
    parts = _SPECIALISED.fullmatch(skill)
    return joined(" ", [Term(parts[1]), Verbatim("({})", Term(parts[2]))]) if parts else Term(skill)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
