"""What a passed everyday test lets a character do to others. The test's own card has the button."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.rules.engine.open_tests import still_open
from bot.rules.engine.play import Play
from bot.rules.interface import Command, RuleSet
from bot.rules.model import Character, Check
from bot.words import Words


class FollowUp(Command, ABC):
    """It is open while the test that earned it is the character's latest, and is of this round."""

    label: ClassVar[Words]  # of its button
    effect: ClassVar[Words]  # what it does to each target

    @abstractmethod
    def reach(self, rules: RuleSet, character: Character, test: Check) -> int:
        """Return how many targets a test that was passed or won earns, which may be none."""

    @abstractmethod
    def targets(self, rules: RuleSet, character: Character, test: Check) -> list[Character]:
        """Return those whom it could still affect, the likeliest first."""

    @abstractmethod
    def affect(self, play: Play, character: Character, targets: list[Character]) -> None:
        """Apply it to these targets."""

    def open_to(self, rules: RuleSet, character: Character) -> tuple[int, list[Character]]:
        """Return how many more targets the character may pick, and from whom."""
        last = character.last_test
        if not last or last.failed or not (test := last.trial.of(Check)).made:
            return 0, []
        left = self.reach(rules, character, test) - last.followed_up
        if left <= 0 or last not in still_open(rules, character):
            return 0, []
        return left, self.targets(rules, character, test)

    def make(self, play: Play, character: Character, targets: list[Character]) -> None:
        """Apply it, and count the targets against the test."""
        self.affect(play, character, targets)
        character = play.campaign.characters[character.id]
        if last := character.last_test:  # it may have opened the scene, and so begun round 1
            last = last.but(followed_up=last.followed_up + len(targets), round=play.campaign.here.round)
            play.put(character.but(last_test=last))
