"""What 4th edition keeps on a character, an encounter and a test."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.rules.base import EditionState, IfSeen, Public, Value, limits
from bot.rules.model import Character, Check, Encounter, Exposure, PendingTest, Size, Species

MOST_RATING = 10
Rating = Annotated[int, Meta(ge=0, le=MOST_RATING)]
Stacks = Annotated[int, Meta(ge=0, le=limits.STACKS)]
Points = Annotated[int, Meta(ge=0, le=limits.FATE)]
Part = Literal["body", "mind"]
# `dread` is Fear or Terror, which a hidden source must not tell apart.
Purpose = Literal[
    "dread", "approach", "engage", "recovery", "exposure", "mutation", "plain", "frenzy", "grudge"
]
GrudgeKind = Literal["hatred", "animosity", "prejudice"]  # the strongest first


class Nature(EditionState, frozen=True, tag="4e.nature"):
    lasting = bookkeeping = True
    species: Public[Species | None] = None  # played as a human
    size: Public[Size | None] = None  # where it is not the species' own


class ResolveState(EditionState, frozen=True, tag="4e.spirit"):
    lasting = bookkeeping = True
    resilience: Public[Points] = 0
    resolve: Public[limits.Tally | None] = None  # None while it is full


class Fatigue(EditionState, frozen=True, tag="4e.fatigue"):
    lasting = True
    stacks: Public[Stacks] = 0


class SceneState(EditionState, frozen=True, tag="4e.nerve"):
    """How a character is holding up in this scene."""

    broken: Public[Stacks] = 0
    engaged: Public[bool] = False
    hiding: Public[bool] = False
    immune_until: Public[limits.Tally] = 0  # the end of this round
    exposed_to: Public[tuple[limits.Tally, ...]] = ()  # sources whose corruption they have tested against
    frenzied: Public[bool] = False
    recovery: Public[limits.Modifier] = 0  # the difficulty of their tests to recover from Broken


class Mutation(Value, frozen=True):
    part: Part
    name: limits.Label = ""  # blank until the GM names it
    relief: limits.Tally = 0  # the Corruption that it took off, which refusing it puts back


class CorruptionState(EditionState, frozen=True, tag="4e.taint"):
    lasting = bookkeeping = in_ledger = True
    points: Public[limits.Tally] = 0
    lifetime: Public[limits.Tally] = 0
    due: Public[bool] = False
    mutations: Public[Annotated[tuple[Mutation, ...], Meta(max_length=limits.DISORDERS)]] = ()


class Fear(EditionState, frozen=True, tag="4e.fear"):
    """One source's hold on a character."""

    running: Public[bool] = False
    rating: IfSeen[Rating] = 0
    total: IfSeen[Rating] = 0
    terror: IfSeen[Rating] = 0  # what it began as
    modifier: IfSeen[limits.Modifier] = 0
    fearless: IfSeen[limits.Tally] = 0  # their level of Fearless against it
    phobic: IfSeen[bool] = False  # the rating is their phobia's


class Grudge(EditionState, frozen=True, tag="4e.grudge"):
    """A character's Hatred, Animosity or Prejudice towards one source. A hidden source stirs none."""

    kind: Public[GrudgeKind | None] = None  # set once it has been tested
    state: Public[Literal["grips", "checked", "over"]] = "over"
    round: Public[limits.Tally] = 0  # of its latest test


class Closing(EditionState, frozen=True, tag="4e.closing"):
    """This round's tests for closing in on one source."""

    approach: Public[Literal["untried", "passed", "failed"]] = "untried"
    came_closer: Public[bool] = False


class Threat(EditionState, frozen=True, tag="4e.threat"):
    """What a test for Fear or Terror is against. What that comes to depends on the character's size."""

    fear: IfSeen[Rating] = 0
    terror: IfSeen[Rating] = 0
    size: IfSeen[Size | None] = None
    creature: IfSeen[limits.Label] = ""
    kin: IfSeen[tuple[limits.Label, ...]] = ()  # the families that the GM gave it
    corrected: IfSeen[Rating] = 0  # the GM's rating for whichever of the two it is
    unnerved: IfSeen[bool] = False  # Fearless has been tried, and failed
    character: IfSeen[limits.Tally] = 0  # the id of a character who is the source
    intimidating: IfSeen[bool] = False  # it is only the Fear of their Intimidate test


class Test(EditionState, frozen=True, tag="4e.test"):
    purpose: Public[Purpose] = "dread"
    stat: Public[limits.Label] = "CL"
    exposure: Public[Exposure] = "none"
    near: Public[limits.Tally] = 0  # the source of an exposure
    lucky: Public[bool] = False  # a Fortune point has bought +1 SL
    paired: Public[bool] = False  # the first of a stout heart's two recoveries
    creature: Public[limits.Label] = ""  # behind an exposure; never a hidden one
    sure: Public[bool] = False  # a Resilience point has bought the win of an opposed test


def purpose_of(trial: PendingTest) -> Purpose:
    return "plain" if trial.of(Check).purpose else trial.of(Test).purpose


def fears(character: Character) -> list[Encounter]:
    """Return the Fears that the character has yet to shake off, but for those that Hatred holds back."""
    return [met for met in character.encounters if met.own and met.of(Fear).running and not hates(met)]


def hates(met: Encounter | None) -> bool:
    return met is not None and (met.of(Grudge).kind, met.of(Grudge).state) == ("hatred", "grips")


def facing(character: Character, source: int | None) -> Encounter:
    """Return a fresh encounter with the source, which keeps any grudge against it."""
    met = Encounter(source=source)
    return met.holding(earlier.of(Grudge)) if (earlier := character.encounter(source)) else met


def is_immune(character: Character) -> bool:
    nerve = character.of(SceneState)
    return nerve.immune_until > 0 or nerve.frenzied


def fears_now(character: Character, source: int | None) -> bool:
    met = character.encounter(source)
    return met is not None and met.of(Fear).running and not (is_immune(character) or hates(met))


def unafraid_of(character: Character, encounters: list[Encounter]) -> Character:
    return character.meeting(*(met.holding(met.of(Fear).but(running=False)) for met in encounters))
