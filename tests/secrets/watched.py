"""One of two campaigns that get the same commands and dice, and all that its watchers receive.

They see their own replies, every public message as it is posted or edited, and the options of any command
that has a public reply or follow-up.
"""

import copy
import json
import random
import re

from simcord.results import ResponseMessage

from bot.rules.base.dice import Dice
from tests.wire.model import EPHEMERAL, walk


class Watched:
    watchers = ("anna", "ben", "cara")
    completed = ("source", "name", "against", "family", "reason", "stat", "versus")

    def __init__(self, table, side):
        self.table, self.side = table, side
        self.channels, self.answer = {}, None
        self.cards = {}  # by channel and label: the latest public card with that button
        self.read = {}  # by channel: each public message, as the players last saw it
        self.people = {"gm": table.gm, "anna": table.anna, "ben": table.ben, "cara": table.seat("cara")}

    async def begin(self):
        """Restore the campaign from a file, so that `/undo` cannot reach what has been played so far."""
        gm = self.table.gm
        export = await gm.export()
        export["campaign"]["name"] = "Prepared"
        await gm("campaign import", file=("prepared.json", json.dumps(export).encode()))
        assert (await gm("undo")).refused("nothing to undo")
        self.channels = self.channels or {"": self.table.channel, "below": await self.table.thread("cellar")}
        await self.news()

    async def news(self):
        """The public messages that were posted, edited or deleted, each with its place in its channel."""
        env, found = self.table.env, []
        for where, channel in self.channels.items():
            read, messages = self.read.setdefault(where, {}), env.backend.messages.get(channel.id, {})
            public = {id: message for id, message in messages.items() if not message.flags & EPHEMERAL}
            for place, id in enumerate(read | public):
                message = public.get(id)
                now = message and [message.content, message.embeds, message.components]
                if now != read.get(id):
                    read[id] = copy.deepcopy(now)
                    found.append((where, place, message and await received(ResponseMessage(env, message))))
        return found

    async def play(self, seed, who, command, options):
        """Everything that any watcher receives from one step. A pair in `options` is each campaign's own.

        `who` may end in " below", for the thread. Besides the commands there are `complete`; `press`, with a
        public button's `label`; `panel`, with the `label` or `place` of a button behind Act…; and `then`,
        with the same for the last answer `of` someone, by default the same person.
        """
        Dice.__init__(self.table.dice, random.Random(seed))
        name, _, where = who.partition(" ")
        person = self.people[name].at(self.channels[where])
        options = {key: v[self.side] if isinstance(v, tuple) else v for key, v in options.items()}
        if command == "complete":
            return await self._completions(person, options["typed"]) if name in self.watchers else []
        seen = []
        if command in ("press", "panel", "then"):
            of = options.pop("of", who)
            card = self.cards.get((where, {"press": options.get("label"), "panel": "Act…"}.get(command, of)))
            if card and command == "then":
                card = card.now()
            if card and command == "panel":
                card = await person.press(card, "Act…")
                seen += await self._own(name, card)
            if not (shown := card and await _pressed(person, card, **options)):
                return [*seen, *await self.news()]
        else:
            shown = await person(command, **options)
            if not all(m.ephemeral for m in (shown.result.response, *shown.result.followups) if m):
                seen.append(options)
        if name == "gm" and "Test it as typed" in shown.buttons:
            shown = await person.press(shown, "Test it as typed")
        self.cards |= {(where, label): shown for label, (m, _) in shown.buttons.items() if not m.ephemeral}
        self.cards[where, who] = self.answer = shown
        return [*seen, *await self._own(name, shown), *await self.news()]

    async def _own(self, name, shown):
        return [await received(m) for m in shown.messages if name in self.watchers and m.ephemeral]

    async def _completions(self, person, typed):
        return [
            list((await person.complete(slash.qualified_name, option.name, typed)).items())
            for slash in self.table.env.bot.tree.walk_commands()
            for option in getattr(slash, "parameters", ())
            if option.autocomplete and option.name in self.completed
        ]


async def _pressed(person, card, label=None, place=0):
    labels = [found for found in card.buttons if found.startswith(label or "")]
    if not labels:
        return None
    return await person.press(card, label if label in labels else labels[place % len(labels)])


async def received(message):
    """A message, less its times and the ids of its campaign and of Discord."""
    buttons = [
        (part["label"], part["style"], re.sub(r"^(fear1:[^:]+):\d+", r"\1", part.get("custom_id", "")))
        for part in walk(message.components)
        if "label" in part
    ]
    embeds = [embed.to_dict() for embed in message.embeds]
    words = json.dumps([message.ephemeral, message.content, embeds, buttons], ensure_ascii=False)
    files = [(file.filename, await file.read()) for file in message.attachments]
    return re.sub(r"<t:\d+|\d{15,}", "", words), files
