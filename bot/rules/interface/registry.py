"""The rule sets that can be played, and all that they bring with them."""

from functools import cache
from typing import Any, Union, get_args

import msgspec

from bot.errors import Refusal
from bot.rules.base.edition_state import revive
from bot.rules.interface.rule_set import RuleSet
from bot.rules.interface.track import Track
from bot.rules.model import Campaign, Event, PendingTest, Rules
from bot.rules.model.events import SharedEvent
from bot.words import either

RULE_SETS: dict[Rules, type[RuleSet]] = {}


def register(rule_set: type[RuleSet]) -> None:
    """Make a rule set playable. Call this before the client is made, which offers each as a choice."""
    lacking = [
        *rule_set.__abstractmethods__,
        *(n for n in ("key", "stat") if not hasattr(rule_set, n)),
    ]
    if not Track.listed_by(rule_set):
        lacking.append("a Track in its parts")
    if lacking:
        raise TypeError(f"{rule_set.__name__} lacks {', '.join(sorted(lacking))}")
    RULE_SETS[rule_set.key] = rule_set


def rules_of(campaign: Campaign) -> RuleSet:
    return RULE_SETS[campaign.settings.rules](campaign)


def checked(key: object) -> Rules:
    if not isinstance(key, str) or key not in RULE_SETS:
        raise Refusal(
            "The setting {name} must be {allowed}, not “{value}”.",
            name="rules",
            allowed=either(RULE_SETS),
            value=key,
        )
    return key


def tracks() -> dict[str, type[Track]]:
    return {track.key: track for rule_set in RULE_SETS.values() if (track := Track.listed_by(rule_set))}


def is_for_a_track(trial: PendingTest) -> bool:
    """Return whether the test concerns nothing but lasting points."""
    return not trial.source and any(track.is_its_test(trial) for track in tracks().values())


def owner_of(event: Event) -> type[RuleSet] | None:
    """Return the rule set that an event belongs to, or None for the kinds that they share."""
    return next((rule_set for rule_set in RULE_SETS.values() if type(event) in rule_set.events), None)


def kinds() -> tuple[type[Event], ...]:
    return (*get_args(SharedEvent), *(kind for rule_set in RULE_SETS.values() for kind in rule_set.events))


def read_events(stored: str | msgspec.Raw) -> tuple[Event, ...]:
    """Decode stored events, which may be those of any rule set that the campaign has played."""
    events: tuple[Event, ...] = _decoder(tuple(RULE_SETS)).decode(stored)
    return events


@cache
def _decoder(_registered: tuple[Rules, ...]) -> msgspec.json.Decoder[Any]:
    any_kind: Any = Union[kinds()]  # noqa: UP007
    return msgspec.json.Decoder(tuple[any_kind, ...], dec_hook=revive)
