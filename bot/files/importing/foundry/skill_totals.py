"""Work out an actor's skill totals from its characteristics and advances."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.files.importing.foundry.actors import Actor, Item, at, whole
from bot.parsing import skill_lists
from bot.rules.base import limits
from bot.rules.model import Profile, profile
from bot.rules.text import skills

_FOURTH_EDITION = skills.BASIC_4E | skills.ADVANCED_4E
_Found = tuple[str, str, int | None]  # the name as written, ours, and the total


def gain(skill: Item) -> int:
    """Return what a 4th edition skill adds to its characteristic."""
    return sum(whole(skill.parts.get(part), f"{skill.name}.{part}") for part in ("advances", "modifier"))


def of_fourth_edition(actor: Actor, scores: Profile) -> tuple[dict[str, int], list[str]]:
    """Return the totals of the skills that add something, and the names of those that cannot be read."""

    def found(item: Item) -> _Found:
        english = at(item.flags, "babele", "originalName")
        name = _name(item.name, str(english or ""))
        stat = profile.stat_named(str(at(item.parts, "characteristic", "value")))
        base = scores.get(stat or _FOURTH_EDITION.get(skills.group_of(name), ""))
        return item.name, name, None if base is None else base + gain(item)

    held = (item for item in actor.active() if item.type == "skill" and gain(item))
    return _totals(found(item) for item in held if item.talent.meaning not in ("cool", "endurance"))


def of_second_edition(actor: Actor, scores: Profile) -> tuple[dict[str, int], list[str]]:
    """Return the totals of the skills that are trained or modified, and the names of unreadable ones."""

    def found(listed: list[Any]) -> Iterator[_Found]:
        for skill in listed:
            written, trained = str(at(skill, "name") or ""), at(skill, "trained") is True
            advances, modifier = (whole(at(skill, p), f"{written}.{p}") for p in ("advances", "modifier"))
            base = scores.get(profile.stat_named(str(at(skill, "characteristic"))) or "")
            if written and (trained or advances or modifier):
                total = None if base is None else (base + advances) // (1 if trained else 2) + modifier
                yield written, skill_lists.named(written), total

    return _totals(found(actor.parts.skills if isinstance(actor.parts.skills, list) else []))


def _name(written: str, english: str) -> str:
    """Return our name for a skill. A translation module's English one is stale if a speciality was typed."""
    name, original = skill_lists.named(written), skill_lists.named(english)
    if skills.group_of(name) in skills.KNOWN or not original:
        return name
    return skill_lists.named(skills.group_of(original) + "".join(name.partition(" (")[1:]))


def _totals(found: Iterable[_Found]) -> tuple[dict[str, int], list[str]]:
    totals: dict[str, int] = {}
    unread = []
    for written, name, total in found:
        if name and total is not None:
            totals[name] = max(totals.get(name, 0), total)
        else:
            unread.append(written[: limits.NOTE])
    return skills.checked(totals), unread
