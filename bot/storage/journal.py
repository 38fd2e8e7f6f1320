"""History: every change for good, and a ledger of whom each one touched."""

import zlib
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Integer, bindparam, insert, literal_column, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.pacing import pause, pausing
from bot.rules.interface.registry import read_events
from bot.rules.model import Entry, Event, Snapshots
from bot.rules.model.event import FORMAT
from bot.rules.model.events import IP, RoundEnded
from bot.storage.parts import to_json
from bot.storage.prepared import Prepared
from bot.storage.tables import entries, ledger

_Row = tuple[Any, ...]
_INSERT_ENTRY, _INSERT_LEDGER = Prepared(insert(entries)), Prepared(insert(ledger))
_UPDATE_ENTRY = Prepared(
    update(entries).filter_by(campaign_id=bindparam("campaign"), number=bindparam("change"))
)
COLUMNS = entries.c[
    "number",
    "at",
    "author_id",
    "action",
    "events",
    "undone",
    "interaction_id",
    "scene",
    "round",
    "card",
    "seen_in",
]
NEWEST = 2**31 - 1  # a number that no change reaches
LONG = 20_000  # characters of JSON, beyond which it is decoded a piece at a time
_UNREAD_EVENTS = msgspec.json.Decoder(list[msgspec.Raw])
_ROUND_ENDED = b'{"kind":"%b"' % str(RoundEnded.__struct_config__.tag).encode()
_UNPLACED = dict.fromkeys(("interaction_id", "scene", "round", "card", "snapshots", "seen_in"))


async def append(
    connection: AsyncConnection,
    campaign: int,
    added: Sequence[Entry],
    interaction: int | None = None,
    snapshots: Snapshots | None = None,
) -> None:
    """Store the entries. With `snapshots` there is just one, which has been played and not imported."""
    played = _UNPLACED | {"interaction_id": interaction}
    if snapshots is not None:
        (entry,) = added
        played |= {
            "scene": entry.scene,
            "round": entry.round,
            "card": entry.card,
            "seen_in": entry.seen_in,
            "snapshots": to_json(snapshots),
        }
    await _insert(connection, campaign, played, *_rows(added))


def packed(added: Sequence[Entry]) -> bytes:
    """Entries made ready for `append_packed`. This is the slow half, and any thread can do it."""
    return zlib.compress(msgspec.msgpack.encode(_rows(added)), 1)


async def append_packed(connection: AsyncConnection, campaign: int, piece: bytes) -> None:
    await _insert(connection, campaign, _UNPLACED, *msgspec.msgpack.decode(zlib.decompress(piece)))


def _rows(added: Sequence[Entry]) -> tuple[list[_Row], list[_Row]]:
    rows: list[_Row] = []
    lines: list[_Row] = []
    for entry in added:
        rows.append(
            (entry.number, entry.at, entry.author, str(entry.action), to_json(entry.events), entry.undone)
        )
        touched: dict[int, dict[str, int]] = {}
        for event in pausing(entry.events):
            if event.character:
                line = touched.setdefault(event.character.id, {"ip": 0, "points": 0})
                for track, points in event.gains.items():
                    line[ledger_column(track)] += points
        lines += [
            (entry.number, character, line["ip"], line["points"]) for character, line in touched.items()
        ]
    return rows, lines


async def _insert(
    connection: AsyncConnection, campaign: int, played: dict[str, Any], rows: list[_Row], lines: list[_Row]
) -> None:
    await _INSERT_ENTRY.write(
        connection,
        [
            {
                "campaign_id": campaign,
                **played,
                "format": FORMAT,
                "number": number,
                "at": at,
                "author_id": author,
                "action": action,
                "events": events,
                "undone": undone,
            }
            for number, at, author, action, events, undone in rows
        ],
    )
    await _INSERT_LEDGER.write(
        connection,
        [
            {"campaign_id": campaign, "number": number, "character_id": character, "ip": ip, "points": points}
            for number, character, ip, points in lines
        ],
    )


