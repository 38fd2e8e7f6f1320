"""Before-images of the latest changes. No command has undo code of its own."""

from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.base import limits
from bot.rules.chart import file as chart_file
from bot.rules.model import Campaign, Character, Settings
from bot.storage import parts
from bot.storage.prepared import Prepared
from bot.storage.tables import undo_images

_TRIM_EVERY = 32
_INSERT = Prepared(insert(undo_images))
_LATEST = Prepared(select(func.max(undo_images.c.number)).filter_by(campaign_id=bindparam("campaign")))


async def keep(
    connection: AsyncConnection, campaign: int, number: int, before: Campaign, after: Campaign
) -> None:
    def row(part: str, image: str | None, key: object = "", owner: int | None = None) -> dict[str, Any]:
        where = {"campaign_id": campaign, "number": number, "part": part, "key": str(key)}
        return {**where, "owner_id": owner, "image": image}

    rows = [row("campaign", parts.to_json((before.settings, before.here.id, before.here.round)))]
    if before.house_chart is not after.house_chart:
        rows.append(row("chart", before.house_chart.text if before.house_chart else None))
    for part in parts.UNDOABLE:
        for key, old, _ in part.changes(before, after):
            if isinstance(old, Character):
                rows.append(row(part.name, parts.to_json(old.but(owner=None)), key, old.owner))
            else:
                rows.append(row(part.name, old and parts.to_json(old), key))
    await _INSERT.write(connection, rows)
    if number % _TRIM_EVERY == 0:
        await _trim(connection, campaign)


async def _trim(connection: AsyncConnection, campaign: int) -> None:
    changes = select(undo_images.c.number).filter_by(campaign_id=campaign, part="campaign")
    newest_to_go = changes.order_by(undo_images.c.number.desc()).offset(limits.UNDO).limit(1).correlate(None)
    stale = undo_images.c.number <= newest_to_go.scalar_subquery()
    await connection.execute(delete(undo_images).filter_by(campaign_id=campaign).where(stale))


async def latest(connection: AsyncConnection, campaign: int) -> int:
    ((number,),) = await _LATEST.read(connection, campaign=campaign)
    return number or 0


async def take_back(connection: AsyncConnection, campaign: int, number: int, state: Campaign) -> Campaign:
    """The state as it was before that change, whose images are used up."""
    used = delete(undo_images).filter_by(campaign_id=campaign, number=number).returning(undo_images)
    rows = (await connection.execute(used)).all()
    for row in rows:
        if row.part == "campaign":
            settings, scene, round = msgspec.json.decode(row.image, type=tuple[Settings, int, int])
            state = state.but(settings=settings, here=state.here.but(id=scene, round=round))
        elif row.part == "chart":
            state = state.but(house_chart=chart_file.parse(row.image) if row.image else None)
    for part in parts.UNDOABLE:
        values = dict(part.of(state))
        for row in (row for row in rows if row.part == part.name):
            key = int(row.key) if part.key == "id" else row.key
            if row.image is None:
                del values[key]
            else:
                old = part.decode(row.image)
                values[key] = old.but(owner=row.owner_id) if row.owner_id else old
        state = part.put(state, dict(sorted(values.items())))
    return state
