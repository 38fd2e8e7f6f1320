"""The collections in a campaign value, and how each lies in its table."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from sqlalchemy import Row, Table, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.compat import stored_characters
from bot.pacing import pausing
from bot.rules import flat_records
from bot.rules.base.edition_state import revive
from bot.rules.model import Campaign, Character, Creature, InsanityPoints, Scene, Secret, Shown, Source
from bot.storage import tables
from bot.storage.prepared import Prepared

_ENCODER = msgspec.json.Encoder(enc_hook=str)  # a name may come as `Words`


def to_json(value: object) -> str:
    return _ENCODER.encode(value).decode()


class Part:
    def __init__(self, table: Table, kind: type[Any], key: str = "id") -> None:
        self.name, self.kind, self.key = table.name, kind, key
        self._decoder = msgspec.json.Decoder(kind, dec_hook=revive)
        of_campaign = table.c.campaign_id == bindparam("campaign")
        one = of_campaign & (table.c[key] == bindparam("which"))
        self._select = Prepared(select(table).where(of_campaign).order_by(table.c[key]))
        self._insert = Prepared(insert(table))
        self._update = Prepared(update(table).where(one))
        self._delete = Prepared(delete(table).where(one))

    def of(self, campaign: Campaign) -> Mapping[Any, Any]:
        values: Mapping[Any, Any] = getattr(campaign, self.name)
        return values

    def put(self, campaign: Campaign, values: dict[Any, Any]) -> Campaign:
        return campaign.but(**{self.name: values})

    def decode(self, text: str) -> Any:
        return self._decoder.decode(text)

    def to_row(self, value: Any) -> dict[str, Any]:
        return {"details": to_json(value)}

    def from_row(self, row: Row[Any]) -> Any:
        return self.decode(row.details)

    def changes(self, before: Campaign, after: Campaign) -> Iterator[tuple[Any, Any, Any]]:
        """Each key with its old value and its new; None stands for absent."""
        old, new = self.of(before), self.of(after)
        if old is not new:
            for key in pausing(sorted(old.keys() | new.keys())):
                if old.get(key) is not new.get(key) and old.get(key) != new.get(key):
                    yield key, old.get(key), new.get(key)

    async def load(self, connection: AsyncConnection, campaign: int) -> dict[Any, Any]:
        rows = await self._select.read(connection, campaign=campaign)
        return {getattr(row, self.key): self.from_row(row) for row in pausing(rows)}

    async def save(
        self, connection: AsyncConnection, campaign: int, before: Campaign, after: Campaign
    ) -> None:
        added, edited, removed = [], [], []
        for key, old, new in self.changes(before, after):
            if old is None:
                added.append({"campaign_id": campaign, self.key: key, **self.to_row(new)})
            elif new is None:
                removed.append({"campaign": campaign, "which": key})
            else:
                edited.append({"campaign": campaign, "which": key, **self.to_row(new)})
        await self._insert.write(connection, added)
        await self._update.write(connection, edited)
        await self._delete.write(connection, removed)


class _Characters(Part):
    """What a host might query stands in plain columns, and only there."""

    def decode(self, text: str, row: Row[Any] | None = None) -> Any:
        columns = {"insanity": row.insanity, "lifetime": row.lifetime} if row else {}
        if not text.startswith('{"format":3'):
            return stored_characters.upgraded(text, columns)
        character = super().decode(text)
        if not row:
            return character
        return character.holding(InsanityPoints(row.insanity, row.lifetime, character.of(InsanityPoints).due))

    def to_row(self, value: Character) -> dict[str, Any]:
        held = value.of(InsanityPoints)
        rest = value.but(owner=None, name="", fate=0).holding(InsanityPoints(due=held.due))
        return {
            "owner_id": value.owner,
            "name": value.name,
            "insanity": held.points,
            "lifetime": held.lifetime,
            "fate": value.fate,
            **flat_records.effect_columns(value),
            "details": to_json(flat_records.with_effect(rest, None, None)),
        }

    def from_row(self, row: Row[Any]) -> Any:
        character = self.decode(row.details, row).but(owner=row.owner_id, name=row.name, fate=row.fate)
        return flat_records.with_effect(character, row.effect, row.rounds_left)


class _Sources(Part):
    def of(self, campaign: Campaign) -> Mapping[Any, Any]:
        return campaign.here.sources

    def put(self, campaign: Campaign, values: dict[Any, Any]) -> Campaign:
        return campaign.but(here=campaign.here.but(sources=values))


class _SplitScenes(Part):
    def of(self, campaign: Campaign) -> Mapping[Any, Any]:
        return campaign.elsewhere

    def put(self, campaign: Campaign, values: dict[Any, Any]) -> Campaign:
        return campaign.but(elsewhere=values)


UNDOABLE = (
    _Characters(tables.characters, Character),
    _Sources(tables.sources, Source),
    _SplitScenes(tables.split_scenes, Scene),
    Part(tables.creatures, Creature, key="name"),
)
ALL = (*UNDOABLE, Part(tables.secrets, Secret), Part(tables.shown, Shown, key="name"))
