"""Today's schema. User ids stand only in indexed columns, never in JSON, so that they can be erased."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _campaign(**options: Any) -> Column[int]:
    return Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, **options)


def _part_of_campaign(name: str, *columns: Any) -> Table:
    return Table(name, metadata, _campaign(primary_key=True), *columns)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    # A campaign has no server while it is being imported or deleted, a piece at a time.
    Column("server_id", BigInteger),
    Column("detached_at", BigInteger, index=True),
    Column("interaction_id", BigInteger, unique=True),  # of the import that made it
    _required("name", Text),
    _required("name_key", Text),
    _required("open", Boolean),
    _required("version", BigInteger),
    _required("last_entry", Integer),
    _required("undoable", Integer),
    _required("last_id", Integer),
    _required("scene", Integer),
    _required("round", Integer),
    _required("settings", Text),
    Column("chart", Text),
    Column("channel_id", BigInteger),  # where the main scene began
    UniqueConstraint("server_id", "name_key"),
    sqlite_autoincrement=True,  # old buttons carry ids, so none is reused
)

bindings = Table("bindings", metadata, _key("channel_id", BigInteger), _campaign(index=True))

game_masters = _part_of_campaign(
    "game_masters", _key("member_id", BigInteger), _required("is_role", Boolean), Index(None, "member_id")
)

characters = _part_of_campaign(
    "characters",
    _key("id"),
    Column("owner_id", BigInteger, index=True),
    _required("name", Text),
    _required("insanity", Integer),
    _required("lifetime", Integer),
    _required("fate", Integer),
    Column("effect", Text),
    Column("rounds_left", Integer),
    _required("details", Text),
)

sources = _part_of_campaign("sources", _key("id"), _required("details", Text))
split_scenes = _part_of_campaign("split_scenes", _key("id"), _required("details", Text))
secrets = _part_of_campaign("secrets", _key("id"), _required("details", Text))
creatures = _part_of_campaign("creatures", _key("name", Text), _required("details", Text))

shown = _part_of_campaign("shown", _key("name", Text), _required("details", Text))

# Those who test the whole party in an open campaign, though they have characters of their own.
narrators = _part_of_campaign("narrators", _key("member_id", BigInteger), Index(None, "member_id"))

entries = _part_of_campaign(
    "entries",
    _key("number"),
    Column("interaction_id", BigInteger, unique=True),
    Column("author_id", BigInteger, index=True),
    _required("at", BigInteger),
    _required("action", Text),
    _required("undone", Boolean),
    _required("format", Integer),
    _required("events", Text),
    # Null in history that is older than format 3, or imported.
    Column("scene", Integer),
    Column("round", Integer),
    Column("card", Integer),
    Column("snapshots", Text),
    Column("seen_in", Integer),
)

# Which entries touched which character, and what each did to their IP and to any other lasting track.
ledger = _part_of_campaign(
    "ledger",
    _key("character_id"),
    _key("number"),
    _required("ip", Integer),
    _required("points", Integer, server_default="0"),
    Index(
        "ix_ledger_ip",
        "campaign_id",
        "character_id",
        "number",
        "ip",
        sqlite_where=text("ip <> 0"),
        postgresql_where=text("ip <> 0"),
    ),
    Index(
        "ix_ledger_points",
        "campaign_id",
        "character_id",
        "number",
        "points",
        sqlite_where=text("points <> 0"),
        postgresql_where=text("points <> 0"),
    ),
)

undo_images = _part_of_campaign(
    "undo_images",
    _key("number"),
    _key("part", Text),
    _key("key", Text),
    Column("owner_id", BigInteger, index=True),
    Column("image", Text),  # none for something that the change created
)

posted_cards = _part_of_campaign("posted_cards", _required("details", Text))

offers = _part_of_campaign("offers", _key("id"), _required("at", BigInteger), _required("request", Text))

departures = Table("departures", metadata, _key("server_id", BigInteger), _required("at", BigInteger))

servers = Table(
    "servers",
    metadata,
    _key("server_id", BigInteger),
    _required("used_at", BigInteger),
    _required("had_bot", Boolean),  # a server can have the commands without the bot user
)

logins = Table("logins", metadata, _key("id"), _required("next_at_ms", BigInteger))
