"""Bursts, long runs, floods and large files. The fake Discord fails any acknowledgement later than 3 s."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from benchmarks.rig import fearbot, megabytes, noop_bot, with_its_edits
from tests.wire.fake import Late, WireFake
from tests.wire.model import Place, Reply

T = TypeVar("T")
DRAGON = {"source": "dragon", "another": True}


async def _at_once(wire: WireFake, command: str, options: dict, answer: str) -> tuple[list[Reply], float]:
    """Five on each server. After a private deferral, the answer is a follow-up."""

    async def one(place: Place) -> Reply:
        reply = await wire.slash(command, options, place=place)
        return await reply.until(lambda reply: answer in reply.text, 60)

    started = time.perf_counter()
    replies = await asyncio.gather(*map(one, wire.places * 5))
    return replies, time.perf_counter() - started


async def burst() -> None:
    """The servers play every rule set. The first burst meets a bot that has just started."""
    async with noop_bot(servers=200) as noop, fearbot(servers=200, entries=0) as wire:
        for cache in ("empty", "full"):
            _, yardstick = await _at_once(noop, "noop", {}, "ok")
            started, logged = time.perf_counter(), wire.log.read_text().count("/fear ok")
            replies, took = await _at_once(wire, "fear", DRAGON, "Otto")
            await wire.until(lambda n=logged: wire.log.read_text().count("/fear ok") == n + 1000)
            print(
                f"1,000 /fear at once on 200 servers, cache {cache}: all answered in {took:.2f} s, "
                f"{took / yardstick:.1f} x the no-op's {yardstick:.2f} s; slowest acknowledgement "
                f"{max(r.latency for r in replies):.2f} s, {sum(r.kind == 5 for r in replies)} deferred; "
                f"earlier cards edited by {time.perf_counter() - started:.1f} s; "
                f"peak {megabytes(wire):.0f} MB; load average {os.getloadavg()[0]:.1f}"
            )
            for place in wire.places:
                await with_its_edits(wire, wire.slash("scene end", place=place))
            wire.forget_replies()
        for place in wire.places:
            export = await wire.slash("campaign export", place=place)
            history = json.loads(wire.files[export.message["attachments"][0]["id"]])["history"]
            assert sum(entry["action"] == "/fear" for entry in history) == 10
        print("  each was applied once")


@contextmanager
def _cores_kept_busy(each: int) -> Iterator[None]:
    """Run this many spinning processes for each core. They end with this process, even if it is killed."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**6))"
    count = each * len(os.sched_getaffinity(0))
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


async def _acknowledgements(wire: WireFake, command: str, options: dict, answer: str) -> str:
    """Send the burst, and say how many of its commands missed the deadline."""

    async def one(place: Place) -> Reply | None:
        try:
            reply = await wire.slash(command, options, place=place)
        except Late:
            return None
        return await reply.until(lambda reply: answer in reply.text, 120)

    started = time.perf_counter()
    replies = await asyncio.gather(*map(one, wire.places * 5))
    waits = [reply.latency for reply in replies if reply]
    return (
        f"{replies.count(None)} acknowledged late, slowest of the rest {max(waits, default=0):.2f} s, "
        f"answered in {time.perf_counter() - started:.1f} s"
    )


async def busy() -> None:
    """The burst on a bot that has just started, while other programs compete for every core."""
    for each in (1, 2, 3):
        async with noop_bot(servers=200) as noop, fearbot(servers=200, entries=0) as wire:
            with _cores_kept_busy(each):
                yardstick = await _acknowledgements(noop, "noop", {}, "ok")
                result = await _acknowledgements(wire, "fear", DRAGON, "Otto")
            print(
                f"1,000 /fear at once, beside {each} busy process(es) for each core: {result}; "
                f"peak {megabytes(wire):.0f} MB; load average {os.getloadavg()[0]:.1f}\n"
                f"  the no-op: {yardstick}"
            )


async def endurance() -> None:
    fight = [("fear", DRAGON), ("round", {}), ("engage", {}), ("insanity", {}), ("status", {})]
    fight += [("fear", DRAGON), ("undo", {}), ("history", {}), ("round", {}), ("scene end", {})]

    async def play(places: list[Place]) -> None:
        for place in places:
            for command, options in fight:
                assert "Reference" not in (await wire.slash(command, options, place=place)).text

    async with fearbot(servers=100, entries=0) as wire:
        sizes, started = [], time.perf_counter()
        for _ in range(50):
            await asyncio.gather(*(play(wire.places[first::10]) for first in range(10)))
            wire.forget_replies()
            sizes.append(megabytes(wire, "VmRSS"))
        rate = 50_000 / (time.perf_counter() - started)
    print(
        f"50,000 mixed commands at {rate:.0f} a second; MB after each 10,000:",
        *(f"{mb:.1f}" for mb in sizes[9::10]),
    )


async def _beside(wire: WireFake, label: str, work: Awaitable[T]) -> T:
    """Play on a second server while the first does something heavy."""
    task, waits, started = asyncio.ensure_future(work), [], time.perf_counter()
    while not task.done():
        for command, options in (("fear", DRAGON), ("scene end", {})):
            waits.append((await wire.slash(command, options, place=Place(1))).finished)
    took = time.perf_counter() - started
    print(
        f"{label}: {took:.1f} s; another server's slowest answer {max(waits):.2f} s; "
        f"peak so far {megabytes(wire):.0f} MB"
    )
    return await task


async def neighbours() -> None:
    async with fearbot(servers=2, entries=100_000) as wire:
        flood = asyncio.gather(*(wire.slash("ip add", {"who": "party", "points": "1"}) for _ in range(1000)))
        replies = await _beside(wire, "1,000 commands at once from one user", flood)
        refused = [reply.finished for reply in replies if "commands waiting" in reply.text]
        print(f"  {len(refused)} were refused, the last after {max(refused):.2f} s")
        export = await _beside(wire, "export of 100,000 entries", wire.slash("campaign export"))
        file = export.message["attachments"][0]
        print(f"  {file['filename']}, {file['size'] / 2**20:.1f} MB, in {len(export.messages)} file(s)")
        upload = {"file": (file["filename"], wire.files[file["id"]])}
        assert (
            "is restored" in (await _beside(wire, "its import", wire.slash("campaign import", upload))).text
        )


async def archive() -> None:
    async with fearbot(entries=100_000) as wire:
        for channel in (1, 2, 3):
            export = await wire.slash("campaign export")
            (file,) = export.message["attachments"]
            upload = {"file": (file["filename"], wire.files[file["id"]])}
            restored = await wire.slash("campaign import", upload, place=Place(channel=channel))
            assert "is restored" in restored.text
            print(
                f"100,000 entries: out in {export.finished:.2f} s, in again in {restored.finished:.2f} s, "
                f"{restored.finished / export.finished:.2f} x; peak so far {megabytes(wire):.0f} MB; "
                f"load average {os.getloadavg()[0]:.1f}"
            )
