"""A bot that is behind acknowledges first."""

import asyncio
import sys

from tests.process.test_faults import POINT, insanity, while_locked
from tests.wire.model import Place

# With no timer to fall back on, only being behind can make it defer.
NEVER_LATE = (
    "from bot import cli; from bot.ui.sending import delivery; delivery.DEFER_AFTER = 600; cli.main()"
)


async def test_a_backlog_is_acknowledged_before_any_of_it_is_done(wire, empty_url):
    wire.argv = (sys.executable, "-c", NEVER_LATE)
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    wire.forget_replies()
    burst = []

    async def while_it_waits():
        # Sent once the lock is held, or the first could be done before the last arrives.
        burst.extend(asyncio.create_task(wire.slash("ip add", POINT)) for _ in range(40))
        await wire.until(lambda: sum(reply.loading for reply in wire._replies.values()) == 8, 10)
        return await wire.slash("help", place=Place(1))

    (neighbour,) = await while_locked(empty_url, 10, while_it_waits())
    await asyncio.gather(*burst, return_exceptions=True)
    assert [reply.kind for reply in list(wire._replies.values())[32:40]] == [5] * 8
    assert neighbour.kind == 4, "one server's flood is no reason to defer another's command"
    assert (await wire.slash("ip add", POINT)).kind == 4 and await insanity(wire) == 41
