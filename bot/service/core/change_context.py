"""A change in progress, and the report of it once it is committed."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from bot.errors import Refusal
from bot.rules.base import Dice, Value
from bot.rules.engine.play import Play
from bot.rules.interface import Step
from bot.rules.model import Campaign, Character, Entry, Event, Snapshots, Source
from bot.rules.model import events as kinds
from bot.rules.model.event import EVERY_SCENE
from bot.rules.narration.facts import Fact, resolve
from bot.service.core import ledgers, secrecy
from bot.service.core.caller import Caller
from bot.service.core.caller_context import CallerContext
from bot.storage import history_ranges
from bot.storage.campaigns import Record
from bot.storage.database import Transaction
from bot.storage.undo import Scope
from bot.words import Words, joined


class Report(Value, frozen=True):
    """A change as one audience may know it."""

    campaign: int
    entry: int  # 0 if nothing was stored
    events: tuple[Event, ...]
    state: Campaign
    undoable: bool = False
    remarks: tuple[Words, ...] = ()
    undone: Entry | None = None
    earlier: tuple[Event, ...] = ()  # of the round or the scene, where a card tells of them
    by_gm: bool = False
    facts: tuple[Fact, ...] | None = None  # what stands of the history that was read, this change included
    taken_back: dict[int, Entry] = {}  # the undone changes in that history, by number
    next_undo: int = 0  # the change that an Undo button would take back

    @property
    def story(self) -> Sequence[Fact]:
        """Return `facts`. A report that was built without them has only its events to go by."""
        if self.facts is not None:
            return self.facts
        return resolve(
            [(Entry(self.entry, 0, None, "", (*self.earlier, *self.events)), None)], self.state.here.round
        )

    def for_players(self, reader: int = ledgers.TABLE) -> "Report":
        """Return it as players may know it. `reader` says whose private ledgers they may open."""
        state = self.state
        taken_back = (secrecy.veiled_entry(entry, state, reader) for entry in self.taken_back.values())
        undone = self.undone and secrecy.veiled_entry(self.undone, state, reader)
        return self.but(
            events=secrecy.veiled_events(self.events, state, reader),
            state=secrecy.veiled_state(state, reader),
            earlier=secrecy.veiled_events(self.earlier, state, reader),
            undone=undone if undone and undone.events else None,
            facts=tuple(secrecy.veiled_facts(self.story, state, reader)),
            taken_back={entry.number: entry for entry in taken_back if entry.events},
        )


class LedgerNews(Value, frozen=True):
    """What a change did to private ledgers."""

    own: Report | None  # as the caller may know it, if it touched one that they may read
    is_the_point: bool  # the change was made for it, so even the command must not reach the table
    others: tuple[Character, ...] = ()  # whose players have something to read


class Outcome(Value, frozen=True):
    public: Report
    for_gm: Report | None = None  # when a named GM knows more of it than the table
    gm_only: bool = False  # the table gets no card at all
    quiet: bool = False  # the change touched no secret, so the GM needs no card of their own
    advice: tuple[Words, ...] = ()  # for the caller alone
    typed_a_secret: bool = False  # the command's options must not reach the table
    offers_split: bool = False
    waiting_gms: tuple[int, ...] = ()  # to be pinged, since the last roll is in
    ledgers: LedgerNews | None = None


class ChangeContext(CallerContext):
    def __init__(self, caller: Caller, record: Record, dice: Dice, connection: Transaction) -> None:
        super().__init__(caller, record)
        self.play, self.connection = Play(record.state, dice), connection
        secrecy.show_the_scene(self.play)
        self.undoable = True
        self.typed_a_secret = False  # in the command's options, which Discord shows with a public reply
        self.typed_points = False  # so the command may tell of a ledger, even where it changes none
        self.moves_channel = False  # to another campaign, whose language the answer is in
        self.offers_split = False
        self.waiting_gms: tuple[int, ...] = ()
        self._wide = False  # it was made on the whole campaign
        self.undone: Entry | None = None
        self.next_undo = 0  # after an undo, the change that another would take back
        self.earlier: tuple[Event, ...] = ()
        self.story: list[Fact] = []  # earlier facts, where the answer is a summary or a board
        self.remarks: list[Words] = []  # never name a source
        self.hints: list[Words] = []  # about the source, so as secret as it is

    @property
    def state(self) -> Campaign:
        return self.play.campaign

    def source(self, source: str | int) -> Source:
        found = super().source(source)
        self.typed_a_secret |= self.named_gm and isinstance(source, str) and found.id in self.state.secrets
        return found

    @property
    def scene_key(self) -> int:
        """The key of the scene whose history is read. It may be a split one that is over."""
        return self.state.here.key if self.caller.scene is None else self.caller.scene

    def widen(self) -> None:
        """Make the rest of the change on the whole campaign, with the characters of every scene."""
        self.play.campaign, self._wide = self.state.whole(), True

    def go_to(self, key: int) -> None:
        """Return to one scene's view, after a change that moved characters between scenes."""
        self.play.campaign, self._wide = self.state.within(key), False

    @property
    def merges(self) -> bool:
        return (
            any(isinstance(event, kinds.ScenesMerged) for event in self.play.events)
            and not self.state.elsewhere
        )

    def scope(self) -> Scope:
        """Return whose `/undo` the change belongs to, and whom else it concerns."""
        before, after, events = self.record.state, self.state, self.play.events
        everyday = all(map(kinds.is_everyday, events))
        if not (before.elsewhere or after.elsewhere):
            return Scope(everyday=everyday)
        if self._moves():
            return Scope(after.here.key, shared=True)
        if before.here.split and any(isinstance(event, kinds.SceneEnded) for event in events):
            return Scope(before.here.key, shared=True, channel=self.caller.place.channel)
        wide = self._wide or before.settings != after.settings
        return Scope(before.here.key, everyday, shared=wide, wide=wide)

    def _moves(self) -> bool:
        return bool(self.play.events) and isinstance(
            self.play.events[0], kinds.SceneSplit | kinds.ScenesMerged
        )

    def for_each(self, characters: list[Character], step: Callable[[Character], Step]) -> None:
        """Do it for those to whom it applies, and say why not for the rest. With nobody left, refuse."""
        play, done = self.play, False
        why_not: dict[int, Words | None] = {}  # once for a mob, and only if it applies to none of them
        for character in characters:
            before, noted, id = play.campaign, len(play.events), (character.npc or character).id
            try:
                made = step(character)
            except Refusal as refusal:
                play.campaign, play.events = before, play.events[:noted]
                why_not.setdefault(id, refusal.words)
            else:
                play.apply(made)
                why_not[id], done = None, True
        self.remarks += filter(None, why_not.values())
        if not done:
            raise Refusal(joined("\n", list(dict.fromkeys(self.remarks))[:10]))

    def administer(self, note: str | kinds.CampaignChanged, **changes: Any) -> None:
        """A change to GMs or bindings: on record, but beyond `/undo`."""
        self.record, self.undoable = self.record.but(**changes), False
        self.play.note(kinds.CampaignChanged(note=note) if isinstance(note, str) else note)

    def start_over(self, record: Record) -> None:
        """Drop all that has been played on this turn."""
        self.record, self.play = record, Play(record.state, self.play.dice)
        self.remarks, self.hints = [], []

    async def note_last_roll(self) -> None:
        """Note whom to ping, if a player has just made the scene's last waiting roll."""
        before, events = self.record.state, self.play.events
        if not before.settings.pings or self.runs_the_game or self.undone or not events:
            return
        if any(c.waiting for c in before.characters.values()) > any(
            c.waiting for c in self.state.characters.values()
        ):
            record = self.record
            called = await history_ranges.caller_of_rolls(
                self.connection, record.id, record.last_entry + 1, self.scene_key
            )
            named = [user for user, is_role in record.gms.items() if not is_role] or sorted(record.narrators)
            gms = [called] if called in named or not named else named
            self.waiting_gms = tuple(gm for gm in gms if gm and gm != self.caller.user)

    def as_entry(self, number: int) -> tuple[Entry, Snapshots]:
        """Return the change as history keeps it."""
        caller, events, before = self.caller, tuple(self.play.events), self.record.state
        stays = before.here.id and not self._moves() and not (self.undone and self.state.here.split)
        scene = before.here if stays else self.state.here
        seen_in = self.undone.seen_in if self.undone else before.here.key
        if self._moves() or (before.elsewhere and before.settings != self.state.settings):
            seen_in = EVERY_SCENE
        entry = Entry(number, int(time.time()), caller.user, caller.action, events)
        entry = entry.but(
            scene=scene.id,
            round=scene.round,
            card=caller.card,
            seen_in=seen_in,
        )
        sources = before.here.sources | self.state.here.sources
        named = {event.source.id for event in events if event.source}
        kept = {place: after for place, after in self.play.snapshots.items() if place < len(events)}
        return entry, Snapshots(kept, {id: sources[id] for id in sorted(named) if id in sources})

    def outcome(self, entry: int) -> Outcome:
        state, events, remarks = self.state, tuple(self.play.events), tuple(self.remarks)
        undoable = self.undoable and entry > 0
        whole = Report(
            self.record.id,
            entry,
            events,
            state,
            undoable,
            remarks,
            self.undone,
            self.earlier,
            self.runs_the_game,
            (*self.story, *resolve([self.as_entry(entry)])),
            next_undo=entry if undoable else self.next_undo,
        )
        secret = any(
            secrecy.is_secret(e, state) for e in (*events, *(self.undone.events if self.undone else ()))
        )
        public = whole.for_players()
        if events and all(event.is_gm_only for event in events):
            return Outcome(public.but(remarks=()), whole, gm_only=True)
        advice = tuple(self.hints) if self.named_gm or not secret else ()
        news = self._ledger_news(whole) if state.settings.ledgers == "private" else None
        knows_more = secret or public.state.characters != state.characters
        for_gm = whole if knows_more and self.named_gm else None
        return Outcome(
            public,
            for_gm,
            quiet=not secret,
            advice=advice,
            typed_a_secret=self.typed_a_secret,
            offers_split=self.offers_split,
            ledgers=news,
            waiting_gms=self.waiting_gms,
        )

    def _ledger_news(self, whole: Report) -> LedgerNews | None:
        events = [*whole.events, *(whole.undone.events if whole.undone else ())]
        touched = {e.character.id for e in events if e.character and (e.gains or e.is_ledger_only)}
        if not (touched or self.typed_points):
            return None
        readable = self.typed_points or any(
            not ledgers.is_closed(self.state, self.reader, id) for id in touched
        )
        own = (whole if self.gm else whole.for_players(self.reader)) if readable else None
        meant = {e.character.id for e in events if e.character and ledgers.concerns_a_ledger(e)}
        if any(isinstance(event, kinds.RoundEnded | kinds.SceneEnded) for event in events):
            meant = set()  # a waiting roll was settled in passing
        is_the_point = self.typed_points or bool(own and meant)
        others = (c for id, c in self.state.characters.items() if id in meant and c.owner)
        return LedgerNews(own, is_the_point, tuple(c for c in others if c.owner != self.caller.user))
