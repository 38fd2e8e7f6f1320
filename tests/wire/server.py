"""Discord's gateway and REST routes, on loopback."""

import asyncio
import itertools
import json
import mimetypes
import time

from aiohttp import WSMsgType, web

from tests.wire.line import Line
from tests.wire.model import (
    APP,
    BOT,
    CHANNEL,
    DEADLINE,
    EPHEMERAL,
    EVERYONE,
    INVITED,
    LOADING,
    STAMP,
    Place,
    Reply,
    User,
    as_listed,
    over_limit,
    pinged_by,
    respond,
    snowflake,
)


class Server:
    def __init__(self, servers: int):
        self.places = [Place(n) for n in range(servers)]
        self.commands: dict[str, list[dict]] = {}  # "global" or a server's id -> the synced JSON
        self.files: dict[str, bytes] = {}  # by attachment id
        self.posts: list[dict] = []  # sent to a channel, not as a reply
        self.unhandled: list[str] = []  # routes that the bot called and this fake lacks
        self.rejected: list[str] = []  # limits that the bot's messages broke
        self.logins: list[tuple[float, dict]] = []
        self.faults: list[int] = []  # statuses to answer the next callbacks with
        self.line = Line()
        self.pinged: list[str] = []  # users who were notified
        self.app_permissions = EVERYONE
        self.application: dict = {}  # settings that differ from a new application's
        self.granted: dict[str, int] = {}  # by server: what the bot's roles allow, if not what it asks for
        self.server_name = "Fake"
        self.refusals: dict[str, tuple[int, dict]] = {}  # by "METHOD path": a status and a body
        self.requests: list[str] = []
        self.syncs = self.resumes = 0
        self.rejects_token, self.logins_left, self.logins_reset_ms = False, 1000, 60_000
        self.sockets: dict[int, web.WebSocketResponse] = {}  # by shard
        self._sessions: dict[str, int] = {}
        self._shard_count = 1
        self._replies: dict[str, Reply] = {}
        self._seq = itertools.count(1)

    async def listen(self) -> None:
        api, app = (
            "/api/v10",
            web.Application(client_max_size=25 << 20, middlewares=[self.line.carry, self._admit]),
        )
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/cdn/{id}/{name}", self._download),
                web.put(api + "/applications/{app}/commands", self._sync),
                web.put(api + "/applications/{app}/guilds/{guild}/commands", self._sync),
                web.get(api + "/applications/{app}/commands", self._registered),
                web.get(api + "/applications/{app}/guilds/{guild}/commands", self._registered),
                web.get(api + "/users/@me/guilds", self._guilds),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._webhook),
                web.route("*", api + "/webhooks/{app}/{token}/messages/{message}", self._webhook),
                web.post(api + "/channels/{channel}/messages", self._post),
                web.get(api + "/channels/{channel}/messages", self._history),
                web.patch(api + "/channels/{channel}/messages/{message}", self._patch),
                web.route("*", "/{rest:.*}", self._other),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self._ws_url = f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _admit(self, request, handler):
        asked = f"{request.method} {request.path.removeprefix('/api/v10')}"
        if "Authorization" in request.headers:
            self.requests.append(asked)
        if asked in self.refusals:
            status, body = self.refusals[asked]
            return respond(body, status)
        return await handler(request)

    # Gateway frames are plain text: discord.py only decompresses binary ones.

    async def dispatch(self, event: str, data: dict, server: str = "0") -> None:
        await self.dispatch_to(self._shard_of(server), event, data)

    async def dispatch_to(self, shard: int, event: str, data: dict) -> None:
        await self._send(self.sockets[shard], event, data)

    async def drop_gateway(self) -> None:
        """Cut the connection as Discord does, and wait for the bot to resume."""
        resumes = self.resumes
        await self.sockets[0].close(code=4000)
        async with asyncio.timeout(30):
            while self.resumes == resumes:
                await asyncio.sleep(0.02)

    def guild(self, place: Place) -> dict:
        return {
            "id": place.guild_id,
            "name": "Fake",
            "owner_id": User("owner").id,
            "member_count": 1,
            "members": [{**User().member(), "user": BOT}],
            "channels": [place.payload()],
            "roles": [{"id": place.guild_id, "name": "@everyone", "permissions": str(EVERYONE)}],
        }

    def _shard_of(self, server: str) -> int:
        return (int(server) >> 22) % self._shard_count

    async def _send(self, socket, event: str, data: dict) -> None:
        await socket.send_json({"op": 0, "t": event, "s": next(self._seq), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 6:
                self.sockets[self._sessions[packet["d"]["session_id"]]] = socket
                await self._send(socket, "RESUMED", {})
                self.resumes += 1
            elif packet["op"] == 2:
                await self._identify(socket, packet["d"])
        return socket

    async def _identify(self, socket, identify: dict) -> None:
        shard, self._shard_count = identify.get("shard", (0, 1))
        places, session = [p for p in self.places if self._shard_of(p.guild_id) == shard], snowflake()
        self.sockets[shard], self._sessions[session] = socket, shard
        await self._send(
            socket,
            "READY",
            {
                "v": 10,
                "user": BOT,
                "session_id": session,
                "resume_gateway_url": self._ws_url,
                "guilds": [{"id": p.guild_id, "unavailable": True} for p in places],
                "shard": [shard, self._shard_count],
                "application": {"id": APP, "flags": 0},
            },
        )
        for place in places:
            await self._send(socket, "GUILD_CREATE", {**self.guild(place), "unavailable": False})
        self.logins.append((time.monotonic(), identify))

    async def _other(self, request):
        if self.rejects_token:
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        known = {
            "/users/@me": BOT,
            "/oauth2/applications/@me": {
                "id": APP,
                "name": "bot",
                "description": "",
                "icon": None,
                "bot_public": True,
                "bot_require_code_grant": False,
                "owner": User("owner").member()["user"],
                "verify_key": "",
                "interactions_endpoint_url": None,
                "integration_types_config": {"0": {}},
                **self.application,
            },
            "/gateway/bot": {
                "url": self._ws_url,
                "shards": 1,
                "session_start_limit": {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": self.logins_reset_ms,
                    "max_concurrency": 1,
                },
            },
        }.get(request.path.removeprefix("/api/v10"))
        if request.method == "GET" and known is not None:
            return respond(known)
        self.unhandled.append(f"{request.method} {request.path}")
        return respond({"code": 0, "message": f"the fake lacks {self.unhandled[-1]}"}, 404)

    async def _sync(self, request):
        guild = request.match_info.get("guild")
        extra = {"application_id": APP, "version": "1", **({"guild_id": guild} if guild else {})}
        ids = {c["name"]: c["id"] for c in self.commands.get(guild or "global", [])}  # a name keeps its id
        tree = [
            {"description": "", **c, "id": ids.get(c["name"]) or snowflake(), **extra}
            for c in await request.json()
        ]
        self.commands[guild or "global"] = tree
        self.syncs += 1
        return respond(tree)

    async def _registered(self, request):
        return respond(
            [as_listed(c) for c in self.commands.get(request.match_info.get("guild", "global"), [])]
        )

    async def _guilds(self, request):
        after, most = int(request.query.get("after", 0)), min(int(request.query.get("limit", 200)), 200)
        ids = [place.guild_id for place in self.places if int(place.guild_id) > after][:most]
        return respond(
            [
                {"id": id, "name": self.server_name, "permissions": str(self.granted.get(id, INVITED))}
                for id in ids
            ]
        )

    async def _callback(self, request):
        body, files = await self._read(request)
        reply = self._replies.get(request.match_info["token"])
        if self.faults:
            return self._fault()
        if reply and reply.kind is not None:
            return respond({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        if not reply or time.perf_counter() - reply.started > DEADLINE:
            return respond({"code": 10062, "message": "Unknown interaction"}, 404)
        if refusal := self._refuse(body.get("data") or {}):
            return refusal
        reply.kind, reply.data = body["type"], body.get("data") or {}
        reply.latency = time.perf_counter() - reply.started
        if reply.kind in (4, 5):
            reply.messages.append(self._create(reply.data, files))
            reply.message["flags"] |= LOADING if reply.kind == 5 else 0
        elif reply.kind in (6, 7):
            reply.messages.append(self._edit(reply.source, reply.data, files))
        reply.changed.set()
        result = {"interaction": {"id": request.match_info["id"]}, "resource": {"type": reply.kind}}
        if reply.messages:
            result["interaction"].update(
                response_message_id=reply.message["id"],
                response_message_loading=reply.loading,
                response_message_ephemeral=reply.ephemeral,
            )
        if reply.kind in (4, 7):
            result["resource"]["message"] = reply.message
        return respond(result)

    async def _webhook(self, request):
        body, files = await self._read(request)
        reply, target = self._replies.get(request.match_info["token"]), request.match_info.get("message")
        if not reply or reply.kind is None:
            return respond({"code": 10015, "message": "Unknown Webhook"}, 404)
        if refusal := self._refuse(body):
            return refusal
        reply.changed.set()  # waiters run after this handler: nothing below awaits
        if target is None and not reply.loading:
            about = {"id": reply.event["id"], "type": 2, "user": reply.user.member()["user"]}
            about |= {
                "authorizing_integration_owners": {},
                "original_response_message_id": reply.message["id"],
            }
            reply.messages.append(self._create(body, files) | {"interaction_metadata": about})
            return respond(reply.messages[-1])
        found = (
            reply.messages[:1]
            if target in (None, "@original")
            else [m for m in reply.messages if m["id"] == target]
        )
        if not found or found[0].get("deleted"):
            return respond({"code": 10008, "message": "Unknown Message"}, 404)
        if request.method == "DELETE":
            self._edit(found[0], {}, [])["deleted"] = True
            return web.Response(status=204)
        return respond(found[0] if request.method == "GET" else self._edit(found[0], body, files))

    def _fault(self) -> web.Response:
        response = respond({"code": 0, "message": "Try later", "retry_after": 0.2}, self.faults.pop(0))
        response.headers["Via"] = "1.1 google"  # without it, discord.py takes a 429 for a ban
        return response

    def _refuse(self, body: dict) -> web.Response | None:
        if limit := over_limit(body):
            self.rejected.append(limit)
            return respond({"code": 50035, "message": f"Invalid Form Body: {limit}"}, 400)
        return None

    async def _post(self, request):
        body, files = await self._read(request)
        if not (body.get("enforce_nonce") and any(post["nonce"] == body["nonce"] for post in self.posts)):
            self.posts.append(self._create(body, files) | {"nonce": body.get("nonce")})
        return respond(self.posts[-1])

    async def _patch(self, request):
        body, files = await self._read(request)
        said = (message for reply in reversed(self._replies.values()) for message in reply.messages)
        message = next((m for m in said if m["id"] == request.match_info["message"]), None)
        if not message or message.get("deleted"):
            return respond({"code": 10008, "message": "Unknown Message"}, 404)
        return self._refuse(body) or respond(self._edit(message, body, files))

    async def _history(self, request):
        said = [message for reply in self._replies.values() for message in reply.messages]
        return respond([m for m in reversed(said) if not m["flags"] & EPHEMERAL and not m.get("deleted")])

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _read(self, request) -> tuple[dict, list[dict]]:
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read() or "{}"), []
        form = await request.post()
        files = [
            self._store(f.filename, f.file.read()) for f in form.values() if isinstance(f, web.FileField)
        ]
        return json.loads(form["payload_json"]), files

    def _store(self, filename: str, content: bytes) -> dict:
        key = snowflake()
        self.files[key] = content
        url = f"http://127.0.0.1:{self.port}/cdn/{key}/file"
        return {
            "id": key,
            "filename": filename,
            "size": len(content),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(filename)[0],
        }

    def _create(self, body: dict, files: list[dict]) -> dict:
        self.pinged += pinged_by(body)  # only a new message pings, never an edit
        return self._edit(
            {
                "id": snowflake(),
                "channel_id": CHANNEL,
                "author": BOT,
                "type": 0,
                "content": "",
                "embeds": [],
                "components": [],
                "attachments": [],
                "flags": (body.get("flags") or 0) & EPHEMERAL,
                "timestamp": STAMP,
                "edited_timestamp": None,
                "tts": False,
                "pinned": False,
                "mention_everyone": False,
                "mentions": [],
                "mention_roles": [],
            },
            body,
            files,
        )

    @staticmethod
    def _edit(message: dict, body: dict, files: list[dict]) -> dict:
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("allowed_mentions", None)):
            if key in body:
                message[key] = body[key] or empty
        if "attachments" in body:
            keep = {str(a["id"]) for a in body["attachments"]}
            message["attachments"] = [a for a in message["attachments"] if a["id"] in keep]
        message["attachments"] += files
        message["flags"] = message["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        return message
