"""Things going wrong around a running bot."""

import asyncio
import json
import os
import random
import re
import shlex
import sys
from collections import Counter

import pytest
from sqlalchemy import text

from bot.storage.database import Database
from tests.process.test_running import export_of

POINT = {"who": "Hans", "points": "1"}
RESTART = os.environ.get("TEST_POSTGRES_CTL")


@pytest.fixture
async def running(wire):
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    return wire


async def insanity(wire):
    return int(re.search(r"Hans · (\d+) Insanity Point", (await wire.slash("insanity")).text)[1])


@pytest.mark.parametrize("seed", range(2))
async def test_a_kill_under_load_loses_nothing_shown_and_half_applies_nothing(wire, seed):
    """Five kills for each seed: ten in all."""
    moments, shown = random.Random(seed), {place: set() for place in wire.places}
    await wire.start()
    for place in wire.places:
        await wire.slash("character import", {"file": ("p.csv", b"name,cl\nA,1\nB,2\nC,3\n")}, place=place)

    async def play(place):
        while True:
            reason = f"horror {moments.random()}"
            reply = await wire.slash("ip add", {"who": "party", "points": "1", "reason": reason}, place=place)
            assert reason in reply.text
            shown[place].add(reason)

    for _ in range(5):
        before, players = (
            sum(map(len, shown.values())),
            [asyncio.create_task(play(place)) for place in wire.places * 3],
        )
        await wire.until(lambda before=before: sum(map(len, shown.values())) > before)
        await asyncio.sleep(moments.uniform(0, 0.3))
        await wire.stop(kill=True)
        for player in players:
            player.cancel()
        assert not any(
            isinstance(end, AssertionError) for end in await asyncio.gather(*players, return_exceptions=True)
        )
        await wire.start()
        for place in wire.places:
            export = await export_of(wire, place=place)
            stored = Counter(event["note"] for entry in export["history"][1:] for event in entry["events"])
            assert shown[place] <= stored.keys() and set(stored.values()) <= {3}
            assert [character["insanity_points"] for character in export["characters"]] == [len(stored)] * 3


async def while_locked(url, seconds, *commands):
    other = Database(url)
    async with other.write() as connection:
        await connection.execute(text("UPDATE campaigns SET version = version"))
        pending = asyncio.gather(*commands)
        await asyncio.wait([pending], timeout=seconds)
    await other.close()
    return await pending


async def test_a_database_held_for_4_s_is_waited_for_and_each_reply_keeps_its_privacy(running, empty_url):
    """The fake fails any interaction that is not acknowledged in 3 s."""
    await running.slash("campaign claim")
    await running.slash("fear", {"source": "dragon", "roll": 87})
    commands = [
        ("round", {}),
        ("ip add", {"who": "Zed", "points": "1"}),
        ("fear", {"source": "vampire", "hidden": True}),
    ]
    ended, refused, hidden = await while_locked(
        empty_url, 4, *(running.slash(*command) for command in commands)
    )
    assert ended.kind == 5 and "Round 2" in ended.text and not ended.ephemeral
    await refused.until(lambda reply: reply.cards)
    assert refused.message["deleted"] and refused.messages[1]["flags"] & 64 and "Zed" in refused.text
    await running.until(lambda: running.posts, 20)  # a follow-up would show the command as it was typed
    (public,) = running.posts
    assert hidden.ephemeral and len(hidden.cards) == 1
    assert not public["flags"] & 64 and "Vampire" not in json.dumps(public)
    assert (await export_of(running))["campaign"]["round"] == 2


async def test_a_database_that_stays_locked_gets_a_message_with_the_logs_reference(running, empty_url):
    async def refused():
        reply = await running.slash("ip add", POINT)
        return await reply.until(lambda reply: reply.cards)

    (reply,) = await while_locked(empty_url, 30, refused())
    assert "The database is busy. Nothing was changed." in reply.text
    assert re.search(r"Reference (\w+)", reply.text)[1] in running.log.read_text()
    await running.slash("ip add", POINT)
    assert await insanity(running) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_loses_nothing_and_needs_no_restart(wire):
    import resource

    process = await wire.start(DATABASE_URL="sqlite:///own.db")
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    # Past this size the kernel refuses the write, part of the way through a commit.
    resource.prlimit(
        process.pid, resource.RLIMIT_FSIZE, ((wire.folder / "own.db-wal").stat().st_size + 130_000, usual[1])
    )
    replies = [(await wire.slash("ip add", POINT)).text for _ in range(10)]
    saved = sum("gains 1 Insanity Point" in reply for reply in replies)
    assert 0 < saved < 10 and all("disk is full" in reply for reply in replies[saved:])
    assert await insanity(wire) == saved
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
    await wire.slash("ip add", POINT)
    assert await insanity(wire) == saved + 1


async def test_a_dropped_gateway_resumes_and_its_replay_is_ignored(running):
    reply = await running.slash("ip add", POINT)
    await running.drop_gateway()
    await running.redeliver(reply)
    await running.slash("ip add", POINT)
    assert await insanity(running) == 2


@pytest.mark.parametrize("status", [429, 500])
async def test_discord_failing_once_after_the_commit_is_retried(running, status):
    running.faults = [status]
    assert "gains 1 Insanity Point" in (await running.slash("ip add", POINT)).text
    assert await insanity(running) == 1


async def test_a_result_that_discord_will_not_take_as_a_reply_is_posted_in_the_channel(running):
    running.faults = [500, 500]
    with pytest.raises(TimeoutError):
        await running.slash("ip add", POINT)
    await running.until(lambda: running.posts)
    assert "gains 1 Insanity Point" in json.dumps(running.posts) and await insanity(running) == 1


@pytest.mark.skipif(not RESTART, reason="set TEST_POSTGRES_CTL, and run it alone")
async def test_postgres_restarting(running):
    async def postgres(*action):
        assert await (await asyncio.create_subprocess_exec(*shlex.split(RESTART), *action)).wait() == 0

    await running.slash("ip add", POINT)
    await postgres("stop", "-m", "immediate")
    try:
        reply = await running.slash("ip add", POINT)
    finally:
        await postgres("start")
    assert "cannot be reached. Nothing was changed." in reply.text
    await running.slash("ip add", POINT)
    await postgres("restart", "-m", "fast")
    await running.slash("ip add", POINT)
    assert await insanity(running) == 3
