"""Every command, press and autocomplete in campaigns at the limits, beside a server that keeps playing.

None may make that server wait over 50 times its usual answer, or take the process past 200 MB.
"""

import asyncio
import copy
import os
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median

from benchmarks.isolation_campaigns import GM, PLAYER, Size, build
from benchmarks.load import DRAGON
from benchmarks.rig import fearbot, megabytes, with_its_edits
from bot.rules.base import limits
from bot.rules.model import Settings
from tests.every_command import COMMANDS, EVERYONE
from tests.wire.fake import Late, WireFake
from tests.wire.model import DEADLINE, Place, Reply, User, walk

MOST_TIMES, MOST_MB = 50, 200
NEIGHBOUR, LARGE, ASIDE = Place(0), Place(1), Place(1, channel=1)
_ALL, _PARTY = {"who": "everyone"}, {"who": "party"}
_HEAVIEST = {  # in place of the usual options
    **dict.fromkeys(("fear", "terror"), _ALL | {"another": True}),
    **dict.fromkeys(("approach", "engage", "test", "frenzy", "source out-of-sight", "scene rejoin"), _ALL),
    **dict.fromkeys(("effect clear", "effect cornered", "modifier add", "modifier remove"), _ALL),
    **dict.fromkeys(("ip add", "ip remove", "corruption", "fate set", "resolve refresh"), _PARTY),
    "scene split": {"who": "Guard b"},
    "insanity": {"character": "party"},
    "effect set": _ALL | {"effect": "Broken"},
    "character add": {"name": "Karl"},
    "npc add": {"name": "Wolf"},
    "npc edit": {"name": "Guard a"},
    "npc remove": {"name": "Guard c"},
    "odds": {"source": "dragon"},
    "campaign gm add": {"member": PLAYER},
    "campaign gm remove": {"member": PLAYER},
    "campaign bind": {"name": "Default"},
    "campaign delete": {"name": "Default"},
}
_LAST = (  # each leaves less for the others to work on
    *(
        "campaign export",
        "source out-of-sight",
        "effect clear",
        "scene split",
        "scene merge",
        "scene end",
        "undo",
    ),
    *(
        "npc remove",
        "character remove",
        "campaign new",
        "campaign import",
        "campaign bind",
        "campaign unbind",
    ),
    *("forget-me", "campaign delete"),
)
_OF_A_FIGHT = "/(status|round|fear|insanity|history|scene end|undo)( as a player)?$|Act…$|autocomplete fear"
_LARGEST = "/(status|round|scene end)$|autocomplete fear source"
CAMPAIGNS = {  # each with the steps that are played in it by default
    "crowd": (Size(Settings("4e", ledgers="private"), faced=1), ""),
    "chart": (Size(Settings(rolls="button"), faced=1), f"{_OF_A_FIGHT}|/(ip|disorder|chart|odds)|Roll"),
    "long": (
        Size(Settings("2e"), faced=1, sources=1, characters=50, npcs=limits.MOB, scenes=1, rounds=1000),
        f"{_OF_A_FIGHT}|/campaign delete|/forget-me",
    ),
    "fears": (Size(Settings("4e"), faced=8), f"{_LARGEST}|/round count|/campaign (export|import)"),
    "horde": (Size(Settings("4e"), faced=limits.SOURCES - 6), _LARGEST),
}


