"""What a character may spend a point on. Rerolling with Fortune is here, as several rule sets have it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.base import Roll
from bot.rules.engine import rerolls
from bot.rules.engine.open_tests import failed_tests
from bot.rules.engine.play import Play
from bot.rules.interface import Command, Pool, RollRules, RuleSet, Step
from bot.rules.model import Character, LastTest, PendingTest, ref
from bot.rules.model.events import PointSpent
from bot.words import NOTHING, Words


class Spend(Command, ABC):
    command: ClassVar[str]  # `fortune` or `resolve`
    key: ClassVar[str]  # that command's `use`. Buttons and history carry both, so neither changes.
    label: ClassVar[Words]  # of its button
    bought: ClassVar[Words] = NOTHING  # in history, unless the events that follow say it
    redoes: ClassVar[bool] = False  # a failed test, and so is offered for each
    rolls: ClassVar[bool] = False  # it takes a `roll`

    def __init__(self, skip: int = 0) -> None:
        self.skip = skip  # later ones among its `tests`, to reach the one that it is meant for

    def tests(self, rules: RuleSet, character: Character) -> list[LastTest]:
        """Return the tests that it could change, the latest first. It is offered once for each."""
        return failed_tests(rules, character) if self.redoes else []

    def meant(self, rules: RuleSet, character: Character) -> LastTest | None:
        """Return the test that it would change."""
        return next(iter(self.tests(rules, character)[self.skip :]), None)

    def failed(self, rules: RuleSet, character: Character) -> LastTest | None:
        return next(iter(failed_tests(rules, character)[self.skip :]), None)

    def require_failed(self, rules: RuleSet, character: Character) -> LastTest:
        if test := self.failed(rules, character):
            return test
        raise Refusal(
            "{name} has no failed test to roll again: there was none this round, "
            "or a later change has touched them.",
            name=character.name,
        )

    @property
    def pool(self) -> str:
        """Return the key of the pool that pays for it."""
        return self.command

    @property
    def name(self) -> str:
        return f"{self.command}.{self.key}"

    @abstractmethod
    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        """Spend the point and return the character, or raise a `Refusal` that says why not."""

    def offer(self, rules: RuleSet, character: Character) -> Words:
        """Return what it would do for the character now, if anything, going by the players' view."""
        return NOTHING

    def affordable(self, rules: RuleSet, character: Character) -> bool:
        return Pool.named(rules, self.pool).left(character) > 0

    def require_means(self, rules: RuleSet, character: Character) -> None:
        if not self.affordable(rules, character):
            raise Refusal(Pool.named(rules, self.pool).empty(character))

    def pay(self, rules: RuleSet, character: Character) -> Step:
        self.require_means(rules, character)
        pool = Pool.named(rules, self.pool)
        left = pool.left(character) - 1
        return Step(
            pool.at(character, left), PointSpent(ref(character), pool=pool.key, use=self.name, left=left)
        )

    def redo(
        self, play: Play, character: Character, test: LastTest, trial: PendingTest, roll: int | Roll | None
    ) -> Character:
        """Take the test back whole, pay, and make it again."""
        return rerolls.reroll(
            play,
            character,
            test,
            trial,
            roll,
            spending=self.name,
            pay=lambda before: self.pay(play.rules, before),
        )


def offers(rules: RuleSet, character: Character) -> Iterator[tuple[Spend, Words]]:
    """Yield what the character can spend a point on now, with what each would do."""
    able = (
        spend for spend in Spend.all_in(rules) if not character.out and spend.affordable(rules, character)
    )
    aimed = (type(spend)(skip) for spend in able for skip in range(len(spend.tests(rules, character)) or 1))
    return ((spend, effect) for spend in aimed if (effect := spend.offer(rules, character)))


class Reroll(Spend):
    command, key, label, rolls = "fortune", "reroll", Words("Fortune: reroll"), True
    bought, redoes = Words("a reroll"), True

    def offer(self, rules: RuleSet, character: Character) -> Words:
        test = self.failed(rules, character)
        if not test or self.name in test.spent:
            return NOTHING
        return Words("Roll the failed test again. The new result stands, for better or worse.")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        self.require_means(play.rules, character)
        test = self.require_failed(play.rules, character)
        if self.name in test.spent:
            raise Refusal(
                "{name} has rerolled that test with Fortune already, and once is all.", name=character.name
            )
        return self.redo(play, character, test, RollRules.of(play.rules).without_purchases(test.trial), roll)


class Elsewhere(Spend):
    """On something that the bot does not run, such as a blow."""

    command, key, label = "fortune", "other", Words("Something else")

    def make(self, play: Play, character: Character, roll: int | None) -> Character:
        return play.aside(character, lambda held: self.pay(play.rules, held))
