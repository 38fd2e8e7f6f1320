"""What fear and horror leave behind for good: points that mount up, and what they may lead to."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from bot.errors import Refusal
from bot.rules.base.dice import Dice
from bot.rules.base.value import Value
from bot.rules.interface.options import Exposures
from bot.rules.interface.rule_set import Part
from bot.rules.interface.step import Step
from bot.rules.model.character import Character, PendingTest
from bot.rules.model.event import Event
from bot.rules.model.nature import Exposure
from bot.words import Term, Words, signed


class Notice(Value, frozen=True):
    """Something that a character's points call for. It is offered, never forced."""

    calls_for: Literal["test", "affliction"]
    heading: Words
    line: Words
    advice: Words
    label: Words  # of its button


class Track(Part, ABC):
    """The points and their ledger are all that a track must have. A test and afflictions are optional."""

    optional = True

    key: ClassVar[str]  # in `Event.gains`
    title: ClassVar[Words]
    afflictions_title: ClassVar[Words] = Words("Afflictions")
    test_title: ClassVar[Words] = Words("Insanity test")
    affliction_title: ClassVar[Words] = Words("Disorder")
    rolled: ClassVar[bool] = True  # an affliction can be rolled for; if not, the GM is asked its name
    listed: ClassVar[tuple[str, ...]] = ()  # afflictions to suggest
    afflicting: ClassVar[tuple[type[Event], ...]] = ()  # the kinds of event that give one

    @abstractmethod
    def points(self, character: Character) -> int: ...

    @abstractmethod
    def shift(self, character: Character, points: int) -> Character:
        """Only `Play.apply` calls it, by what the events say, so history always adds up to the totals."""

    def gain(self, character: Character, points: int) -> Character:
        """Return the character with more points, and with whatever a gain brings besides."""
        return self.shift(character, points)

    def lifetime(self, character: Character) -> int:
        return self.points(character)

    def threshold(self, character: Character) -> int | None:
        """The points at which a test falls due. None where there is no test."""
        return None

    def is_due(self, character: Character) -> bool:
        return False

    def owed(self, character: Character) -> int:
        """Afflictions that the GM has yet to name."""
        return 0

    def afflictions(self, character: Character) -> tuple[str, ...]:
        return ()

    def afflicted(self, event: Any) -> str:
        """The affliction that one of its `afflicting` events gave, if that has a name yet."""
        return ""

    def verdicts(self, character: Character) -> list[Words]:
        """Return what their afflictions have come to as a whole, a few words for each."""
        return []

    def notices(self, character: Character) -> list[Notice]:
        return []

    def require_tests(self) -> None:
        raise Refusal("{track} has no test under these rules.", track=self.title)

    def trial(self, character: Character) -> PendingTest | None:
        """Its test, where the rule set rolls that like any other. Otherwise `test` makes it."""
        return None

    def test(self, character: Character, typed: int | None, dice: Dice) -> Step:
        raise Refusal("{track} has no test under these rules.", track=self.title)

    def exposure(
        self, character: Character, exposure: Exposure, stat: str | None, thrown: bool
    ) -> PendingTest:
        """The test to resist gaining points; for a d100 that is `thrown`, any such test that is waiting.

        For a rule set that takes `corruption`, as is `adjusted`.
        """
        raise self.rules.refusal(Exposures, Exposures.missing)

    def caused_by(self, exposure: PendingTest, creature: str) -> PendingTest:
        """Return the test with the creature behind it. Everyone sees the name, so never give a hidden one."""
        return exposure

    def adjusted(self, character: Character, points: int) -> Step:
        raise self.rules.refusal(Exposures, Exposures.missing)

    def afflict(self, character: Character, name: str | None, dice: Dice) -> Step:
        raise Refusal("{track} brings no afflictions under these rules.", track=self.title)

    def cure(self, character: Character, name: str) -> Step:
        raise Refusal("{track} brings no afflictions under these rules.", track=self.title)

    @property
    def points_title(self) -> Words:
        return self.title

    @classmethod
    def amount(cls, points: int) -> Words:
        return Words("{points} {track}", points=points, track=cls.title)

    @classmethod
    def change(cls, points: int) -> Words:
        return Words("{points} {track}", points=signed(points), track=cls.title)

    def affliction(self, name: Words) -> Words:
        return name

    def affliction_of(self, character: Character, name: str) -> Words:
        """Return one of the character's afflictions, with whatever the track knows of it."""
        return self.affliction(Term(name))

    def without_threshold(self, character: Character) -> Words:
        return Words("It has no threshold.")
