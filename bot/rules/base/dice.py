"""Dice notation, and the dice themselves."""

import random
import re
from collections import deque
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import Annotated

from msgspec import Meta

from bot.errors import Refusal
from bot.rules.base import limits
from bot.rules.base.value import Value
from bot.words import Words

_LONGEST = 60
_TERM = re.compile(  # Polish dice are k100, and German ones W100
    r" ?(?P<sign>[+-])? ?(?:(?P<count>[0-9]+)? ?[dkw] ?(?P<sides>[0-9]+|%)"
    r"(?: ?k(?P<end>[hl])?(?P<keep>[0-9]+)?(?P<keeps>))?|(?P<number>[0-9]+))"
)
Faces = Annotated[tuple[Annotated[int, Meta(ge=0, le=limits.SIDES)], ...], Meta(max_length=limits.DICE)]
Thrown = tuple[tuple[int, int], ...]  # the sides and the face of each die


class DiceTerm(Value, frozen=True):
    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.count > 1 else ''}D{self.sides}{keep}"


class Notation(Value, frozen=True):
    terms: tuple[DiceTerm, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    @property
    def least(self) -> int:
        return self.bonus + sum(t.keep if t.sign > 0 else -t.keep * t.sides for t in self.terms)

    @property
    def most(self) -> int:
        return self.bonus + sum(t.keep * t.sides if t.sign > 0 else -t.keep for t in self.terms)

    @property
    def is_sum(self) -> bool:
        return all(term.keep == term.count for term in self.terms)

    def chances(self) -> dict[int, Fraction]:
        """Return the exact chance of each total, for dice that are all kept."""
        ways = _ways(self)
        throws = sum(ways)
        return {total: Fraction(count, throws) for total, count in enumerate(ways, self.least)}

    def chance_of_at_least(self, total: int) -> Fraction:
        tail = _tail(self)
        return Fraction(tail[min(max(total - self.least, 0), len(tail) - 1)], tail[0])

    @property
    def mean(self) -> Fraction:
        return Fraction(self.least + self.most, 2)


def _ways(notation: Notation) -> list[int]:
    """Return how many throws give each total, from the least. A subtracted die only shifts the totals."""
    ways = [1]
    for term in notation.terms:
        gap = [0] * term.sides
        for _ in range(term.count):
            # Each new count is the sum of a window of the old ones, as wide as the die.
            ways = list(accumulate(map(sub, ways + gap[1:], gap + ways)))
    return ways


@lru_cache(maxsize=256)  # a chart's dice have at most 101 totals
def _tail(notation: Notation) -> tuple[int, ...]:
    """Return how many throws give each total or more, from the least to one past the most."""
    return tuple(accumulate(reversed(_ways(notation)), initial=0))[::-1]


class Roll(Value, frozen=True):
    dice: Annotated[str, Meta(max_length=2 * _LONGEST)]
    total: limits.Signed
    faces: Faces = ()
    dropped: Faces = ()  # positions in faces
    typed: bool = False  # thrown at the table


def parse(text: str) -> Notation:
    if len(text) > _LONGEST:
        raise Refusal("Dice can be written in {most} characters at most.", most=_LONGEST)
    typed = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    terms, bonus, position = [], 0, 0
    while position < len(typed) or not position:
        found = _TERM.match(typed, position)
        if not found or (position and not found["sign"]):
            raise Refusal("“{text}” is not dice. Try `D100`, `2d10+3`, `d6 + 1` or `4d6kh3`.", text=text)
        position, sign = found.end(), -1 if found["sign"] == "-" else 1
        if found["number"]:
            bonus += sign * limits.within(Words("A number in dice"), int(found["number"]), 0, 100_000)
        else:
            terms.append(_term(found, sign))
    limits.room_for(Words("dice"), sum(term.count for term in terms), limits.DICE)
    return Notation(tuple(terms), bonus)


def _term(found: re.Match[str], sign: int) -> DiceTerm:
    count = limits.within(Words("The number of dice"), int(found["count"] or 1), 1, limits.DICE)
    sides = limits.within(Words("A die's sides"), int(found["sides"].replace("%", "100")), 1, limits.SIDES)
    keep = count if found["keeps"] is None else int(found["keep"] or 1)
    limits.within(Words("The number of dice kept"), keep, 1, count)
    return DiceTerm(sign, count, sides, keep, lowest=found["end"] == "l" and keep < count)


D100 = parse("D100")


def check_d100(typed: int) -> int:
    if not 1 <= typed <= 100:
        raise Refusal("A d100 shows 1 to 100, not {roll}. A throw of 00 is 100.", roll=typed)
    return typed


class Dice:
    """Rolls with the system's random source, unless it is given another."""

    def __init__(self, source: random.Random | None = None) -> None:
        self.source = source or random.SystemRandom()

    def face(self, sides: int) -> int:
        return self.source.randint(1, sides)

    def roll(self, notation: Notation) -> Roll:
        total = notation.bonus
        faces: list[int] = []
        dropped: list[int] = []
        for term in notation.terms:
            places = range(len(faces), len(faces) + term.count)
            faces += [self.face(term.sides) for _ in places]
            best_first = sorted(places, key=faces.__getitem__, reverse=not term.lowest)
            total += term.sign * sum(faces[place] for place in best_first[: term.keep])
            dropped += best_first[term.keep :]
        return Roll(str(notation), total, tuple(faces), tuple(sorted(dropped)))

    def d100(self, typed: int | None = None) -> Roll:
        if typed is None:
            return self.roll(D100)
        return Roll(str(D100), check_d100(typed), (typed,), typed=True)


class Recalling(Dice):
    """Dice that repeat earlier faces while the sides match, and record every face in `thrown`."""

    def __init__(self, dice: Dice, earlier: Thrown) -> None:
        self._dice, self._earlier = dice, deque(earlier)
        self.thrown: list[tuple[int, int]] = []

    def face(self, sides: int) -> int:
        fits = self._earlier and self._earlier[0][0] == sides
        self.thrown.append(self._earlier.popleft() if fits else (sides, self._dice.face(sides)))
        return self.thrown[-1][1]

    def again(self) -> "Recalling":
        """Return dice that start over, and repeat every face so far."""
        return Recalling(self._dice, (*self.thrown, *self._earlier))
