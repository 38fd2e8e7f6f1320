"""Keeps the cards in a channel true: after any change, it redraws and edits those that the change reached."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.errors import Refusal, StorageTrouble
from bot.rules.model import Entry, Event
from bot.service.core import Caller, CallerContext, Report, RulesService
from bot.service.fight import held_test, recent_events
from bot.storage.campaigns import Place, Record
from bot.ui.card import Answer, Card
from bot.ui.cards import board, calls, records, welcome
from bot.ui.controls import Surface
from bot.ui.sending.editing import Editor
from bot.ui.sending.paging import pages_of
from bot.ui.sending.posted import Posted, PostedCards
from bot.ui.sending.resending import as_edit
from bot.ui.text import say

LookUp = Callable[[], Awaitable[Answer]]

_MOST_CARDS = 10_000  # in memory, over all campaigns


@dataclass
class _Edits:
    """The edits of one message."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)  # among presses alone
    latest: Card | None = None
    following: bool = False  # an edit that no press waits for is under way

    def offer(self, card: Card) -> Card:
        if self.latest is None or card.version >= self.latest.version:
            self.latest = card
        return self.latest


class LiveCards:
    def __init__(self, service: RulesService) -> None:
        self.service, self.editor = service, Editor()
        self._edits: LRUCache[int, _Edits] = LRUCache(500)  # by message
        self._look_ups: LRUCache[int, LookUp] = LRUCache(1000)  # by message
        self._posted: LRUCache[int, PostedCards] = LRUCache(_MOST_CARDS, lambda posted: len(posted.cards) + 2)
        self._unsaved: dict[int, PostedCards] = {}

    async def edit(self, message: int, card: Card, send: Callable[[Card], Awaitable[object]]) -> None:
        """Answer a press with the latest card. Presses take turns, so that a message never goes back."""
        edits = self._edits.setdefault(message, _Edits())
        edits.offer(card)
        async with edits.turn:
            latest = edits.offer(card)
            await send(replace(latest, pings=card.pings, replaces=True, earlier_pages=card.earlier_pages))

    async def redraw(
        self, caller: Caller, on: Surface, message: discord.Message | None = None
    ) -> Card | None:
        """Return a pressed card as it should be now, or None if history no longer reaches it."""
        record = self.service.remembered(caller)
        rounds = (
            1 + min(max(record.state.here.round - on.round, 0), 3)
            if record and on.round and not on.entry
            else 1
        )
        posted = self.posted(caller, message.id) if message else None
        if posted and record and posted.key != record.state.here.key:
            caller = caller.but(scene=posted.key)
        report = await recent_events.latest(
            self.service, caller, on.id if on.is_board else 0, rounds, on.entry
        )
        title = (message.embeds[0].title or "") if message and message.embeds else ""
        return _drawn(
            report,
            posted if posted and posted.on == on and not posted.until else Posted([], 0, on=on, title=title),
        )

    def posted(self, caller: Caller, message: int) -> Posted | None:
        record = self.service.remembered(caller)
        return self._of(record).holding(message) if record else None

    def watch(self, record: Record, events: Sequence[Event], undone: Entry | None) -> None:
        self._of(record).watch(record, events, undone)

    def note(
        self,
        caller: Caller,
        message: int,
        card: Card,
        pages: Sequence[int] = (),
        look_up: LookUp | None = None,
    ) -> None:
        """Remember a public card. `pages` are its later messages, and `look_up` draws a look-up afresh."""
        record = self.service.remembered(caller)
        if record is None or not (card.shows or card.final or card.as_it_was or card.offer):
            return
        cards = self._of(record)
        if not (posted := cards.holding(message)):
            place, here = caller.place, record.state.here
            posted = Posted([], place.channel, scene=here.id, key=here.key, parent=place.parent)
            if card.on and card.on.is_board and card.on.id != here.id:  # a summary, perhaps of a split scene
                posted.key = card.scene_key
            posted.remarks = [] if card.replaces or card.round else card.remarks
            cards.add(posted, record.state)
        posted.messages[card.earlier_pages :] = [message, *pages]
        posted.until, posted.offer = 0, card.offer
        posted.take(
            card, card.version if card.on or card.final or card.offer else record.last_entry, record.state
        )
        posted.stale = card.earlier_pages > 0  # so that they follow
        if card.as_it_was or (card.final and not posted.verbs):
            cards.cards.remove(posted)
        elif look_up:
            self._look_ups[message] = look_up
        self._posted[record.id] = self._unsaved[record.id] = cards

    async def show(self, client: discord.Client, caller: Caller, on: Surface) -> bool:
        """Bring the cards up to date, and return whether the table can see that on this one."""
        if not (record := self.service.remembered(caller)):
            return False
        found = [posted for posted in self._of(record).cards if posted.on == on and not posted.until][-1:]
        await self.keep_up(client, caller)
        return any(not posted.stale and posted in self._of(record).cards for posted in found)

    async def keep_up(self, client: discord.Client, caller: Caller, *, corrected: bool = False) -> None:
        """Edit every card that the latest changes have overtaken."""
        if not (record := self.service.remembered(caller)):
            return
        cards, edits = self._of(record), []
        with suppress(Refusal, StorageTrouble):
            async with cards.drawing:
                if not cards.loaded:
                    cards.restore(await recent_events.posted_cards(self.service, record.id))
                for seat in self._scenes_reached(caller, record, cards):
                    for posted, card in await self._draw_due(
                        seat, self.service.remembered(seat) or record, cards
                    ):
                        edits.append(self._follow(client, cards, posted, card))
                        self._unsaved[record.id] = cards
        await asyncio.gather(*edits)

    def warning(self, caller: Caller) -> Card | None:
        """Return a note for a GM that a card has had to stay stale, once for each channel."""
        record = self.service.remembered(caller)
        if record is None or not CallerContext(caller, record).gm:
            return None
        cards = self._of(record)
        channels = {
            p.channel for p in cards.cards if p.stale and self.editor.is_known(p.channel)
        } - cards.warned
        if not channels:
            return None
        cards.warned |= channels
        self._unsaved[record.id] = cards
        words = say(
            "An earlier card is out of date, because the bot may not edit it. Give the bot **View Channel** "
            "and **Embed Links** in that channel, and it will mend the card. `/status` is always right."
        )
        return Card(lines=[words], mentions=[" ".join(f"<#{channel}>" for channel in channels)], private=True)

    async def save(self) -> None:
        """Store where the cards are. Until this runs, a crash loses only the means to edit the newest."""
        while self._unsaved:
            campaign, cards = self._unsaved.popitem()
            if cards.loaded:
                await recent_events.keep_posted_cards(self.service, campaign, cards.stored())

    def _of(self, record: Record) -> PostedCards:
        if record.id not in self._posted:
            self._posted[record.id] = self._unsaved.get(record.id) or PostedCards()
        return self._posted[record.id]

    def _scenes_reached(self, caller: Caller, record: Record, cards: PostedCards) -> list[Caller]:
        """Return the caller once for each scene whose cards may need an edit, as if they were in it."""
        crossed, cards.crossed, key = cards.crossed, False, record.state.here.key
        live = record.state.elsewhere.keys()
        # A split scene that is over has its summary in a channel of the main one.
        others = {p.key for p in cards.cards if crossed or (p.key not in live and p.verbs)} - {key}
        return [caller, *(caller.but(scene=other) for other in sorted(others))]

    async def _draw_due(
        self, caller: Caller, record: Record, cards: PostedCards
    ) -> list[tuple[Posted, Card]]:
        """Return the cards that need an edit, each as it should be. They share one reading of history."""
        due = [
            (posted, offers)
            for posted, offers in cards.due(
                record, caller.card, record.state.here.key if caller.scene is None else caller.scene
            )
            if not posted.stale or self.editor.reaches(posted.channel, posted.messages[-1])
        ]
        firsts = [min(p.shows.entries | {p.on.entry or p.version}) for p, _ in due if p.on and not p.is_board]
        too_old = max(record.last_entry - recent_events.REACH, 0)
        since = min((first for first in firsts if first > too_old), default=0)
        reports: dict[int, Report] = {}
        changed = []
        for posted, offers in due:
            if on := posted.on:
                ended = on.id if on.is_board and on.id != record.state.here.id and not posted.until else 0
                if ended not in reports:
                    reports[ended] = await recent_events.latest(self.service, caller, ended, since=since)
                card, version = _drawn(reports[ended], posted), reports[ended].entry
            elif posted.offer:
                card = welcome.card(await held_test.view(self.service, caller, posted.offer))
                version = card.version
                if not card.offer:  # this is its last edit
                    cards.cards.remove(posted)
            else:
                card, version = None if posted.final else await self._look_up(posted), record.last_entry
            if posted.final and offers and posted is cards.cards[-1] and posted.scene == record.state.here.id:
                posted.version = version  # the newest card can always go on
            elif card is None:
                cards.cards.remove(posted)
                changed += [(posted, Card(as_it_was=True, version=version))] * bool(posted.verbs)
            elif version >= posted.version:
                there = caller.but(place=Place(0, posted.channel, posted.parent)).scene_in(record.state)
                offers = offers and (there == posted.key or bool(card.on and card.on.is_board))
                card = replace(card if offers else card.without_offers(), version=version)
                changed += [(posted, card)] * posted.take(card, version, record.state)
        return changed

    async def _look_up(self, posted: Posted) -> Card:
        with suppress(Refusal):
            if look_up := self._look_ups.get(posted.messages[0]):
                answer = await look_up()
                if isinstance(card := answer[0] if isinstance(answer, list) else answer, Card):
                    return card
        return records.out_of_date(posted.title)

    async def _follow(self, client: discord.Client, cards: PostedCards, posted: Posted, card: Card) -> None:
        """Edit a card while holding no lock, so that a rate limit never holds up a press.

        If a press or another change overtakes the edit, it is made again with the latest card.
        """
        edits = self._edits.setdefault(posted.messages[-1], _Edits())
        edits.offer(card)
        if edits.following:
            return
        edits.following, posted.stale, sent = True, False, None
        try:
            while sent is not edits.latest:
                async with edits.turn:  # a press's answer that is on its way lands first
                    sent = edits.offer(card)
                pages = zip(posted.messages, _edits_of(sent, len(posted.messages)), strict=True)
                results = [await self.editor.edit(client, posted.channel, id, e) for id, e in pages if e]
                posted.stale = "out of reach" in results
                if posted in cards.cards and ("deleted" in results or (posted.final and not posted.stale)):
                    cards.cards.remove(posted)
        finally:
            edits.following = False


def _drawn(report: Report, posted: Posted) -> Card | None:
    assert posted.on
    if posted.until:
        return board.past_round(report, posted.round, min(posted.shows.entries, default=0), posted.until)
    if posted.on.is_call and posted.scene not in (0, report.state.here.id):
        return calls.over(report)
    card = board.living(report, posted.on, posted.title, states=posted.with_states)
    if card and not (card.final or card.round):
        card.lines += posted.remarks
    return card


def _edits_of(card: Card, pages: int) -> list[dict[str, Any]]:
    """Return the edit for each of a card's messages."""
    if card.as_it_was:
        return [*[{}] * (pages - 1), {"view": None}]
    edits = [as_edit(message)[0] for message in pages_of(replace(card, pings=[]), pages, pages)[-pages:]]
    if card.on and not (
        card.on.id or card.on.is_call
    ):  # the mentions above an answer are not drawn from history
        return [{key: value for key, value in edit.items() if key != "content"} for edit in edits]
    return edits
