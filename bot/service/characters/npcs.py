"""Manage non-player characters (NPCs), singly or in groups called mobs."""

from bot.errors import Refusal
from bot.rules.engine import npcs
from bot.rules.model import Sheet
from bot.service.core import ChangeContext, character_lookup
from bot.words import Words


def add(turn: ChangeContext, sheet: Sheet, count: int = 1, follower: bool = False) -> None:
    turn.require_gm(Words("Only a GM can add an NPC."))
    npcs.add(turn.play, sheet, count, follower)


def remove(turn: ChangeContext, name: str) -> None:
    """Remove the named NPCs, which may be whole mobs or some of their members."""
    turn.require_gm(Words("Only a GM can remove an NPC."))
    if not turn.state.npcs:
        raise Refusal("There are no NPCs. A GM adds them with `/npc add`.")
    leaving = {c.id: c for part in name.split(",") for c in character_lookup.npcs_named(turn.state, part)}
    npcs.dismiss(turn.play, list(leaving.values()))
