"""Adds and edits characters from a sheet."""

from bot.errors import Refusal
from bot.pacing import pause
from bot.rules.base import limits
from bot.rules.engine.play import Play
from bot.rules.interface import EverydayRules, SheetFields, Step, registry
from bot.rules.model import Character, InsanityPoints, Sheet, profile, ref
from bot.rules.model.events import Added, Change, Edited
from bot.rules.text import names, skills
from bot.words import Words


def add(play: Play, sheet: Sheet, owner: int | None) -> Character:
    limits.room_for(
        Words("characters"), sum(not c.npc for c in play.campaign.everyone) + 1, limits.CHARACTERS
    )
    blank = Character(id=play.new_id(), name="", profile={}, owner=owner)
    step = _with_own(play, _filled(blank, sheet.but(name=sheet.name or "")), sheet)
    event = Added(ref(step.character), ip=_ip(blank, sheet), changes=_changes(play, blank, step.character))
    return play.apply(Step(step.character, event, *step.events))


def edit(play: Play, before: Character, sheet: Sheet, owner: int | None) -> bool:
    """Apply a sheet to a character, and return whether that changed anything."""
    step, changes = edited(play, before, sheet, owner)
    ip = _ip(before, sheet)
    after = step.character
    if after == before and not ip and not step.events:
        return False
    events = [Edited(ref(after), ip=ip, changes=changes), *step.events]
    if after.retired:
        if owner:
            raise Refusal("{name} is retired, and so has no player.", name=after.name)
        events += play.dropping(after, after.waiting).events
        after = after.between_scenes()
    play.apply(Step(after, *events))
    return True


def edited(play: Play, before: Character, sheet: Sheet, owner: int | None) -> tuple[Step, tuple[Change, ...]]:
    """Return the character with the sheet applied, and what that changes. Nothing is stored."""
    pause()
    sheet = sheet.but(skills={_as_held(before, skill): total for skill, total in sheet.skills.items()})
    given = {*sheet.scores, *(skills.SCORES.get(skill, skill) for skill in sheet.skills)}
    risen = EverydayRules.of(play.rules).risen(before, sheet.scores) if not sheet.whole else {}
    risen = {skill: rise for skill, rise in risen.items() if skill not in given}
    scores = {stat: total for stat, (total, _) in risen.items() if stat in profile.STATS}
    totals = {skill: total for skill, (total, _) in risen.items() if skill not in scores}
    sheet = sheet.but(scores=scores | sheet.scores, skills=totals | sheet.skills)
    step = _with_own(play, _filled(before.but(owner=owner), sheet), sheet)
    changes = _changes(play, before, step.character)
    return step, tuple(c.but(along_with=risen[c.what][1]) if c.what in risen else c for c in changes)


def _as_held(character: Character, skill: str) -> str:
    """Return the skill as the character's sheet writes it, in another case or by another edition's name."""
    held = {names.key(name): name for name in character.skills}
    renamed = skills.as_in(skill, {skills.group_of(name) for name in character.skills})
    return held.get(names.key(skill)) or held.get(names.key(renamed), skill)


def _with_own(play: Play, character: Character, sheet: Sheet) -> Step:
    step = Step(character)
    for rule_set in registry.RULE_SETS.values():
        more = SheetFields.of(rule_set(play.campaign)).filled(step.character, sheet)
        step = Step(more.character, *step.events, *more.events)
    return step


def _filled(character: Character, sheet: Sheet) -> Character:
    totals = character.skills | sheet.skills
    held = {stat: totals.pop(skill) for skill, stat in skills.SCORES.items() if skill in totals}
    return character.but(
        player_name="" if character.owner else sheet.player_name or character.player_name,
        name=character.name if sheet.name is None else names.clean_name(sheet.name),
        profile=profile.checked(character.profile | held | sheet.scores),
        skills=skills.checked({skill: total for skill, total in totals.items() if total}),
        traits=character.traits if sheet.traits is None else sheet.traits,
        fate=character.fate
        if sheet.fate is None
        else limits.within(Words("Fate"), sheet.fate, 0, limits.FATE),
        retired=character.retired if sheet.retired is None else sheet.retired,
        away=character.away if sheet.away is None else sheet.away,
    )


def _ip(character: Character, sheet: Sheet) -> int:
    if sheet.insanity is None or sheet.insanity == character.of(InsanityPoints).points:
        return 0
    return (
        limits.within(Words("IP"), sheet.insanity, 0, limits.IP_AT_ONCE) - character.of(InsanityPoints).points
    )


def _changes(play: Play, before: Character, after: Character) -> tuple[Change, ...]:
    scores = [Change(stat, before.profile.get(stat), value) for stat, value in after.profile.items()]
    either = sorted({*before.skills, *after.skills})
    scores += [Change(skill, before.skills.get(skill), after.skills.get(skill)) for skill in either]
    others = [
        Change("name", before.name or after.name, after.name),
        Change("fate", before.fate, after.fate),
        Change("traits", ",".join(before.traits), ",".join(after.traits)),
        Change("away", before.away, after.away),
        Change("retired", before.retired, after.retired),
    ]
    for rule_set in registry.RULE_SETS.values():
        old, new = map(SheetFields.of(rule_set(play.campaign)).particulars, (before, after))
        others += [Change(str(what), old.get(what), value) for what, value in new.items()]
    # A player's id is never kept in JSON, where it could not be erased.
    player = [Change("player", after=after.owner is not None)] if before.owner != after.owner else []
    if after.player_name not in ("", before.player_name):
        player.append(Change("meant-for", after=after.player_name))
    return (*(change for change in scores + others if change.before != change.after), *player)
