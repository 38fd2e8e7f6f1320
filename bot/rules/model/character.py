"""A character, and their part in the scene. What only one rule set understands lies in `own`."""

from collections.abc import Sequence

from bot.pacing import pause
from bot.rules.base import IfSeen, Owned, Public, Roll, StateHolder, Thrown, Value, limits
from bot.rules.model.modifier import AppliedModifier, Modifier
from bot.rules.model.traits import Trait


class Encounter(StateHolder, frozen=True, kw_only=True):
    """How a character stands with one source, or with none where the GM set a state by hand."""

    source: Public[limits.Tally | None] = None
    exempt: Public[bool] = False
    lapsed: Public[bool] = False  # meeting it again takes a new test

    @property
    def concerns(self) -> int | None:
        return self.source


class PendingTest(StateHolder, frozen=True, kw_only=True):
    """A test that is about to be rolled. Its own values say what it is, and how hard."""

    source: Public[limits.Tally | None] = None
    modifier: IfSeen[limits.Modifier] = 0
    retest: Public[bool] = False  # called for by the end of a round
    id: Public[limits.Tally] = 0  # given once it waits for a player

    @property
    def concerns(self) -> int | None:
        return self.source


class LastTest(StateHolder, frozen=True, kw_only=True):
    """A test that can still be taken back. `own` and `encounter` are as they stood before."""

    trial: Public[PendingTest]
    roll: IfSeen[Roll | None] = None
    thrown: IfSeen[Thrown] = ()  # its other dice
    aids: IfSeen[tuple[AppliedModifier, ...]] = ()  # the passing modifiers that counted
    failed: Public[bool] = False
    round: Public[limits.Tally] = 0
    gains: Public[dict[limits.Label, limits.Signed]] = {}  # by track
    encounter: Public[Encounter | None] = None
    spent: Public[tuple[limits.Label, ...]] = ()  # what its player has paid to change it
    led_to: Public[tuple[int, ...]] = ()  # rolls that it left waiting
    follows: Public[bool] = False  # the test before it called for it
    earlier: "Public[LastTest | None]" = None  # back to the earliest that is still open
    since: Public[tuple[Owned, ...]] = ()  # each `LaterChange` between it and the next test
    followed_up: Public[limits.Tally] = 0  # how many targets its `FollowUp` has had
    late: Public[bool] = False  # it was rolled for them as its round ended, and failed

    @property
    def concerns(self) -> int | None:
        return self.trial.source

    @property
    def chain(self) -> "list[LastTest]":
        """The latest first."""
        return [self, *(self.earlier.chain if self.earlier else ())]


def linked(tests: Sequence[LastTest]) -> LastTest | None:
    """Return the first of these tests, with the rest as its chain."""
    return tests[0].but(earlier=linked(tests[1:])) if tests else None


class Npc(Value, frozen=True):
    """What the GM added under one name: one NPC, or a mob. Each member is a `Character` that carries it."""

    id: int
    name: str
    follower: bool = False


class Character(StateHolder, frozen=True, kw_only=True, tag_field="format", tag=3):
    id: Public[int]
    name: Public[str]
    profile: Public[dict[str, int]]
    owner: Public[int | None] = None
    player_name: Public[str] = ""  # whom a file meant it for, until somebody plays it
    traits: Public[tuple[Trait, ...]] = ()
    away: Public[bool] = False
    retired: Public[bool] = False
    npc: Public[Npc | None] = None
    fate: Public[int] = 0
    modifiers: Public[tuple[Modifier, ...]] = ()  # the service veils a secret `against`
    notes: Public[dict[str, str]] = {}  # the GM's words for an affliction on any track, by its name
    skills: Public[dict[str, int]] = {}  # totals, by name
    ledger_closed: bool = False  # only in the view of someone who may not read their points
    # The scene.
    out: Public[bool] = False  # by a Fate Point
    encounters: Public[tuple[Encounter, ...]] = ()
    waiting: Public[tuple[PendingTest, ...]] = ()
    last_test: Public[LastTest | None] = None

    @property
    def throws_own_dice(self) -> bool:
        """Return whether a roll can wait for them. Of NPCs, only a single one who has a player can."""
        return not self.npc or bool(self.owner and self.name == self.npc.name)

    def encounter(self, source: int | None) -> Encounter | None:
        pause()
        for met in self.encounters:
            if met.source == source:
                return met
        return None

    def has_faced(self, source: int | None) -> bool:
        met = self.encounter(source)
        return met is not None and not met.lapsed

    def waits_for(self, source: int | None) -> PendingTest | None:
        return next((trial for trial in self.waiting if trial.source == source), None)

    def meeting(self, *changed: Encounter) -> "Character":
        """With these encounters, each in its old place so that the latest source stays last."""
        by_source = {met.source: met for met in (*self.encounters, *changed)}
        return self.but(encounters=tuple(by_source.values()))

    def forgetting(self, source: int | None) -> "Character":
        return self.but(
            encounters=tuple(met for met in self.encounters if met.source != source),
            waiting=tuple(trial for trial in self.waiting if trial.source != source),
        )

    def between_scenes(self) -> "Character":
        lasting = tuple(value for value in self.own if value.lasting)
        return self.but(own=lasting, encounters=(), waiting=(), out=False, last_test=None)