class Trial:
    """One large campaign, and the measuring of what is done in it."""

    def __init__(self, wire: WireFake, name: str, steps: str) -> None:
        self.wire, self.name, self.steps = wire, name, steps
        self.usual, self.misses, self.count = 0.0, list[str](), 0

    async def neighbour(self) -> list[float]:
        """Return how long the neighbour waits to start a fight, and to end it."""
        asked = (("fear", DRAGON), ("scene end", {}))
        return [(await self.wire.slash(*each, place=NEIGHBOUR)).finished for each in asked]

    def wants(self, step: str) -> bool:
        return bool(re.search(self.steps, step))

    async def measure(self, step: str, send: Callable[[], Awaitable[Reply]]) -> Reply | None:
        if not self.wants(step):
            return None
        before, started, waits = megabytes(self.wire), time.perf_counter(), list[float]()
        task = asyncio.ensure_future(self._finished(send))
        while not task.done():
            try:
                waits += await self.neighbour()
            except Late:
                waits.append(DEADLINE)
            await asyncio.wait([task], timeout=3 * self.usual)  # leaves most of the CPU to the step
        reply, times, peak = await task, max(waits) / self.usual, megabytes(self.wire)
        failed = reply is None or "Something went wrong" in reply.text
        failed |= bool(reply and step == "/campaign import" and "is restored" not in reply.text)
        missed = failed or times > MOST_TIMES or peak > max(before, MOST_MB)
        line = (
            f"{self.name} {step}: {times:.0f} x, {peak:.0f} MB, done in {time.perf_counter() - started:.1f} s"
        )
        print(line, "FAILED" if failed else _refusal(reply), "MISS" * missed, flush=True)
        self.count += 1
        self.misses += [line] * missed
        return reply

    async def _finished(self, send: Callable[[], Awaitable[Reply]]) -> Reply | None:
        try:
            return await with_its_edits(self.wire, send())
        except Late:
            return None

    async def command(self, name: str, options: dict, user: User = GM, note: str = "") -> Reply | None:
        send = partial(
            self.wire.slash, name, options, user=user, place=ASIDE if name == "scene split" else LARGE
        )
        return await self.measure(f"/{name}{note}{' as a player' * (user is PLAYER)}", send)

    async def autocompletes(self) -> None:
        """As a player, for whom the campaign is veiled."""
        for name, (root, path) in self.wire._leaves().items():
            for option in (path or [root])[-1].get("options", []):
                if option.get("autocomplete"):
                    key = option["name"]
                    send = partial(self.wire.slash, name, {key: "a"}, user=PLAYER, place=LARGE, focused=key)
                    await self.measure(f"autocomplete {name} {key}", send)

    async def presses(self, user: User) -> None:
        """Press each kind of button on the board and on the panel. A form is only opened."""
        seat = "player's" if user is PLAYER else "GM's"
        if not (self.wants(f"{seat} board: Act…") or self.wants(f"{seat} board: Roll")):
            return
        board = await self._finished(partial(self.wire.slash, "status", user=user, place=LARGE))
        assert board
        shown = next(card for card in board.cards if card["components"])
        cards, seen = [("board", copy.deepcopy(shown))], {"end-scene"}  # `/scene end` comes last
        for where, card in cards:
            for button in walk(card["components"]):
                verb, _, numbers = button.get("custom_id", "").partition(":")[2].partition(":")
                kind = f"{verb} {numbers.split(':')[1]}" if verb == "move" else verb
                if verb and kind not in seen and not button.get("disabled"):
                    seen.add(kind)
                    press = partial(
                        self.wire.click, copy.deepcopy(card), button["custom_id"], user=user, place=LARGE
                    )
                    reply = await self.measure(f"{seat} {where}: {button['label']}", press)
                    if reply and verb == "panel":
                        cards.append(("panel", copy.deepcopy(reply.cards[-1])))

    async def play(self) -> None:
        self.usual = median([(await self.neighbour())[0] for _ in range(40)])
        print(f"{self.name}: the neighbour's usual /fear takes {self.usual * 1000:.1f} ms")
        await self.command("status", {}, PLAYER, " from cold")
        await self.autocompletes()
        for name, (allowed, options) in COMMANDS.items():
            if allowed == EVERYONE:
                await self.command(name, options | _HEAVIEST.get(name, {}), PLAYER)
        await self.command("insanity", {"character": "Hans"}, note=" for one")
        await self.command("round", {"count": limits.ROUNDS}, note=" count:100")
        await self.presses(PLAYER)
        await self.presses(GM)
        heaviest = dict(_HEAVIEST)
        for name in (*(name for name in COMMANDS if name not in _LAST), *_LAST):
            options = COMMANDS[name][1] | heaviest.get(name, {})
            reply = await self.command(name, options)
            if reply and name == "campaign export" and reply.message["attachments"]:
                file = reply.message["attachments"][0]
                heaviest["campaign import"] = {"file": (file["filename"], self.wire.files[file["id"]])}
            elif reply and name == "forget-me":
                label = next(
                    button["label"] for button in walk(reply.message["components"]) if "label" in button
                )
                await self.measure(
                    "/forget-me, confirmed",
                    partial(self.wire.click, reply.message, label, user=GM, place=LARGE),
                )


def _refusal(reply: Reply | None) -> str:
    """Return the start of a short private answer, so that a step which did nothing is seen."""
    embed = reply.cards[0]["embeds"][0] if reply and reply.cards and reply.ephemeral else {}
    return f"({embed.get('description', '')[:50]!r})" if embed and not embed.get("title") else ""


async def run(only: str = "") -> None:
    """`only` is a pattern for the steps to play, perhaps after a campaign's name: `crowd /round`."""
    first, _, rest = only.partition(" ")
    named, wanted = ([first], rest) if first in CAMPAIGNS else (list(CAMPAIGNS), only)
    misses, count = list[str](), 0
    for name in named:
        size, steps = CAMPAIGNS[name]
        async with fearbot(entries=0, prepare=partial(build, place=LARGE, size=size)) as wire:
            trial = Trial(wire, name, wanted or steps)
            await trial.play()
        misses, count = misses + trial.misses, count + trial.count
    print(
        f"{len(misses)} of {count} steps missed; load average {os.getloadavg()[0]:.1f}", *misses, sep="\n  "
    )
