"""Parts that each enable one option of a command. A rule set that does not list one refuses that option."""

from bot.rules.base import limits
from bot.rules.interface.questions import Question
from bot.rules.interface.rule_set import Part
from bot.rules.interface.step import Step
from bot.rules.model import Character, PendingTest
from bot.words import Words


class Option(Part):
    optional = True


class Ratings(Option):
    """A source's strength is a number, which the GM can give as `rating`."""

    question = Question("rating", Words("Fear Rating"), Words("Bear 20, dragon 100, Bloodthirster 250"))

    def check_rating(self, rating: int) -> None:
        """Refuse a rating that is out of range."""
        limits.within(Words("A rating"), rating, 0, limits.RATING)

    def corrected(self, trial: PendingTest, rating: int) -> PendingTest:
        """Return the test against another rating."""
        raise self.rules.refusal(Ratings, None)


class Stacks(Option):
    """A character can have several of one state, which `/effect set` takes as `stacks`."""

    missing = Words("Effects do not stack under these rules. Leave `stacks` out.")

    def set_stacks(self, character: Character, name: str, stacks: int) -> Step:
        """Return the character with that many of the state."""
        raise self.rules.refusal(Stacks, self.missing)


class RecoveryDifficulty(Option):
    """`/round` takes a `modifier`, for the tests that it calls for."""

    missing = Words("These rules have no recovery test to modify. Leave `modifier` out.")

    def at_difficulty(self, retest: PendingTest, modifier: int) -> PendingTest:
        """Return the test with the modifier, if it is one that takes it."""
        return retest.but(modifier=modifier)


class Durations(Option):
    """States last a number of rounds, which `/effect set` takes as `rounds`."""


class Parry(Option):
    """`/test` takes `parry`, which is the mean of Initiative and Cool."""


class HouseChart(Option):
    """`/chart` shows and replaces the table of results."""


class Sizes(Option):
    """`/creature add` takes `size` and `corruption`."""

    missing = Words("These rules have no use for a creature's `size` or `corruption`. Leave them out.")


class Exposures(Option):
    """`/corruption` tests and changes the rule set's track, through its `exposure` and `adjusted`."""

    missing = Words("These rules have no Corruption. Use `/insanity` and `/ip add`.")
