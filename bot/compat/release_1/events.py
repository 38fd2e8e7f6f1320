"""`bot.compat.release_1.events`, as release 1 had it."""

from enum import StrEnum

from bot.rules.model.event import FORMAT, Entry, Event, Ref, ref
from bot.rules.model.roll_breakdown import FAILED, PASSED, RollBreakdown

__all__ = [
    "FAILED",
    "FEAR_TESTS",
    "FORMAT",
    "PASSED",
    "Entry",
    "Event",
    "Kind",
    "Ref",
    "RollBreakdown",
    "ref",
]


class Kind(StrEnum):
    FACED = "faced"
    TESTED = "tested"
    RETESTED = "retested"
    EXEMPT = "exempt"
    AWAITED = "awaited"
    RETRACTED = "retracted"
    APPROACHED = "approached"
    ENGAGED = "engaged"
    NERVE = "nerve"
    CHECKED = "checked"
    ROUND_ENDED = "round-ended"
    RECOVERED = "recovered"
    ESCAPED = "escaped"
    SCENE_ENDED = "scene-ended"
    SOURCE_REMOVED = "source-removed"
    REVEALED = "revealed"
    EFFECT_SET = "effect-set"
    EFFECT_CLEARED = "effect-cleared"
    ADDED = "added"
    EDITED = "edited"
    REMOVED = "removed"
    IP = "ip"
    INSANITY_TEST = "insanity-test"
    DISORDER_ADDED = "disorder-added"
    DISORDER_REPEATED = "disorder-repeated"
    DISORDER_REMOVED = "disorder-removed"
    FATE_SPENT = "fate-spent"
    FATE_SET = "fate-set"
    REJOINED = "rejoined"
    BESTIARY = "bestiary"
    CAMPAIGN = "campaign"
    UNDONE = "undone"


FEAR_TESTS = (Kind.FACED, Kind.TESTED, Kind.RETESTED)
