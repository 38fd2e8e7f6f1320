"""Steps and look-ups that the tests of several features share."""

import json

from bot.rules.narration.sentences import tell
from bot.storage import journal

SPEND = "Reroll or spend a point"


async def hans(table):
    return (await table.gm.export())["characters"][0]


async def changes_nothing(table, answer):
    before = await table.gm.export()
    return (await answer).private and await table.gm.export() == before


async def has(table, *keys, name="Hans"):
    sheet = next(c for c in (await table.gm.export())["characters"] if c["name"] == name)
    return tuple(sheet[key] for key in keys) if keys[1:] else sheet[keys[0]]


async def last_events(table):
    return (await table.gm.export())["history"][-1]["events"]


async def told(table):
    """The latest change's events in words."""
    record = await table.record()
    async with table.database.read() as connection:
        (entry,) = await journal.page(connection, record.id, record.last_entry + 1, 1)
    return [tell(event) for event in entry.events]


async def moved_elsewhere(table):
    """The GM of another server, who has imported the campaign."""
    other, file = table.elsewhere(), await (await table.gm("campaign export")).file()
    await other.gm("campaign import", file=file)
    return other.gm


async def gain(game, points):
    """On the track that these rules keep."""
    track = "corruption" if game.rules == "4e" else "ip"
    total = game.total = getattr(game, "total", 0) + points
    await game.gm("character import", file=("party.csv", f"name,{track}\nHans,{total}\n".encode()))


async def carried_over(game):
    other = game.elsewhere()
    other.gm = other.seat("manager", manage_guild=True)
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    return other
