"""Every command, button, form and suggestion, in a language that shows up any word not in the catalogue."""

import re

import discord
import pytest
from discord import app_commands

from bot import languages
from bot.rules.interface.registry import RULE_SETS, rules_of
from bot.rules.model.campaign import Settings
from bot.ui.controls import Press, Verb
from bot.ui.pictures import odds_bars
from tests.every_command import COMMANDS, EVERYONE, HANS, options_for
from tests.pseudo import CYRILLIC, bypassing, in_place_of
from tests.table import dump
from tests.wire.model import walk

# All the text that people type here. What the bot knows, such as `troll`, must come back translated.
NAMES = {"Hans", "Greta", "Otto", "Ulla", "Ours", "Old", "Fresh", "Goose", "Gander", "Ganders", "xyzzy"}
TYPOS = {"dargon", "fireb", "terrr", "bearr", "firebugg", "imune", "Xyzzy"}
# The same in every language: the bot's name, the languages' codes, and the options of the settings.
KEPT = {"fearbot", *languages.codes(), *"_".join(Settings.__struct_fields__).split("_")}
ODD_TABLE = b"name,cl,xyzzy\nHans,41,\nOtto,31,\nTotal,72,\n"
ANSWERS = {"name": "Ulla", "file": [("party.csv", ODD_TABLE)]}  # and 99 in any other box of a form

# Who types what, and the first dice that fall. The buttons of each reply are tried, and then taken back.
STORY = [
    ("ben", "fear", {"source": "dragon"}),
    ("gm", "fear", {"source": "dargon"}),
    ("gm", "fear", {"source": "xyzzy"}),
    ("gm", "fear", {"source": "mutant"}),
    ("gm", "fear", {"source": "mutant"}),
    ("gm", "scene end", {}),
    ("gm", "fear", {"source": "dragon", "score": 30}),
    ("gm", "modifier add", {"amount": -1, "rounds": 1, "against": "monster", **HANS}),
    ("gm", "modifier add", {"immune": True, "against": "ghoul", "lasting": True, "who": "Greta"}),
    ("gm", "terror", {"source": "dragon", "modifier": -5}, 99),
    ("gm", "fear", {"source": "dragon"}),
    ("gm", "reroll", {"who": "Hans", "roll": 98}),
    ("gm", "fear", {"source": "ghoul", "hidden": True}, 70),
    ("anna", "status", {}),
    ("anna", "status", {"character": "Hans"}),
    ("gm", "status", {"character": "Hans"}),
    ("gm", "fear", {"source": "dragon", "hidden": True, "another": True}),
    ("gm", "odds", {"source": "dragon", "modifier": 10}),
    ("gm", "effect cornered", HANS),
    ("gm", "source out-of-sight", HANS),
    ("gm", "engage", {"source": "dragon", **HANS}),
    ("gm", "round", {}),
    ("anna", "history", {}),
    ("gm", "source reveal", {}),
    ("gm", "round", {"count": 20}),
    ("gm", "test", {"stat": "Leadership", "modifier": 60, **HANS}, 1),
    ("gm", "test", {"stat": "Intimidate", "versus": "Greta", **HANS}, 1, 99),
    ("gm", "source remove", {"source": "dragon"}),
    ("gm", "ip add", {"points": "d6+6", "reason": "xyzzy", **HANS}),
    ("gm", "ip add", {"points": "d3", "test": True, "who": "party"}, 99, 2, 1),
    ("gm", "fear", {"source": "necromancer"}, 99),
    ("gm", "disorder test", {"roll": 100, **HANS}),
    ("gm", "disorder add", {"name": "fireb", **HANS}),
    ("gm", "disorder add", {"name": "Firebug", "note": "xyzzy", **HANS}),
    ("gm", "insanity", {}),
    ("gm", "disorder remove", {"name": "Firebug", **HANS}),
    ("gm", "fate spend", {"reason": "death", **HANS}),
    ("gm", "scene rejoin", HANS),
    ("anna", "fate spend", {"reason": "death", **HANS}),
    ("gm", "scene rejoin", HANS),
    ("gm", "history", {}),
    ("gm", "campaign settings", {"rolls": "table", "pings": True}),
    ("gm", "terror", {"source": "vampire"}),
    ("anna", "fear", {"source": "vampire"}),
    ("gm", "status", {}),
    ("gm", "npc add", {"name": "Goose", "count": 9, "cl": 30, "wp": 30}),
    ("gm", "npc add", {"name": "Gander", "cl": 30, "follower": True}),
    ("gm", "odds", {"source": "troll", "who": "everyone"}),
    ("gm", "fear", {"source": "wolf"}),
    ("gm", "terror", {"source": "dragon", "who": "npcs"}),
    ("gm", "test", {"stat": "CL", "who": "Goose"}),
    ("gm", "status", {"character": "Goose"}),
    ("gm", "scene end", {}),
    ("gm", "status", {}),
    ("gm", "npc remove", {"name": "Gander"}),
    ("gm", "character edit", {"character": "Greta", "traits": "immune", "away": True, "name": "Ulla"}),
    ("gm", "fear", {"source": "troll", "who": "Ulla"}),
    ("gm", "character import", {"file": ("party.csv", ODD_TABLE)}),
    ("ben", "character add", {"name": "Otto"}),
    ("gm", "creature add", {"name": "Gander", "rating": 9, "causes": "terror", "family": "beast"}),
    ("gm", "creature add", {"name": "Ganders", "rating": 8, "causes": "fear"}),
    ("gm", "creature import", {"file": ("beasts.csv", b"name,rating\nGander,3\n")}),
    ("gm", "creature list", {}),
    ("gm", "creature remove", {"name": "Gander"}),
    *[("gm", "ip add", {"points": "1", **HANS})] * 8,
    ("gm", "undo", {}),
    ("gm", "insanity", {"character": "Hans"}),
    ("gm", "history", {}),
    ("gm", "character edit", {"character": "Hans", "retired": True}),
    ("gm", "character list", {}),
    ("ben", "forget-me", {}),
]

