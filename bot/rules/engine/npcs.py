"""NPCs: each member of a mob is a character who rolls, and keeps nothing but their state."""

from collections.abc import Iterable, Sequence

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine.play import Play
from bot.rules.model import Campaign, Character, Npc, Sheet, profile
from bot.rules.model.events import Change, NpcsJoined, NpcsLeft
from bot.rules.text import names
from bot.words import Term, Words

NPCS, EVERYONE = Term("npcs"), Term("everyone")  # in `who`


def add(play: Play, sheet: Sheet, count: int, follower: bool) -> None:
    limits.within(Words("The count"), count, 1, limits.MOB)
    limits.room_for(Words("NPCs"), len(play.campaign.npcs) + count, limits.NPCS)
    name, scores, traits = clean_name(sheet.name or ""), profile.checked(sheet.scores), sheet.traits or ()
    called = member_names(name, count)
    require_free(play.campaign, [name, *called])
    npc = Npc(play.new_id(), name, follower)
    members = [
        Character(id=play.new_id(), name=one, profile=scores, traits=traits, npc=npc) for one in called
    ]
    play.update(characters=play.campaign.characters | {member.id: member for member in members})
    changes = [Change(stat, after=score) for stat, score in scores.items()]
    changes += [Change("traits", after=",".join(traits))] * bool(traits)
    play.note(NpcsJoined(name=name, members=count, follower=follower, changes=tuple(changes)))


def dismiss(play: Play, leaving: Sequence[Character]) -> None:
    gone = {member.id for member in leaving}
    play.update(characters={id: c for id, c in play.campaign.characters.items() if id not in gone})
    for npc, members in mobs(leaving).items():
        play.note(NpcsLeft(name=npc.name if members[1:] else members[0].name, members=len(members)))


def mobs(characters: Iterable[Character]) -> dict[Npc, list[Character]]:
    """Return the NPCs among the characters, grouped as they were added."""
    found: dict[Npc, list[Character]] = {}
    for character in characters:
        if character.npc:
            found.setdefault(character.npc, []).append(character)
    return found


def clean_name(text: str) -> str:
    name = names.clean_name(text)
    if names.key(name) in (NPCS, EVERYONE):
        raise Refusal("{name} has a meaning in `who`, so it cannot be a name.", name=name)
    return name


def member_names(name: str, count: int) -> list[str]:
    stem = name[: limits.NAME - len(str(limits.MOB)) - 1].rstrip()
    return [f"{stem} {number}" for number in range(1, count + 1)] if count > 1 else [name]


def require_free(campaign: Campaign, wanted: Iterable[str], *, of_npcs: bool = False) -> None:
    """Refuse a name that a character or NPC already has. With `of_npcs`, only NPCs count."""
    others = campaign.npcs if of_npcs else list(campaign.characters.values())
    taken = {names.key(name): name for c in others for name in (c.name, (c.npc or c).name)}
    for name in wanted:
        if other := taken.get(names.key(name)):
            raise Refusal("The name {name} is taken. Use another.", name=other)
