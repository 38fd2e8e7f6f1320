"""A fear chart: rows of effects, looked up by Fear Effect Value."""

from bot.rules.base import Notation, Value
from bot.rules.model import Profile
from bot.rules.model.profile import is_small
from bot.rules.text.score_names import full_name
from bot.words import NOTHING, DiceText, Term, Verbatim, Words, joined, signed


class Cost(Value, frozen=True):
    """The Insanity Points gained by approaching a source or being engaged by it."""

    insanity: Notation
    chance: int = 100

    def __str__(self) -> str:
        return str(self.words)

    @property
    def words(self) -> Words:
        points = DiceText(str(self.insanity))
        return (
            Words("{chance}% chance of {points}", chance=self.chance, points=points)
            if self.chance < 100
            else points
        )


class Penalties(Value, frozen=True):
    named: dict[str, int]
    others: int = 0  # on the other percentages
    small: int = 0  # on the other small numbers

    def reduce(self, profile: Profile) -> dict[str, int]:
        reduced = {}
        for stat, base in profile.items():
            small = is_small(stat, profile)
            usual = 0 if stat == "T" else self.small if small else self.others
            reduced[stat] = max(base + self.named.get(stat, usual), min(base, 1) if small else 0)
        return reduced

    def __str__(self) -> str:
        parts = [f"{stat} −{-amount}" for stat, amount in self.named.items()]
        if self.others or self.small:
            parts.append(f"{'the others' if parts else 'all'} −{-self.others}/−{-self.small} (not T)")
        return ", ".join(parts)

    @property
    def words(self) -> Words:
        parts: list[Words] = [Verbatim("{} {}", signed(n), full_name(stat)) for stat, n in self.named.items()]
        if self.others and parts:
            parts.append(Words("{amount} on other tests", amount=signed(self.others)))
        elif self.others:
            parts.append(Words("{amount} on all tests", amount=signed(self.others)))
        if self.small and not self.others:
            parts.append(Words("{amount} Movement, Strength, Wounds and Attacks", amount=signed(self.small)))
        return joined(", ", parts)

    @property
    def small_print(self) -> Words:
        if not (self.others and self.small):
            return NOTHING
        return Words(
            "With {tests} on tests comes {amount} to Movement, Strength, Wounds and Attacks "
            "(never below 1). Toughness is spared.",
            tests=signed(self.others),
            amount=signed(self.small),
        )

    @property
    def small_print_in_brief(self) -> Words:
        if not (self.others and self.small):
            return NOTHING
        return Words(
            "With {tests} on tests: {amount} Movement, Strength, Wounds and Attacks",
            tests=signed(self.others),
            amount=signed(self.small),
        )


class Row(Value, frozen=True):
    name: str
    low: int | None
    high: int | None
    penalties: Penalties
    rounds: Notation | None
    insanity: Notation
    approach: Cost | None  # None where approaching is barred
    engaged: Cost
    one_chance: bool
    cool_test: bool
    flees_or_freezes: bool
    movement: str
    combat: str

    @property
    def orders(self) -> Words:
        return joined(" ", [Term(self.movement), Term(self.combat)])


class Chart(Value, frozen=True):
    name: str
    rows: tuple[Row, ...]
    text: str  # the file, comments and all

    @property
    def wording(self) -> set[str]:
        return {text for row in self.rows for text in (row.name, row.movement, row.combat)}

    def row_for(self, value: int) -> Row:
        return next(row for row in self.rows if row.high is None or value <= row.high)

    def named(self, name: str) -> Row:
        return next(row for row in self.rows if row.name == name)

    def rank(self, row: Row) -> int:
        return next(place for place, other in enumerate(self.rows) if other is row)

    def worse(self, first: Row, second: Row) -> Row:
        return max(first, second, key=self.rank)
