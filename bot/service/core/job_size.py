"""Estimates of how large a job is, which decide how it is run."""

from bot.rules.model import Campaign
from bot.storage.campaigns import Record

_UPLOAD = 256 * 1024
_PACKED = (b"PK", b"\x1f\x8b")  # zip and gzip, whose size says nothing of what they hold
_PARTY = 25
_ROUNDS = 100
_PIECE, _EVENTS_AT_ONCE = 200, 1500
_EVENTS = 5000


def light_upload(data: bytes) -> bool:
    return len(data) <= _UPLOAD and not data.startswith(_PACKED)


def light_odds(state: Campaign) -> bool:
    return len(state.characters) <= _PARTY


def quick_change(record: Record | None) -> bool:
    """Return whether a change is likely to be quick. One that is not finds that out for itself."""
    return not record or (len(record.state.characters) <= 2 * _PARTY and record.state.here.round <= _ROUNDS)


def changes_at_once(state: Campaign) -> int:
    """Return how many changes of history to hold in memory. One may have an event for each encounter."""
    events = sum(len(character.encounters) or 1 for character in state.everyone)
    return max(min(_PIECE, _EVENTS_AT_ONCE // (events + 1)), 1)


def light_export(record: Record) -> bool:
    """A change has about one event for each character."""
    return record.last_entry * (len(record.state.characters) + 1) <= _EVENTS
