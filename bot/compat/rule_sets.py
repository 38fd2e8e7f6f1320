"""Makes every rule set answer to release 2's members, and lets one written against them still be played.

Most of those members now belong to a `Part`. A subclass that overrides one is given parts that call it back.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import getattr_static, isfunction
from typing import Any, cast

from bot.compat.release_1.moves import FormerMoves
from bot.rules.base.dice import Dice
from bot.rules.engine import spending
from bot.rules.engine.moves import Move
from bot.rules.interface.creature_rules import CreatureRules
from bot.rules.interface.exemptions import Exemptions
from bot.rules.interface.guide import Guide
from bot.rules.interface.insanity import INSANITY_TEST, Insanity
from bot.rules.interface.options import (
    Durations,
    Exposures,
    HouseChart,
    Parry,
    Ratings,
    RecoveryDifficulty,
    Sizes,
    Stacks,
)
from bot.rules.interface.pools import Pool
from bot.rules.interface.roll_rules import RollRules
from bot.rules.interface.round_rules import RoundRules
from bot.rules.interface.rule_set import Command, Part, RuleSet, _listed
from bot.rules.interface.sheet_fields import SheetFields
from bot.rules.interface.step import Step
from bot.rules.interface.track import Track
from bot.rules.model.campaign import Campaign
from bot.rules.model.character import PendingTest
from bot.rules.model.check import Check
from bot.rules.model.event import ref
from bot.rules.model.events import EffectCleared

# Each part's members under their old names. `old>new` marks one that was renamed.
_MOVED: dict[type[Part], str] = {
    CreatureRules: (
        "columns restated rated unrated listed reservations saved exposure_of hints strength headline "
        "provenance raised>met_as_terror shelves shelved entry revealed"
    ),
    Ratings: "corrected check_rating asks_rating>question",
    Stacks: "set_stacks",
    RecoveryDifficulty: "at_difficulty",
    RollRules: (
        "difficulties current against fear_working>for_fear verdict test_name afresh>without_purchases"
    ),
    RoundRules: (
        "ends_with_source count_down retests needs comes_before revived>needed_again lose_source end_scene"
    ),
    Exemptions: (
        "telltale>revealing_exemptions exemption spared unspared>after_immunity test_of_nerve>kind_of_test"
    ),
    SheetFields: "scale filled particulars about standing>about_source exported imported",
    Guide: "help player_help asks edition questions newcomer",
}
_OPTIONS: dict[str, type[Part]] = {
    "rating": Ratings,
    "rounds": Durations,
    "parry": Parry,
    "chart": HouseChart,
    "stacks": Stacks,
    "size": Sizes,
    "round-modifier": RecoveryDifficulty,
    "corruption": Exposures,
    "horror": Insanity,
}
_LISTS: dict[str, type[Command]] = {"moves": Move, "pools": Pool, "spends": spending.Spend}


def _members(part: type[Part]) -> Iterator[tuple[str, str]]:
    return ((name.partition(">")[0], name.rpartition(">")[2]) for name in _MOVED.get(part, "").split())


class _Read:
    """An attribute of the class or of an instance, worked out from today's members."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self.read = read

    def __get__(self, rules: Any, rule_set: Any) -> Any:
        return self.read(rules or rule_set)


def _forward(part: Any, new: str) -> Any:
    """Return a member for `RuleSet` that leads to the part. It skips call-backs, so that `super()` works."""

    def find(rules: Any) -> Any:
        kind = part.listed_by(rules if isinstance(rules, type) else type(rules)) or part
        member = getattr_static(getattr(kind, "native", kind), new)
        if isinstance(rules, type) or not hasattr(member, "__get__"):
            return member
        return member.__get__(kind(rules))

    if not isfunction(usual := getattr_static(part, new)):
        return _Read(find)
    return wraps(usual)(lambda rules, *values, **named: find(rules)(*values, **named))


