"""What every rule set must supply, and how it lists the optional parts that it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Self, cast

from bot.errors import Refusal
from bot.rules.base import Dice, Roll
from bot.rules.interface.event_text import EventText
from bot.rules.interface.results import Condition, Odds
from bot.rules.interface.step import Step
from bot.rules.model import AppliedModifier, Campaign, Character, Creature, Event, PendingTest, Ref
from bot.words import Term, Words


class RuleSet(ABC):
    """One edition's rules, for one campaign as it stands. Nothing outside its package asks which it is."""

    key: ClassVar[str]  # the value of the `rules` setting
    title: Words  # its name on cards
    stat: ClassVar[str]  # the score that fear is tested against
    events: ClassVar[tuple[type[Event], ...]] = ()  # its own kinds of event
    parts: "ClassVar[tuple[type[Part] | Command, ...]]" = ()  # a `Track`, and any optional parts
    instead: "ClassVar[Mapping[type[Part] | str, Words]]" = {}  # advice, for a part or command that it lacks

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.settings = campaign, campaign.settings

    @abstractmethod
    def pending_test(self, creature: Creature, rating: int | None, terror: bool) -> PendingTest:
        """Return the test that a creature calls for. `terror` says that the command was `/terror`."""

    @abstractmethod
    def face(
        self, character: Character, trial: PendingTest, source: Ref | None, roll: Roll, dice: Dice
    ) -> Step:
        """Return the character after a test on which they threw `roll`, with the events that record it."""

    @abstractmethod
    def disguised_pass(
        self, character: Character, trial: PendingTest, source: Ref | None, immunity: AppliedModifier
    ) -> Step:
        """Return a result that players take for a pass, though the character was immune and threw no die.

        It is used where naming the immunity would give a hidden source away.
        """

    @abstractmethod
    def conditions(self) -> list[Condition]:
        """Return every state that a test can leave, mildest first. The first is that of a pass."""

    @abstractmethod
    def states(self, character: Character) -> list[Condition]:
        """Return the character's states, worst first, going only by their own values and encounters."""

    @abstractmethod
    def set_effect(self, character: Character, name: str, rounds: int | None, dice: Dice) -> Step:
        """Return the character in the state of this name, which the GM has set by hand."""

    @abstractmethod
    def cleared(self, character: Character, names: list[str]) -> Step:
        """Return the character without the states of these names."""

    @abstractmethod
    def odds(self, character: Character, trial: PendingTest, needed: int | None) -> Odds:
        """Return the exact chances against a new source. `needed` more points would make a test due."""

    @staticmethod
    @abstractmethod
    def tell(event: Any) -> EventText:
        """Return one of its own `events` in words."""

    def condition(self, character: Character) -> Condition | None:
        """Return the character's worst state, if they are in any."""
        return next(iter(self.states(character)), None)

    def titled(self, name: str) -> Words:
        """Return the word that cards use for the state of this name."""
        return next((known.title for known in self.conditions() if known.name == name), Term(name))

    def refusal(self, lacking: "type[Part] | str", usual: Words | None) -> Refusal:
        """Return the refusal for something that these rules lack."""
        words = self.instead.get(lacking) or usual
        return Refusal(words or Words("{rules} has no use for that.", rules=self.title))


class Part:
    """One side of the rules. A rule set lists a subclass in `parts`, or else gets the defaults."""

    optional: ClassVar[bool] = False  # it has no default, so a rule set that does not list it lacks it
    missing: ClassVar[Words | None] = None  # what to tell someone who asks for it then

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.campaign, self.settings = rules, rules.campaign, rules.settings

    @classmethod
    def of(cls, rules: RuleSet) -> Self:
        """Return the rule set's part of this kind. Refuse if it lacks one."""
        kind = cls.listed_by(type(rules))
        if kind is None and cls.optional:
            raise rules.refusal(cls, cls.missing)
        return (kind or cls)(rules)

    @classmethod
    def require(cls, rules: RuleSet) -> None:
        """Refuse if the rule set lacks this part."""
        cls.of(rules)

    @classmethod
    def is_in(cls, rules: RuleSet) -> bool:
        return cls.listed_by(type(rules)) is not None

    @classmethod
    def listed_by(cls, rule_set: type[RuleSet]) -> type[Self] | None:
        """Return the rule set's own subclass of this part, if it lists one."""
        kind: type[Self] | None = _listed(cast(Any, cls), cast(Any, rule_set))
        return kind


class Command:
    """Something that a rule set may list several of, and that buttons and commands name by its key."""

    key: ClassVar[str]  # it never changes, since buttons carry it for years
    missing: ClassVar[Mapping[str, Words]] = {}  # by key: what to tell someone whose rules lack one

    @classmethod
    def all_in(cls, rules: RuleSet | type[RuleSet]) -> list[Self]:
        return [part for part in rules.parts if isinstance(part, cls)]

    @classmethod
    def named(cls, rules: RuleSet, key: str) -> Self:
        """Return the one with this key. Refuse if the rule set lacks it."""
        for command in cls.all_in(rules):
            if command.key == key:
                return command
        raise rules.refusal(key, cls.missing.get(key))


@cache
def _listed(kind: type, rule_set: type[RuleSet]) -> Any:
    return next((part for part in rule_set.parts if isinstance(part, type) and issubclass(part, kind)), None)
