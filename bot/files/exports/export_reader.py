"""Read an export back. Its history comes a piece at a time, and must agree with its state."""

import time
from collections.abc import Callable, Iterator

import msgspec

from bot.files import upload
from bot.files.exports import compression
from bot.files.exports.balance import Balance
from bot.files.exports.export_format import EntryOut
from bot.files.exports.state_reader import reading_in, restored, sized
from bot.files.importing import wrong_command
from bot.rules.base import Value, limits
from bot.rules.interface import registry
from bot.rules.model import Campaign, Entry
from bot.words import Words

_ENTRY = 100  # bytes, besides its events
_Take = Callable[[list[EntryOut], list[Entry]], object]  # the same entries, as written and as read


class Restored(Value, frozen=True):
    name: str
    state: Campaign
    history: list[EntryOut]


def read(data: bytes, language: str = "en") -> Restored:
    """Return a whole export, with all its history in memory."""
    history: list[EntryOut] = []
    name, state = read_in_pieces(data, language, lambda written, _: history.extend(written))
    return Restored(name, state, history)


def read_in_pieces(data: bytes, language: str, take: _Take) -> tuple[str, Campaign]:
    """Return the name and state, and pass history to `take`, oldest first. A later piece may be refused."""
    with wrong_command.expecting("export", data, language):
        if data.startswith(compression.GZIP):
            text, blocks = compression.in_blocks(data) or (compression.whole(data), None)
        else:
            text = upload.text_of(data, Words("a fearbot export"), upload.code_page(language)).encode()
            blocks = None
        name, state, history = restored(text)
        balance = Balance(state)
        for written in blocks or _in_pieces(history):
            take(written, _checked(written, balance))
        if events := balance.brought_forward():
            raw = msgspec.Raw(msgspec.json.encode(events))
            last = EntryOut(balance.last_entry + 1, int(time.time()), None, "/campaign import", False, raw)
            take([last], [entry(last)])
        return name, balance.ready_to_play()


def entry(written: EntryOut) -> Entry:
    author = int(written.author) if written.author else None
    events = registry.read_events(sized(written.events, limits.UNPACKED_EXPORT))
    if len(events) > 1:
        limits.room_for(Words("events in one change"), len(events), limits.EVENTS_IN_A_CHANGE)
    return Entry(written.number, written.at, author, written.action, events, written.undone)


def _in_pieces(history: list[EntryOut]) -> Iterator[list[EntryOut]]:
    piece, size = [], 0
    for written in history:
        piece.append(written)
        size += len(written.events) + _ENTRY
        if size > compression.BLOCK or written is history[-1]:
            yield piece
            piece, size = [], 0


def _checked(piece: list[EntryOut], balance: Balance) -> list[Entry]:
    entries = []
    try:
        for written in piece:
            entries.append(entry(written))
            balance.add(entries[-1])
    except Exception:
        with reading_in("History entry {number}", number=written.number):
            raise
    return entries
