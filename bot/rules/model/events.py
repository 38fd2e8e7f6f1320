"""The kinds of history event that all rule sets share."""

from typing import Literal, Self

from msgspec import field

from bot.rules.base import IfSeen, Public, Value, limits
from bot.rules.model.bestiary import Creature
from bot.rules.model.check import Opponent, Reminder
from bot.rules.model.event import Event
from bot.rules.model.modifier import Modifier
from bot.rules.model.roll_breakdown import RollBreakdown

IP = "ip"  # the key of the Insanity track
Setting = limits.Label | limits.Signed | bool | None


class Costly(Event, frozen=True, kw_only=True):
    """An event that may move Insanity Points."""

    ip: Public[limits.Signed] = 0

    @property
    def gains(self) -> dict[str, int]:
        return {IP: self.ip} if self.ip else {}

    def without_gains(self) -> Self:
        working: RollBreakdown | None = getattr(self, "working", None)
        unrolled = {"working": working.but(insanity=None)} if working else {}
        return self.but(ip=0, **unrolled)


# The fight.


class Exempt(Event, frozen=True, tag="exempt"):
    trait: Public[limits.Label] = field(default="", name="result")
    reason: Public[limits.Note | None] = None  # set when a temporary modifier is the cause


class ModifierEvent(Event, frozen=True, kw_only=True):
    modifier: Public[Modifier] = Modifier()  # the service veils a secret `against`


class ModifierAdded(ModifierEvent, frozen=True, tag="modifier-added"): ...


class ModifierEnded(ModifierEvent, frozen=True, tag="modifier-ended"):
    exposed: Public[bool] = False  # to a source that it had protected them from


Purpose = Literal["horror", "insanity", "recovery", "exposure", "mutation", "plain", "frenzy"]


class Awaited(Event, frozen=True, tag="awaited"):
    """A roll was left for its player to make. Without a source, it records its purpose."""

    purpose: Public[Purpose | None] = None
    reason: Public[limits.Note] = ""  # the GM's words for a horror
    stat: Public[limits.Label] = ""
    target: Public[limits.Signed | None] = None  # as it stood when the roll was called for
    opponent: Public[limits.Label] = ""  # in an opposed test

    @property
    def is_ledger_only(self) -> bool:
        return self.purpose in ("horror", "insanity", "exposure", "mutation")


class RollDropped(Event, frozen=True, tag="roll-dropped"):
    """A waiting roll was cancelled. Many at once are recorded only as a count."""

    rolls: Public[limits.Tally] = field(default=0, name="count")
    for_a_track: Public[bool] = False
    stat: Public[limits.Label] = ""  # of an everyday test

    @property
    def is_ledger_only(self) -> bool:
        return self.for_a_track


class Retracted(Costly, frozen=True, tag="retracted"):
    others: Public[dict[limits.Label, limits.Signed]] = {}  # points on other tracks
    roll: IfSeen[limits.Tally] = 0  # the d100 that is taken back; 0 where it is not known
    for_a_track: Public[bool] = False

    @property
    def is_ledger_only(self) -> bool:
        return self.for_a_track

    def without_gains(self) -> Self:
        return self.but(ip=0, others={})

    @property
    def gains(self) -> dict[str, int]:
        return super().gains | self.others


class Checked(Event, frozen=True, tag="checked"):
    """An everyday test."""

    verdict: Public[limits.Label] = field(default="", name="result")
    working: IfSeen[RollBreakdown | None] = None
    rules: Public[limits.Label] = ""  # under which it was made
    opponent: Public[Opponent | None] = None
    reminders: Public[tuple[Reminder, ...]] = ()
    secret: Public[bool] = False

    @property
    def is_gm_only(self) -> bool:
        return self.secret


def is_everyday(event: Event) -> bool:
    """Return whether the event is an everyday test, or a call for one."""
    return isinstance(event, Checked) or (isinstance(event, Awaited) and event.purpose == "plain")


