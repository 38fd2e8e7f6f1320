"""What fear and horror leave behind for good: points that mount up, and what they may lead to."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from bot.errors import Refusal
from bot.rules.base import Dice, Value
from bot.rules.interface.options import Exposures
from bot.rules.interface.rule_set import Part
from bot.rules.interface.step import Step
from bot.rules.model import Character, Check, Event, Exposure, PendingTest
from bot.words import Term, Words, signed


class Notice(Value, frozen=True):
    """A test or an affliction that a character's points call for, as a card offers it."""

    calls_for: Literal["test", "affliction"]
    heading: Words
    line: Words
    advice: Words
    label: Words  # of its button


class Track(Part, ABC):
    """Points that outlast the scene. Only `points` and `shift` are required."""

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
    def points(self, character: Character) -> int:
        """Return the character's points."""

    @abstractmethod
    def shift(self, character: Character, points: int) -> Character:
        """Return the character with the points added. Only events move them, so history adds up."""

    def gain(self, character: Character, points: int) -> Character:
        """Return the character with more points, and with whatever a gain brings besides."""
        return self.shift(character, points)

    def lifetime(self, character: Character) -> int:
        """Return all the points that the character has ever gained."""
        return self.points(character)

    def threshold(self, character: Character) -> int | None:
        """Return the points at which a test falls due, or None where there is no test."""
        return None

    def is_due(self, character: Character) -> bool:
        """Return whether the character has a test to make."""
        return False

    def owed(self, character: Character) -> int:
        """Return how many afflictions the GM has yet to name."""
        return 0

    def afflictions(self, character: Character) -> tuple[str, ...]:
        """Return the names of the character's afflictions."""
        return ()

    def afflicted(self, event: Any) -> str:
        """Return the affliction that one of its `afflicting` events gave, if that has a name yet."""
        return ""

    def verdicts(self, character: Character) -> list[Words]:
        """Return what their afflictions have come to as a whole, a few words for each."""
        return []

    def notices(self, character: Character) -> list[Notice]:
        """Return what a card should offer for the character."""
        return []

    @staticmethod
    def is_its_test(trial: PendingTest) -> bool:
        """Return whether the test is one for gaining its points, or for what they lead to."""
        return trial.of(Check).purpose in ("horror", "insanity")

    def require_tests(self) -> None:
        """Refuse if the track has no test, or the campaign has turned it off."""
        raise Refusal("{track} has no test under these rules.", track=self.title)

    def trial(self, character: Character) -> PendingTest | None:
        """Return the track's test, or None to have `test` make it or say why not."""
        return None

    def test(self, character: Character, typed: int | None, dice: Dice) -> Step:
        """Return the result of the track's test, for which `trial` gave nothing."""
        raise Refusal("{track} has no test under these rules.", track=self.title)

    def exposure(
        self, character: Character, exposure: Exposure, stat: str | None, thrown: bool
    ) -> PendingTest:
        """Return the test to resist gaining points. With `thrown`, one that is waiting is used."""
        raise self.rules.refusal(Exposures, Exposures.missing)

    def caused_by(self, exposure: PendingTest, creature: str) -> PendingTest:
        """Return the test with the creature behind it. Everyone sees the name, so never give a hidden one."""
        return exposure

    def adjusted(self, character: Character, points: int) -> Step:
        """Return the character after the GM's change to their points."""
        raise self.rules.refusal(Exposures, Exposures.missing)

    def afflict(self, character: Character, name: str | None, dice: Dice) -> Step:
        """Return the character with an affliction, which is rolled for if it has no `name`."""
        raise Refusal("{track} brings no afflictions under these rules.", track=self.title)

    def cure(self, character: Character, name: str) -> Step:
        """Return the character without the affliction of this name."""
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
        """Return an affliction as a ledger lists it."""
        return name

    def affliction_of(self, character: Character, name: str) -> Words:
        """Return one of the character's afflictions, with whatever the track knows of it."""
        return self.affliction(Term(name))

    def without_threshold(self, character: Character) -> Words:
        """Return why the character has no threshold."""
        return Words("It has no threshold.")
