"""Rally and the like: picking the targets that a passed everyday test has earned."""

import zlib

from bot.errors import Refusal
from bot.rules.engine.follow_ups import FollowUp
from bot.rules.model import Character
from bot.service.core import CallerContext, ChangeContext, character_lookup


def choices(seat: CallerContext, number: int, character: int) -> tuple[FollowUp, int, dict[str, int]]:
    """Return a follow-up, how many more targets it may have, and their ids by name, with a mob as one."""
    follow_up, _, left, targets = _follow_up(seat, number, character)
    listed = character_lookup.listed(targets)
    return follow_up, left, {name: (some[0].npc or some[0]).id for name, some in listed.items()}


def make(turn: ChangeContext, number: int, character: int, target: int) -> None:
    """Apply a follow-up to one target, or to as many of a mob as it reaches."""
    follow_up, actor, left, targets = _follow_up(turn, number, character)
    if not (picked := [c for c in targets if target in (c.id, (c.npc or c).id)]):
        raise Refusal("It cannot affect them any more.")
    follow_up.make(turn.play, actor, picked[:left])


def _follow_up(
    seat: CallerContext, number: int, character: int
) -> tuple[FollowUp, Character, int, list[Character]]:
    (actor,) = seat.controlled([character])
    for follow_up in FollowUp.all_in(seat.rules):
        left, targets = follow_up.open_to(seat.rules, actor)
        if zlib.crc32(follow_up.key.encode()) == number and targets:
            return follow_up, actor, left, targets
    raise Refusal("That has been used up, or {name} has made another test since.", name=actor.name)
