"""4th edition's own kinds of event. `sentences.py` puts them into words."""

from typing import Literal

from bot.rules.base import IfSeen, Public, limits
from bot.rules.fourth_edition.state import GrudgeKind, Part, Rating, Stacks
from bot.rules.fourth_edition.success import Throw
from bot.rules.model import Event, Exposure, RollBreakdown

CORRUPTION = "corruption"  # the key of its track


class Thrown(Event, frozen=True):
    """An event that keeps its roll, if it has one, as `throw`."""

    @property
    def breakdown(self) -> RollBreakdown | None:
        throw: Throw | None = getattr(self, "throw", None)
        return throw.breakdown if throw else None


class Faced(Thrown, frozen=True, tag="4e-faced"):
    """One kind for Fear, Terror and Fearless, so that a hidden source shows only its consequences."""

    afraid: Public[bool] = False
    broken: Public[limits.Tally] = 0  # gained
    again: Public[bool] = False
    test: IfSeen[Literal["fear", "terror", "fearless"] | None] = None
    rating: IfSeen[Rating] = 0
    total: IfSeen[Rating] = 0
    throw: IfSeen[Throw | None] = None

    @property
    def is_prelude(self) -> bool:
        return self.test == "fearless" and self.afraid


class Closed(Thrown, frozen=True, tag="4e-closed"):
    by_source: Public[bool] = False
    passed: Public[bool] = False
    throw: IfSeen[Throw | None] = None


class Rallied(Thrown, frozen=True, tag="4e-rallied"):
    by: Public[Literal["test", "hiding", "resolve", "scene"]] = "test"
    lost: Public[Stacks] = 0
    left: Public[Stacks] = 0
    throw: Public[Throw | None] = None


class StacksSet(Event, frozen=True, tag="4e-stacks"):
    condition: Public[limits.Label] = ""
    stacks: Public[Stacks] = 0


class Placed(Event, frozen=True, tag="4e-placed"):
    how: Public[Literal["hiding", "engaged", "free"]] = "free"


class ImmunityEnded(Event, frozen=True, tag="4e-immunity-ended"): ...


class GrudgeTested(Thrown, frozen=True, tag="4e-grudge"):
    """A Psychology test for Hatred, Animosity or Prejudice."""

    grudge: Public[GrudgeKind] = "hatred"
    again: Public[bool] = False
    throw: Public[Throw] = Throw()


class GrudgeEnded(Event, frozen=True, tag="4e-grudge-ended"):
    grudge: Public[GrudgeKind] = "hatred"


class Frenzied(Thrown, frozen=True, tag="4e-frenzied"):
    """A test to enter Frenzy."""

    throw: Public[Throw] = Throw()


class FrenzyEnded(Event, frozen=True, tag="4e-frenzy-ended"): ...


class Intimidated(Event, frozen=True, tag="4e-intimidated"): ...


class RecoverySet(Event, frozen=True, tag="4e-recovery-set"):
    modifier: Public[limits.Modifier] = 0


class Tried(Thrown, frozen=True, tag="4e-tried"):
    throw: Public[Throw] = Throw()


class Corrupting(Thrown, frozen=True, kw_only=True):
    in_ledger = True

    points: Public[limits.Signed] = 0

    @property
    def gains(self) -> dict[str, int]:
        return {CORRUPTION: self.points} if self.points else {}


class Exposed(Corrupting, frozen=True, tag="4e-exposed"):
    exposure: Public[Exposure] = "minor"
    throw: Public[Throw] = Throw()
    creature: Public[limits.Label] = ""  # never a hidden one


class Corrupted(Corrupting, frozen=True, tag="4e-corrupted"):
    by: Public[Literal["gm", "sheet", "dark-deal", "refusal"]] = "gm"


class Resisted(Corrupting, frozen=True, tag="4e-resisted"):
    """The test against mutation."""

    lasts = True

    throw: Public[Throw] = Throw()


class Mutated(Event, frozen=True, tag="4e-mutated"):
    lasts = in_ledger = True

    part: Public[Part] = "mind"
    name: Public[limits.Label] = ""
    roll: Public[limits.Tally] = 0  # for body or mind; 0 where that was settled before


class MutationRemoved(Event, frozen=True, tag="4e-mutation-removed"):
    lasts = in_ledger = True

    name: Public[limits.Label] = ""


class LostToChaos(Event, frozen=True, tag="4e-lost"):
    lasts = in_ledger = True


FightEvent = Faced | Closed | Rallied | StacksSet | Placed | ImmunityEnded | Tried | RecoverySet
PsychologyEvent = GrudgeTested | GrudgeEnded | Frenzied | FrenzyEnded | Intimidated
TaintEvent = Exposed | Corrupted | Resisted | Mutated | MutationRemoved | LostToChaos
FourthEditionEvent = FightEvent | PsychologyEvent | TaintEvent
