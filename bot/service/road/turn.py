"""A change in progress, and the report of it once it is committed."""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.rules.common import events as kinds
from bot.rules.common.campaign import Campaign, Source
from bot.rules.common.character import Character
from bot.rules.common.dice import Dice
from bot.rules.common.event import Entry, Event
from bot.rules.common.play import Play
from bot.rules.common.step import Step
from bot.rules.common.value import Value
from bot.service.road import secrecy
from bot.service.road.caller import Caller
from bot.service.road.seat import Seat
from bot.storage.campaigns import Record
from bot.storage.database import Transaction
from bot.words import Words, joined

__all__ = ["Outcome", "Report", "Turn"]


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


class Outcome(Value, frozen=True):
    public: Report
    for_gm: Report | None = None  # when a named GM knows more of it than the table
    gm_only: bool = False  # the table gets no card at all
    quiet: bool = False  # the change touched no secret, so the GM needs no card of their own
    advice: tuple[Words, ...] = ()  # for the caller alone
    typed_a_secret: bool = False  # the command's options must not reach the table


class Turn(Seat):
    def __init__(self, caller: Caller, record: Record, dice: Dice, connection: Transaction) -> None:
        super().__init__(caller, record)
        self.play, self.connection = Play(record.state, dice), connection
        secrecy.show_the_scene(self.play)
        self.undoable = True
        self.typed_a_secret = False  # in the command's options, which Discord shows with a public reply
        self.moves_channel = False  # to another campaign, whose language the answer is in
        self.undone: Entry | None = None
        self.earlier: tuple[Event, ...] = ()
        self.remarks: list[Words] = []  # never name a source
        self.hints: list[Words] = []  # about the source, so as secret as it is

    @property
    def state(self) -> Campaign:
        return self.play.campaign

    def source(self, source: str | int) -> Source:
        found = super().source(source)
        self.typed_a_secret |= self.named_gm and isinstance(source, str) and found.id in self.state.secrets
        return found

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
            raise Refusal(joined("\n", self.remarks[:10]))

    def administer(self, note: str | kinds.CampaignChanged, **changes: Any) -> None:
        """A change to GMs or bindings: on record, but beyond `/undo`."""
        self.record, self.undoable = self.record.but(**changes), False
        self.play.note(kinds.CampaignChanged(note=note) if isinstance(note, str) else note)

    def start_over(self, record: Record) -> None:
        """Drop all that has been played on this turn."""
        self.record, self.play = record, Play(record.state, self.play.dice)
        self.remarks, self.hints = [], []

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
        )
        secret = any(
            secrecy.is_secret(e, state) for e in (*events, *(self.undone.events if self.undone else ()))
        )
        public = whole.but(
            events=secrecy.veiled_events(events, state),
            state=secrecy.veiled_state(state),
            earlier=secrecy.veiled_events(self.earlier, state),
            undone=self.undone and secrecy.veiled_entry(self.undone, state),
        )
        advice = tuple(self.hints) if self.named_gm or not secret else ()
        knows_more = secret or public.state.characters != state.characters
        for_gm = whole if knows_more and self.named_gm else None
        return Outcome(public, for_gm, quiet=not secret, advice=advice, typed_a_secret=self.typed_a_secret)
