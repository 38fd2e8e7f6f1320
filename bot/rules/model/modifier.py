"""A temporary modifier to tests, such as a blessing or a phobia, and its descriptions."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from bot.rules.base import Value, limits
from bot.words import NOTHING, Plural, Term, Words, joined, signed

Rounds = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]


class AppliedModifier(Value, frozen=True):
    """A modifier's part in one test."""

    reason: limits.Note = ""
    amount: limits.Modifier = 0
    immune: bool = False
    rounds: Rounds = 0  # the rounds that it had left


class Modifier(Value, frozen=True):
    amount: limits.Modifier = 0
    immune: bool = False
    rounds: Rounds = 0  # the rounds left, or 0 if they are not counted
    against: limits.Label = ""  # a creature or a family
    lasting: bool = False  # it outlasts the scene
    reason: limits.Note = ""
    # Players are not told what it is against until that has been shown, and these sources revealed.
    unshown: bool = False
    hidden: Annotated[tuple[limits.Tally, ...], Meta(max_length=limits.SOURCES)] = ()
    not_for_recovery: bool = False

    @property
    def aid(self) -> AppliedModifier:
        return AppliedModifier(self.reason, self.amount, self.immune, self.rounds)

    @property
    def general(self) -> bool:
        """Return whether it applies against every foe. `unshown` marks a foe hidden from players."""
        return not (self.against or self.unshown)

    @property
    def handle(self) -> str:
        """Return the name that `/modifier remove` accepts for this modifier."""
        return self.reason or (Term("immune") if self.immune else f"{self.amount:+}")


def named(modifier: Modifier) -> Words:
    foe = Term(modifier.against) if modifier.against else Words("something secret")
    if modifier.immune:
        effect = Words("immune to fear") if modifier.general else Words("immune to {foe}", foe=foe)
    elif modifier.general:
        effect = Words("{amount} on fear tests", amount=signed(modifier.amount))
    else:
        effect = Words("{amount} against {foe}", amount=signed(modifier.amount), foe=foe)
    return joined(", ", [Term(modifier.reason), effect])


def described(modifier: Modifier) -> Words:
    """Return the modifier's name and how long it will last."""
    if modifier.rounds:
        left: Words = Plural("{count} round left", "{count} rounds left", modifier.rounds)
    else:
        left = Words("until it is removed") if modifier.lasting else Words("until the scene ends")
    return joined(", ", [named(modifier), left])


def total(aids: tuple[AppliedModifier, ...], after_rounds: int = 0) -> int:
    return sum(aid.amount for aid in aids if not aid.rounds or aid.rounds > after_rounds) if aids else 0


def in_working(aids: tuple[AppliedModifier, ...]) -> list[Words]:
    return [_in_working(aid) for aid in aids if aid.amount]


@lru_cache(maxsize=256)  # a crowd shares its modifiers
def _in_working(aid: AppliedModifier) -> Words:
    return joined(" ", [signed(aid.amount), Term(aid.reason) or Words("passing modifier")])


def unrolled(aids: tuple[AppliedModifier, ...]) -> Words:
    """Return the text that explains a roll skipped through immunity, or nothing."""
    immunity = next((aid for aid in aids if aid.immune), None)
    return joined(": ", [Words("Immune, so nothing was rolled"), immunity.reason]) if immunity else NOTHING
