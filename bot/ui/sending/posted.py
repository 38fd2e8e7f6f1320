"""Remembers a campaign's public cards, and works out which of them a change may have made false."""

import asyncio
import zlib
from collections import deque
from collections.abc import Iterator, Sequence

import msgspec

from bot.rules.base import Value, limits
from bot.rules.interface import Track
from bot.rules.interface.registry import rules_of
from bot.rules.model import Campaign, Entry, Event
from bot.rules.model import events as kinds
from bot.storage.campaigns import Record
from bot.ui.card import Card, Shows
from bot.ui.controls import Surface, Verb

_KEPT = limits.UNDO + 50  # cards to a scene, so that `/undo` finds every one
_TEST_CARDS, _OTHERS = 4, 3  # how many of the latest keep their buttons
_REROLLED = 8  # how many of a character's latest cards are searched for each roll that was replaced
_HARMLESS = {Verb.HISTORY, Verb.LEDGER, Verb.SURVIVE, Verb.CLAIM, Verb.SPACER}  # never kept up
_HARMLESS |= {Verb.PANEL, Verb.OWN_LEDGER}
_LASTING = {Verb.INSANITY_TEST, Verb.ROLL_DISORDER, Verb.SPEND_FATE}  # they go by points alone


class Posted(msgspec.Struct, omit_defaults=True, eq=False):
    """A card in a channel. It is stored as JSON, so it holds no user's id and no token."""

    messages: list[int]  # one for each page
    channel: int
    version: int = 0  # the latest change that it knew of
    scene: int = 0  # that it was posted in
    key: int = 0  # of that scene
    parent: int | None = None  # of its thread
    on: Surface | None = None  # None for a look-up, and for a card that is taken back
    shows: Shows = Shows()
    title: str = ""
    remarks: list[str] = []
    with_states: bool = False
    round: int = 0  # of a board
    until: int = 0  # on a board that has become a record: the last change that it shows
    final: bool = False
    verbs: frozenset[str] = frozenset()  # of its buttons, less the harmless ones
    points: int = 0  # a checksum of what its lasting buttons go by
    words: int = 0  # a checksum of its text
    buttons: int = 0  # and of its buttons
    stale: bool = False  # its last edit could not be made
    offer: int = 0  # of a welcome card

    @property
    def is_board(self) -> bool:
        return bool(self.round and not self.until)

    def take(self, card: Card, version: int, state: Campaign) -> bool:
        """Note that it now shows this card, and return whether that takes an edit."""
        presses = [button.press for button in card.buttons if not button.disabled]
        mentions = card.mentions if card.offer else []  # no other card's are ever drawn again
        words = _checksum((card.title, card.lines, card.sections, card.footer, *mentions))
        buttons = _checksum([press.custom_id for press in presses if press.verb is not Verb.SPACER])
        changed = self.stale or (words, buttons) != (self.words, self.buttons)
        self.version, self.words, self.buttons, self.final = version, words, buttons, card.final
        self.title, self.with_states, self.shows = card.title, card.with_states, card.shows or Shows()
        self.verbs = frozenset(press.verb.value for press in presses if press.verb not in _HARMLESS)
        self.points = self.points_in(state) if self.verbs & _LASTING else 0
        if card.final or not self.until:
            self.on, self.round, self.until = card.on, card.round, 0
        return changed

    def points_in(self, state: Campaign) -> int:
        track = Track.of(rules_of(state))
        theirs = (c for id, c in state.characters.items() if id in self.shows.characters)
        public = state.settings.ledgers == "open"  # or an edit would tell of a private ledger
        held = [
            (
                c.name,
                c.fate,
                c.retired,
                public and track.is_due(c) and track.points(c),
                public and track.owed(c),
            )
            for c in theirs
        ]
        return _checksum((held, self.on and state.here.id))


class Correction(Value, frozen=True):
    """A change that alters the past: an undo, a reroll or a reveal."""

    number: int
    shows: Shows  # whatever it alters
    undo: bool = False
    rolls: int = 1  # a reroll may take back later rolls too, to make them again

    def reaches(self, posted: Posted) -> bool:
        ours, theirs = self.shows, posted.shows
        if posted.version >= self.number or posted.final:
            return False
        if posted.on is None:  # a look-up
            seen = not self.undo or min(ours.entries) <= posted.version
            return seen and not (ours.characters and ours.characters.isdisjoint(theirs.characters))
        if self.undo:
            return bool(ours.entries & theirs.entries) or min(ours.entries) == posted.on.entry
        same_people = not ours.characters or bool(ours.characters & theirs.characters)
        return same_people and bool(ours.sources & theirs.sources)


class _Stored(Value, frozen=True):
    cards: list[Posted]
    warned: set[int]