REFUSED = [
    ("roll", {"dice": "xyzzy"}),
    ("roll", {"dice": "999d6"}),
    ("effect set", {"effect": "terrr", **HANS}),
    ("source remove", {"source": "bearr"}),
    ("disorder remove", {"name": "firebugg", **HANS}),
    ("character add", {"name": "Otto", "cl": 30, "traits": "imune"}),
    ("fear", {"source": "troll", "who": "xyzzy"}),
    ("fear", {"source": "troll", "roll": 101, **HANS}),
    ("test", {"stat": "xyzzy", **HANS}),
    ("effect set", {"effect": "xyzzy", **HANS}),
    ("source remove", {"source": "xyzzy"}),
    ("disorder remove", {"name": "xyzzy", **HANS}),
    ("creature remove", {"name": "xyzzy"}),
    ("campaign bind", {"name": "xyzzy"}),
    ("character add", {"name": "Hans", "cl": 30}),
    ("character add", {"name": "Otto" * 20, "cl": 30}),
    ("character add", {"name": "Otto", "profile": "1 2 3"}),
    ("character add", {"name": "Otto", "cl": 30, "traits": "xyzzy"}),
    ("character import", {"file": ("party.csv", b"Hans,42\n")}),
    ("character import", {"file": ("party.csv", b"name,cl\nHans,420\n")}),
    ("character import", {"file": ("party.csv", b"name,cl,ip\nHans,42,2000\n")}),
    ("creature import", {"file": ("beasts.csv", b"name,causes\nGoose,xyzzy\n")}),
    ("chart import", {"file": ("chart.toml", b"[[row]]\nname='Otto'\nto=1\n[[row]]\nname='Ulla'\nfrom=5")}),
    ("chart import", {"file": ("chart.toml", b"\0")}),
    ("campaign import", {"file": ("old.json", b'{"format": 99, "campaign": {"name": "Old"}}')}),
]


