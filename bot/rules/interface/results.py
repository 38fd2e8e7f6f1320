"""What a rule set hands to the cards to draw."""

from fractions import Fraction
from typing import Literal

from bot.rules.base import Value
from bot.rules.model import Creature
from bot.words import NOTHING, Term, Words

Conduct = Literal[
    "holds", "wavers", "keeps back", "backs away", "runs", "routs", "freezes", "cowers", "attacks"
]


class Condition(Value, frozen=True):
    """A state as a player needs to read it."""

    name: str  # as it is stored and exported
    severity: float  # from 0, unmoved, to 1
    penalties: Words = NOTHING
    orders: Words = NOTHING
    rounds_left: int | None = None
    sources: tuple[int, ...] = ()  # whose doing it is, where the rules keep them apart
    heading: Words | None = None  # where the name alone says too little
    line: Words | None = None  # the state, its orders and its penalties in one, where that reads better
    small_print: Words = NOTHING  # said once on a card, however many are in this state
    lasting: bool = False  # it needs no scene
    by_hand: bool = True  # `/effect set` can give it
    brief: Words | None = None  # its orders as the board says them, once for all who are in it
    detail: Words = NOTHING  # and what the board says beside one character's name
    small_penalties: Words = NOTHING  # what the board keeps of its small print
    aside: Words | None = None  # or, if they are in a worse state too, in place of both
    conduct: Conduct | None = None  # its orders in a word, for a mob; left out, it holds or wavers

    @property
    def title(self) -> Words:
        return self.heading or Term(self.name)


class Odds(Value, frozen=True):
    results: dict[str, Fraction]  # by condition, mildest first
    ip: Fraction | None = Fraction()  # None where it has no bound, because a pass is impossible
    rounds: Fraction | None = Fraction()
    threshold: Fraction = Fraction()
    rout: Fraction = Fraction()  # fleeing or freezing
    lines: tuple[Words, ...] = ()  # what to expect, in the rule set's own words


class Shelf(Value, frozen=True):
    """A heading in `/creature list`, with a line for each group of creatures that are alike."""

    heading: Words
    groups: list[tuple[Words, list[Creature]]]
    footnote: Words = NOTHING


class Verdict(Value, frozen=True):
    """How a plain roll did against a target."""

    passed: bool
    margin: Words = NOTHING  # how well or badly, where the rules measure that
