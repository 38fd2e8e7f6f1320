"""Manage non-player characters (NPCs), singly or in groups called mobs."""

from bot.errors import Refusal
from bot.rules.engine import npcs
from bot.rules.model import Character, Sheet
from bot.rules.text import names
from bot.service.core import ChangeContext, character_lookup
from bot.words import Words


def add(
    turn: ChangeContext, sheet: Sheet, count: int = 1, follower: bool = False, player: int | None = None
) -> None:
    turn.require_gm(Words("Only a GM can add an NPC."))
    npcs.add(turn.play, sheet, count, follower, player)


def edit(
    turn: ChangeContext, name: str, sheet: Sheet, follower: bool | None, player: int | None, unowned: bool
) -> None:
    """Change an NPC, a whole mob, or some of its members."""
    turn.require_gm(Words("Only a GM can edit an NPC."))
    if player and unowned:
        raise Refusal("Give `player` or `unowned`, not both.")
    for members in npcs.mobs(_named(turn, name)).values():
        npcs.edit(turn.play, members, sheet, follower, None if unowned else player or members[0].owner)


def _named(turn: ChangeContext, text: str) -> list[Character]:
    if not any(character.npc for character in turn.state.everyone):
        raise Refusal("There are no NPCs. A GM adds them with `/npc add`.")
    known = [name for c in turn.state.npcs for name in (c.name, (c.npc or c).name)]
    parts = names.split(text, known) or [text]
    return list(
        {c.id: c for part in parts for c in turn.here(character_lookup.npcs_named(turn.state, part))}.values()
    )


def remove(turn: ChangeContext, name: str) -> None:
    """Remove the named NPCs, which may be whole mobs or some of their members."""
    turn.require_gm(Words("Only a GM can remove an NPC."))
    npcs.dismiss(turn.play, _named(turn, name))
