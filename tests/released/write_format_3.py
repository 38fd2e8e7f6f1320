"""Wrote `tests/stored/format-3`, once: `pytest -n0 tests/released/write_format_3.py`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from discord import ChannelType

FOLDER = Path(__file__).parents[1] / "stored" / "format-3"
SHEET = {"profile": "S 30 T 30 WP 30 Int 30 Fel 40", "cl": 30, "fate": 3}
HORROR = ("ip add", {"who": "party", "points": "d3", "test": True, "reason": "The well"})
OWN = {
    "chart": [HORROR],
    "1e": [HORROR],
    "2e": [HORROR],
    "4e": [
        ("corruption", {"who": "Hans", "exposure": "major", "roll": 99}),
        ("frenzy", {"who": "Hans", "roll": 1}),
    ],
}
ABOVE = [
    ("disorder add", {"who": "Greta", "name": "Twitching", "note": "in the left eye"}),
    ("fear", {"source": "dragon", "who": "everyone"}),
    ("test", {"stat": "Perception", "who": "Hans", "versus": "Watchmen 35"}),
    ("test", {"stat": "Perception", "who": "Greta", "hidden": True}),
    ("round", {}),
]
BELOW = [
    ("scene split", {"who": "Greta, Dog"}),
    ("round", {}),
    ("fear", {"source": "zombie", "who": "Greta", "roll": 99}),
    ("campaign settings", {"rolls": "button"}),
    ("fear", {"source": "wraith", "hidden": True}),
    ("test", {"stat": "Lore (Heraldry)", "who": "Greta", "modifier": 20}),
]


async def play(table, gm, rules):
    """Start a campaign in the GM's channel, and return the GM in the thread that it splits into."""
    await gm("campaign new", name=f"Under {rules}")
    await gm("campaign settings", rules=rules, ledgers="private", pings=True)
    thread = await table.env.bot.get_channel(gm.channel.id).create_thread(
        name="cellar", type=ChannelType.public_thread
    )
    await table.env.settle()
    below = gm.at(next(made for made in gm.channel.threads if made.id == thread.id))
    hans = {"name": "Hans", "traits": "frenzy, phobia 2 (spiders)", "player": table.anna.actor}
    greta = {"name": "Greta", "traits": "hatred (undead)", "player": table.ben.actor}
    party = [
        *(
            ("character add", {**SHEET, **c, "skills": "Perception 40, Lore (Heraldry) 35"})
            for c in (hans, greta)
        ),
        ("npc add", {"name": "Watchmen", "count": 3, "cl": 30, "wp": 30}),
        ("npc add", {"name": "Dog", "cl": 25, "wp": 25, "follower": True}),
        ("npc edit", {"name": "Dog", "player": table.ben.actor, "skills": "Track 50"}),
    ]
    for person, steps in ((gm, [*party, *OWN[rules], *ABOVE]), (below, BELOW)):
        for command, options in steps:
            before = (await table.record(gm.channel)).last_entry
            shown = await person(command, **options)
            assert (await table.record(gm.channel)).last_entry > before, shown
    return below


async def test_write(table):
    FOLDER.mkdir()  # never over one that has been released
    ids = {"server": table.guild.id, "gm": table.gm.id, "players": [table.anna.id, table.ben.id]}
    ids |= {"channels": {}, "threads": {}, "buttons": {}}
    for rules in OWN:
        gm = table.gm.at(table.guild.create_text_channel(rules))
        below = await play(table, gm, rules)
        ids["channels"][rules], ids["threads"][rules] = gm.channel.id, below.channel.id
        ids["buttons"][rules] = {label: id for label, (_, id) in (await below("status")).buttons.items()}
        (FOLDER / f"{rules}-campaign.json").write_bytes((await (await gm("campaign export")).file())[1])
    (FOLDER / "ids.json").write_text(json.dumps(ids, indent=1) + "\n")
    await table.env.bot.desk.living.save()
    with closing(sqlite3.connect(table.database.url.database)) as live:
        live.execute("VACUUM INTO ?", [str(FOLDER / "fearbot.sqlite")])