class RoundEnded(Event, frozen=True, tag="round-ended"):
    round: Public[limits.Tally] = field(default=0, name="count")


class ResultOvertaken(Event, frozen=True, tag="result-overtaken"):
    """A reroll's result was changed by something that had happened after the roll that it replaces."""


class Recovered(Event, frozen=True, tag="recovered"):
    condition: Public[limits.Label] = field(default="", name="result")


class SceneEnded(Event, frozen=True, tag="scene-ended"):
    round: Public[limits.Tally] = field(default=0, name="count")
    scene: Public[limits.Tally] = 0
    split: Public[bool] = False


class SceneSplit(Event, frozen=True, tag="scene-split"):
    scene: Public[limits.Tally] = 0  # the one that they go to
    opens: Public[bool] = False  # it is new


class ScenesMerged(Event, frozen=True, tag="scenes-merged"):
    scenes: Public[tuple[limits.Tally, ...]] = ()  # the split ones, which are no more


class ChangedScene(Event, frozen=True, tag="changed-scene"): ...


class SourceRemoved(Event, frozen=True, tag="source-removed"): ...


class Revealed(Event, frozen=True, tag="revealed"): ...


class EffectSet(Event, frozen=True, tag="effect-set"):
    condition: Public[limits.Label] = field(default="", name="result")
    rounds: Public[limits.Tally] = field(default=0, name="count")
    working: IfSeen[RollBreakdown | None] = None


class EffectCleared(Event, frozen=True, tag="effect-cleared"):
    condition: Public[limits.Label] = field(default="", name="result")


class Rejoined(Event, frozen=True, tag="rejoined"): ...


# The party.


class Change(Value, frozen=True):
    """A change to one field of a character sheet, such as a score, `name`, `fate` or `traits`."""

    what: limits.Label
    before: limits.Note | limits.Signed | bool | None = None
    after: limits.Note | limits.Signed | bool | None = None
    along_with: limits.Label = ""  # the characteristic whose change moved this skill


class Added(Costly, frozen=True, tag="added"):
    changes: Public[tuple[Change, ...]] = ()
    note: Public[limits.Note] = ""  # the changes, as release 1 worded them


class Edited(Costly, frozen=True, tag="edited"):
    changes: Public[tuple[Change, ...]] = ()
    note: Public[limits.Note] = ""  # the same


class Removed(Event, frozen=True, tag="removed"): ...


class NpcsJoined(Event, frozen=True, tag="npcs-joined"):
    name: Public[limits.Label] = ""
    members: Public[limits.Tally] = 1
    follower: Public[bool] = False
    changes: Public[tuple[Change, ...]] = ()


class NpcsEdited(Event, frozen=True, tag="npcs-edited"):
    name: Public[limits.Label] = ""
    changes: Public[tuple[Change, ...]] = ()


class NpcsLeft(Event, frozen=True, tag="npcs-left"):
    name: Public[limits.Label] = ""
    members: Public[limits.Tally] = 1


class AfflictionNoted(Event, frozen=True, tag="affliction-noted"):
    in_ledger = True

    affliction: Public[limits.Label] = ""
    text: Public[limits.Note] = ""


class IpChanged(Costly, frozen=True, tag="ip"):
    in_ledger = True

    reason: Public[limits.Note] = field(default="", name="note")
    working: IfSeen[RollBreakdown | None] = None
    brought_forward: Public[bool] = False  # an imported history does not explain them


class HorrorTested(Costly, frozen=True, tag="horror"):
    """A character tested to avoid gaining Insanity Points."""

    in_ledger = True

    verdict: Public[limits.Label] = field(default="", name="result")
    reason: Public[limits.Note] = field(default="", name="note")
    working: IfSeen[RollBreakdown | None] = None


class BroughtForward(Event, frozen=True, tag="brought-forward"):
    """Points that an imported history does not explain, on a track other than Insanity."""

    in_ledger = True

    points: Public[dict[limits.Label, limits.Signed]] = {}

    @property
    def gains(self) -> dict[str, int]:
        return self.points


