"""The server that a release was played on, where a recorded step can be taken again."""

import json
import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from tests.table import Person, Shown

NEWEST = ":2147483647"


@dataclass(frozen=True)
class Sample:
    """A folder of `tests/stored` that holds one of everything that a release could store."""

    name: str
    campaigns: tuple[str, ...]  # by their channels' names

    @property
    def folder(self):
        return Path(__file__).parents[1] / "stored" / self.name

    def read(self, name):
        text = (self.folder / name).read_text("utf-8")
        return list(map(json.loads, text.splitlines())) if name.endswith(".jsonl") else json.loads(text)


FIRST = Sample("format-1-whole", ("open", "chart", "2e", "imported"))
SECOND = Sample("format-2-whole", ("open", "chart", "2e", "4e", "imported"))
_OWN = set(re.findall('"of":"([a-z0-9.-]+)"', (SECOND.folder / "fearbot.sqlite").read_text("latin-1")))


class Stage:
    """The people and channels of `ids.json`, under the ids that they had."""

    def __init__(self, table, sample):
        self.env, self.dice, ids = table.env, table.dice, sample.read("ids.json")
        guild = self.env.create_guild(id=ids["server"])
        self.channels = {
            name: self._made(id, guild.create_text_channel, name) for name, id in ids["channels"].items()
        }
        role = self._made(ids["role"], guild.create_role, "keepers")
        self.members = {
            name: guild.add_member(
                self._made(id, self.env.create_user, name), roles=[role] if name == "deputy" else []
            )
            for name, id in ids["people"].items()
        }
        self.mentions = {f"@{name}": who for name, who in (self.members | {"keepers": role}).items()}

    def _made(self, id, make, name):
        with patch.object(self.env.backend, "snowflake", return_value=id):
            return make(name)

    def person(self, who, where):
        return Person(self.members[who], self.channels[where])

    async def export(self, where):
        return await self.person("gm", where).export()

    async def take(self, step):
        person = self.person(step["who"], step["where"])
        self.dice.load(*step.get("dice", ()))
        if "command" in step:
            options = {name: self._option(value) for name, value in step.get("options", {}).items()}
            return await person(step["command"], **options)
        shown = await self.press(person, step["press"], step.get("card") == "private")
        return await person.fill(shown, **step["form"]) if "form" in step else shown

    async def press(self, person, custom_id, private):
        """On a card that was posted long ago, of which only the button's id matters."""
        backend, channel = self.env.backend, person.channel.id
        if private:
            card = (await person("help")).messages[0]
            assert card.ephemeral
        else:
            card = await self.env.bot.get_channel(channel).send("An old card")
        stored = backend.get_message(channel, card.id)
        button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        stored.embeds, stored.components = [], [{"type": 1, "components": [button]}]
        return Shown(await person.actor.click(card, custom_id=custom_id))

    async def history(self, who, where):
        """The lines of every page of `/history`."""
        person = self.person(who, where)
        page = await person("history")
        lines = page.text.splitlines()
        while older := [id for _, id in page.buttons.values() if ":history:" in id and NEWEST not in id]:
            page = await self.press(person, older[0], private=True)
            lines += page.text.splitlines()
        return lines

    def _option(self, value):
        if isinstance(value, list):
            name, text = value
            return name, text.encode()
        return self.mentions.get(value, value)


def state_of(export):
    return {key: value for key, value in export.items() if key != "history"}


def changes(before, after, path=()):
    """What differs, by a path such as `characters.0.fate_points`."""
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        keys = before
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        keys = range(len(before))
    else:
        return {} if before == after else {".".join(map(str, path)): after}
    return {at: new for key in keys for at, new in changes(before[key], after[key], (*path, key)).items()}


def changed(before, by):
    """The reverse of `changes`."""
    after = deepcopy(before)
    for path, value in by.items():
        *steps, last = (int(key) if key.isdigit() else key for key in path.split("."))
        inner = after
        for key in steps:
            inner = inner[key]
        inner[last] = value
    return after


def as_far_as(now, then):
    """`now`, less the keys and the kinds of own value that later releases have added."""
    if isinstance(now, list):
        now = [v for v in now if not (isinstance(v, dict) and "of" in v and v["of"] not in _OWN)]
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], value) for key, value in then.items() if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now