class _Released(FormerMoves):
    """The old members that are not one of a part's."""

    takes = _Read(lambda r: frozenset(k for k, part in _OPTIONS.items() if part.listed_by(_class(r))))
    lacks = _Read(
        lambda r: {
            k: r.instead[v]
            for k, v in ({k: k for k in r.instead} | _OPTIONS).items()
            if v in r.instead and isinstance(k, str)
        }
    )
    lasting = _Read(lambda rules: Track.listed_by(_class(rules)) or Insanity)
    moves, pools, spends = (_Read(kind.all_in) for kind in _LISTS.values())
    track, insanity_trial, offers = property(Track.of), INSANITY_TEST, spending.offers

    def has(self: Any, move: str) -> bool:
        return move in self.takes or any(own.key == move for own in (*self.moves, *self.pools))

    def require(self: Any, move: str) -> None:
        if not self.has(move):
            part = _OPTIONS.get(move)
            raise self.refusal(part or move, part.missing if part else Pool.missing.get(move))

    def move(self: Any, key: str) -> Move:
        return Move.named(self, key)

    def pool(self: Any, key: str) -> Pool:
        return Pool.named(self, key)

    def plain(self, stat: str) -> PendingTest:
        return PendingTest().holding(Check("plain", stat))

    def calm(self: Any, character: Any) -> Any:
        names = [state.name for state in self.states(character)]
        return self.cleared(character, names).character if names else character

    @classmethod
    def entry(cls: Any, creature: Any) -> Any:
        return _forward(CreatureRules, "entry")(cls(Campaign()), creature)


class _Defaults:
    """What release 2 did for a subclass that left these out."""

    def pending_test(self, creature: Any, rating: int | None, terror: bool) -> PendingTest:
        return PendingTest()

    def disguised_pass(self: Any, character: Any, trial: Any, source: Any, immunity: Any) -> Any:
        return self.face(character, trial, source, Dice().d100(1), Dice())

    def states(self: Any, character: Any) -> Any:
        return [condition] if (condition := cast(Any, self).condition(character)) else []

    def cleared(self: Any, character: Any, names: list[str]) -> Step:
        return Step(self.calm(character), EffectCleared(ref(character), condition=names[0]))

    @staticmethod
    def tell(event: Any) -> Any:
        raise NotImplementedError


def _class(rules: Any) -> Any:
    return rules if isinstance(rules, type) else type(rules)


def _calling_back(cls: Any, part: Any, inherited: Any) -> Any:
    """Return the part for an old subclass: the one that it inherits, with its own overrides laid over it."""
    base = inherited or part
    members: dict[str, Any] = {}
    for old, new in _members(part):
        if getattr_static(cls, old) is not getattr_static(RuleSet, old):
            members[new] = _Read(lambda own, old=old: getattr(getattr(own, "rules", cls), old))  # type: ignore[misc]
    return (
        type(base.__name__, (base,), members | {"native": getattr(base, "native", base)}) if members else base
    )


def _adapt(cls: Any, /, **options: Any) -> None:
    """Give a subclass that lists no `parts` the ones that its old members stand for."""
    if "parts" in vars(cls):
        return
    cls.adapted = True
    inherited = [part for part in cls.parts if isinstance(part, type)]
    kinds = dict.fromkeys(
        [*(part for part in _MOVED if not part.optional), *(_OPTIONS[key] for key in cls.takes - {"horror"})]
    )
    own = (
        _calling_back(cls, kind, next((p for p in inherited if issubclass(p, kind)), None)) for kind in kinds
    )
    cls.parts = (cls.lasting, *own, *cls.moves, *cls.pools, *cls.spends)
    _listed.cache_clear()  # it has been asked about the inherited parts
    cls.instead = {_OPTIONS.get(key, key): advice for key, advice in cls.lacks.items()}
    for old, new in (("trial", "pending_test"), ("unmoved", "disguised_pass")):
        if getattr_static(cls, old) is not getattr_static(RuleSet, old) and new not in vars(cls):
            setattr(cls, new, getattr(cls, old))
    for name in ("pending_test", "disguised_pass", "states", "cleared", "tell"):
        if getattr_static(cls, name, None) is getattr_static(RuleSet, name, None):
            setattr(cls, name, vars(_Defaults)[name])


def _install(rule_set: Any) -> None:
    for part in _MOVED:
        for old, new in _members(part):
            setattr(rule_set, old, _forward(part, new))
    for name, member in (vars(FormerMoves) | vars(_Released)).items():
        if not name.startswith("__"):
            setattr(rule_set, name, member)
    for old, new in (("trial", "pending_test"), ("unmoved", "disguised_pass")):
        setattr(rule_set, old, _renamed(new))
    rule_set.__init_subclass__ = classmethod(_adapt)


def _renamed(new: str) -> Any:
    """Return an old name for a required member. It skips a subclass's override of that old name."""

    @wraps(getattr(RuleSet, new), updated=())
    def member(rules: Any, *values: Any, **named: Any) -> Any:
        kind = next((c for c in type(rules).__mro__ if "adapted" not in vars(c) and new in vars(c)), RuleSet)
        return getattr(_Defaults if kind is RuleSet else kind, new)(rules, *values, **named)

    return member


_install(RuleSet)
