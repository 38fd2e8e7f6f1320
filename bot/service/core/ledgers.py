"""Under `ledgers:private`, takes a character's points and afflictions out of what anyone else is shown."""

from typing import TypeVar

from bot.rules.base import StateHolder
from bot.rules.interface import registry
from bot.rules.model import Campaign, Character, Event, LastTest, Snapshot
from bot.rules.model.character import linked
from bot.rules.narration.facts import Fact

Holder = TypeVar("Holder", bound=StateHolder)

TABLE, GM = 0, -1  # a reader who may open no private ledger, and one who may open all; any other is a user


def is_closed(state: Campaign, reader: int, character: int) -> bool:
    """Return whether this character's ledger is kept from the reader. An NPC has none."""
    if state.settings.ledgers == "open" or reader == GM:
        return False
    found = state.characters.get(character) or state.absent.get(character)
    return not (found and (found.npc or found.owner == reader))


def closed_character(character: Character) -> Character:
    tests = character.last_test.chain if character.last_test else []
    return _without_points(character).but(
        ledger_closed=True,
        notes={},
        waiting=tuple(trial for trial in character.waiting if not registry.is_for_a_track(trial)),
        last_test=linked([_closed_test(test) for test in tests if not registry.is_for_a_track(test.trial)]),
    )


def closed_event(event: Event) -> Event | None:
    """Return what is left of the event, if anything."""
    left = event.without_gains()
    return None if event.is_ledger_only or left.gains else left


def closed_fact(fact: Fact) -> Fact | None:
    if not (event := closed_event(fact.event)):
        return None
    after = fact.after and _closed_snapshot(fact.after)
    return Fact(event, fact.entry, fact.round, fact.records, after, fact.source, fact.refund and {})


def concerns_a_ledger(event: Event) -> bool:
    """Return whether the change that made the event was about a ledger, and not about a fight."""
    return event.is_ledger_only or (bool(event.gains) and not event.source)


def _closed_test(test: LastTest) -> LastTest:
    return _without_points(test).but(gains={}, since=(), led_to=())


def _closed_snapshot(after: Snapshot) -> Snapshot:
    return _without_points(after).but(totals={})


def _without_points(holder: Holder) -> Holder:
    return holder.but(own=tuple(value for value in holder.own if not value.in_ledger))
