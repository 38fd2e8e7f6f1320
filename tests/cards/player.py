"""Plays at random: typed commands, and presses on any card that has buttons."""

import random

from simcord.results import ResponseMessage

from tests.cards.oracle import CELLAR, TABLE
from tests.table import Shown
from tests.wire.model import EPHEMERAL, walk

PARTY, MOB, MOB_SIZE, HIDDEN = ("Hans", "Greta", "Otto"), "Watchmen", 2, "Wraith"
NEWCOMER = "Ulla"
SKILLS = "Leadership 75, Intimidate 75"
PSYCHOLOGY = {
    "Hans": "hatred (skeleton), frenzy",
    "Greta": "animosity (vampire), phobia (goblin), stout-hearted",
    "Otto": "prejudice (goblin), frenzy",
}
CREATURES = ("dragon", "skeleton", "vampire")


def filled_in(form, chance):
    """Return something sensible for each text box of a form."""
    boxes = [item["custom_id"] for item in walk(form["components"]) if item.get("type") == 4]
    names = {"Add NPCs": MOB, "Add a character": NEWCOMER}
    sensible = {
        "source": chance.choice(CREATURES),
        "name": names.get(form["title"], "Shakes"),
        "count": str(MOB_SIZE),
        "who": chance.choice(PARTY),
        "stat": "WP",
        "versus": chance.choice(["", "40"]),
        "modifier": chance.choice(["+10", "-20"]),
        "skills": "Dodge 40",
        "profile": f"Ag {chance.randint(20, 60)}",
        "reason": "",
    } | dict.fromkeys(("rating", "rounds", "points"), str(chance.randint(1, 3)))
    return {box: sensible.get(box, str(chance.randint(1, 100))) for box in boxes}


