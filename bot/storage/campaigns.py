"""Finding, loading and saving campaigns, with their channels and GMs."""

import time
from typing import Any

import msgspec
from cachetools import LRUCache
from sqlalchemy import BigInteger, Integer, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import AlreadyDone
from bot.rules.base import Value
from bot.rules.chart import file as chart_file
from bot.rules.model import Campaign, Scene, Settings
from bot.rules.text import names
from bot.storage import parts
from bot.storage.database import insert_if_new
from bot.storage.prepared import Prepared
from bot.storage.tables import bindings, campaigns, creatures, entries, game_masters, narrators, secrets
from bot.words import Term

DEFAULT = "Default"
_CACHED = 15_000  # about as many characters


class Place(Value, frozen=True):
    server: int
    channel: int
    parent: int | None = None  # of a thread


class Record(Value, frozen=True):
    """A campaign as stored: its state of play, and all that undo never touches."""

    id: int = 0
    name: str = DEFAULT
    open: bool = True  # it has never had a GM
    gms: dict[int, bool] = {}  # whether each is a role
    version: int = 0
    last_entry: int = 0
    undoable: int = 0
    state: Campaign = Campaign()
    narrators: frozenset[int] = frozenset()  # who tests the party while the campaign is open
    channel: int = 0  # where the main scene began, if that is known

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT

    @property
    def title(self) -> str:
        return title_of(self.name)


def title_of(name: str) -> str:
    """A campaign's name, for a card. Only the default one's is ours to translate."""
    return Term("Default") if name == DEFAULT else name


def blank(language: str) -> Record:
    return Record(state=Campaign(Settings(language=language)))


def _bound(channel: str) -> Any:
    return select(bindings.c.campaign_id).where(bindings.c.channel_id == bindparam(channel)).scalar_subquery()


_other = campaigns.alias()
_HERE = select(
    campaigns.c.id,
    campaigns.c.version,
    exists().where(entries.c.interaction_id == bindparam("interaction", type_=BigInteger)).label("done"),
).where(
    campaigns.c.server_id == bindparam("server"),
    campaigns.c.id
    == func.coalesce(
        bindparam("campaign", type_=Integer),
        _bound("channel"),
        _bound("parent"),
        select(_other.c.id)
        .where(_other.c.server_id == bindparam("server"), _other.c.name_key == names.key(DEFAULT))
        .scalar_subquery(),
    ),
)
_FIND, _LOCK = Prepared(_HERE), Prepared(_HERE.with_for_update(of=campaigns))
_ROW = Prepared(select(campaigns).filter_by(id=bindparam("campaign")))
_GMS = Prepared(select(game_masters).filter_by(campaign_id=bindparam("campaign")))
_NARRATORS = Prepared(select(narrators).filter_by(campaign_id=bindparam("campaign")))
_NARRATE = Prepared(insert(narrators))
_UPDATE = Prepared(update(campaigns).where(campaigns.c.id == bindparam("campaign")))


