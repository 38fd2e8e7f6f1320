"""Reads the history that the board, the records and the summary are drawn from."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bot.pacing import pause, pausing
from bot.rules.model import Entry, Event
from bot.rules.model.events import (
    ChangedScene,
    EffectSet,
    RoundEnded,
    SceneEnded,
    ScenesMerged,
    SceneSplit,
    Undone,
)
from bot.rules.narration.facts import Fact, Resolver
from bot.rules.narration.lasting import Lasting
from bot.service.core import Caller, ChangeContext, Report, RulesService, job_size
from bot.storage import history_ranges, undo
from bot.storage import posted_cards as posted
from bot.storage.history_ranges import Change

REACH = 400  # the most changes that a card is followed back through
_FARTHEST = 5 * REACH  # with those of other scenes
_HELD = 10_000  # events, beyond which cards are followed no further back
_FIRST_PIECE, _PIECE = 6, 30  # changes to a read


async def latest(
    service: RulesService, caller: Caller, scene: int = 0, rounds: int = 1, since: int = 0
) -> Report:
    """Return the table's view of the latest `rounds`, and of all that followed the change `since`.

    Given a `scene` that is over, it has all of that scene too.
    """
    async with service.reading(caller) as turn:
        return await report(turn, scene, rounds, since)


async def report(
    turn: ChangeContext, scene: int = 0, rounds: int = 1, since: int = 0, *, veiled: bool = True
) -> Report:
    """Return what `latest` does, on a turn that is already open."""
    record, state = turn.record, turn.state
    changes, facts = await _recent(turn, rounds if state.here.id else 0, since, scene)
    ending = next((f for f in facts if isinstance(f.event, SceneEnded) and f.event.scene == scene), None)
    if scene and ending:
        facts = [*await scene_facts(turn, scene, ending.entry), *(f for f in facts if f.entry > ending.entry)]
    undone = {entry.number: entry for entry, _ in changes if entry.undone}
    latest = changes[-1][0] if changes else Entry(0, 0, None, "", ())
    last = latest.events if latest.scene in (None, state.here.id) or not state.elsewhere else ()
    just_undone = next((event.entry for event in last if isinstance(event, Undone)), 0)
    undoable = await next_undo(turn)
    whole = Report(
        record.id,
        record.last_entry,
        () if just_undone else last,
        state,
        undone=undone.get(just_undone),
        facts=tuple(facts),
        taken_back=undone,
        next_undo=undoable if just_undone or undoable == latest.number or state.elsewhere else 0,
    )
    return whole.for_players() if veiled else whole


async def next_undo(turn: ChangeContext, undone: int = 0) -> int:
    """Return the change that `/undo` would take back here, or 0. `undone` is being taken back already."""
    channel = turn.caller.place.channel if turn.caller.scene is None else turn.caller.scene and -1
    before = undone or turn.record.last_entry + 1
    return await undo.latest(turn.connection, turn.record.id, turn.scene_key, channel, before)


async def scene_facts(turn: ChangeContext, scene: int, until: int) -> list[Fact]:
    """Return what a summary needs of a scene of any length, up to the change `until`.

    That is whatever has lasting effects, a bare mention of each source and of how each character was left,
    and all of the change `until` itself.
    """
    resolver, begun, lasting, last = Resolver(1), False, Lasting(), list[Fact]()
    met: dict[int | None, Fact] = {}
    left: dict[int, Fact] = {}
    async for piece in _pieces(turn, scene, turn.scene_key, until):
        for entry, snapshots in piece:
            begun = begun or _begins_a_scene(entry) or entry.number == until
            facts = resolver.add(entry, snapshots) if begun else []
            if entry.number == until:
                last = facts
                break
            for fact in pausing(facts):
                lasting.add(fact)
                if fact.character and fact.event.source:
                    met.setdefault(fact.event.concerns, fact)
                takes_part = fact.event.source or isinstance(fact.event, ChangedScene)
                if fact.character and (takes_part or (fact.after and fact.character in left)):
                    left[fact.character] = fact
    sources = (replace(fact, event=Event(source=fact.event.source), stands=True) for fact in met.values())
    people = (
        replace(fact, event=Event(character=fact.event.character), stands=True) for fact in left.values()
    )
    return [fact for fact in (*sources, *lasting.facts(), *people, *last) if fact.stands]


async def _pieces(turn: ChangeContext, scene: int, key: int, until: int) -> AsyncIterator[list[Change]]:
    """Yield a scene's changes a few at a time. Those of a scene that merged into it come before the merge."""
    connection, campaign = turn.connection, turn.record.id
    first = await history_ranges.start_of_scene(connection, campaign, until, key)
    merges = {
        entry.number: entry
        for entry in await history_ranges.merges(connection, campaign, first, until, scene)
    }
    size = min(_PIECE, job_size.changes_at_once(turn.state))
    while first <= until:
        for event in merges.pop(first).events if first in merges else ():
            for merged in event.scenes if isinstance(event, ScenesMerged) else ():
                async for piece in _pieces(turn, merged, merged, first - 1):
                    yield piece
        last = min(first + size - 1, until, *(number - 1 for number in merges))
        found = await history_ranges.between(connection, campaign, first, last, key)
        yield [(entry, snapshots) for entry, snapshots in found if entry.scene in (None, scene)]
        first = last + 1
        pause()


