"""NPCs: each member of a mob is a character who rolls, and keeps nothing but their state."""

from collections.abc import Iterable, Sequence

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.engine import sheet as sheets
from bot.rules.engine.play import Play
from bot.rules.model import Campaign, Character, Npc, Sheet
from bot.rules.model.events import Change, NpcsEdited, NpcsJoined, NpcsLeft
from bot.rules.text import names
from bot.words import Term, Words

NPCS, EVERYONE = Term("npcs"), Term("everyone")  # in `who`


def add(play: Play, sheet: Sheet, count: int, follower: bool, owner: int | None = None) -> None:
    limits.within(Words("The count"), count, 1, limits.MOB)
    limits.room_for(Words("NPCs"), sum(bool(c.npc) for c in play.campaign.everyone) + count, limits.NPCS)
    name = clean_name(sheet.name or "")
    step, changes = sheets.edited(play, Character(id=0, name="", profile={}), _for_npcs(sheet), owner)
    scores = tuple(change for change in changes if change.what != "player")
    called = member_names(name, count)
    require_free(play.campaign, [name, *called])
    npc = Npc(play.new_id(), name, follower)
    members = [step.character.but(id=play.new_id(), name=one, npc=npc) for one in called]
    play.update(characters=play.campaign.characters | {member.id: member for member in members})
    play.note(NpcsJoined(name=name, members=count, follower=follower, changes=scores))


def edit(
    play: Play, members: list[Character], sheet: Sheet, follower: bool | None, owner: int | None
) -> None:
    """Apply a sheet to one NPC, or to some or all of a mob. Its name and `follower` are the whole mob's."""
    was = members[0].npc
    assert was
    edits = [sheets.edited(play, member, _for_npcs(sheet), owner) for member in members]
    changes = list(dict.fromkeys(change for _, changed in edits for change in changed))
    for step, _ in edits:
        play.put(step.character)
    npc = was.but(
        name=clean_name(sheet.name or was.name), follower=was.follower if follower is None else follower
    )
    mob = mobs(play.campaign.npcs)[was]
    if npc != was and len(members) < len(mob):
        raise Refusal("A mob is renamed, or made to follow, as a whole. Give `name:{name}`.", name=was.name)
    if npc != was:
        _rename(play, mob, npc)
        changes += [Change("name", was.name, npc.name)] * (npc.name != was.name)
        changes += [Change("follower", was.follower, npc.follower)] * (npc.follower != was.follower)
    if not changes:
        raise Refusal(
            "That changes nothing for {name}. Give a new `cl`, `wp` or another option.", name=was.name
        )
    for name in [npc.name] if len(members) == len(mob) else [member.name for member in members]:
        play.note(NpcsEdited(name=name, changes=tuple(changes)))


def _rename(play: Play, mob: list[Character], npc: Npc) -> None:
    """Give every member the new mark. Each keeps their number."""
    stem = member_names(npc.name, 2)[0].removesuffix("1")
    called = {
        c.id: npc.name if c.npc and c.name == c.npc.name else stem + c.name.rpartition(" ")[2] for c in mob
    }
    others = {id: c for id, c in play.campaign.characters.items() if id not in called}
    require_free(play.campaign.but(characters=others), [npc.name, *called.values()])
    for member in mob:
        play.put(member.but(name=called[member.id], npc=npc))


def _for_npcs(sheet: Sheet) -> Sheet:
    """Return the sheet without its name, and without the points that an NPC does not keep."""
    return Sheet(
        scores=sheet.scores, traits=sheet.traits, skills=sheet.skills, species=sheet.species, size=sheet.size
    )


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
    others = [c for c in campaign.everyone if c.npc or not of_npcs]
    taken = {names.key(name): name for c in others for name in (c.name, (c.npc or c).name)}
    for name in wanted:
        if other := taken.get(names.key(name)):
            raise Refusal("The name {name} is taken. Use another.", name=other)
