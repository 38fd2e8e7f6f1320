"""Queues that keep one busy server from holding up the rest."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.rules.base import limits


class ServerQueues:
    """A server sends one request at a time to the database, and each campaign has a bounded backlog."""

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: dict[int, Counter[int | None]] = {}

    @asynccontextmanager
    async def turn(self, server: int, campaign: int | None) -> AsyncIterator[None]:
        if server not in self._locks:
            self._locks[server], self._waiting[server] = asyncio.Lock(), Counter()
        waiting = self._waiting[server]
        if waiting[campaign] > limits.BACKLOG:
            raise Refusal(
                "This campaign has {most} commands waiting, which is the limit. Try again in a moment.",
                most=limits.BACKLOG,
            )
        waiting[campaign] += 1
        try:
            async with self._locks[server]:
                yield
        finally:
            waiting[campaign] -= 1
            if not waiting.total():
                del self._locks[server], self._waiting[server]
