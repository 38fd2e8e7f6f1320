"""Writes a whole sample in `tests/stored`, from its `ids.json` and `play.jsonl`.

Copy that folder and this one into a checkout of the release, and run
`pytest -n0 tests/released/write_data.py` there. It fails unless the play leaves one of everything.
"""

import json
import re
import sqlite3
from contextlib import closing

from bot.rules.common.event import Event
from bot.rules.common.own import Own
from bot.ui.controls import Press, Verb
from bot.ui.living import Living
from tests.released.stage import SECOND as SAMPLE
from tests.released.stage import Stage, changes, state_of
from tests.table import walk

# What these show is pinned, since they change nothing in a campaign.
LOOKS = (Verb.HISTORY, Verb.LEDGER, Verb.SPENDING, Verb.SURVIVE, Verb.FORGET)
ROLL = r'(?:"roll"|"D100", "total"): (\d+)'
GMS = (Verb.BE_GM, Verb.SURVIVE, Verb.ANOTHER)  # pressed by the GM alone
ANSWERS = {"name": "Ulla", "rating": "3"}  # and 41 in any other box of a form


def write(name, rows):
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    (SAMPLE.folder / name).write_text("".join(lines), "utf-8")


def tags(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("bot.") and kind.__struct_config__.tag != kind.__qualname__:
            yield kind.__struct_config__.tag
        yield from tags(kind)


def buttons(shown, where):
    for message in shown.messages:
        for id in filter(None, (part.get("custom_id") for part in walk(message.components))):
            yield {"where": where, "press": id, "card": "private" if message.ephemeral else "public"}


def shape(step):
    """Presses of one shape differ only in whom and what they name."""
    press = Press.read(step["press"])
    named = press.numbers[{Verb.MOVE: 0, Verb.SPEND: 1}[press.verb]] if press.verb in ("move", "spend") else 0
    rules = press.campaign if press.verb in (Verb.APPROACH, Verb.ENGAGE) else 0  # each has its own
    return press.verb, tuple(map(bool, press.numbers)), named, rules, bool(press.on)


class Writer:
    def __init__(self, table):
        self.table, self.stage, self.exports, self.seen = table, Stage(table, SAMPLE), {}, []
        self.thrown, face = [], table.dice.face
        table.dice.face = lambda sides: self.thrown.append(face(sides)) or self.thrown[-1]

    async def play(self):
        for step in SAMPLE.read("play.jsonl"):
            self.seen += buttons(await self.stage.take(step), step["where"])
        (SAMPLE.folder / "fearbot.sqlite").unlink(missing_ok=True)
        with closing(sqlite3.connect(self.table.database.url.database)) as database:
            database.execute("VACUUM INTO ?", [str(SAMPLE.folder / "fearbot.sqlite")])
            self.stored = "\n".join(database.iterdump())
        self.restore = await self.table.snapshot()

    async def undos(self, where):
        gm = self.stage.person("gm", where)
        _, data = await (await gm("campaign export")).file()
        (SAMPLE.folder / f"{where}-campaign.json").write_bytes(data)
        before = self.exports[where] = json.loads(data)
        while not (await gm("undo")).private:
            after = await gm.export()
            number = after["history"][-1]["events"][0]["count"]
            yield {"where": where, "entry": number, "changes": changes(*map(state_of, (before, after)))}
            before = after

    async def facts(self, who, where):
        """The names and test rolls that `/history` tells, which no rewording may lose."""
        text = "\n".join(await self.stage.history(who, where))
        stored = json.dumps(self.exports[where]["history"], ensure_ascii=False)
        facts = re.findall(r'"name": "([A-Z][^"]+)"', stored) + re.findall(ROLL, stored)
        told = [fact for fact in dict.fromkeys(facts) if re.search(rf"\b{re.escape(fact)}\b", text)]
        return {"who": who, "where": where, "facts": told}

    async def tried(self, step):
        """The press with what came of it, on a fresh copy of the database."""
        await self.restore()
        bot = self.table.env.bot
        bot.desk.living = Living(bot.service)  # as after a restart, it knows of no earlier card
        self.thrown.clear()
        step, where = dict(step), step["where"]
        shown = await self.stage.take(step)
        if form := shown.result.modal:
            step["form"] = {
                box["custom_id"]: [box["options"][-1]["value"]]
                if "options" in box
                else ANSWERS.get(box["custom_id"], "41")
                for box in walk(form["components"])
                if "custom_id" in box and box.get("required", True) | ("enter-roll" in step["press"])
            }
            shown = await self.stage.person(step["who"], where).fill(shown, **step["form"])
        before, after = self.exports[where], await self.stage.export(where)
        step["dice"], step["public"] = list(self.thrown), not shown.private
        step["entries"] = len(after["history"]) - len(before["history"])
        step["changes"] = changes(*map(state_of, (before, after)))
        if not step["entries"]:
            step["shows"] = [c["name"] for c in before["characters"] if c["name"] in shown]
            self.seen += buttons(shown, where)
        return step

    async def presses(self):
        """A press of each shape that does something, and the same without the card in its id."""
        done, tried = set(), set()
        while self.seen:
            button = self.seen.pop()
            if shape(button) in done or button["press"] in tried:
                continue
            tried.add(button["press"])
            verb = shape(button)[0]
            for who in ("gm",) if verb in GMS else ("anna", "gm", "carl"):
                step = await self.tried({"who": who} | button)
                if step["entries"] or (verb in LOOKS and (step["shows"] or verb in LOOKS[3:])):
                    done.add(shape(step))
                    yield step
                    bare = button | {"who": who, "press": step["press"].partition("@")[0]}
                    if shape(bare) not in done:
                        done.add(shape(bare))
                        yield await self.tried(bare)
                    break


async def test_write(table):
    writer = Writer(table)
    await writer.play()
    missing = [tag for tag in (*tags(Event), *tags(Own)) if f'"{tag}"' not in writer.stored]
    missing.remove("common.aided")  # a trial holds it only while it is rolled
    write("undos.jsonl", [undo for where in SAMPLE.campaigns async for undo in writer.undos(where)])
    await writer.restore()
    write("history.jsonl", [await writer.facts(who, at) for at in SAMPLE.campaigns for who in ("gm", "anna")])
    steps = [step async for step in writer.presses()]
    write("afterwards.jsonl", steps)
    assert not [*missing, *set(Verb) - {shape(step)[0] for step in steps}]
