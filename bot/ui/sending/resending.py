"""Sending again when a connection drops. discord.py retries Discord's own errors, but on Linux no drop."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

T = TypeVar("T")
DROPPED = (aiohttp.ClientError, OSError)  # the request may or may not have arrived
_PAUSES = (0.05, 0.25, 0.75)  # seconds; a first response has three in all


class NeverArrived(Exception):
    """Every attempt dropped, and Discord is known to have none of them."""


async def retried(
    send: Callable[[], Awaitable[T]], on_drop: Callable[[BaseException], None] = lambda _: None
) -> T:
    """For a request that does no harm if it arrives twice."""
    pauses = list(_PAUSES)
    while True:
        try:
            return await send()
        except DROPPED as error:
            on_drop(error)
            if not pauses:
                raise
        await asyncio.sleep(pauses.pop(0))


async def sent_once(send: Callable[[], Awaitable[object]], arrived: Callable[[], Awaitable[bool]]) -> None:
    """For a request that must not arrive twice."""
    for _ in _PAUSES:
        try:
            await send()
            return
        except DROPPED as drop:
            await asyncio.sleep(_PAUSES[-1])  # Discord may still be working on it
            try:
                if await retried(arrived):
                    return
            except discord.HTTPException:
                raise drop from None
    raise NeverArrived("the connection kept dropping")


def fresh(message: dict[str, Any]) -> dict[str, Any]:
    """With copies of its files, since an attempt reads them to their end."""

    def copy(file: Any) -> discord.File:
        return discord.File(io.BytesIO(file.fp.getvalue()), file.filename)

    if "file" in message:
        return {**message, "file": copy(message["file"])}
    if "attachments" in message:
        return {**message, "attachments": [copy(file) for file in message["attachments"]]}
    return message


def as_edit(message: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The message as an edit, which keeps whatever it does not name; and its pings as a message apart."""
    edit = {"content": None, "embed": None, "view": None, **message}
    file, pinged = edit.pop("file", None), edit.pop("allowed_mentions", None)
    edit["attachments"] = [file] if file else []
    if not pinged:
        return edit, []
    return {**edit, "content": None}, [{"content": message["content"], "allowed_mentions": pinged}]