def answer_to(box):
    if box["type"] == discord.ComponentType.file_upload.value:
        return [("party.csv", ODD_TABLE)]
    return [box["options"][0]["value"]] if "options" in box else ANSWERS.get(box["custom_id"], "99")


class Reader:
    """Reads all that the bot shows, and notes each word that bypassed the catalogue."""

    def __init__(self, table):
        self.table, self.faults, self.pressed = table, {}, set()
        self.own = set()
        self.commands = [c for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        tree = [command.qualified_name for command in self.commands]
        for option in (option for command in self.commands for option in command.parameters):
            tree += [option.name, *(str(choice.value) for choice in option.choices)]
        self.names = set(re.findall("[a-z]+", " ".join(tree)))

    def read(self, where, text):
        for line in text.splitlines():
            if words := bypassing(line, NAMES | TYPOS | KEPT | self.own, self.names):
                self.faults.setdefault(" ".join(words), f"{where}: {line}")

    async def sit_down(self, rules):
        self.table = table = self.table.elsewhere()
        self.own = {"Firebug"} - set(RULE_SETS[rules].lasting.listed)  # as a mutation, it is the GM's word
        hans = {"profile": "4 41 32 4 3 7 35 1 30 33 29 42 35 31", "fate": 2, "player": table.anna.actor}
        await self.type(table.gm, "campaign new", {"name": "Ours"})
        await self.type(table.gm, "campaign settings", {"rules": rules})
        await self.type(table.gm, "character add", {"name": "Hans", **hans})
        await self.type(table.gm, "character add", {"name": "Greta", "wp": 30, "traits": "stout-hearted"})
        return table

    async def type(self, person, command, options):
        shown = await person(command, **options)
        self.read(f"/{command}", shown.raw)
        return shown

    async def press(self, person, shown, label, **answers):
        """Press a button, and fill in any form that it opens."""
        verb = Press.read(shown.buttons[label][1]).verb
        reply = await person.press(shown, label)
        if form := reply.result.modal:
            parts = list(walk(form["components"]))
            texts = [part.get(key) for part in parts for key in ("label", "placeholder")]
            self.read(f"{verb} form", "\n".join(filter(None, [form["title"], *texts])))
            boxes = {part["custom_id"]: answer_to(part) for part in parts if "custom_id" in part}
            reply = await person.fill(reply, **boxes | answers)
        self.read(f"{verb} button", reply.raw)
        return reply

    async def press_all(self, person, shown):
        """Each kind of button once for each wording, and those of the replies in turn."""
        for label, (_, custom_id) in shown.buttons.items():
            verb = Press.read(custom_id).verb
            if (verb, label) in self.pressed:
                continue
            self.pressed.add((verb, label))
            restore = await self.table.snapshot()
            reply = await self.press(person, shown, label)
            if not reply.private:
                await self.type(person, "history", {})
            self.read(f"the card under a {verb} button", shown.now().raw)
            await self.press_all(person, reply)
            await restore()

    async def complete_all(self, person):
        """A suggestion's label is ours, whatever it fills in."""
        for command in self.commands:
            for option in (option.name for option in command.parameters if option.autocomplete):
                labels = (await person.complete(command.qualified_name, option)).values()
                self.read(f"/{command.qualified_name} {option}", "\n".join(labels))

    def check(self):
        if self.faults:
            pytest.fail(
                "\n".join(f"{words!r} bypassed the catalogue in {at}" for words, at in self.faults.items())
            )


@pytest.fixture
def reader(table, monkeypatch, caplog):
    reader, draw = Reader(table), odds_bars.draw

    def drawn(bars, results):
        reader.read("the picture", "\n".join([*(name for name, _ in bars), *results]))
        return draw(bars, results)

    monkeypatch.setattr(odds_bars, "draw", drawn)
    with in_place_of(*languages.codes(), "pseudo"):
        yield reader
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.mark.parametrize("rules", list(RULE_SETS))
async def test_every_command_and_its_refusals(reader, rules):
    table = await reader.sit_down(rules)
    await reader.type(table.gm, "fear", {"source": "bear", "roll": 60, **HANS})
    await reader.type(table.gm, "disorder add", {"name": "Firebug", **HANS})
    for command, options in REFUSED:
        assert (await reader.type(table.gm, command, options)).private, (command, options)
    effect = rules_of(await table.state()).conditions()[-1].name
    restore = await table.snapshot()
    for command, (allowed, _) in COMMANDS.items():
        options = options_for(command, table) | ({"effect": effect} if command == "effect set" else {})
        if command == "disorder add":
            table.dice.load(40)  # Firebug again
        for person in (table.gm,) if allowed == EVERYONE else (table.ben, table.gm):
            await reader.type(person, command, options)
        await restore()
    reader.check()


@pytest.mark.slow
async def test_a_story_with_every_button_form_and_suggestion(reader):
    for rules in RULE_SETS:
        table = reader.table = reader.table.elsewhere()
        await reader.type(table.gm, "campaign settings", {"rules": rules, "pings": True})
        welcome = await reader.type(table.anna, "fear", {"source": "dragon"})
        await reader.press_all(table.anna, welcome)
        await reader.type(
            table.gm, "character import", {"file": ("party.csv", b"name,cl,player\nHans,41,Otto\n")}
        )
        await reader.press_all(table.anna, await table.anna.press(welcome, list(welcome.buttons)[-1]))
        join = next(label for label, (_, id) in welcome.buttons.items() if Verb.SIT_DOWN in id)
        await reader.press(table.ben, welcome.now(), join, name="Greta")
        await reader.press_all(table.ben, await reader.press(table.ben, welcome.now(), join))
        table = await reader.sit_down(rules)
        for who, command, options, *dice in STORY:
            table.dice.load(*dice)
            person = getattr(table, who)
            shown = await reader.type(person, command, options)
            table.dice.load()
            await reader.press_all(person, shown)
            if command == "odds":
                await reader.complete_all(person)
        stored = str(await dump(table.database)) + str(await table.gm.export())
        assert not set(CYRILLIC) & set(stored), "what is stored depends on the language"
    unclaimed = table.guild.create_text_channel("unclaimed")
    await reader.type(table.anna.at(unclaimed), "character add", {"name": "Otto", "cl": 30})
    ben = table.ben.at(unclaimed)
    await reader.press_all(ben, await reader.type(ben, "fear", {"source": "troll"}))
    table = await reader.sit_down("4e")
    await reader.type(table.gm, "character edit", {"character": "Hans", "traits": "frenzy, hatred (troll)"})
    await reader.type(table.gm, "fear", {"source": "dragon", "who": "Greta", "roll": 99})
    # The panel has more on it now that someone is Broken.
    reader.pressed = {(verb, label) for verb, label in reader.pressed if verb != Verb.PANEL}
    await reader.press_all(table.gm, await reader.type(table.gm, "status", {}))
    apart = table.gm.at(await table.thread("apart"))
    await reader.press_all(apart, await reader.type(apart, "fear", {"source": "troll", **HANS}))
    await reader.type(table.anna, "frenzy", {})
    channel = table.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(view_channel=False))
    await table.env.settle()
    await reader.press_all(
        table.gm, await reader.type(table.gm, "fear", {"source": "wraith", "hidden": True})
    )
    reader.check()
    unpressed = set(Verb) - {verb for verb, _ in reader.pressed}
    assert unpressed <= {Verb.SPACER}, "give STORY a line that shows these buttons"  # a spacer is greyed out


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Hans 2Д10kh1+3 <t:1:f> `/scene end` /scene", []),
        ("Hans 2D10", ["D"]),
        ("Hans flees", ["flees"]),
        ("`/scene end` ends the scene", ["ends", "the", "scene"]),
        ("`Afraid`", ["Afraid"]),
    ],
)
def test_a_bare_word_is_found(text, found):
    assert bypassing(text, {"Hans"}, {"scene", "end"}) == found
