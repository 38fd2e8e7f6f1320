"""What every rule set offers. Nothing outside an edition's package asks which one is in play."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

import msgspec

from bot.compat.release_1.moves import FormerMoves
from bot.errors import Refusal
from bot.rules.base.dice import Dice, Roll
from bot.rules.engine import checks
from bot.rules.engine.moves import Move
from bot.rules.engine.spending import Spend
from bot.rules.interface.creature_rules import Strengths
from bot.rules.interface.insanity import Insanity
from bot.rules.interface.pools import Pool
from bot.rules.interface.track import Track
from bot.rules.model import check, traits
from bot.rules.model.bestiary import Creature
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import Character, Encounter, PendingTest
from bot.rules.model.check import applied_modifiers
from bot.rules.model.event import Event, Ref, ref
from bot.rules.model.event_text import EventText
from bot.rules.model.events import Awaited, EffectCleared
from bot.rules.model.modifier import AppliedModifier
from bot.rules.model.profile import Profile
from bot.rules.model.questions import Question, typed_number
from bot.rules.model.results import Condition, Odds, Verdict
from bot.rules.model.roll_breakdown import RollBreakdown, score
from bot.rules.model.sheet_values import Sheet
from bot.rules.model.step import Step
from bot.words import Term, Words

TestOfNerve = Literal["fear", "recovery"]
_UNTAKEN = {
    "stacks": Words("Effects do not stack under these rules. Leave `stacks` out."),
    "size": Words("These rules have no use for a creature's `size` or `corruption`. Leave them out."),
    "round-modifier": Words("These rules have no recovery test to modify. Leave `modifier` out."),
    "horror": Words("These rules have no test against Insanity Points. Leave `test` out."),
    "corruption": Words("These rules have no Corruption. Use `/insanity` and `/ip add`."),
    "fortune": Words("These rules have no Fortune. A GM can use `/reroll`, and Fate is `/fate spend`."),
    "resolve": Words("These rules have no Resolve or Resilience. A GM can use `/effect clear`."),
}


class RuleSet(Strengths, FormerMoves):
    key: ClassVar[str]  # the value of the `rules` setting
    title: Words
    stat: ClassVar[str]  # the score that fear is tested against
    scale: ClassVar[str] = "classic"  # rule sets with the same one share a character's scores
    events: ClassVar[tuple[type[Event], ...]] = ()  # its own kinds
    lasting: ClassVar[type[Track]] = Insanity
    moves: ClassVar[tuple[Move, ...]] = ()
    pools: ClassVar[tuple[Pool, ...]] = ()
    spends: ClassVar[tuple[Spend, ...]] = ()  # what their points buy
    difficulties: ClassVar[Mapping[int, Words]] = {}  # modifiers that have a name
    takes: ClassVar[frozenset[str]] = frozenset()  # of `rating`, `rounds`, `parry`, `chart` and `_UNTAKEN`
    insanity_trial: ClassVar[PendingTest | None] = PendingTest().holding(check.Check("insanity"))
    lacks: ClassVar[Mapping[str, Words]] = {}  # what to do in place of a move or option that it lacks
    ends_with_source: ClassVar[bool] = False  # removing a source frees those whom it grips
    telltale: ClassVar[frozenset[str]] = frozenset()  # exemptions that would give a hidden source away
    columns: ClassVar[tuple[str, ...]] = ("rating", "estimate")  # the fields of a creature that it reads
    help: ClassVar[tuple[Words, ...]] = ()  # its own commands for a fight
    player_help: ClassVar[tuple[Words, ...]] = ()  # those of them that a player may use
    asks: ClassVar[tuple[Question, ...]] = ()  # a newcomer, after their name; by default, for `stat` alone
    asks_rating: ClassVar[Question] = Question(
        "rating", Words("Fear Rating"), Words("Bear 20, dragon 100, Bloodthirster 250")
    )

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.settings = campaign, campaign.settings

    @property
    def track(self) -> Track:
        return self.lasting(self)

    def has(self, move: str) -> bool:
        return move in self.takes or move in (own.key for owned in (self.moves, self.pools) for own in owned)

    def require(self, move: str) -> None:
        if not self.has(move):
            advice = self.lacks.get(move) or _UNTAKEN.get(move)
            raise Refusal(advice or Words("{rules} has no use for that.", rules=self.title))

    def move(self, key: str) -> Move:
        self.require(key)
        return next(move for move in self.moves if move.key == key)

    def pool(self, key: str) -> Pool:
        self.require(key)
        return next(pool for pool in self.pools if pool.key == key)

    def offers(self, character: Character) -> Iterator[tuple[Spend, Words]]:
        """What they can spend on now, with what each would do."""
        able = (spend for spend in self.spends if not character.out and spend.affordable(self, character))
        aimed = (
            type(spend)(skip) for spend in able for skip in range(len(spend.tests(self, character)) or 1)
        )
        return ((spend, effect) for spend in aimed if (effect := spend.offer(self, character)))

    def revealed(self, known: Creature, creature: Creature) -> Creature:
        """What the table knew of a creature, with all that a test under these rules shows of it."""
        ours = (self.key, "common")
        kept = tuple(value for value in known.own if value.rules not in ours)
        columns = {name: getattr(creature, name) for name in ("name", *self.columns)}
        return msgspec.structs.replace(known, **columns, own=kept).holding(
            *(value for value in creature.own if value.rules in ours)
        )

    # Joining by a form.

    @property
    def edition(self) -> Words:
        """Its name for a group that has yet to choose."""
        return self.title

    def questions(self) -> tuple[Question, ...]:
        """Four at most, which with the name is all that a form holds. The first is for `stat`."""
        return self.asks or (Question.for_score(self.stat),)

    def newcomer(self, name: str, answers: Mapping[str, str]) -> Sheet:
        """`answers` are by each question's key, and leave out what was left blank."""
        scores = (question.key for question in self.questions() if not question.choices)
        return Sheet(name, {stat: typed_number(answers[stat]) for stat in scores if stat in answers})

    # Tests, and the states that they leave.

    @abstractmethod
    def conditions(self) -> list[Condition]:
        """Every result that a test can have, mildest first."""

    @abstractmethod
    def condition(self, character: Character) -> Condition | None:
        """The worst that grips the character now. It is also asked of the players' view."""

    def titled(self, name: str) -> Words:
        """A condition, by the word that its cards use."""
        return next((known.title for known in self.conditions() if known.name == name), Term(name))

    def states(self, character: Character) -> list[Condition]:
        """All that grips them, worst first, where there can be more than one."""
        return [condition] if (condition := self.condition(character)) else []

    def standing(self, met: Encounter) -> list[Words]:
        """What a character's sheet says of a source that they have faced."""
        return []

    @abstractmethod
    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step: ...

    @abstractmethod
    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        """Exact chances against a new source; `needed` more points would make the track's test due."""

    @abstractmethod
    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step: ...

    @abstractmethod
    def calm(self, character: Character) -> Character: ...

    def set_stacks(self, character: Character, name: str, stacks: int) -> Step:
        """For a rule set that takes `stacks`."""
        raise NotImplementedError

    def cleared(self, character: Character, names: list[str]) -> Step:
        """Without these of their `states`. Where states cannot be ended apart, all go."""
        return Step(self.calm(character), EffectCleared(ref(character), condition=names[0]))

    @staticmethod
    def tell(event: Any) -> EventText:
        """One of its own `events` in words."""
        raise NotImplementedError

    def exemption(self, character: Character, trial: PendingTest) -> str | None:
        """The trait that spares the character this test."""
        return "immune" if "immune" in character.traits else None

    def spared(self, character: Character, trial: PendingTest) -> Encounter:
        """How an exemption leaves them with its source."""
        return Encounter(source=trial.source, exempt=True)

    def unspared(self, met: Encounter) -> Encounter | None:
        """What is left of that once an immunity ends. With None, they have yet to face the source."""
        return None

    def test_of_nerve(self, trial: PendingTest) -> TestOfNerve | None:
        """Passing modifiers count in both kinds. Immunity skips only the first."""
        return "fear"

    def unmoved(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        """For an immunity that would give a hidden source away. The table must take it for a good roll."""
        return self.face(character, trial, source, Dice().d100(1), Dice())

    def needs(self, character: Character, trial: PendingTest) -> bool:
        """Whether a test that was called for earlier still has a point."""
        return not trial.retest or any(due.source == trial.source for due in self.retests(character))

    def revived(self, character: Character, trial: PendingTest) -> list[PendingTest]:
        """Tests that its first result had made needless, now that it has been rolled again."""
        return []

    def comes_before(self, waiting: PendingTest, trial: PendingTest) -> bool:
        """Whether the waiting roll bears on this one, and so must be made first."""
        return False

    def test_name(self, trial: PendingTest) -> Words:
        """A word or two, to tell it from a character's other tests."""
        source = self.campaign.source_ref(trial.source)
        return Term(source.name) if source else check.name_of(trial) or Words("retest")

    def awaited(self, character: Character, trial: PendingTest) -> Awaited:
        """Return the event for a roll with no source that is left waiting."""
        return checks.awaited(self, character, trial)

    def afresh(self, trial: PendingTest) -> PendingTest:
        """Without whatever was bought for its last roll."""
        return trial

    def plain(self, stat: str) -> PendingTest | None:
        """`/test` as a trial, where the rules roll it like any other test."""
        return None

    def current(self, character: Character) -> Profile:
        return character.profile

    def against(self, character: Character, stat: str) -> RollBreakdown:
        """What a test of `stat` is rolled against now."""
        return score(character, self.current(character), stat)

    def fear_working(
        self, character: Character, trial: PendingTest, roll: Roll | None = None
    ) -> RollBreakdown:
        bonus = 10 if traits.level(character.traits, "stout-hearted") else 0
        return self.against(character, self.stat).but(
            test=roll, modifier=trial.modifier, bonus=bonus, aids=applied_modifiers(trial)
        )

    def verdict(self, roll: int, target: int) -> Verdict:
        """A d100 from `/roll`, which belongs to no character."""
        return Verdict(roll <= target)

    # Time passing.

    def count_down(self, character: Character) -> Step:
        return Step(character)

    def retests(self, character: Character) -> list[PendingTest]:
        return []

    def at_difficulty(self, retest: PendingTest, modifier: int) -> PendingTest:
        """For a rule set that takes `round-modifier`."""
        return retest

    def lose_source(self, character: Character, source: Ref) -> Step:
        return Step(character)

    def end_scene(self, character: Character) -> Step:
        """Whatever is not `lasting` goes after this."""
        return Step(character)

    # A character's sheet.

    def filled(self, character: Character, sheet: Sheet) -> Step:
        """With its own part of the sheet. Every rule set is asked, so a change of rules finds it there."""
        return Step(character)

    def particulars(self, character: Character) -> dict[str, str | int | None]:
        """The lines that `filled` may change, by their names, for history to compare."""
        return {}

    def about(self, character: Character) -> list[Words]:
        """What their sheet says beside Fate and traits."""
        return [pool.line(character) for pool in self.pools]

    # Exports carry every own value as it is. These give other programs keys that they can rely on.

    def exported(self, character: Character) -> dict[str, object]:
        return {}

    def imported(self, character: Character, keys: Mapping[str, object]) -> Character:
        return character
