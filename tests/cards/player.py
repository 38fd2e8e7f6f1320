"""Plays at random: typed commands, and presses on any card that has buttons."""

import random

from simcord.results import ResponseMessage

from tests.table import Shown
from tests.wire.model import EPHEMERAL, walk

PARTY, MOB, MOB_SIZE, HIDDEN = ("Hans", "Greta", "Otto"), "Watchmen", 2, "Wraith"
CREATURES = ("dragon", "skeleton", "vampire")


class Player:
    def __init__(self, table, seed):
        self.table, self.random, self.log = table, random.Random(seed), []
        self.owners = {"Hans": table.anna, "Greta": table.ben, "Otto": table.gm}
        self.asked = None  # who was last shown private buttons, and on which message
        self.setting_up = 0  # how many messages that took
        table.dice.face = lambda sides: self.random.randint(1, sides)

    async def set_up(self, rules, rolls):
        gm, self.rules = self.table.gm, rules
        await gm("campaign claim")
        await gm("campaign settings", rules=rules, rolls=rolls, threshold=3)
        toughness = "T 25" if rules == "4e" else "T 3"
        for score, (name, owner) in zip((42, 33, 55), self.owners.items(), strict=True):
            player = {} if owner is gm else {"player": owner.actor}
            await gm("character add", name=name, cl=score, wp=score - 4, fate=3, profile=toughness, **player)
        await gm("fortune refresh")
        self.effects = list(await gm.complete("effect set", "effect"))
        self.setting_up = len(self.messages())
        self.first_entry = (await gm.export())["history"][-1]["number"]

    def messages(self):
        every = self.table.env.backend.messages[self.table.channel.id].values()
        return [message for message in every if not message.flags & EPHEMERAL][self.setting_up :]

    async def step(self, replay):
        played = [number for number in replay.entries if number > self.first_entry]
        self.may_undo = any(
            h.entry in played and h.kind not in ("undone", "revealed") for h in replay.happenings
        )
        self.lately = [h.name for h in replay.standing if h.die and h.name in PARTY][-2:]
        self.marked = [name for name in PARTY if any(replay.points.get(name, {}).values())]
        in_a_scene, chance = replay.export["campaign"]["round"], self.random.random()
        cards = [message for message in self.messages() if self._buttons(message)]
        if self.asked and chance < 0.8:
            await self._press(*self.asked)
        elif not in_a_scene and chance < 0.6:
            await self._type(self.table.gm, *self._source())
        elif cards and chance > 0.62:
            person = self.random.choice([self.table.gm] * 2 + [*self.owners.values()])
            await self._press(person, self.random.choice([*cards, cards[-1]]))
        else:
            await self._type(self.table.gm, *self._command())

    async def finish(self, _replay):
        """End the last scene too, so that every change is summed up."""
        await self._type(self.table.gm, "scene end", {})

    def _source(self):
        choice = self.random.choice
        seen = [{"source": name} for name in CREATURES]
        options = choice([*seen, *seen, {"source": HIDDEN, "hidden": True}, seen[0] | {"another": True}])
        return "fear", options | choice([{}, {}, {"who": choice(PARTY)}, {"who": "everyone"}])

    def _command(self):
        """Return a command and its options. Each move is one line: its weight, command and options."""
        choice, who = self.random.choice, {"who": self.random.choice([*PARTY, *self.lately * 3])}
        die, gain = choice([{}, {"roll": self.random.randint(1, 100)}]), self.random.randint(1, 4)
        fourth, marked = self.rules == "4e", {"who": choice(self.marked or PARTY)}
        moves = [
            (5, *self._source()),
            (4, "round", {}),
            (6, "reroll", who | die),
            (3, "fortune spend", who | choice([{}, {}, {"use": "dark-deal"}])),
            (1 * fourth, "resolve spend", who | {"use": "immunity"}),
            (1, "approach", who),
            (1, "engage", who),
            (1, "source out-of-sight", who),
            (1, "source remove", {"source": choice(CREATURES)}),
            (1, "source reveal", {}),
            (1, "effect set", who | {"effect": choice(self.effects)}),
            (1, "effect clear", who),
            (1, "test", who | die | {"stat": "cl"}),
            (2 * fourth, "corruption", who | die | {"exposure": "moderate"}),
            (2 * fourth, "corruption", who | {"points": gain}),
            (2 * (not fourth), "ip add", who | die | {"points": "2", "test": True}),
            (2 * (not fourth), "ip add", who | {"points": str(gain)}),
            (3 * (not fourth), "ip remove", marked | {"points": "1"}),
            (3 * fourth, "corruption", marked | {"points": -1}),
            (3, "disorder test", marked | die),
            (1, "disorder add", who),
            (1, "npc add", {"name": MOB, "count": MOB_SIZE, "cl": 30}),
            (4 * self.may_undo, "undo", {}),
            (3, "status", {}),
            (3, "insanity", {"character": who["who"]}),
            (2, "scene end", {}),
        ]
        return self.random.choices(moves, [weight for weight, *_ in moves])[0][1:]

    async def _type(self, person, command, options):
        self.log.append(f"/{command} {options}")
        self._note(person, await person(command, **options))

    async def _press(self, person, message):
        button = self.random.choice(self._buttons(message))
        self.log.append(f"{person.actor.name} presses {button['label']} on {message.id % 10**4}")
        result = await person.actor.click(
            ResponseMessage(self.table.env, message), custom_id=button["custom_id"]
        )
        if result.modal:
            boxes = [item["custom_id"] for item in walk(result.modal["components"]) if item.get("type") == 4]
            result = await person.actor.submit_modal(
                result, {box: str(self.random.randint(1, 100)) for box in boxes}
            )
        self._note(person, Shown(result))

    def _note(self, person, shown):
        stored = self.table.env.backend.messages[self.table.channel.id]
        private = [stored[m.id] for m in shown.messages if m.ephemeral and self._buttons(m)]
        self.asked = (person, private[-1]) if private else None
        self.log[-1] += f" (private: {shown.text[:60]!r})" * shown.private

    def _buttons(self, message):
        live = (b for b in walk(message.components) if "label" in b and not b.get("disabled"))
        return [button for button in live if self.may_undo or button["label"] != "Undo"]
