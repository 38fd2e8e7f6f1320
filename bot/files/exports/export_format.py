"""Format 1 of a campaign export. Other programs rely on these keys: add, never rename."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, ValidationError, convert

from bot.rules.base import limits
from bot.rules.flat_records import FlatEncounter, FlatTrial, Others
from bot.rules.model import (
    Dread,
    Joining,
    Language,
    LastTest,
    Ledgers,
    Modifier,
    Rolls,
    Rules,
    Source,
    TerrorIP,
    Trait,
)

FORMAT = 1
_OPEN_TESTS = 12  # for one character, which is more than play leaves open
Snowflake = Annotated[str, Meta(pattern=r"^(?:[1-9][0-9]{0,17}|[1-8][0-9]{18})\Z")]

# Release 1 ignored these keys, so another program may have put a value of its own type under one.
_ADDED: dict[str, Any] = {
    "language": Language,
    "ledgers": Ledgers,
    "player_name": str,
    "retired": bool,
    "notes": dict[str, str],
    "skills": dict[str, int],
    "mutations": list[str],
    **dict.fromkeys(("own", "modifiers", "fears", "open_tests"), list[dict[str, Any]]),
    **dict.fromkeys(("broken", "fatigued", "corruption_points"), int),
    **dict.fromkeys(("fortune_points", "resolve_points", "resilience_points"), int),
}


def without_foreign(keys: dict[str, Any]) -> dict[str, Any]:
    ours = dict(keys)
    for key in keys.keys() & _ADDED.keys():
        try:
            convert(keys[key], _ADDED[key])
        except ValidationError:
            del ours[key]
    return ours


class CampaignOut(Struct):
    name: str
    rules: Rules = "chart"
    round: limits.Tally = 0
    rolls: Rolls = "bot"
    terror_ip: TerrorIP = "every"
    threshold: Annotated[int, Meta(ge=0, le=limits.THRESHOLD)] = 6
    joining: Joining = "open"
    pings: bool = False
    chart: str | None = None  # a house chart's TOML
    language: Language = "en"
    ledgers: Ledgers = "open"


class SceneOut(Struct):
    """A scene that has split from the main one."""

    id: Annotated[int, Meta(ge=1, le=limits.TALLY)]
    round: Annotated[int, Meta(ge=1, le=limits.TALLY)]
    members: list[limits.Tally]  # the ids of its characters and NPCs
    sources: Annotated[list[Source], Meta(max_length=limits.SOURCES)] = []


class EffectOut(Struct):
    name: str
    rounds_left: Annotated[int, Meta(ge=1, le=limits.ROUNDS)] | None = None


class CharacterOut(Struct):
    name: str
    cl: limits.Score | None = None
    wp: limits.Score | None = None
    insanity_points: limits.Tally = 0
    fate_points: Annotated[int, Meta(ge=0, le=limits.FATE)] = 0
    disorders: Annotated[tuple[str, ...], Meta(max_length=limits.DISORDERS)] = ()
    effect: EffectOut | None = None
    id: limits.Tally = 0
    player: Snowflake | None = None
    profile: dict[str, limits.Tally] = {}  # but for CL and WP
    traits: tuple[Trait, ...] = ()
    lifetime_insanity_points: limits.Tally = 0
    insanity_test_due: bool = False
    disorders_owed: limits.Tally = 0
    away: bool = False
    out_of_scene: bool = False
    encounters: Annotated[tuple[FlatEncounter, ...], Meta(max_length=limits.SOURCES + 1)] = ()
    waiting: Annotated[tuple[FlatTrial, ...], Meta(max_length=2 * limits.SOURCES)] = ()
    own: Others = UNSET
    player_name: str | UnsetType = UNSET
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=limits.MODIFIERS)] | UnsetType = UNSET
    retired: bool = False
    notes: Annotated[dict[str, str], Meta(max_length=2 * limits.DISORDERS)] = {}  # by disorder or mutation
    skills: Annotated[dict[str, limits.Score], Meta(max_length=limits.SKILLS)] = {}  # totals, by name
    open_tests: Annotated[tuple[LastTest, ...], Meta(max_length=_OPEN_TESTS)] | UnsetType = UNSET


class NpcOut(Struct):
    """One NPC, or a mob. A member holds a character's keys, where they differ from these."""

    name: str
    count: Annotated[int, Meta(ge=1, le=limits.MOB)] = 1
    follower: bool = False
    cl: limits.Score | None = None
    wp: limits.Score | None = None
    id: limits.Tally = 0
    profile: dict[str, limits.Tally] = {}
    traits: tuple[Trait, ...] = ()
    members: list[dict[str, Any]] = []
    skills: dict[str, limits.Score] = {}


class CreatureOut(Struct):
    name: str
    rating: limits.Rating | None = None
    causes: Dread = "fear"
    estimate: bool = False
    own: Others = UNSET


class ShownOut(CreatureOut):
    improvised: bool = False


class EntryOut(Struct, gc=False):
    number: Annotated[int, Meta(ge=1, le=limits.TALLY)]
    at: Annotated[int, Meta(ge=0, le=2**37)]
    author: Snowflake | None
    action: limits.Label
    undone: bool
    events: Raw


class Export(Struct):
    """Each section stays as bytes until its size has been checked."""

    format: int
    older_history_of: str | None = None
    campaign: Raw = Raw(b"null")
    characters: Raw = Raw(b"null")
    sources: Raw = Raw(b"[]")
    hidden: Raw = Raw(b"[]")
    creatures: Raw = Raw(b"[]")
    history: Raw = Raw(b"[]")
    shown: Raw = Raw(b"[]")
    npcs: Raw = Raw(b"[]")
    scenes: Raw = Raw(b"[]")
