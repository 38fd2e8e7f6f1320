"""Fate Points, and ways for a character to survive and no more."""

from typing import Literal

from bot.errors import Refusal
from bot.rules.interface import Step
from bot.rules.model import Character, ref
from bot.rules.model.events import FateSpent
from bot.words import Words

Reason = Literal["death", "maiming"]

_WAYS = {
    Words("Fight"): (
        Words("The blow turns on a buckle. They drop senseless and are left for dead."),
        Words("They go over the edge of something, and wash up far from the fighting."),
        Words("The enemy wants a prisoner. They wake in chains, hours later."),
    ),
    Words("Fall"): (
        Words("A dung cart breaks the fall. They lie in it, stunned, as it rolls away."),
        Words("Their cloak snags a beam, and they hang there until someone comes."),
        Words("They land in black water and crawl out downstream, without their pack."),
    ),
    Words("Trap"): (
        Words("Rust stops the blade an inch short. They are pinned, and cannot get free alone."),
        Words("An earlier victim's bones jam the works. They are shut in with them."),
        Words("The floor gives way first, and drops them somewhere dark."),
    ),
    Words("Poison"): (
        Words("They retch up most of it, and cannot stand until morning."),
        Words("The dose was stale. They lie cold and still enough to fool the poisoner."),
        Words("A pedlar has the cure, and names a ruinous price afterwards."),
    ),
    Words("Disease"): (
        Words("The fever breaks on the corpse cart, a mile outside the walls."),
        Words("A passing sister nurses them for weeks, and her temple remembers the debt."),
        Words("They pull through, wasted and scarred, and no inn will have them."),
    ),
}


def spend(character: Character, reason: Reason, note: str) -> Step:
    if not character.fate:
        raise Refusal(
            "{name} has no Fate Points left. The GM sets them with `/fate set`.", name=character.name
        )
    spent = character.but(fate=character.fate - 1)
    event = FateSpent(ref(character), reason=reason, left=spent.fate, note=note)
    return Step(spent.but(out=True, waiting=()) if reason == "death" else spent, event)


def ways_to_survive(turn: int) -> dict[Words, Words]:
    """Return a way to survive each kind of death. `turn` rotates them, for variety."""
    return {danger: ways[turn % len(ways)] for danger, ways in _WAYS.items()}
