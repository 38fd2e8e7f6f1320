"""Insanity Points, the test that they lead to, and disorders."""

from bot.errors import Refusal
from bot.rules.base import Dice, limits
from bot.rules.interface.step import Step
from bot.rules.interface.track import Notice, Track
from bot.rules.model import (
    Character,
    Check,
    Disorders,
    InsanityPoints,
    PendingTest,
    RollBreakdown,
    Settings,
    ref,
    traits,
)
from bot.rules.model.events import IP, DisorderAdded, DisorderRemoved, DisorderRepeated, InsanityTested
from bot.rules.model.roll_breakdown import score
from bot.rules.text import names
from bot.words import Plural, Term, Verbatim, Words, signed

RELIEF = 6  # the IP that a failed test takes off, whatever the threshold
INSANITY_TEST = PendingTest().holding(Check("insanity"))

# Five points of a d100 each.
DISORDERS = (
    "The Beast Within",
    "Blasphemous Rage",
    "Blasted Brain",
    "Body of Rot",
    "Delirious Savior",
    "Desperate and Doomed",
    "The Fear",
    "Firebug",
    "Fortune's Thrall",
    "The Glorious Corruption",
    "Heart of Despair",
    "Host of Fiends",
    "Knives of Memory",
    "Lost Heart",
    "Mandrake Man",
    "Profane Persecutions",
    "Restless Fingers",
    "Terrible Thirstings",
    "Venomous Thoughts",
    "Wheel of Dread and Pleasure",
)


def threshold(character: Character, settings: Settings) -> int | None:
    """Return the points at which a test falls due, or None where insanity tests are off."""
    if not settings.threshold:
        return None
    return settings.threshold + (2 if traits.level(character.traits, "strong-minded") else 0)


def at_threshold(character: Character, settings: Settings) -> bool:
    edge = threshold(character, settings)
    return edge is not None and character.of(InsanityPoints).points >= edge


def is_due(character: Character, settings: Settings) -> bool:
    return character.of(InsanityPoints).due and at_threshold(character, settings)


def shift(character: Character, points: int, settings: Settings) -> Character:
    held = character.of(InsanityPoints)
    lifetime = held.lifetime + max(points, 0)
    limits.room_for(Words("lifetime IP"), lifetime, limits.TALLY)
    shifted = InsanityPoints(held.points + points, lifetime)
    due = (held.due or points > 0) and at_threshold(character.holding(shifted), settings)
    return character.holding(shifted.but(due=due))


def test(character: Character, working: RollBreakdown) -> Step:
    """Return the result of an insanity test. A failure takes points off, and leaves a disorder owed."""
    held, disorders, failed = character.of(InsanityPoints), character.of(Disorders), not working.passed
    event = InsanityTested(
        ref(character), verdict=working.verdict, ip=-min(RELIEF, held.points) * failed, working=working
    )
    return Step(
        character.holding(held.but(due=False), disorders.but(owed=disorders.owed + failed)),
        event,
        failed=failed,
    )


def afflict(character: Character, disorder: str, working: RollBreakdown | None = None) -> Step:
    disorder = next(
        (known for known in DISORDERS if names.key(disorder) in names.keys(Term(known))), disorder
    )
    if _suffers(character, disorder):
        raise Refusal("{name} already has {disorder}.", name=character.name, disorder=Term(disorder))
    held = character.of(Disorders)
    limits.room_for(Words("disorders for one character"), len(held.names) + 1, limits.DISORDERS)
    afflicted = character.holding(Disorders((*held.names, disorder), max(held.owed - 1, 0)))
    return Step(afflicted, DisorderAdded(ref(character), disorder=disorder, working=working))