async def mark_undone(connection: AsyncConnection, campaign: int, number: int) -> Entry:
    (entry,) = await page(connection, campaign, number + 1, 1)
    await _UPDATE_ENTRY.write(connection, [{"campaign": campaign, "change": number, "undone": True}])
    return entry.but(undone=True)


async def page(
    connection: AsyncConnection,
    campaign: int,
    before: int,
    most: int,
    character: int | None = None,
    *,
    only_ip: bool = False,
    track: str | None = None,
) -> list[Entry]:
    """Entries numbered below `before`, newest first.

    With a `track`, only those that still count towards its points. `only_ip` is short for the Insanity track.
    """
    track = IP if only_ip else track
    query = _page_query(character is not None, ledger_column(track) if track else None)
    rows = await query.read(connection, campaign=campaign, before=before, most=most, character=character)
    return [entry_of(row) for row in rows]


async def page_about(
    connection: AsyncConnection, campaign: int, before: int, most: int, character: int, piece: int
) -> list[Entry]:
    """The same, with only one character's events and the rounds' ends. It reads `piece` entries at a time."""
    found: list[Entry] = []
    while wanted := min(piece, most - len(found)):
        query = _page_query(True, None)
        rows = await query.read(
            connection, campaign=campaign, before=before, most=wanted, character=character
        )
        found += [entry_of(row, only_of(character, row.events)) for row in rows]
        if len(rows) < wanted:
            break
        before = found[-1].number
    return found


async def page_of_any(
    connection: AsyncConnection, campaign: int, before: int, most: int, characters: Collection[int]
) -> list[Entry]:
    """The same, for the entries that touched any of these."""
    theirs = (
        select(ledger.c.number).filter_by(campaign_id=campaign).where(ledger.c.character_id.in_(characters))
    )
    wanted = (entries.c.campaign_id == campaign, entries.c.number < before, entries.c.number.in_(theirs))
    rows = await connection.execute(
        select(*COLUMNS).where(*wanted).order_by(entries.c.number.desc()).limit(most)
    )
    return [entry_of(row) for row in rows]


def ledger_column(track: str) -> str:
    return "ip" if track == IP else "points"


@cache
def _page_query(of_character: bool, moving: str | None) -> Prepared:
    statement, number = (
        select(*COLUMNS).where(entries.c.campaign_id == bindparam("campaign")),
        entries.c.number,
    )
    if of_character:
        same = (ledger.c.campaign_id == entries.c.campaign_id) & (ledger.c.number == entries.c.number)
        statement = statement.join(ledger, same).where(ledger.c.character_id == bindparam("character"))
        number = ledger.c.number
    if moving:
        # A bound 0 would keep the planner from the partial index.
        statement = statement.where(ledger.c[moving] != literal_column("0"), ~entries.c.undone)
    newest_first = statement.where(number < bindparam("before")).order_by(number.desc())
    return Prepared(newest_first.limit(bindparam("most", type_=Integer)))


def only_of(character: int, stored: str) -> bytes:
    """Return a character's events and the round's end as JSON, so that a crowd's need not be read."""
    mark = b'"character":{"id":%d,' % character
    events = pausing(_UNREAD_EVENTS.decode(stored))
    return msgspec.json.encode(
        [e for e in events if mark in (text := bytes(e)) or text.startswith(_ROUND_ENDED)]
    )


def _events(stored: str) -> tuple[Event, ...]:
    pause()
    if len(stored) < LONG:
        return read_events(stored)
    unread = _UNREAD_EVENTS.decode(stored)
    pieces = (msgspec.json.encode(unread[first : first + 50]) for first in range(0, len(unread), 50))
    return tuple(event for piece in pausing(pieces) for event in read_events(msgspec.Raw(piece)))


def entry_of(row: Sequence[Any], only: bytes | None = None) -> Entry:
    """Return the entry in a row of `COLUMNS`. `only` has events to read in place of the row's."""
    number, at, author, action, events, undone, interaction, scene, round, card, seen_in = row
    read = _events(events) if only is None else read_events(msgspec.Raw(only))
    return Entry(
        number,
        at,
        author,
        action,
        read,
        undone,
        interaction is None,
        scene,
        round or 0,
        card or 0,
        seen_in or 0,
    )
