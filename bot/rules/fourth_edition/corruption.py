"""Corruption: exposures, the threshold, and mutations."""

from typing import Literal

from bot.errors import Refusal
from bot.rules.base import Dice, limits
from bot.rules.fourth_edition import events as kinds
from bot.rules.fourth_edition.state import CorruptionState, Mutation, Nature, Part, SceneState, Test
from bot.rules.fourth_edition.success import Throw
from bot.rules.interface import Notice, Step, Track
from bot.rules.model import Character, Exposure, PendingTest, RollBreakdown, Species, ref, traits
from bot.rules.model.roll_breakdown import score
from bot.rules.text import names
from bot.words import Plural, Term, Verbatim, Words, joined, signed

# Points for a failure, then for a pass with 0–1, 2–3, and 4 or more Success Levels.
_EXPOSURES: dict[Exposure, tuple[int, int, int, int]] = {
    "none": (0, 0, 0, 0),
    "minor": (1, 0, 0, 0),
    "moderate": (2, 1, 0, 0),
    "major": (3, 2, 1, 0),
}
_OF_THE_BODY: dict[Species, int] = {"human": 50, "halfling": 10, "dwarf": 5, "elf": 0}  # on a d100


def from_exposure(exposure: Exposure, passed: bool, levels: int) -> int:
    return _EXPOSURES[exposure][1 + min(levels // 2, 2) if passed else 0]


def bonus(character: Character, stat: str) -> int:
    return score(character, character.profile, stat).score // 10


def gaining(character: Character, points: int) -> Character:
    """Return the character with what a gain brings besides its points, which its event moves."""
    taint = character.of(CorruptionState)
    if points <= 0:
        return character
    limits.room_for(Words("lifetime Corruption"), taint.lifetime + points, limits.TALLY)
    return character.holding(taint.but(lifetime=taint.lifetime + points, due=True))


def changed(character: Character, points: int, by: Literal["gm", "sheet", "dark-deal"]) -> Step:
    return Step(gaining(character, points), kinds.Corrupted(ref(character), points=points, by=by))


def expose(character: Character, test: Test, throw: RollBreakdown) -> Step:
    points, nerve = from_exposure(test.exposure, throw.passed, throw.levels), character.of(SceneState)
    if test.near:
        character = character.holding(nerve.but(exposed_to=(*nerve.exposed_to, test.near)))
    event = kinds.Exposed(
        ref(character), points=points, exposure=test.exposure, throw=Throw.of(throw), creature=test.creature
    )
    return Step(gaining(character, points), event, failed=not throw.passed)


def resist(character: Character, throw: RollBreakdown, dice: Dice) -> Step:
    taint = character.of(CorruptionState).but(due=False)
    if throw.passed:
        return Step(character.holding(taint), kinds.Resisted(ref(character), throw=Throw.of(throw)))
    relief = min(bonus(character, "WP"), taint.points)
    step = _mutate(character.holding(taint), "", relief, dice)
    return Step(
        step.character,
        kinds.Resisted(ref(character), points=-relief, throw=Throw.of(throw)),
        *step.events,
        failed=True,
    )


def _mutate(character: Character, name: str, relief: int, dice: Dice) -> Step:
    taint, roll = character.of(CorruptionState), dice.d100().total
    limits.room_for(Words("mutations for one character"), len(taint.mutations) + 1, limits.DISORDERS)
    part: Part = "body" if roll <= _OF_THE_BODY[character.of(Nature).species or "human"] else "mind"
    after = character.holding(taint.but(mutations=(*taint.mutations, Mutation(part, name, relief))))
    lost = [kinds.LostToChaos(ref(character))] if is_lost(after) else []
    return Step(after, kinds.Mutated(ref(character), part=part, name=name, roll=roll), *lost)


def is_lost(character: Character) -> bool:
    parts = [mutation.part for mutation in character.of(CorruptionState).mutations]
    in_body = "T" in character.profile and parts.count("body") > bonus(character, "T")
    return in_body or parts.count("mind") > bonus(character, "WP")


def unnamed(character: Character) -> list[Mutation]:
    return [mutation for mutation in character.of(CorruptionState).mutations if not mutation.name]


def replacing(character: Character, old: Mutation, *new: Mutation) -> Character:
    taint = character.of(CorruptionState)
    place = taint.mutations.index(old)
    return character.holding(
        taint.but(mutations=(*taint.mutations[:place], *new, *taint.mutations[place + 1 :]))
    )


class Corruption(Track):
    key = kinds.CORRUPTION
    title = Words("Corruption")
    afflictions_title = Words("Mutations")
    afflicting = (kinds.Mutated,)
    test_title, affliction_title = Words("Corruption test"), Words("Mutation")
    rolled = False

    def points(self, character: Character) -> int:
        return character.of(CorruptionState).points

    def shift(self, character: Character, points: int) -> Character:
        taint = character.of(CorruptionState)
        shifted = character.holding(taint.but(points=taint.points + points))
        return shifted.holding(shifted.of(CorruptionState).but(due=self.is_due(shifted)))

    def gain(self, character: Character, points: int) -> Character:
        return self.shift(gaining(character, points), points)

    @staticmethod
    def is_its_test(trial: PendingTest) -> bool:
        return trial.of(Test).purpose in ("exposure", "mutation")

    def lifetime(self, character: Character) -> int:
        return character.of(CorruptionState).lifetime

    def threshold(self, character: Character) -> int | None:
        """Return one more than the character can bear."""
        if not self.settings.threshold or "T" not in character.profile:
            return None
        return (
            bonus(character, "WP") + bonus(character, "T") + traits.level(character.traits, "pure-soul") + 1
        )

    def is_due(self, character: Character) -> bool:
        taint = character.of(CorruptionState)
        return taint.due and (edge := self.threshold(character)) is not None and taint.points >= edge

    def owed(self, character: Character) -> int:
        return len(unnamed(character))

    def afflictions(self, character: Character) -> tuple[str, ...]:
        return tuple(mutation.name for mutation in character.of(CorruptionState).mutations if mutation.name)

    def afflicted(self, event: kinds.Mutated) -> str:
        return event.name

    def verdicts(self, character: Character) -> list[Words]:
        return [Words("lost to Chaos")] if is_lost(character) else []

    def notices(self, character: Character) -> list[Notice]:
        name, notices = character.name, []
        if self.is_due(character) and not any(t.of(Test).purpose == "mutation" for t in character.waiting):
            due = Notice(
                "test",
                Words("A Corruption test is due"),
                joined(" · ", [Verbatim("**{name}**", name=name), self.amount(self.points(character))]),
                Words("Test Endurance, or mutate. When you choose: `/disorder test`"),
                Words("Corruption test: {name}", name=name),
            )
            notices.append(due)
        for mutation in unnamed(character)[:1]:
            body = Words("**{name}** has a mutation of the body coming.", name=name)
            mind = Words("**{name}** has a mutation of the mind coming.", name=name)
            owed = Notice(
                "affliction",
                Words("Mutation"),
                body if mutation.part == "body" else mind,
                Words("The GM names it from their book. Until then, a Resilience point can refuse it."),
                Words("Name mutation: {name}", name=name),
            )
            notices.append(owed)
        return notices

    def require_tests(self) -> None:
        if not self.settings.threshold:
            raise Refusal(
                "Corruption tests are off here. A GM turns them on with `/campaign settings threshold:6`."
            )

    def trial(self, character: Character) -> PendingTest:
        if (edge := self.threshold(character)) is None:
            raise Refusal(self.without_threshold(character))
        if not self.is_due(character):
            raise Refusal(
                "{name} has no Corruption test due. One falls due on a gain that ends at {points} or more.",
                name=character.name,
                points=edge,
            )
        return PendingTest().holding(Test("mutation", "End"))

    def exposure(
        self, character: Character, exposure: Exposure, stat: str | None, thrown: bool
    ) -> PendingTest:
        if stat not in (None, "CL", "End"):
            raise Refusal("An exposure is a test of Cool or Endurance, not “{stat}”.", stat=stat)
        score(character, character.profile, stat or "CL")  # a roll must not wait for a score that they lack
        waiting = (
            t
            for t in character.waiting
            if t.of(Test).exposure == exposure and stat in (None, t.of(Test).stat)
        )
        return (thrown and next(waiting, None)) or PendingTest().holding(
            Test("exposure", stat or "CL", exposure)
        )

    def caused_by(self, exposure: PendingTest, creature: str) -> PendingTest:
        return exposure.holding(exposure.of(Test).but(creature=creature))

    def adjusted(self, character: Character, points: int) -> Step:
        if points < 0 and not self.points(character):
            raise Refusal("{name} has no Corruption to remove.", name=character.name)
        return changed(character, max(points, -self.points(character)), "gm")

    def afflict(self, character: Character, name: str | None, dice: Dice) -> Step:
        if not name:
            raise Refusal("The bot has no table of mutations. Pick one from your book, and give its `name`.")
        if names.key(name) in map(names.key, self.afflictions(character)):
            raise Refusal("{name} already has {disorder}.", name=character.name, disorder=Term(name))
        if not (owed := unnamed(character)):
            return _mutate(character, name, 0, dice)
        named = replacing(character, owed[0], Mutation(owed[0].part, name))
        return Step(named, kinds.Mutated(ref(character), part=owed[0].part, name=name))

    def cure(self, character: Character, name: str) -> Step:
        found = names.find(
            name,
            {
                mutation.name: mutation
                for mutation in character.of(CorruptionState).mutations
                if mutation.name
            },
            lambda typed: Words("{name} has no mutation called “{text}”.", name=character.name, text=typed),
            Words("`/corruption` lists them."),
        )
        return Step(replacing(character, found), kinds.MutationRemoved(ref(character), name=found.name))

    @classmethod
    def amount(cls, points: int) -> Words:
        return Plural("{points} Corruption", "{points} Corruption", points, points=points)

    @classmethod
    def change(cls, points: int) -> Words:
        return Plural("{points} Corruption", "{points} Corruption", points, points=signed(points))

    def affliction(self, name: Words) -> Words:
        return Words("Mutation: **{mutation}**", mutation=name)

    def affliction_of(self, character: Character, name: str) -> Words:
        if any(held.name == name and held.part == "body" for held in character.of(CorruptionState).mutations):
            return Words("Mutation: **{mutation}**, of the body", mutation=Term(name))
        return Words("Mutation: **{mutation}**, of the mind", mutation=Term(name))

    def without_threshold(self, character: Character) -> Words:
        if not self.settings.threshold:
            return Words("Corruption tests are off.")
        return Words(
            "{name} has no Toughness, and so no Corruption threshold. "
            "Add it with `/character edit profile:T 30`.",
            name=character.name,
        )