class PostedCards:
    """One campaign's cards, oldest first."""

    def __init__(self) -> None:
        self.cards: list[Posted] = []
        self.warned: set[int] = set()  # the channels whose stale cards a GM has been told of
        self.loaded = False
        self.crossed = False  # a change may have reached the cards of every scene
        self.drawing = asyncio.Lock()  # never held across an edit
        self._corrections: deque[Correction] = deque(maxlen=50)

    def holding(self, message: int) -> Posted | None:
        return next((posted for posted in reversed(self.cards) if message in posted.messages), None)

    def add(self, posted: Posted, state: Campaign) -> None:
        """Remember a card. Each scene has its own room, and those that are over share the main one's."""
        self.cards.append(posted)
        split = {state.here.key, *state.elsewhere} - {0}
        ours = [old for old in self.cards if old.key == posted.key or split.isdisjoint((old.key, posted.key))]
        for _ in ours[_KEPT:]:
            # Everyday rolls have an `/undo` of their own, and must not push out a fight's cards.
            rolls = [old for old in ours if old.on and not (old.on.id or old.title)]
            others = (old for old in ours if not old.is_board)
            oldest = rolls[0] if rolls[_KEPT // 3 :] else next(others, ours[0])
            ours.remove(oldest)
            self.cards.remove(oldest)

    def watch(self, record: Record, events: Sequence[Event], undone: Entry | None) -> None:
        """Note what a change corrects, if anything."""
        if all(event.is_gm_only for event in events):  # it overtakes no card, as an edit would betray it
            for posted in self.cards:
                posted.version += posted.version == record.last_entry - 1
        crosses = (
            kinds.SceneSplit,
            kinds.ScenesMerged,
            kinds.SceneEnded,
            kinds.CampaignChanged,
            kinds.Revealed,
            kinds.Retracted,  # like an undo, it may correct a look-up in any scene's channel
        )
        if undone or any(isinstance(event, crosses) for event in events):
            self.crossed = True
        if undone:
            people = frozenset(event.character.id for event in undone.events if event.character)
            everyone = any(isinstance(event, kinds.RoundEnded | kinds.SceneEnded) for event in undone.events)
            shows = Shows(frozenset({undone.number}), frozenset() if everyone else people)
            self._corrections.append(Correction(record.last_entry, shows, undo=True))
        elif found := [event for event in events if isinstance(event, kinds.Retracted | kinds.Revealed)]:
            people = frozenset(event.character.id for event in found if event.character)
            shows = Shows(frozenset(), people, frozenset(event.concerns or 0 for event in found))
            self._corrections.append(Correction(record.last_entry, shows, rolls=len(found)))

    def due(self, record: Record, pressed: int, key: int = 0) -> Iterator[tuple[Posted, bool]]:
        """Yield each card of the scene `key` that may need an edit, with whether it may keep its buttons."""
        state, corrected = record.state, self._corrected()
        boards: set[int] = set()
        room = {True: _TEST_CARDS, False: _OTHERS}
        for posted in reversed([posted for posted in self.cards if posted.key == key]):
            on, behind = posted.on, posted.version < record.last_entry
            if posted.offer:
                if behind or posted.stale:
                    yield posted, True
                continue
            if on and on.is_board and not posted.until:
                replaced = on.id in boards
                boards.add(on.id)
                if posted.is_board or replaced:  # a summary is replaced only once its scene's end is undone
                    posted.until = max(posted.version, 1) if replaced else 0
                    if behind or replaced or posted.stale:
                        yield posted, True
                    continue
            if on and on.is_call:
                if behind or posted.stale:
                    yield posted, True
                continue
            is_test_card = bool(on and on.round)
            offers = room[is_test_card] > 0 and (not on or on.is_board or posted.scene == state.here.id)
            room[is_test_card] -= bool(posted.verbs)
            overtaken = (
                posted.verbs
                and behind
                and (posted.verbs - _LASTING or posted.points != posted.points_in(state))
            )
            if (
                overtaken
                or posted.stale
                or posted in corrected
                or (behind and on and posted.shows.entries and 0 < pressed == on.entry)
            ):
                yield posted, offers

    def _corrected(self) -> set[Posted]:
        found: set[Posted] = set()
        for correction in self._corrections:
            reached = [posted for posted in self.cards if correction.reaches(posted)]
            if not correction.undo:
                # A board is posted before the cards of its round, and shows later rolls than they do.
                reached.sort(key=lambda posted: max(posted.shows.entries, default=posted.version))
                reached = reached[-_REROLLED * correction.rolls :]
            found.update(reached)
        self._corrections = deque((c for c in self._corrections if c.number > self._oldest_news()), 50)
        return found

    def _oldest_news(self) -> int:
        """Return the change that a card still on its way to Discord may have been drawn at."""
        return max((posted.version for posted in self.cards[-1:]), default=0) - 10

    def stored(self) -> str:
        return msgspec.json.encode(_Stored(self.cards, self.warned), enc_hook=str).decode()

    def restore(self, stored: str | None) -> None:
        """Add the cards from before a restart, which are older than any noted since."""
        self.loaded = True
        if stored:
            earlier = msgspec.json.decode(stored, type=_Stored)
            self.cards[:0] = [posted for posted in earlier.cards if not self.holding(posted.messages[-1])]
            self.warned |= earlier.warned


def _checksum(value: object) -> int:
    return zlib.crc32(repr(value).encode())
