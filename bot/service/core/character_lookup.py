"""Find the character, mob or mob member that a typed name or a button's id means."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.rules.engine import npcs
from bot.rules.model import Campaign, Character
from bot.rules.text import names, translated_input
from bot.words import Words


def by_id(state: Campaign, id: int) -> list[Character]:
    if id in state.characters:
        return [state.characters[id]]
    if members := [c for c in state.everyone if id in (c.id, (c.npc or c).id)]:
        return members
    raise Refusal("That character has been removed.")


def named(state: Campaign, text: str) -> list[Character]:
    """A whole name comes first, since a character may be called Everyone. The retired come last."""
    if exact := _exactly(state.everyone, text):
        return exact
    if translated_input.says(text, npcs.EVERYONE):
        return [*state.party, *state.npcs]
    if translated_input.says(text, npcs.NPCS):
        if not state.npcs:
            raise Refusal("There are no NPCs. A GM adds them with `/npc add`.")
        return state.npcs
    playing = listed(state.cast)
    return names.find(
        text,
        playing if names.matches(text, playing) else listed(state.everyone),
        lambda name: Words("No character is called “{name}”.", name=name),
        Words("`/character list` shows them all."),
    )


def npcs_named(state: Campaign, text: str) -> list[Character]:
    if translated_input.says(text, npcs.NPCS):
        return state.npcs
    return _exactly((c for c in state.everyone if c.npc), text) or names.find(
        text,
        listed(state.npcs),
        lambda name: Words("No NPC is called “{name}”.", name=name),
        Words("`/status` lists them."),
    )


def listed(characters: Iterable[Character]) -> dict[str, list[Character]]:
    """By name, with a mob as one."""
    found: dict[str, list[Character]] = {}
    for character in characters:
        found.setdefault((character.npc or character).name, []).append(character)
    return found


def as_one(characters: list[Character]) -> Character:
    """Several of one mob, under its own name and id, for a heading or a button."""
    first = characters[0]
    return first.but(id=first.npc.id, name=first.npc.name) if first.npc and characters[1:] else first


def _exactly(characters: Iterable[Character], text: str) -> list[Character]:
    wanted = names.key(text)
    return [c for c in characters if wanted in (names.key(c.name), c.npc and names.key(c.npc.name))]
