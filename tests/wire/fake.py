"""A fake Discord on loopback that drives an unmodified bot process.

It enforces the 3 s deadline, a single acknowledgement, privacy after a deferral and the message limits.
"""

import asyncio
import os
import sys
import time
from pathlib import Path

from tests.wire.forked import Forked
from tests.wire.model import APP, DEADLINE, GUILD, Place, Reply, Role, User, snowflake, walk
from tests.wire.server import Server

FEARBOT = (sys.executable, "-m", "bot")
TOKEN = "fake.token.for-loopback"
PLAYER, HERE = User(), Place()
_SITE = Path(__file__).resolve().with_name("site")  # its sitecustomize points discord.py here
_PATH = os.pathsep.join(map(str, (_SITE, _SITE.parents[2])))  # this checkout's bot, whichever is installed


class Late(TimeoutError):
    """An interaction was not acknowledged within Discord's deadline."""


class WireFake(Server):
    def __init__(self, folder: Path, argv=FEARBOT, *, env=None, servers=1, patience=20.0):
        """The bot runs in `folder`, and logs there."""
        super().__init__(servers)
        self.folder, self.argv, self.patience, self.log = folder, argv, patience, folder / "bot.log"
        blank = dict.fromkeys(("SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL"), "")
        own = {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": f"sqlite:///{folder / 'fearbot.db'}",
            "XDG_CACHE_HOME": str(folder),
        }
        self.env = {**os.environ, **blank, **own, "PYTHONPATH": _PATH, **(env or {})}
        self.processes: list[asyncio.subprocess.Process] = []
        self.forking = False  # whether to spare each start the imports

    async def __aenter__(self):
        await self.listen()
        self.env["WIREFAKE_PORT"] = str(self.port)
        return self

    async def __aexit__(self, *_) -> None:
        await self.stop()
        await self._runner.cleanup()

    async def launch(self, argv, env: dict, log: Path):
        if self.forking and tuple(argv[:3]) == FEARBOT:
            return Forked(argv[3:], self.env | env, self.folder, log)
        with open(log, "ab") as file:
            return await asyncio.create_subprocess_exec(
                *argv, env=self.env | env, cwd=self.folder, stdout=file, stderr=file
            )

    async def spawn(self, **env) -> asyncio.subprocess.Process:
        process = await self.launch(self.argv, env, self.log)
        self.processes.append(process)
        return process

    async def start(self, **env) -> asyncio.subprocess.Process:
        """Returns once the bot has logged in."""
        logins = len(self.logins)
        process = await self.spawn(**env)
        await self.until(lambda: len(self.logins) > logins or process.returncode is not None)
        assert process.returncode is None, self.log.read_text()
        return process

    async def stop(self, *, kill: bool = False) -> None:
        while self.processes:
            process = self.processes.pop()
            if process.returncode is None:
                (process.kill if kill else process.terminate)()
                try:
                    await asyncio.wait_for(process.wait(), 15)
                except TimeoutError:
                    process.kill()
                    raise

    async def until(self, condition, timeout: float = 60) -> None:
        async with asyncio.timeout(timeout):
            while not condition():
                await asyncio.sleep(0.02)

    def forget_replies(self) -> None:
        self._replies.clear()

    async def slash(
        self, name: str, options: dict | None = None, *, user=PLAYER, place=HERE, focused=None, dm=False
    ) -> Reply:
        """Options are plain values, a User, a Role, or (filename, bytes). ``focused`` autocompletes."""
        root, path = self._leaves()[name]
        specs, options = {o["name"]: o for o in (path or [root])[-1].get("options", [])}, options or {}
        missing = [n for n, o in specs.items() if o.get("required") and n not in options and not focused]
        if missing or options.keys() - specs.keys():
            raise ValueError(f"/{name} takes {list(specs)}; got {list(options)}")
        if focused and not specs[focused].get("autocomplete"):
            raise LookupError(f"/{name} has no autocomplete for {focused}")
        resolved, wire = {}, []
        for key, value in options.items():
            if isinstance(value, User):
                member = value.member()
                resolved.setdefault("users", {})[value.id] = member.pop("user")
                resolved.setdefault("members", {})[value.id] = member
                value = value.id
            elif isinstance(value, Role):
                resolved.setdefault("roles", {})[value.id] = value.payload()
                value = value.id
            elif specs[key]["type"] == 11:
                attachment = self._store(*value)
                value = attachment["id"]
                resolved.setdefault("attachments", {})[value] = attachment
            wire.append({"name": key, "type": specs[key]["type"], "value": value, "focused": key == focused})
        for level in reversed(path):
            wire = [{"name": level["name"], "type": level["type"], "options": wire}]
        data = {"id": root["id"], "name": root["name"], "type": 1, "options": wire, "resolved": resolved}
        if "guild_id" in root:
            data["guild_id"] = root["guild_id"]
        return await self._interact(4 if focused else 2, data, user, place, dm=dm)

    async def click(self, message: dict, target: str, *, user=PLAYER, place=HERE, values=None) -> Reply:
        """Press a button, or choose ``values`` in a string select, by label or custom_id."""
        for item in walk(message["components"]):
            if target in (item.get("label"), item.get("custom_id")) and not item.get("disabled"):
                data = {
                    "custom_id": item["custom_id"],
                    "component_type": item["type"],
                    "values": values or [],
                }
                return await self._interact(3, data, user, place, message)
        raise LookupError(f"no enabled component {target!r}")

    async def submit(self, form: Reply, **values: str) -> Reply:
        """Fill in the text boxes of the form that a press opened."""
        boxes = [{"type": 4, "custom_id": id, "value": value} for id, value in values.items()]
        data = {
            "custom_id": form.data["custom_id"],
            "components": [{"type": 18, "component": b} for b in boxes],
        }
        return await self._interact(5, data, form.user, form.place, form.source)

    async def redeliver(self, reply: Reply) -> None:
        """Send the same interaction again, as a resumed gateway or a second process may see it."""
        await self.dispatch("INTERACTION_CREATE", reply.event, reply.place.guild_id)

    def _leaves(self) -> dict:
        def descend(root, path):
            subs = [o for o in (path or [root])[-1].get("options", []) if o["type"] in (1, 2)]
            if not subs:
                yield " ".join(n["name"] for n in [root, *path]), (root, path)
            for sub in subs:
                yield from descend(root, [*path, sub])

        roots = self.commands.get("global", []) + self.commands.get(GUILD, [])
        return dict(leaf for root in roots if root.get("type", 1) == 1 for leaf in descend(root, []))

    async def _interact(
        self, kind: int, data: dict, user: User, place: Place, source: dict | None = None, dm=False
    ) -> Reply:
        token, guild, channel = snowflake(), place.guild_id, place.payload()
        reply = self._replies[token] = Reply(user, source, place)
        reply.event = {
            "id": token,
            "token": token,
            "application_id": APP,
            "type": kind,
            "data": data,
            "version": 1,
            "guild_id": guild,
            "guild": {"id": guild, "locale": "en-US", "features": []},
            "channel_id": channel["id"],
            "channel": channel,
            "member": user.member(),
            "locale": "en-US",
            "app_permissions": str(self.app_permissions),
            "attachment_size_limit": 10 << 20,
            "context": 0,
            "authorizing_integration_owners": {"0": guild},
            **({"message": source} if source else {}),
        }
        if dm:
            reply.event |= {
                "user": user.member()["user"],
                "channel": {"id": channel["id"], "type": 1},
                "context": 1,
            }
            del reply.event["guild_id"], reply.event["guild"], reply.event["member"]
        await self.dispatch("INTERACTION_CREATE", reply.event, reply.place.guild_id)
        try:
            await reply.until(lambda r: r.kind is not None, DEADLINE)
            await reply.until(lambda r: not r.loading, self.patience)
        except TimeoutError:
            fault = "deferred, then no answer" if reply.kind else "no response in 3 s"
            error = TimeoutError if reply.kind else Late
            raise error(f"{data.get('name') or data['custom_id']}: {fault}") from None
        reply.finished = time.perf_counter() - reply.started if reply.kind == 5 else reply.latency
        return reply