class InsanityTested(Costly, frozen=True, tag="insanity-test"):
    lasts = in_ledger = True

    verdict: Public[limits.Label] = field(default="", name="result")
    working: IfSeen[RollBreakdown | None] = None


class DisorderAdded(Event, frozen=True, tag="disorder-added"):
    lasts = in_ledger = True

    disorder: Public[limits.Label] = field(default="", name="result")
    working: IfSeen[RollBreakdown | None] = None


class DisorderRepeated(Event, frozen=True, tag="disorder-repeated"):
    in_ledger = True

    disorder: Public[limits.Label] = field(default="", name="result")
    working: IfSeen[RollBreakdown | None] = None


class DisorderRemoved(Event, frozen=True, tag="disorder-removed"):
    lasts = in_ledger = True

    disorder: Public[limits.Label] = field(default="", name="result")


class FateSpent(Event, frozen=True, tag="fate-spent"):
    lasts = True

    reason: Public[limits.Label] = field(default="", name="result")
    left: Public[limits.Tally] = field(default=0, name="count")
    note: Public[limits.Note] = ""


class FateSet(Event, frozen=True, tag="fate-set"):
    points: Public[limits.Tally] = field(default=0, name="count")


class PointSpent(Event, frozen=True, tag="point-spent"):
    pool: Public[limits.Label] = ""
    use: Public[limits.Label] = ""
    left: Public[limits.Tally] = 0
    for_a_track: Public[bool] = False  # it refused an affliction

    @property
    def is_ledger_only(self) -> bool:
        return self.for_a_track


class PoolSet(Event, frozen=True, tag="pool-set"):
    pool: Public[limits.Label] = ""
    points: Public[limits.Tally] = 0
    most: Public[limits.Tally] = 0


# The campaign.


class BestiaryChanged(Event, frozen=True, tag="bestiary"):
    """The GM changed the bestiary. Every field is secret, as the creature may be hidden later."""

    listed: Creature | None = None
    rules: limits.Label = ""  # the rules under which it was listed
    removed: limits.Label = ""
    added: limits.Tally = 0
    updated: limits.Tally = 0
    note: limits.Note = ""  # as release 1 worded it


Administration = Literal["setting", "chart", "gm-named", "gm-removed", "started", "bound", "unbound"]


class CampaignChanged(Event, frozen=True, tag="campaign"):
    what: Public[Administration | None] = None
    name: Public[limits.Label] = ""  # of the setting, the chart or the campaign
    before: Public[Setting] = None
    after: Public[Setting] = None
    note: Public[limits.Note] = ""  # as release 1 worded it


class Undone(Event, frozen=True, tag="undone"):
    entry: Public[limits.Tally] = field(default=0, name="count")
    secret: Public[bool] = False  # it took back a secret test

    @property
    def is_gm_only(self) -> bool:
        return self.secret


FightEvent = (
    Exempt
    | ModifierAdded
    | ModifierEnded
    | Awaited
    | RollDropped
    | Retracted
    | Checked
    | RoundEnded
    | Recovered
    | SceneEnded
    | SceneSplit
    | ScenesMerged
    | ChangedScene
    | SourceRemoved
    | Revealed
    | EffectSet
    | EffectCleared
    | Rejoined
    | ResultOvertaken
)
PartyEvent = (
    Added
    | Edited
    | Removed
    | NpcsJoined
    | NpcsEdited
    | NpcsLeft
    | AfflictionNoted
    | IpChanged
    | HorrorTested
    | BroughtForward
    | InsanityTested
    | DisorderAdded
    | DisorderRepeated
    | DisorderRemoved
    | FateSpent
    | FateSet
    | PointSpent
    | PoolSet
)
CampaignEvent = BestiaryChanged | CampaignChanged | Undone
SharedEvent = FightEvent | PartyEvent | CampaignEvent
