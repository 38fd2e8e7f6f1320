"""simcord's page, made to look like a game. It has no hooks for that, so its version is pinned."""

import json
from pathlib import Path
from typing import Any, cast

import discord
import simcord
from aiohttp import web
from discord import app_commands
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.client import FearBot
from bot.demo import suggestions
from bot.rules.model import Campaign, Event
from bot.rules.model import events as kinds
from bot.storage.campaigns import Record

_ADDED = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    def __init__(self, preview: Preview, port: int, empty: bool) -> None:
        super().__init__(preview, port)
        self._channels = {channel.name: channel for channel in (preview.channel, *preview.channel.threads)}
        self._used: set[str] = set(suggestions.NEED_THE_SAMPLE_PARTY if empty else ())
        self._first_evening = Campaign() if empty else None  # how things stand, until its scene ends
        self._bot = cast(FearBot, preview.env.bot)
        self._bot.add_listener(self.on_interaction)
        self._bot.service.watchers.append(self._watch)
        payload_of = preview._page_payload
        preview._page_payload = lambda page: {**payload_of(page), "suggestion": self._suggestion(page.viewer)}  # type: ignore[method-assign]

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.application_command and interaction.command:
            self._used.add(interaction.command.qualified_name)

    def _watch(self, record: Record, events: list[Event], _: object) -> None:
        happened = set(map(type, events))
        over = kinds.SceneEnded in happened and kinds.Removed not in happened  # or a try was taken back
        self._first_evening = record.state if self._first_evening and not over else None

    def _suggestion(self, viewer: object) -> str:
        gm = viewer is self.preview.viewers[0]
        if self._first_evening and not self._first_evening.here.id:
            return suggestions.before_the_first_test(self._first_evening, gm=gm)
        return suggestions.suggestion(self._used, gm=gm, channel=self.preview.channel.name or "")

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/app.js":
            response.text += f"\nconst demo = {json.dumps(self._for_script())};"
        if name := _ADDED.get(request.path):
            response.text += "\n" + Path(__file__).with_name(name).read_text("utf-8")
        return response

    def _for_script(self) -> dict[str, object]:
        """Return the channels' tabs, and the commands that need no option."""
        return {
            "channels": [
                {"name": name, "label": f"{'↳' if channel.is_thread else '#'} {name}"}
                for name, channel in self._channels.items()
            ],
            "bare": [
                f"/{command.qualified_name}"
                for command in self._bot.tree.walk_commands()
                if isinstance(command, app_commands.Command)
                and not any(option.required for option in command.parameters)
            ],
        }

    async def _pages(self, request: Any) -> Any:
        """Open a page or, given `?channel=`, turn every page to it: simcord shows one channel at a time."""
        channel = self._channels.get(request.query.get("channel"))
        if channel is None or not self._authorized(request):
            return await super()._pages(request)
        self.preview.channel = channel
        for page in self.preview._pages.values():
            page.channel_id = channel.id
            page.target_id = page.window_end_id = self.preview._initial_target(page.viewer, channel.id)
        self.preview._publish_message_pages()
        return web.json_response({})


def page_of(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: list[simcord.MemberActor],
    port: int | None,
    *,
    empty: bool = False,
) -> Preview:
    """Return the page for a channel and its threads. The first viewer is the GM."""
    page = env.preview(channel, viewers=viewers, layout="channel", port=port)
    page._server = _Server(page, port or 0, empty)
    return page
