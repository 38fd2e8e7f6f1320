"""Time to the answer, beside the no-op: under each rule set, in Polish, and on an old database."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Awaitable
from statistics import median, quantiles

from benchmarks.rig import EDITIONS, fearbot, noop_bot, script, with_its_edits
from bot.rules.model.campaign import Settings
from tests.wire.fake import WireFake
from tests.wire.model import Place, Reply, walk

ROUNDS, WARM_UP = 200, 20
_PAUSE = 0.005  # seconds, so that each command meets a bot at rest


class Stopwatch:
    def __init__(self) -> None:
        self.times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    async def time(self, table: str, what: str, interaction: Awaitable[Reply]) -> Reply:
        await asyncio.sleep(_PAUSE)
        reply = await interaction
        self.times[table][what].append(reply.finished * 1000)
        return reply

    async def fight(self, table: str, wire: WireFake, place: Place) -> None:
        def next_round(card: dict) -> Awaitable[Reply]:
            ids = (item.get("custom_id", "") for item in walk(card["components"]))
            return with_its_edits(
                wire, wire.click(card, next(id for id in ids if ":next-round:" in id), place=place)
            )

        def slash(name: str, focused: str | None = None, **options: str) -> Awaitable[Reply]:
            return with_its_edits(wire, wire.slash(name, options, focused=focused, place=place))

        test = await self.time(table, "/fear", slash("fear", source="dragon"))
        assert "Otto" in test.text and not test.ephemeral
        board = (await next_round(test.message)).message
        pressed = await self.time(table, "Next round", next_round(board))
        assert pressed.kind == 7 and " 3" in board["embeds"][0]["title"]
        await self.time(table, "/insanity", slash("insanity"))
        await self.time(table, "autocomplete", slash("fear", "source", source="dra"))
        await slash("scene end")
        wire.forget_replies()

    def report(self, beside: dict[str, str]) -> None:
        """`beside` pairs a table with the one that it is compared to."""
        yardstick = median(self.times.pop("no-op")["no-op"][WARM_UP:])
        print(f"no-op: median {yardstick:.2f} ms; load average {os.getloadavg()[0]:.1f}")
        for table, commands in self.times.items():
            for what, times in commands.items():
                usual, slow = median(times[WARM_UP:]), quantiles(times[WARM_UP:], n=20)[-1]
                line = (
                    f"{table:11}{what:13}{usual:6.2f} ms, {usual / yardstick:.2f} x no-op, p95 {slow:.1f} ms"
                )
                if other := beside.get(table):
                    line += f", {usual / median(self.times[other][what][WARM_UP:]):.2f} x {other}"
                print(line)


async def run() -> None:
    tables = {settings.rules: settings for settings in EDITIONS} | {"Polish": Settings(language="pl")}
    watch = Stopwatch()
    async with (
        noop_bot() as noop,
        fearbot(servers=len(tables), settings=list(tables.values())) as new,
        fearbot() as empty,
        fearbot(stored_servers=10_000, entries=100_000) as old,
    ):
        # In turns, so that the machine's moods fall on all alike.
        turns = [(table, new, place) for table, place in zip(tables, new.places, strict=True)]
        for _ in range(WARM_UP + ROUNDS):
            for table, wire, place in [*turns, ("empty", empty, Place()), ("old", old, Place())]:
                await watch.time("no-op", "no-op", noop.slash("noop"))
                await watch.fight(table, wire, place)
    watch.report({"Polish": "chart", "old": "empty"})


async def prepared() -> None:
    watch = Stopwatch()
    async with noop_bot() as noop, fearbot() as fast, fearbot(argv=script("unprepared_bot.py")) as ordinary:
        for _ in range(WARM_UP + ROUNDS):
            for table, wire in (("prepared", fast), ("ordinary", ordinary)):
                await watch.time("no-op", "no-op", noop.slash("noop"))
                await watch.fight(table, wire, Place())
    watch.report({"ordinary": "prepared"})


async def stages() -> None:
    watch = Stopwatch()
    async with noop_bot() as noop, fearbot(servers=len(EDITIONS), argv=script("timed_bot.py")) as wire:
        for _ in range(WARM_UP + ROUNDS):
            for settings, place in zip(EDITIONS, wire.places, strict=True):
                await watch.time("no-op", "no-op", noop.slash("noop"))
                await watch.fight(settings.rules, wire, place)
        await wire.stop()
        watch.report({})
        print(*(line for line in wire.log.read_text().splitlines() if line.startswith("Stages")), sep="\n")
