"""People at a simulated table, who type real commands and read what comes back."""

import copy
import itertools
import json
import random
import re

import discord
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.client import FearBot
from bot.rules.base.dice import Dice
from bot.service.core.caller import Caller
from bot.storage import tables
from bot.storage.campaigns import Campaigns, Place, Record
from tests.wire.model import over_limit, walk

_interactions = itertools.count(1)
_EDITS = ("update", "deferred_update")  # a slow machine defers


def caller(user=1, server=1, channel=None, **more):
    """For tests that call the service without Discord."""
    return Caller(user, Place(server, channel or server), next(_interactions), "/test", **more)


async def stored(database, place):
    """Straight from the database, past every cache."""
    async with database.read() as connection:
        return await Campaigns().find(connection, place) or Record()


async def dump(database):
    async with database.read() as connection:
        return {
            t.name: sorted(repr(tuple(row)) for row in await connection.execute(select(t)))
            for t in tables.metadata.sorted_tables
        }


class LoadedDice(Dice):
    """Shows the faces that a test loads, then seeded ones."""

    def __init__(self):
        super().__init__(random.Random(1986))
        self.faces, self.thrown = [], []

    def load(self, *faces):
        self.faces, self.thrown = list(faces), []

    def face(self, sides):
        self.thrown.append(sides)
        face = self.faces.pop(0) if self.faces else super().face(sides)
        assert 1 <= face <= sides, f"a D{sides} cannot show {face}"
        return face


class Shown:
    """Everything that one interaction put on the screen."""

    def __init__(self, result, posted=()):
        """`posted` are the ids of the messages that it sent through the channel, and not as replies."""
        assert result.acknowledged
        self.result, self.posted = result, posted
        env, channel = result._env, result._interaction.channel_id
        in_channel = [ResponseMessage(env, env.backend.get_message(channel, id)) for id in posted]
        self.messages = [message for message in (result.response, *result.followups, *in_channel) if message]
        for message in self.messages:
            assert not over_limit(
                {
                    "content": message.content,
                    "embeds": [e.to_dict() for e in message.embeds],
                    "components": message.components,
                }
            )
        self.components = {message.id: copy.deepcopy(message.components) for message in self.messages}
        self.raw = "\n".join(map(words_of, self.messages))
        self.text = readable(self.raw)
        self.public = readable("\n".join(words_of(m) for m in self.messages if not m.ephemeral))
        self.private = all(message.ephemeral for message in self.messages)
        self.buttons = {
            b["label"]: (m, b["custom_id"])
            for m in self.messages
            for b in walk(m.components)
            if "label" in b and not b.get("disabled")
        }
        assert "Something went wrong" not in self.text

    def now(self):
        """The same messages, after whatever has edited them since."""
        return Shown(self.result, self.posted)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def refused(self, words):
        """In private. A press on an outdated card may bring that card up to date as well."""
        new = self.messages[self.edited :]
        return (
            bool(new) and all(m.ephemeral for m in new) and words in readable("\n".join(map(words_of, new)))
        )

    @property
    def edited(self):
        """Whether the answer went on the public card that was pressed."""
        return self.result._interaction.response_kind in _EDITS and not self.messages[0].ephemeral

    async def files(self):
        return {file.filename: await file.read() for message in self.messages for file in message.attachments}

    async def file(self):
        ((name, data),) = (await self.files()).items()
        return name, data


def words_of(message):
    parts = [message.content]
    for embed in message.embeds:
        fields = (f"{field.name}\n{field.value}" for field in embed.fields)
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    parts += [button["label"] for button in walk(message.components) if "label" in button]
    # A command's mention reads as it is written in our sentences: in backticks, with its options.
    mention = r"(?<!\\)</([\w -]+):\d+>(?:( )`([^`]+)`)?"
    return re.sub(mention, r"`/\1\2\3`", "\n".join(filter(None, parts)))


def readable(markdown):
    return re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", markdown)


class Person:
    def __init__(self, actor, channel):
        self.actor, self.channel, self.id = actor, channel, actor.id

    def at(self, channel):
        return Person(self.actor, channel)

    async def __call__(self, command, /, **options):
        backend = self.actor._env.backend
        before = max(backend.messages.get(self.channel.id, ()), default=0)
        result = await self.actor.slash(self.channel, command, **options)
        since = (m for id, m in backend.messages.get(self.channel.id, {}).items() if id > before)
        return Shown(result, [m.id for m in since if not m.interaction_metadata and not m.webhook_id])

    async def press(self, shown, label):
        message, custom_id = shown.buttons[label]
        return Shown(await self.actor.click(self.as_it_was(shown, message, custom_id), custom_id=custom_id))

    async def panel(self, shown):
        """Open the panel from a card. It has the moves, and the working of this round's dice."""
        return await self.press(shown, "Act…")

    async def act(self, shown, label):
        """Open the panel from a card, and press one of its buttons."""
        return await self.press(await self.panel(shown), label)

    def as_it_was(self, shown, message, custom_id):
        """A phone may still show a button that has since been taken off."""
        stored = self.actor._env.backend.get_message(self.channel.id, message.id)
        if not any(
            b.get("custom_id") == custom_id and not b.get("disabled") for b in walk(stored.components)
        ):
            stored.components = copy.deepcopy(shown.components[message.id])
        return message

    async def fill(self, shown, **values):
        return Shown(await self.actor.submit_modal(shown.result, values))

    async def complete(self, command, option, typed=""):
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        assert not over_limit({"choices": choices})
        return {choice["value"]: choice["name"] for choice in choices}

    async def export(self):
        return json.loads((await (await self("campaign export")).file())[1])


class Table:
    def __init__(self, env, database, dice):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.anna, self.ben = map(self.seat, ("gm", "anna", "ben"))

    def seat(self, name, *roles, **permissions):
        if permissions:
            roles += (self.guild.create_role(name, permissions=discord.Permissions(**permissions)),)
        return Person(self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def elsewhere(self):
        """Another server with the same bot."""
        return Table(self.env, self.database, self.dice)

    async def thread(self, name):
        made = await self.env.bot.get_channel(self.channel.id).create_thread(
            name=name, type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def restart(self):
        await self.env.restart_bot(FearBot(self.database, self.dice))

    async def snapshot(self):
        """A way to put the whole database back as it is now."""
        every = tables.metadata.sorted_tables
        async with self.database.read() as connection:
            rows = {table: (await connection.execute(select(table))).mappings().all() for table in every}

        async def restore():
            async with self.database.write() as connection:
                for table in reversed(every):
                    await connection.execute(table.delete())
                for table in filter(rows.get, every):
                    await connection.execute(table.insert(), [dict(row) for row in rows[table]])
            self.env.bot.service.campaigns = Campaigns()

        return restore

    async def record(self, channel=None):
        return await stored(self.database, Place(self.guild.id, (channel or self.channel).id))

    async def state(self):
        """Less the counter of ids and what has been shown, which only ever grow."""
        return (await self.record()).state.but(last_id=0, shown={})

    async def character(self, name="Hans"):
        return next(c for c in (await self.state()).characters.values() if c.name == name)

    async def standing(self, name="Hans"):
        """Effect, rounds left and IP, as the export gives them."""
        found = next(c for c in (await self.gm.export())["characters"] if c["name"] == name)
        effect = found["effect"] or {}
        return effect.get("name"), effect.get("rounds_left"), found["insanity_points"]
