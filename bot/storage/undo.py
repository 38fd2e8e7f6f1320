"""Before-images of the latest changes. No command has undo code of its own."""

from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, insert, literal_column, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.pacing import pausing
from bot.rules.base import Value, limits
from bot.rules.chart import file as chart_file
from bot.rules.model import Campaign, Character, Settings
from bot.storage import parts
from bot.storage.prepared import Prepared
from bot.storage.tables import characters, undo_images

_TRIM_EVERY = 32
_images = undo_images.c
_INSERT = Prepared(insert(undo_images))
_DROP = Prepared(delete(undo_images).filter_by(campaign_id=bindparam("campaign"), number=bindparam("change")))
_LATEST = Prepared(
    select(_images.number)
    .filter_by(campaign_id=bindparam("campaign"))
    .where(
        ((_images.part == "campaign") & _images.key.in_([bindparam("scene"), bindparam("rolls")]))
        | ((_images.part == "shared") & (_images.key == bindparam("channel"))),
        _images.number < bindparam("before"),
    )
    .order_by(_images.number.desc())
    .limit(literal_column("1"))
)


class Scope(Value, frozen=True):
    """Whose `/undo` a change belongs to. Each scene keeps its own changes, and its everyday rolls apart."""

    scene: int = 0  # its key
    everyday: bool = False
    shared: bool = False  # it reaches into another scene, so it can be undone only while it is the latest
    wide: bool = False  # it may have changed anything, so nothing before it can be undone past it
    channel: int = 0  # of the split scene that it ended

    @property
    def key(self) -> str:
        return f"{self.scene or ''}{'r' * self.everyday}"


_USUAL = Scope()


async def keep(
    connection: AsyncConnection,
    campaign: int,
    number: int,
    before: Campaign,
    after: Campaign,
    scope: Scope = _USUAL,
) -> None:
    """Store the before-images of a change to the whole campaign."""

    def row(part: str, image: str | None, key: object = "", owner: int | None = None) -> dict[str, Any]:
        where = {"campaign_id": campaign, "number": number, "part": part, "key": str(key)}
        return {**where, "owner_id": owner, "image": image}

    was, now = ((state.settings, state.here.id, state.here.round) for state in (before, after))
    rows = [row("campaign", parts.to_json(was) if was != now else None, scope.key)]
    if scope.shared:
        rows.append(row("shared", "wide" if scope.wide else None, scope.channel or ""))
    if before.house_chart is not after.house_chart:
        rows.append(row("chart", before.house_chart.text if before.house_chart else None))
    images = {(part.name, key): old for part in parts.UNDOABLE for key, old, _ in part.changes(before, after)}
    # A move stands on the character's earlier changes, even where it leaves them as they were.
    for id, _ in sorted(before.places.items() ^ after.places.items()):
        images[characters.name, id] = before.characters.get(id)
    for (part, key), old in images.items():
        if isinstance(old, Character):
            rows.append(row(part, parts.to_json(old.but(owner=None)), key, old.owner))
        else:
            rows.append(row(part, old and parts.to_json(old), key))
    await _INSERT.write(connection, rows)
    if number % _TRIM_EVERY == 0 or len(rows) > _TRIM_EVERY:  # large ones are never dropped many at once
        await trim(connection, campaign, after)


async def trim(connection: AsyncConnection, campaign: int, state: Campaign) -> set[int]:
    """Drop and return the changes that `/undo` no longer reaches, and any that one of those stood on."""
    ours = select(_images.number, _images.part, _images.key).filter_by(campaign_id=campaign)
    marks = (await connection.execute(ours.where(_images.part.in_(["campaign", "shared"])))).all()
    kept: dict[str, list[int]] = {}
    for number, _, key in sorted((mark for mark in marks if mark.part == "campaign"), reverse=True):
        kept.setdefault(key, []).append(number)
    stale = {number for numbers in kept.values() for number in numbers[limits.UNDO :]}
    live = {Scope(key, everyday).key for key in (0, *state.elsewhere) for everyday in (False, True)}
    oldest = kept[""][limits.UNDO - 1] if len(kept.get("", ())) >= limits.UNDO else 0
    stale.update(n for key in kept.keys() - live for n in kept[key] if n < oldest)
    floor = max((mark.number for mark in marks if mark.part == "shared" and mark.number in stale), default=0)
    stale.update(mark.number for mark in marks if mark.number < floor)
    await _DROP.write(connection, [{"campaign": campaign, "change": number} for number in sorted(stale)])
    return stale


async def latest(
    connection: AsyncConnection, campaign: int, scene: int = 0, channel: int = -1, before: int = 2**31 - 1
) -> int:
    """Return the change `before` a number that `/undo` would take back in this scene and channel, or 0."""
    keys = {"scene": Scope(scene).key, "rolls": Scope(scene, everyday=True).key, "channel": str(channel)}
    found = await _LATEST.read(connection, campaign=campaign, before=before, **keys)
    return next((number for (number,) in found), 0)


async def standing_on(connection: AsyncConnection, campaign: int, number: int) -> int:
    """Return a later change, made in another scene, that keeps this one from being undone, or 0."""
    columns = _images.number, _images.part, _images.key, _images.image.is_not(None).label("has_image")
    since = select(*columns).filter_by(campaign_id=campaign).where(_images.number >= number)
    rows = (await connection.execute(since)).all()
    own = {(row.part, row.key) for row in rows if row.number == number and row.part != "campaign"}
    shared = any(part == "shared" for part, _ in own)
    blocking = (
        row.number
        for row in rows
        if row.number > number
        if shared or (row.part, row.key) in own or (row.part == "shared" and row.has_image)
    )
    return min(blocking, default=0)


async def take_back(connection: AsyncConnection, campaign: int, number: int, state: Campaign) -> Campaign:
    """The state as it was before that change, whose images are used up."""
    used = select(undo_images).filter_by(campaign_id=campaign, number=number)
    rows = (await connection.execute(used)).all()
    await _DROP.write(connection, [{"campaign": campaign, "change": number}])
    for row in rows:
        if row.part == "campaign" and row.image:
            settings, scene, round = msgspec.json.decode(row.image, type=tuple[Settings, int, int])
            state = state.but(settings=settings, here=state.here.but(id=scene, round=round))
        elif row.part == "chart":
            state = state.but(house_chart=chart_file.parse(row.image) if row.image else None)
    for part in parts.UNDOABLE:
        values = dict(part.of(state))
        for row in pausing(row for row in rows if row.part == part.name):
            key = int(row.key) if part.key == "id" else row.key
            if row.image is None:
                del values[key]
            else:
                old = part.decode(row.image)
                values[key] = old.but(owner=row.owner_id) if row.owner_id else old
        state = part.put(state, dict(sorted(values.items())))
    return state
