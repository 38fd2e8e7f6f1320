"""Read an actor as a character. Foundry stores the parts of each score, never the total."""

from collections import Counter
from typing import Any

from bot.errors import Refusal
from bot.files.importing.foundry import effects, skill_totals
from bot.files.importing.foundry.actors import Actor, Item, at, whole
from bot.parsing import talents
from bot.parsing.talent_lists import Talent
from bot.rules.base import Value, limits
from bot.rules.model import Sheet, Size, profile
from bot.words import Words, all_of, either

_FIRST = ("initial", "purchased")
_SECOND = ("initial", "talents", "advances", "misc")
_FOURTH = ("initial", "advances", "modifier")
_POINTS = ("insanity", "fate", "fortune", "resilience", "resolve", "corruption")
_SKILLS = {"cool": ("CL", "WP"), "endurance": ("End", "T")}  # the score that each becomes, and stands on
_AFFLICTIONS = ("mutation", "insanity", "disorder")


class Reading(Value, frozen=True):
    sheet: Sheet
    ignored: list[str]
    remarks: list[Words]


def read(actor: Actor) -> Reading:
    parts = _score_parts(actor)
    numbers = _stored_numbers(actor, parts)
    remarks = [
        Words(
            "{name}: the effect “{effect}” could not be worked out. Check the scores.",
            name=actor.name,
            effect=title,
        )
        for title in effects.apply(actor, numbers)
    ]
    scores, items = _scores(actor, parts, numbers), actor.active()
    if not any(scores.values()) and (parts != _FOURTH or len(scores) > 1):
        raise Refusal("That actor is a blank form: every score is 0. Fill in the scores first.")
    points = {field: numbers.get(f"status.{field}.value") for field in _POINTS}
    traits, ignored = talents.traits_among(talents_of(items, "talent", "trait", "psychology"))
    counted = {item.talent.text for item in items if effects.changes_any(item, numbers)}
    ignored = [name for name in ignored if name not in counted]
    ignored += [item.name[: limits.NOTE] for item in items if item.type in _AFFLICTIONS]
    sheet = Sheet(actor.name, scores, traits, points["insanity"], points["fate"])
    if parts != _FIRST:  # whose skills have no totals
        totals = skill_totals.of_second_edition if parts == _SECOND else skill_totals.of_fourth_edition
        skills, unread = totals(actor, scores)
        sheet, ignored = sheet.but(skills=skills), ignored + unread
    if parts == _SECOND:
        sheet = sheet.but(insanity=_secondary(actor, "insanityPoints"), fate=_secondary(actor, "fatePoints"))
    elif parts == _FOURTH:
        sheet = _with_cool_and_endurance(sheet, items, remarks).but(
            fortune=points["fortune"],
            resilience=points["resilience"],
            resolve=points["resolve"],
            corruption=points["corruption"],
        )
        sheet = _with_nature(sheet, actor, remarks)
    return Reading(
        sheet.but(scores={stat: max(score, 0) for stat, score in sheet.scores.items()}), ignored, remarks
    )


def talents_of(items: list[Item], *types: str) -> list[Talent]:
    """Return the items of these types as talents, adding up the levels of one that is listed again."""
    found, times = {}, Counter[str]()
    for item in (item for item in items if item.type in types):
        talent = item.talent
        if item.type == "talent":
            times[talent.text] += max(whole(item.parts.get("advances"), f"{item.name}.advances"), 1)
            talent = talent.but(level=max(times[talent.text], talent.level or 0))
        found[talent.text] = talent
    return list(found.values())


def _score_parts(actor: Actor) -> tuple[str, ...]:
    """Return the names of a score's parts, which differ in each edition's Foundry system."""
    will = actor.parts.characteristics.get("wp", {})
    if "purchased" in will:
        return _FIRST
    if "talents" in will or (will and actor.parts.secondary):
        return _SECOND
    if "advances" in will:
        return _FOURTH
    raise Refusal("That is not an actor from Foundry's wfrp1ed, fvtt-wfrp2e or wfrp4e: it has no Will Power.")


def _stats(actor: Actor) -> dict[str, str]:
    words = actor.parts.characteristics
    return {word: stat for word in words if (stat := "M" if word == "sp" else profile.stat_named(word))}


def _stored_numbers(actor: Actor, parts: tuple[str, ...]) -> dict[str, int]:
    """Return the actor's stored numbers, keyed by the paths that effects use."""
    system = actor.parts
    stored: dict[str, Any] = {
        f"characteristics.{word}.{part}": system.characteristics[word].get(part)
        for word in _stats(actor)
        for part in parts
    }
    stored |= {f"status.{field}.value": system.status[field] for field in _POINTS if field in system.status}
    return {path: whole(value, path) for path, value in stored.items()}


def _scores(actor: Actor, parts: tuple[str, ...], numbers: dict[str, int]) -> dict[str, int]:
    templates = [item for item in actor.items if item.type == "template"]
    scores = {}
    for word, stat in _stats(actor).items():
        step = 1 if parts != _FIRST or stat in ("S", "T", *profile.UNTESTED) else 10
        initial, *gains = (numbers[f"characteristics.{word}.{part}"] for part in parts)
        gains += [whole(at(item.parts, "characteristics", word), item.name) for item in templates]
        scores[stat] = initial + step * sum(gains)
    return scores


def _secondary(actor: Actor, field: str) -> int | None:
    parts, place = actor.parts.secondary.get(field), f"secondary.{field}"
    if parts is not None and not isinstance(parts, dict):
        raise Refusal("{field} should hold {parts}.", field=place, parts=all_of(["initial", "misc"]))
    return None if parts is None else sum(whole(parts.get(p), f"{place}.{p}") for p in ("initial", "misc"))


def _with_cool_and_endurance(sheet: Sheet, items: list[Item], remarks: list[Words]) -> Sheet:
    gain = skill_totals.gain
    skills = [(item.talent.meaning, item) for item in items if item.type == "skill"]
    scores = sheet.scores | {"CL": sheet.scores["WP"]}
    for meaning, (stat, base) in _SKILLS.items():
        if (gains := [gain(skill) for known, skill in skills if known == meaning]) and base in scores:
            scores[stat] = scores[base] + max(gains)
    likely = [s.name for _, s in skills if at(s.parts, "characteristic", "value") == "wp" and gain(s)]
    if likely and all(known != "cool" for known, _ in skills):
        remarks.append(
            Words(
                "{name}: no skill is called Cool, so Cool is Will Power. If it is {skills}, add its advances "
                "with `/character edit cl`.",
                name=sheet.name,
                skills=either(likely[:5]),
            )
        )
    return sheet.but(scores=scores)


def _with_nature(sheet: Sheet, actor: Actor, remarks: list[Words]) -> Sheet:
    written = str(at(actor.parts.details, "species", "value") or "")
    species, size = talents.species_named(written), size_of(actor)
    if written and not species:
        remarks.append(talents.unknown_species(actor.name, written))
    usual = ("average", "small") if species == "halfling" else ("average",)
    return sheet.but(species=species, size=None if size in usual else size)


def size_of(actor: Actor) -> Size | None:
    """Return the size that the actor's traits give, or else the stored size, which may be stale."""
    held = (item.talent for item in actor.active() if item.type in ("trait", "talent"))
    return talents.size_among(held) or talents.size_named(str(at(actor.parts.details, "size", "value")))