def roll_disorder(character: Character, dice: Dice) -> Step:
    """Roll on the table, again for as long as it gives a disorder that the character has."""
    if all(_suffers(character, disorder) for disorder in DISORDERS):
        raise Refusal("{name} has every disorder on the table. Give a `name`.", name=character.name)
    repeats: list[DisorderRepeated] = []
    while True:
        roll = dice.d100()
        disorder, working = DISORDERS[(roll.total - 1) // 5], RollBreakdown(roll)
        if not _suffers(character, disorder):
            step = afflict(character, disorder, working)
            return Step(step.character, *repeats, *step.events)
        repeats.append(DisorderRepeated(ref(character), disorder=disorder, working=working))


def _suffers(character: Character, disorder: str) -> bool:
    return any(names.key(disorder) == names.key(other) for other in character.of(Disorders).names)


class Insanity(Track):
    key = IP
    missing = Words("These rules have no test against Insanity Points. Leave `test` out.")
    title = Words("Insanity")
    afflictions_title = Words("Disorders")
    listed = DISORDERS
    afflicting = (DisorderAdded,)

    def points(self, character: Character) -> int:
        return character.of(InsanityPoints).points

    def shift(self, character: Character, points: int) -> Character:
        return shift(character, points, self.settings)

    def lifetime(self, character: Character) -> int:
        return character.of(InsanityPoints).lifetime

    def threshold(self, character: Character) -> int | None:
        """Return None under rules with another track, which only keep these points."""
        return threshold(character, self.settings) if Insanity.is_in(self.rules) else None

    def is_due(self, character: Character) -> bool:
        return is_due(character, self.settings)

    def owed(self, character: Character) -> int:
        return character.of(Disorders).owed

    def afflictions(self, character: Character) -> tuple[str, ...]:
        return character.of(Disorders).names

    def afflicted(self, event: DisorderAdded) -> str:
        return event.disorder

    def notices(self, character: Character) -> list[Notice]:
        name, notices = character.name, []
        if self.is_due(character) and not self.is_waiting(character):
            due = Notice(
                "test",
                Words("An insanity test is due"),
                Words(
                    "**{name}** has {points}, and must test or gain a disorder.",
                    name=name,
                    points=self.amount(character.of(InsanityPoints).points),
                ),
                Words("Now or after the fight: press the button, or use `/disorder test`."),
                Words("Insanity test: {name}", name=name),
            )
            notices.append(due)
        if character.of(Disorders).owed:
            owed = Notice(
                "affliction",
                Words("Disorder"),
                Words("**{name}** has a disorder coming.", name=name),
                Words("The GM rolls it, or picks it with `/disorder add`."),
                Words("Roll disorder: {name}", name=name),
            )
            notices.append(owed)
        return notices

    def is_waiting(self, character: Character) -> bool:
        """Return whether their insanity test has been called for, and waits for its roll."""
        return any(trial.but(id=0) == INSANITY_TEST for trial in character.waiting)

    def require_tests(self) -> None:
        if not self.settings.threshold:
            raise Refusal(
                "Insanity tests are off here. A GM turns them on with `/campaign settings threshold:6`."
            )

    def trial(self, character: Character) -> PendingTest | None:
        return INSANITY_TEST if self.is_due(character) else None

    def test(self, character: Character, typed: int | None, dice: Dice) -> Step:
        if not self.is_due(character):
            raise Refusal(
                "{name} has no insanity test due. One falls due on a gain "
                "that ends at {points} Insanity Points or more.",
                name=character.name,
                points=self.threshold(character),
            )
        unreduced = score(character, character.profile, self.rules.stat)
        return test(character, unreduced.but(test=dice.d100(typed)))

    def afflict(self, character: Character, name: str | None, dice: Dice) -> Step:
        return afflict(character, name) if name else roll_disorder(character, dice)

    def cure(self, character: Character, name: str) -> Step:
        try:
            found = names.find(
                name,
                {Term(disorder): disorder for disorder in character.of(Disorders).names},
                lambda typed: Words("No disorder of theirs is called “{name}”.", name=typed),
                Words("`/insanity` lists them."),
            )
        except Refusal as refusal:
            raise refusal.at(Verbatim("{name}", name=character.name)) from None
        held = character.of(Disorders)
        cured = character.holding(held.but(names=tuple(other for other in held.names if other != found)))
        return Step(cured, DisorderRemoved(ref(character), disorder=found))

    @property
    def points_title(self) -> Words:
        return Words("Insanity Points")

    @classmethod
    def amount(cls, points: int) -> Words:
        return Plural("{count} Insanity Point", "{count} Insanity Points", points)

    @classmethod
    def change(cls, points: int) -> Words:
        return Plural("{change} Insanity Point", "{change} Insanity Points", points, change=signed(points))

    def affliction(self, name: Words) -> Words:
        return Words("Disorder: **{disorder}**", disorder=name)

    def without_threshold(self, character: Character) -> Words:
        return Words("Insanity tests are off.")
