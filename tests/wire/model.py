"""The people, places and messages of the fake Discord."""

from __future__ import annotations

import asyncio
import itertools
import json
import re
import time
import zlib
from dataclasses import dataclass, field

from aiohttp import web

APP, GUILD, CHANNEL = "100000000000000001", "100000000000000002", "100000000000000003"
EPHEMERAL, LOADING = 1 << 6, 1 << 7
EVERYONE, ADMIN = 0x8000_CC00, (1 << 53) - 1  # view, send, embed, attach, use commands; all
INVITED = EVERYONE | 1 << 38  # and send in threads
READ_HISTORY = 1 << 16
DEADLINE = 3.0
STAMP = "2025-01-01T00:00:00+00:00"
BOT = {"id": APP, "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
TABLE = {"id": CHANNEL, "guild_id": GUILD, "type": 0, "name": "table", "position": 0}
_counter = itertools.count()


def snowflake() -> str:
    return str((int(time.time() * 1000) - 1420070400000) << 22 | next(_counter) % (1 << 22))


def respond(body, status=200) -> web.Response:
    # discord.py wants exactly "application/json"; web.json_response adds a charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


@dataclass(frozen=True)
class User:
    name: str = "player"
    admin: bool = False
    roles: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return str(200000000000000000 + zlib.crc32(self.name.encode()))

    def member(self) -> dict:
        return {
            "user": {"id": self.id, "username": self.name, "discriminator": "0", "avatar": None},
            "roles": list(self.roles),
            "joined_at": STAMP,
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str(ADMIN if self.admin else EVERYONE),
        }


@dataclass(frozen=True)
class Role:
    id: str

    def payload(self) -> dict:
        return {"id": self.id, "name": "role", "permissions": "0", "colors": {"primary_color": 0}}


@dataclass(frozen=True)
class Place:
    """Where an interaction happens: the nth server, its nth channel, and its nth thread (0 for none)."""

    server: int = 0
    channel: int = 0
    thread: int = 0

    @property
    def guild_id(self) -> str:
        return str(int(GUILD) + (self.server << 22))  # neighbours fall on different shards

    def payload(self) -> dict:
        parent = int(self.guild_id) + 1 + self.channel * 1000
        data = {**TABLE, "id": str(parent + self.thread), "guild_id": self.guild_id}
        if self.thread:
            data |= {
                "type": 11,
                "parent_id": str(parent),
                "owner_id": APP,
                "message_count": 0,
                "member_count": 0,
                "thread_metadata": {
                    "archived": False,
                    "auto_archive_duration": 60,
                    "archive_timestamp": STAMP,
                },
            }
        return data


def over_limit(body: dict) -> str | None:
    """Name the first of Discord's message limits that this body breaks."""
    embeds = body.get("embeds") or []
    texts = []
    for embed in embeds:
        texts += [
            (embed.get("title"), 256),
            (embed.get("description"), 4096),
            (embed.get("footer", {}).get("text"), 2048),
            (embed.get("author", {}).get("name"), 256),
        ]
        texts += [pair for f in embed.get("fields", []) for pair in ((f["name"], 256), (f["value"], 1024))]
    choices = body.get("choices") or []
    broken = {
        "content": len(body.get("content") or "") > 2000,
        "embeds": len(embeds) > 10 or any(len(e.get("fields", [])) > 25 for e in embeds),
        "embed text": any(len(text or "") > most for text, most in texts),
        # Discord takes it, but shows a raw id to a client that has not cached the user.
        "mention in an embed": any(re.search(r"<(@[!&]?|#)\d+>", text or "") for text, _ in texts),
        "embed total": sum(len(text or "") for text, _ in texts) > 6000,
        "components": any(
            len(c.get("custom_id", "")) > 100 or len(c.get("label") or "") > 80
            for c in walk(body.get("components") or [])
        ),
        "choices": len(choices) > 25
        or any(len(c["name"]) > 100 or len(str(c["value"])) > 100 for c in choices),
    }
    return next((name for name, bad in broken.items() if bad), None)


def as_listed(part: dict) -> dict:
    """Return a command or an option as Discord lists it: with no translations, and no empty defaults."""
    listed = {key: value for key, value in part.items() if not key.endswith("_localizations")}
    for key in ("options", "choices", "required", "autocomplete"):
        if not listed.get(key):
            listed.pop(key, None)
        elif isinstance(listed[key], list):
            listed[key] = list(map(as_listed, listed[key]))
    return listed


def pinged_by(body: dict) -> list[str]:
    allowed = body.get("allowed_mentions") or {"parse": ["users"]}
    named = re.findall(r"<@!?(\d+)>", body.get("content") or "")
    return [u for u in named if "users" in allowed["parse"] or u in map(str, allowed.get("users", []))]


@dataclass
class Reply:
    """The bot's answer to one interaction. Messages are Discord's JSON, edited in place."""

    user: User
    source: dict | None = None  # the clicked message
    place: Place = Place()
    event: dict = field(default_factory=dict, repr=False)  # as dispatched, for redeliver()
    kind: int | None = None  # callback type
    data: dict = field(default_factory=dict)  # callback data: a modal, autocomplete choices
    messages: list[dict] = field(default_factory=list)  # the original, then followups
    latency: float = 0.0  # seconds until the callback arrived
    finished: float = 0.0  # seconds until the answer itself did, after any deferral
    started: float = field(default_factory=time.perf_counter)
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def message(self) -> dict:
        return self.messages[0]

    @property
    def cards(self) -> list[dict]:
        """The messages that are still there and have an embed."""
        return [m for m in self.messages if m["embeds"] and not m.get("deleted")]

    @property
    def text(self) -> str:
        """Every word of every message that is still there."""
        kept = [(m["content"], m["embeds"]) for m in self.messages if not m.get("deleted")]
        return json.dumps(kept, ensure_ascii=False)

    @property
    def ephemeral(self) -> bool:
        return bool(self.message["flags"] & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.messages and self.message["flags"] & LOADING)

    async def until(self, condition, timeout: float = 10.0) -> Reply:
        """Wait for later traffic, e.g. ``until(lambda r: len(r.messages) == 2)``."""
        async with asyncio.timeout(timeout):
            while not condition(self):
                self.changed.clear()
                await self.changed.wait()
        return self


def walk(components):
    for item in components:
        yield item
        yield from walk(
            item.get("components", []) + [item[k] for k in ("component", "accessory") if k in item]
        )
