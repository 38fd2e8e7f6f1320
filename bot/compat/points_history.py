"""How one character's lasting points went over the years."""

from sqlalchemy import Select, literal_column, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.interface.registry import read_events
from bot.rules.model.event import Event
from bot.rules.model.events import IP
from bot.storage.tables import entries, ledger

_SAME = (ledger.c.campaign_id == entries.c.campaign_id) & (ledger.c.number == entries.c.number)


async def moves(
    connection: AsyncConnection, campaign: int, character: int, track: str, most: int
) -> list[tuple[int, int, int]]:
    """The number, time and points of the latest changes that still count, newest first."""
    points = ledger.c["ip" if track == IP else "points"]
    # A bound 0 would keep the planner from the partial index.
    query = _standing(campaign, character, most).add_columns(points).where(points != literal_column("0"))
    return [(number, at, moved) for number, at, moved in await connection.execute(query)]


async def holding(
    connection: AsyncConnection, campaign: int, character: int, kinds: tuple[type[Event], ...], most: int
) -> list[tuple[int, int, Event]]:
    """The character's latest events of these kinds, each with its change's number and time."""
    if not kinds:
        return []
    tagged = (entries.c.events.contains(f'"kind":"{kind.__struct_config__.tag}"') for kind in kinds)
    query = _standing(campaign, character, most).add_columns(entries.c.events).where(or_(*tagged))
    return [
        (number, at, event)
        for number, at, stored in await connection.execute(query)
        for event in read_events(stored)
        if isinstance(event, kinds) and event.character and event.character.id == character
    ]


def _standing(campaign: int, character: int, most: int) -> Select[int, int]:
    theirs = (ledger.c.campaign_id == campaign) & (ledger.c.character_id == character)
    joined = select(ledger.c.number, entries.c.at).join(entries, _SAME).where(theirs, ~entries.c.undone)
    return joined.order_by(ledger.c.number.desc()).limit(most)