class Player:
    def __init__(self, table, seed):
        self.table, self.random, self.log = table, random.Random(seed), []
        self.owners = {"Hans": table.anna, "Greta": table.ben, "Otto": table.gm}
        self.asked = None  # who was last shown private buttons, and on which message
        self.channel = TABLE  # of the latest step
        table.dice.face = lambda sides: self.random.randint(1, sides)

    async def set_up(self, rules, rolls):
        gm, self.rules = self.table.gm, rules
        await gm("campaign claim")
        await gm("campaign settings", rules=rules, rolls=rolls, threshold=3, pings=True)
        toughness = "T 25" if rules == "4e" else "T 3"
        for score, (name, owner) in zip((42, 33, 55), self.owners.items(), strict=True):
            player = {} if owner is gm else {"player": owner.actor}
            sheet = {"profile": toughness, "skills": SKILLS}
            sheet |= {"traits": PSYCHOLOGY[name]} if rules == "4e" else {}
            await gm("character add", name=name, cl=score, wp=score - 4, fate=3, **sheet, **player)
        await gm("fortune refresh")
        self.effects = list(await gm.complete("effect set", "effect"))
        self.channels = {TABLE: self.table.channel, CELLAR: await self.table.thread(CELLAR)}
        self.setting_up = max(self.table.env.backend.messages[self.table.channel.id])  # its last message
        self.first_entry = (await gm.export())["history"][-1]["number"]

    def messages(self):
        stored = self.table.env.backend.messages
        every = (m for channel in self.channels.values() for m in stored.get(channel.id, {}).values())
        public = (m for m in every if m.id > self.setting_up and not m.flags & EPHEMERAL)
        return sorted(public, key=lambda message: message.id)

    async def step(self, replay):
        played = [number for number in replay.entries if number > self.first_entry]
        self.may_undo = any(
            h.entry in played and h.kind not in ("undone", "revealed") for h in replay.happenings
        )
        self.lately = [h.name for h in replay.standing if h.die and h.name in PARTY][-2:]
        self.marked = [name for name in PARTY if any(replay.points.get(name, {}).values())]
        split, chance = len(replay.rounds) > 1, self.random.random()
        self.channel = CELLAR if self.random.random() < (0.5 if split else 0.05) else TABLE
        scene = replay.scene_in(self.channel)
        self.here = [name for name in PARTY if replay.scene_of(name) == scene] * 5 + [*PARTY]
        self.lately = [name for name in self.lately if replay.scene_of(name) == scene]
        self.split, in_a_scene = split, replay.exported(scene)[0]
        cards = [message for message in self.messages() if self._buttons(message)]
        if self.asked and chance < 0.8:
            await self._press(*self.asked)
        elif not in_a_scene and chance < 0.6:
            await self._type(self.table.gm, *self._source())
        elif cards and chance > 0.62:
            person = self.random.choice([self.table.gm] * 2 + [*self.owners.values()])
            await self._press(person, self.random.choice([*cards, cards[-1]]))
        elif chance > 0.5:
            await self._everyday()
        else:
            await self._type(self.table.gm, *self._command())

    async def finish(self, _replay):
        """End the last scene too, so that every change is summed up."""
        await self._type(self.table.gm, "scene end", {})

    async def _everyday(self):
        """Make an everyday test, and often follow it with what its card offers."""
        choice, name = self.random.choice, self.random.choice(self.here)
        other = choice([other for other in (*self.here, "40") if other != name])
        test = choice([{"stat": "wp"}, {"stat": "Leadership"}, {"stat": "Intimidate", "versus": other}])
        own = [{}, {}, {"modifier": 20}, {"roll": self.random.randint(1, 100)}]
        if self.random.random() < 0.6:
            await self._type(self.owners[name], "test", test | {"who": name} | choice(own))
        else:
            called = choice([{"who": "party"}, {"who": name}, {"who": name, "hidden": True}])
            await self._type(self.table.gm, "test", test | called)
        if not self.asked and (latest := self.messages()[-1:]) and self._buttons(*latest):
            self.asked = choice([None, (self.owners[name], *latest), (self.table.gm, *latest)])

    def _source(self):
        choice = self.random.choice
        seen = [{"source": name} for name in CREATURES]
        options = choice([*seen, *seen, {"source": HIDDEN, "hidden": True}, seen[0] | {"another": True}])
        options = choice([options] * 4 + [{"source": "goblin"}]) if self.rules == "4e" else options
        return "fear", options | choice([{}, {}, {"who": choice(self.here)}, {"who": "everyone"}])

    def _command(self):
        """Return a command and its options. Each move is one line: its weight, command and options."""
        choice, who = self.random.choice, {"who": self.random.choice([*self.here, *self.lately * 8])}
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
            (3 * fourth, "frenzy", who | choice([die, {"roll": 2}, {"end": True}])),
            (1 if self.split else 5, "scene split", who),
            (3 * self.split, "scene merge", {}),
        ]
        return self.random.choices(moves, [weight for weight, *_ in moves])[0][1:]

    async def _type(self, person, command, options):
        if command == "scene split" and not self.split:
            self.channel = CELLAR
        self.log.append(f"{self.channel}: /{command} {options}")
        self._note(person, await person.at(self.channels[self.channel])(command, **options))

    async def _press(self, person, message):
        button = self.random.choice(self._buttons(message))
        self.channel = next(
            name for name, channel in self.channels.items() if channel.id == message.channel_id
        )
        self.log.append(
            f"{self.channel}: {person.actor.name} presses {button['label']} on {message.id % 10**4}"
        )
        result = await person.actor.click(
            ResponseMessage(self.table.env, message), custom_id=button["custom_id"]
        )
        if result.modal:
            result = await person.actor.submit_modal(result, filled_in(result.modal, self.random))
        self._note(person, Shown(result))

    def _note(self, person, shown):
        stored = self.table.env.backend.messages[self.channels[self.channel].id]
        private = [stored[m.id] for m in shown.messages if m.ephemeral and self._buttons(m)]
        self.asked = (person, private[-1]) if private else None
        self.log[-1] += f" (private: {shown.text[:60]!r})" * shown.private

    def _buttons(self, message):
        live = (b for b in walk(message.components) if "label" in b and not b.get("disabled"))
        return [button for button in live if self.may_undo or button["label"] != "Undo"]