async def this_round(turn: ChangeContext) -> list[Fact]:
    """Return what stands of the latest changes, which reach back to the start of the round at least."""
    return (await _recent(turn, 1, 0, 0))[1] if turn.state.here.id else []


async def posted_cards(service: RulesService, campaign: int) -> str | None:
    async with service.database.read() as connection:
        return await posted.load(connection, campaign)


async def keep_posted_cards(service: RulesService, campaign: int, details: str) -> None:
    async with service.database.write_together() as connection:
        await posted.save(connection, campaign, details)


async def _recent(
    turn: ChangeContext, rounds: int, since: int, scene: int
) -> tuple[list[Change], list[Fact]]:
    """Read back until the changes hold those rounds, that change, and whatever their rerolls reach."""
    changes: list[Change] = []
    facts: list[Fact] = []
    first, piece, most = turn.record.last_entry + 1, _FIRST_PIECE, job_size.changes_at_once(turn.state)
    outline: list[Entry] = []
    held = 0
    since = min(since or first, first - 1)
    while first > max(turn.record.last_entry - _FARTHEST, 1) and len(changes) < REACH and held < _HELD:
        last, first = first - 1, max(min(first - piece, since), first - most, 1)
        found = await history_ranges.between(turn.connection, turn.record.id, first, last, turn.scene_key)
        if undone := turn.undone:  # a long change's own writes wait for its end
            found = [(undone if entry.number == undone.number else entry, after) for entry, after in found]
        changes[:0] = found
        outline[:0] = (_outlined(entry) for entry, _ in found)
        piece, held = _PIECE, held + sum(len(entry.events) for entry, _ in found)
        if first <= max(since, 1) and _hold_enough(outline, turn.state.here.id, rounds, scene):
            facts, incomplete = _resolved(changes, turn.state.here.round)
            if not incomplete:
                return changes, facts
    return changes, _resolved(changes, turn.state.here.round)[0]


def _outlined(entry: Entry) -> Entry:
    """Return the change with its first event, and those that concern no one character."""
    return entry.but(events=(*entry.events[:1], *(e for e in entry.events[1:] if not e.character)))


def _hold_enough(entries: list[Entry], running: int, rounds: int, scene: int) -> bool:
    """Return whether they hold the latest rounds, the end of `scene`, and the change last undone."""
    standing = [entry for entry in entries if not entry.undone]
    events = [event for entry in standing for event in entry.events]
    if entries and any(isinstance(e, Undone) and e.entry < entries[0].number for e in entries[-1].events):
        return False
    ended = [event.scene for event in events if isinstance(event, SceneEnded)]
    if scene and scene != running and scene not in ended:
        return any(entry.undone and entry.scene == scene for entry in entries)
    before_it = any(e.scene not in (None, running) and e.events[0].character for e in standing if e.events)
    before_it |= any(isinstance(e, SceneSplit) and e.opens and e.scene == running for e in events)
    return bool(ended) or before_it or sum(isinstance(event, RoundEnded) for event in events) >= rounds


def _resolved(changes: list[Change], round_now: int) -> tuple[list[Fact], bool]:
    """Return the facts that stand, and whether a reroll reached back to before these changes."""
    events = (event for entry, _ in changes if not entry.undone for event in entry.events)
    round = next((e.round for e in events if isinstance(e, RoundEnded | SceneEnded)), round_now)
    resolver, facts, begun = Resolver(round), list[Fact](), False
    for entry, snapshots in changes:
        made = resolver.add(entry, snapshots)
        begun = begun or _begins_a_scene(entry) or round > 1
        if entry.scene is None and not begun:
            for fact in made:
                fact.round = 0
        if any(isinstance(fact.event, SceneEnded) for fact in made):
            resolver.round, round, begun = 1, 1, False
        facts += made
    return [fact for fact in facts if fact.stands], resolver.incomplete


def _begins_a_scene(entry: Entry) -> bool:
    """Older and imported history does not say, but a scene starts with a source or a state set by hand."""
    if entry.undone or entry.scene is not None:
        return not entry.undone and bool(entry.scene)
    return any(isinstance(event, EffectSet) or (event.character and event.source) for event in entry.events)
