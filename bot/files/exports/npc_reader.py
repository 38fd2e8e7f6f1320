"""Read the members of an export's NPCs, each as a character."""

import msgspec

from bot.errors import Refusal
from bot.files.exports.export_format import CharacterOut, NpcOut
from bot.rules.base.edition_state import revive
from bot.rules.engine import npcs, play
from bot.rules.interface import registry
from bot.rules.model import Campaign, Character
from bot.rules.text import names


def members(written: NpcOut) -> list[tuple[CharacterOut, dict[str, object]]]:
    """Return each member with its keys as written. Those that the file leaves out get the defaults."""
    if len(written.members) > written.count:
        raise Refusal("{name} has more `members` than its `count`.", name=written.name)
    shared = {key: getattr(written, key) for key in ("cl", "wp", "profile", "traits", "skills")}
    taken = {names.key(str(keys.get("name"))) for keys in written.members}
    called = npcs.member_names(npcs.clean_name(written.name), written.count)
    free = (name for name in called if names.key(name) not in taken)
    listed = [*written.members, *[{}] * (written.count - len(written.members))]
    named = [keys if "name" in keys else keys | {"name": next(free)} for keys in listed]
    return [(msgspec.convert(shared | keys, CharacterOut, dec_hook=revive), keys) for keys in named]


def checked(state: Campaign, member: Character) -> Character:
    """Return the member, or refuse it for having something that only a player character can have."""
    tracks = [track(registry.rules_of(state)) for track in registry.tracks().values()]
    if member.fate or any(t.lifetime(member) or t.afflictions(member) or t.owed(member) for t in tracks):
        raise Refusal(play.NPCS_KEEP_NOTHING)
    if (member.waiting and not member.owner) or member.retired or member.away or member.out:
        raise Refusal("an NPC without a player has no waiting roll, and none is ever away, out or retired.")
    return member
