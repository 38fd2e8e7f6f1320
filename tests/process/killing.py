"""Fights under every rule set, with a party that splits, on a process that is killed again and again."""

import asyncio
import itertools
import json
import os
import random
import signal
import sys
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from sqlalchemy import text

from bot.rules.interface.registry import RULE_SETS
from bot.service.core.caller import Place
from bot.storage.database import Database, is_sqlite
from bot.ui.controls import Press, Verb
from tests.conftest import spelled
from tests.process.audit import Audit
from tests.wire.fake import WireFake
from tests.wire.model import EPHEMERAL, User, walk

TABLES = list(itertools.product(RULE_SETS, ("bot", "button")))
PARTY = {"Hans": 42, "Greta": 31, "Durgin": 61, "Elowen": 54, "Otto": 28}
COMMANDS = [
    ("fear", {"source": "dragon", "another": True}),
    ("terror", {"source": "vampire", "another": True}),
    ("round", {}),
    ("round", {}),
    ("ip add", {"who": "party", "points": "1"}),
    ("ip remove", {"who": "party", "points": "1"}),
    ("reroll", {"who": "Hans"}),
    ("undo", {}),
    ("scene end", {}),
    ("test", {"stat": "WP", "who": "party"}),
]
IN_A_THREAD = [
    ("scene split", {"who": "Greta, Otto"}),
    ("scene split", {"who": "Durgin"}),
    ("scene merge", {}),
]
_FORKING = str(Path(__file__).with_name("forking.py"))
_THREADS = (0, 0, 1)  # where each table's players are, all at once
_LONGEST = 0.15  # seconds from a life's first answer to its end


class Witness(WireFake):
    """Keeps what the bot has let anybody see."""

    def __init__(self, folder, url):
        super().__init__(folder, env={"DATABASE_URL": spelled(url), "BACKUP_DAYS": "0"}, servers=len(TABLES))
        self.named = Counter()  # by campaign, the latest entry that a card has offered to undo
        self.seen = Counter()

    def _edit(self, message, body, files):
        for item in walk(body.get("components") or []):
            if (press := Press.read(item.get("custom_id", ""))) and press.verb is Verb.UNDO:
                self.named[press.campaign] = max(self.named[press.campaign], *press.numbers)
        return super()._edit(message, body, files)

    async def _patch(self, request):
        self.seen["board edits"] += 1
        return await super()._patch(request)

    def results(self):
        """The commands that were answered in public. A refusal or a question is private."""
        for reply in self._replies.values():
            assert "Reference" not in reply.text, self.log.read_text()
            if reply.source is None and any(not card["flags"] & EPHEMERAL for card in reply.cards):
                yield reply

    def turn_over(self):
        """Forget those that were answered, and return the others."""
        self._replies = {
            token: reply for token, reply in self._replies.items() if not reply.event.get("again")
        }
        self.seen.update("presses" if reply.source else "commands" for reply in self._replies.values())
        self._replies = {token: reply for token, reply in self._replies.items() if reply.kind is None}
        for reply in self._replies.values():
            reply.event["again"] = True
        return list(self._replies.values())


@asynccontextmanager
async def _parent(wire, faults):
    pipe = asyncio.subprocess.PIPE
    with open(wire.log, "ab") as log:
        parent = await asyncio.create_subprocess_exec(
            sys.executable,
            _FORKING,
            *faults,
            env=wire.env,
            cwd=wire.folder,
            stdin=pipe,
            stdout=pipe,
            stderr=log,
        )
    try:
        yield parent
    finally:
        parent.stdin.close()
        await parent.wait()


@asynccontextmanager
async def _life(wire, parent):
    logins = len(wire.logins)
    parent.stdin.write(b"\n")
    child = int(await parent.stdout.readline())
    try:
        await wire.until(lambda: len(wire.logins) > logins)
        yield
    finally:
        os.kill(child, signal.SIGKILL)
    assert int(await parent.stdout.readline()) == -signal.SIGKILL, wire.log.read_text()


async def _play(wire, place, cards, choices, answered):
    commands = COMMANDS + IN_A_THREAD * 2 * place.thread
    while True:
        del cards[:-2]
        buttons = [
            (card, item["custom_id"])
            for card in cards
            for item in walk(card["components"])
            if "label" in item and not item.get("disabled")
        ]
        if buttons and choices.random() < 0.5:
            reply = await wire.click(*choices.choice(buttons), place=place)
        else:
            reply = await wire.slash(*choices.choice(commands), place=place)
        cards += [card for card in reply.cards if card["components"] and card not in cards]
        answered.set()


async def _check(wire, url, audits, *, last):
    database = Database(url)
    try:
        async with database.read() as connection:
            for audit in audits.values():
                await audit.check(connection)
                assert wire.named[audit.campaign] <= audit.last, "shown, but not stored"
            if last and is_sqlite(url):
                assert await connection.scalar(text("PRAGMA integrity_check")) == "ok"
    finally:
        await database.close()
    for reply in wire.results():
        assert int(reply.event["id"]) in audits[reply.place.server].interactions, f"not stored: {reply.text}"


async def kill_often(folder, url, kills, *faults):
    """Returns how much was going on. A check waits for the next life, so the bot does the recovering."""
    choices, players = random.Random(1), []
    async with Witness(folder, url) as wire, _parent(wire, faults) as parent:
        seats = [replace(place, thread=thread) for place in wire.places for thread in _THREADS]
        cards = {place: [] for place in seats}
        audits = {
            place.server: Audit(Place(int(place.guild_id), int(place.payload()["id"])))
            for place in wire.places
        }
        for life in range(kills + 1):
            async with _life(wire, parent):
                if not life:
                    await _set_tables(wire)
                await _check(wire, url, audits, last=life == kills)
                wire.seen["split at the kill"] += sum(audit.is_split for audit in audits.values())
                for reply in wire.turn_over() if life < kills else []:
                    wire.seen["cut off"] += 1
                    wire.seen["cut off after the commit"] += (
                        int(reply.event["id"]) in audits[reply.place.server].interactions
                    )
                    await wire.redeliver(reply)
                if life == kills:
                    break
                answered = asyncio.Event()
                players = [
                    asyncio.create_task(_play(wire, place, cards[place], choices, answered))
                    for place in seats
                ]
                await asyncio.wait_for(answered.wait(), 20)
                await asyncio.sleep(choices.uniform(0, _LONGEST))
                for player in players:
                    assert player.cancel(), player.exception()
        assert "Traceback" not in wire.log.read_text() and not wire.rejected and not wire.unhandled
    assert all(audit.last for audit in audits.values())
    return wire.seen + Counter(entries=sum(audit.last for audit in audits.values()))


async def _set_tables(wire):
    """By an import, which is beyond the reach of /undo."""
    party = [{"name": name, "cl": cool, "wp": cool, "profile": {"T": 35}} for name, cool in PARTY.items()]
    for place, (rules, rolls) in zip(wire.places, TABLES, strict=True):
        export = {
            "format": 1,
            "campaign": {"name": "Ours", "rules": rules, "rolls": rolls},
            "characters": party,
        }
        file = {"file": ("ours.json", json.dumps(export).encode())}
        assert (
            "restored" in (await wire.slash("campaign import", file, place=place, user=User(admin=True))).text
        )
    wire.forget_replies()
