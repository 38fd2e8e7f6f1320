"""Read a list of skills as a book or a spreadsheet has it, in any language."""

import re
from collections.abc import Iterator

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.model import Profile
from bot.rules.model.profile import SECOND_EDITION
from bot.rules.text import names, skills, vocabulary
from bot.words import Words

LONGEST = limits.SKILLS * (limits.NAME + len(" 100, "))
_ITEM = re.compile(r"(?:[^,;|•·\n()]|\([^()]*\))+")
_AFTER_A_TOTAL = re.compile(r"(?<=[0-9%])\.? (?=[^\W\d_])(?![^(]*\))")
_GROUP = re.compile(r"([^()]+)\(([^()]*[,0-9][^()]*)\)([^()]*)")
_TOTAL = re.compile(r"(?P<name>.*?[^\d\s:=+(-])[\s:=]*(?:- )?\(?(?P<plus>\+)?(?P<number>[0-9]{1,9}) ?%?\)?")
_SECOND_EDITION = skills.BASIC_2E | skills.ADVANCED_2E


def read(text: str, scores: Profile) -> tuple[dict[str, int], list[str]]:
    """Return the totals, and the entries that give none. `scores` are the same character's."""
    names.clean_text(text, Words("A list of skills"), LONGEST)
    totals: dict[str, int] = {}
    ignored = []
    entries = list(_entries(text))
    limits.room_for(Words("skills for one character"), len(entries), limits.SKILLS)
    for entry, apart in entries:
        skill, total = _skill_and_total(entry, scores)
        # With no commas between them, only a known name is surely a skill.
        if total is None or not (apart or skills.group_of(skill) in skills.KNOWN):
            ignored.append(entry[: limits.NOTE])
        elif totals.setdefault(skill, total) != total:
            raise Refusal("{skill} is listed twice, with different totals.", skill=skills.term(skill))
    return skills.checked(totals), ignored


def named(text: str) -> str:
    """Return the name that a skill is stored under, or nothing if the text cannot be one."""
    if (score := vocabulary.meaning("items", text)) in ("cool", "endurance"):
        return score.title()
    try:
        return skills.named(skills.named_anywhere(text) or text)
    except Refusal:
        return ""


def _entries(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each skill as written, and whether it stood apart from the others."""
    for item in filter(vocabulary.letters, map(names.tidy, _ITEM.findall(text))):
        pieces = _AFTER_A_TOTAL.split(item.strip(".*_ "))
        yield from ((entry, len(pieces) == 1) for piece in pieces for entry in _specialisations(piece))


def _specialisations(entry: str) -> Iterator[str]:
    """Yield each skill of `Lore (Law 40, Magic 45)` or of `Lore (Law, Magic) 40`."""
    if not (group := _GROUP.fullmatch(entry)):
        yield entry
        return
    for inside in group[2].split(","):
        own = None if group[3] else _TOTAL.fullmatch(inside)
        special, total = (own["name"], inside[own.end("name") :]) if own else (inside, group[3])
        yield f"{group[1]}({special.strip()}){total}"


def _skill_and_total(entry: str, scores: Profile) -> tuple[str, int | None]:
    found = _TOTAL.fullmatch(entry)
    skill = named(found["name"] if found else entry)
    if re.search(r"[0-9][./]$", skill):  # 4.5, or 40/45
        return skill, None
    if skill and found and not found["plus"]:
        return skill, int(found["number"])
    # 2nd edition prints no totals: a skill is its characteristic, plus any mastery.
    skill = skills.as_in(skill, _SECOND_EDITION)
    stat = _SECOND_EDITION.get(skills.group_of(skill))
    if stat and scores.keys() >= set(SECOND_EDITION) and not scores.keys() & {"I", "Dex"}:
        return skill, scores[stat] + (int(found["number"]) if found else 0)
    return skill, None
