"""Every command, with options that make sense and who may use it on Hans in a campaign with a GM."""

from bot.rules.chart import file as chart_file

EVERYONE = frozenset({"stranger", "player", "gm", "other gm", "manager"})
OWNER = frozenset({"player", "gm"})
GM = frozenset({"gm"})
ADMIN = frozenset({"gm", "manager"})

HANS = {"who": "Hans"}
EXPORT = b'{"format": 1, "campaign": {"name": "Old"}, "characters": []}'

COMMANDS = {
    "fear": (OWNER, {"source": "troll", **HANS}),
    "terror": (OWNER, {"source": "troll", **HANS}),
    "round": (GM, {}),
    "insanity": (EVERYONE, {}),
    "status": (EVERYONE, {}),
    "approach": (OWNER, HANS),
    "engage": (OWNER, HANS),
    "test": (OWNER, {"stat": "WS", **HANS}),
    "undo": (GM, {}),
    "reroll": (GM, HANS),
    "history": (EVERYONE, {}),
    "scene end": (GM, {}),
    "scene split": (GM, HANS),
    "scene merge": (GM, {}),
    "frenzy": (OWNER, HANS),
    "scene rejoin": (GM, HANS),
    "source remove": (GM, {"source": "bear"}),
    "source out-of-sight": (GM, HANS),
    "source reveal": (GM, {}),
    "effect set": (GM, {"effect": "Afraid", **HANS}),
    "effect clear": (GM, HANS),
    "effect cornered": (GM, HANS),
    "character add": (EVERYONE, {"name": "Otto", "cl": 30}),
    "character edit": (OWNER, {"character": "Hans", "wp": 36}),
    "character remove": (GM, {"character": "Hans"}),
    "character list": (EVERYONE, {}),
    "character import": (GM, {"file": ("party.csv", b"name,cl\nOtto,30\n")}),
    "npc add": (GM, {"name": "Otto", "count": 3, "cl": 30}),
    "npc edit": (GM, {"name": "Otto", "wp": 31}),
    "npc remove": (GM, {"name": "Otto"}),
    "ip add": (GM, {"points": "1", **HANS}),
    "ip remove": (GM, {"points": "1", **HANS}),
    "disorder test": (OWNER, HANS),
    "disorder add": (GM, HANS),
    "disorder remove": (GM, {"name": "Firebug", **HANS}),
    "fate spend": (OWNER, {"reason": "maiming", **HANS}),
    "fate set": (GM, {"points": 1, **HANS}),
    "fortune spend": (OWNER, HANS),
    "fortune refresh": (GM, {}),
    "resolve spend": (OWNER, {"use": "immunity", **HANS}),
    "resolve refresh": (GM, HANS),
    "corruption": (OWNER, {"exposure": "minor", **HANS}),
    "modifier add": (GM, {"amount": 10, **HANS}),
    "modifier remove": (GM, HANS),
    "odds": (EVERYONE, {"source": "troll"}),
    "creature add": (GM, {"name": "Goose", "rating": 3}),
    "creature remove": (GM, {"name": "Goose"}),
    "creature list": (EVERYONE, {}),
    "creature import": (GM, {"file": ("beasts.csv", b"name,rating\nGoose,3\n")}),
    "chart show": (EVERYONE, {}),
    "chart import": (GM, {"file": ("chart.toml", chart_file.built_in().text.encode())}),
    "chart reset": (GM, {}),
    "roll": (EVERYONE, {"dice": "d6"}),
    "campaign show": (EVERYONE, {}),
    "campaign list": (EVERYONE, {}),
    "campaign claim": (ADMIN, {}),
    "campaign new": (ADMIN, {"name": "Fresh"}),
    "campaign bind": (ADMIN, {"name": "Ours"}),
    "campaign unbind": (ADMIN, {}),
    "campaign gm add": (ADMIN, {"member": "ben"}),
    "campaign gm remove": (ADMIN, {"member": "gm"}),
    "campaign export": (GM, {}),
    "campaign import": (ADMIN, {"file": ("old.json", EXPORT)}),
    "campaign delete": (ADMIN, {"name": "Ours"}),
    "campaign settings": (GM, {"threshold": 9}),
    "help": (EVERYONE, {}),
    "forget-me": (EVERYONE, {}),
}


def options_for(command, table):
    options = dict(COMMANDS[command][1])
    if "member" in options:
        options["member"] = getattr(table, options["member"]).actor
    return options
