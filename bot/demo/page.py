"""simcord's page, with our style and script added. It has no hook for that, so its version is pinned."""

from pathlib import Path
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_ADDED = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDED.get(request.path):
            response.text += "\n" + Path(__file__).with_name(name).read_text("utf-8")
        return response


def page_of(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: list[simcord.MemberActor], port: int | None
) -> Preview:
    page = env.preview(channel, viewers=viewers, layout="channel", port=port)
    page._server = _Server(page, port or 0)
    return page