def _weight(record: Record) -> int:
    state = record.state
    crowd = sum(
        1 + len(c.encounters) // 4 + len(c.skills) // 25 + len(c.modifiers) // 5
        for c in state.characters.values()
    )
    chart = len(state.house_chart.text) // 200 if state.house_chart else 0
    sources = sum(len(scene.sources) for scene in (state.here, *state.elsewhere.values()))
    things = len(state.creatures) + sources + len(state.secrets) + len(state.shown)
    # The very largest is kept too, beside some others, or each of its commands would load it again.
    return min(5 + crowd + chart + things // 3, _CACHED * 2 // 3)


class Campaigns:
    """Keeps recent campaigns in memory, and checks each against its stored version before use."""

    def __init__(self) -> None:
        self._cache: LRUCache[int, Record] = LRUCache(_CACHED, _weight)

    def remembered(self, campaign: int) -> Record | None:
        return self._cache.get(campaign)

    def remember(self, record: Record) -> None:
        """Only for what has been committed."""
        if record.version:
            self._cache[record.id] = record

    async def find(
        self,
        connection: AsyncConnection,
        place: Place,
        campaign: int | None = None,
        *,
        lock: bool = False,
        interaction: int | None = None,
    ) -> Record | None:
        """The campaign played here, or the one of this server with that id."""
        wanted = {**msgspec.structs.asdict(place), "campaign": campaign, "interaction": interaction}
        rows = await (_LOCK if lock else _FIND).read(connection, **wanted)
        if not rows:
            return None
        ((id, version, done),) = rows
        if done:
            raise AlreadyDone
        record = self.remembered(id)
        if record is None or record.version != version:
            record = await _load(connection, id)
            self.remember(record)
        return record


async def _load(connection: AsyncConnection, campaign: int) -> Record:
    (row,) = await _ROW.read(connection, campaign=campaign)
    state = Campaign(
        settings=msgspec.json.decode(row.settings, type=Settings),
        house_chart=chart_file.parse(row.chart) if row.chart else None,
        here=Scene(row.scene, row.round),
        last_id=row.last_id,
    )
    for part in parts.ALL:
        state = part.put(state, await part.load(connection, campaign))
    named = {gm.member_id: gm.is_role for gm in await _GMS.read(connection, campaign=campaign)}
    narrating = [narrator.member_id for narrator in await _NARRATORS.read(connection, campaign=campaign)]
    return Record(
        row.id,
        row.name,
        row.open,
        named,
        row.version,
        row.last_entry,
        row.undoable,
        state,
        frozenset(narrating),
        row.channel_id or 0,
    )


def _columns(record: Record) -> dict[str, Any]:
    return {
        "open": record.open,
        "version": record.version,
        "last_entry": record.last_entry,
        "undoable": record.undoable,
        "last_id": record.state.last_id,
        "scene": record.state.here.id,
        "channel_id": record.channel or None,
        "round": record.state.here.round,
        "settings": parts.to_json(record.state.settings),
    }


def _placed(server: int | None, name: str) -> dict[str, Any]:
    detached_at = int(time.time()) if server is None else None
    return {"server_id": server, "detached_at": detached_at, "name": name, "name_key": names.key(name)}


async def create(
    connection: AsyncConnection, server: int | None, name: str, language: str = "en"
) -> Record | None:
    """None if the server has one by that name."""
    statement = insert_if_new(connection, campaigns).returning(campaigns.c.id)
    campaign = await connection.scalar(statement, _columns(blank(language)) | _placed(server, name))
    return None if campaign is None else blank(language).but(id=campaign, name=name)


async def save(connection: AsyncConnection, before: Record, after: Record) -> Record:
    """Write the difference, under a new version."""
    after = after.but(version=before.version + 1)
    columns = _columns(after)
    if after.state.house_chart is not before.state.house_chart:
        columns["chart"] = after.state.house_chart and after.state.house_chart.text
    await _UPDATE.write(connection, [{"campaign": after.id, **columns}])
    for part in parts.ALL:
        if part.of(after.state) is not part.of(before.state):
            await part.save(connection, after.id, before.state, after.state)
    if after.gms != before.gms:
        await connection.execute(delete(game_masters).where(game_masters.c.campaign_id == after.id))
        for member, is_role in after.gms.items():
            await connection.execute(insert(game_masters).values((after.id, member, is_role)))
    for member in before.narrators - after.narrators:
        await connection.execute(delete(narrators).filter_by(campaign_id=after.id, member_id=member))
    await _NARRATE.write(
        connection,
        [{"campaign_id": after.id, "member_id": member} for member in after.narrators - before.narrators],
    )
    return after


async def attach(
    connection: AsyncConnection, campaign: int, server: int, name: str, interaction: int
) -> None:
    await _UPDATE.write(
        connection, [{"campaign": campaign, "interaction_id": interaction, **_placed(server, name)}]
    )


async def detach(connection: AsyncConnection, campaign: int) -> None:
    """Take a campaign out of play at once; its rows can then go at leisure."""
    await connection.execute(delete(bindings).where(bindings.c.campaign_id == campaign))
    await _UPDATE.write(connection, [{"campaign": campaign, **_placed(None, "")}])


async def on_server(connection: AsyncConnection, server: int) -> dict[str, int]:
    """Ids by name."""
    rows = await connection.execute(
        select(campaigns.c.name, campaigns.c.id).filter_by(server_id=server).order_by("id")
    )
    return {row.name: row.id for row in rows}


async def servers_with_secrets(connection: AsyncConnection) -> set[int]:
    """Return the servers that have a hidden source, a GM's own bestiary or private ledgers."""
    hidden, listed = (exists().where(table.c.campaign_id == campaigns.c.id) for table in (secrets, creatures))
    private = campaigns.c.settings.contains('"ledgers":"private"')
    return set(await connection.scalars(select(campaigns.c.server_id).where(hidden | listed | private)))


async def channels(connection: AsyncConnection, server: int) -> dict[int, int]:
    """The campaign of each bound channel."""
    rows = await connection.execute(select(bindings).join(campaigns).where(campaigns.c.server_id == server))
    return {row.channel_id: row.campaign_id for row in rows}


async def unbind(connection: AsyncConnection, channel: int) -> bool:
    return bool((await connection.execute(delete(bindings).filter_by(channel_id=channel))).rowcount)


async def bind(connection: AsyncConnection, channel: int, campaign: int) -> None:
    await unbind(connection, channel)
    await connection.execute(insert(bindings).values(channel_id=channel, campaign_id=campaign))
