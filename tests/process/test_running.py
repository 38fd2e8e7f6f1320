"""The unmodified process, started and stopped as a host would."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import Database
from tests.table import dump
from tests.wire.fake import FEARBOT, TOKEN
from tests.wire.model import Place


async def fearbot(wire, *arguments, **env):
    log = wire.folder / "command.log"
    log.write_bytes(b"")
    process = await wire.launch((*FEARBOT, *arguments), env, log)
    await asyncio.wait_for(process.wait(), 90)
    output = log.read_bytes().decode()
    assert "Traceback" not in output and TOKEN not in output
    return process.returncode, output


async def export_of(wire, **where):
    reply = await wire.slash("campaign export", **where)
    return json.loads(wire.files[reply.message["attachments"][0]["id"]])


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "fearbot demo"),
        ({"DATABASE_URL": "sqlite:////dev/null/fearbot.db"}, "writable"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "postgresql://"),
        ({"SHARD_IDS": "0,1"}, "needs SHARD_COUNT"),
        ({}, "rejected DISCORD_TOKEN"),
    ],
)
async def test_a_bad_setting_gets_advice_and_no_login(wire, env, advice):
    wire.rejects_token = True
    code, output = await fearbot(wire, **env)
    assert code == 1 and advice in output and "hunter2" not in output and not wire.logins


async def test_from_start_to_a_clean_stop(wire):
    wire.forking = False  # started as a host starts it
    (wire.folder / ".env").write_text(f'DISCORD_TOKEN="{TOKEN}"\r\nLOG_LEVEL=debug\r\n', "utf-8-sig")
    process = await wire.start(DISCORD_TOKEN="")
    assert wire.logins[0][1]["intents"] == 1
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    reply = await wire.slash("fear", {"source": "dragon", "roll": 87}, place=Place(thread=1))
    assert "87 + Dragon 100 − Cool 42 = 145" in reply.text and reply.message["allowed_mentions"] == {
        "parse": []
    }
    assert "servers only" in (await wire.slash("fear", {"source": "dragon"}, dm=True)).text
    assert "0 to 1,000" in (await wire.slash("fear", {"source": "bear", "rating": 1001})).text
    unknown = {
        **reply.message,
        "components": [
            {"type": 1, "components": [{"type": 2, "style": 1, "label": "x", "custom_id": "fear9:x"}]}
        ],
    }
    assert "does not know that button" in (await wire.click(unknown, "x")).text
    await wire.until(lambda: list(wire.folder.glob("fearbot/pulse-*")))
    assert await fearbot(wire, "health") == (0, "Healthy\n")
    await wire.stop()
    log = wire.log.read_text()
    assert process.returncode == 0 and "Traceback" not in log and TOKEN not in log and "Hans" not in log
    assert "oauth2/authorize" in log and re.search(
        rf"/fear ok in [\d.]+ ms, ref {int(reply.event['id']):x}", log
    )
    assert (await fearbot(wire, "health"))[0] == 1


async def test_a_restart_lists_commands_once_and_ignores_a_repeated_delivery(wire):
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    reply = await wire.slash("ip add", {"who": "Hans", "points": "1"})
    await wire.redeliver(reply)
    await wire.stop(kill=True)
    await wire.start()
    await wire.redeliver(reply)
    card = await wire.slash("fear", {"source": "dragon", "roll": 87})
    presses = await asyncio.gather(*(wire.click(card.message, "Next round") for _ in range(2)))
    assert sorted(press.kind for press in presses) == [4, 7]  # one board, and the card brought up to date
    export = await export_of(wire)
    assert (export["characters"][0]["insanity_points"], export["campaign"]["round"]) == (2, 2)
    assert [c["name"] for scope in wire.commands.values() for c in scope].count("fear") == 1


async def test_a_backup_while_the_bot_runs_and_a_transfer_from_it(wire):
    own = {"DATABASE_URL": "sqlite:///own.db"}
    await wire.start(**own)
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    assert (await fearbot(wire, "backup", "copy.db", **own))[0] == 0
    with closing(sqlite3.connect(wire.folder / "copy.db")) as copy:
        assert copy.execute("SELECT name FROM characters").fetchall() == [("Hans",)]
    assert "exists already" in (await fearbot(wire, "backup", "copy.db", **own))[1]
    await wire.stop()
    assert (
        "Every row was checked"
        in (await fearbot(wire, "transfer", wire.env["DATABASE_URL"], DATABASE_URL="sqlite:///copy.db"))[1]
    )
    await wire.start()
    assert "Hans" in (await wire.slash("status")).text


async def test_an_outage_is_not_a_removal(wire, empty_url):
    await wire.start()
    down, removed = wire.places[:2]
    for place in (down, removed):
        await wire.slash("character add", {"name": "Hans", "cl": 42}, place=place)
    await wire.dispatch("GUILD_DELETE", {"id": down.guild_id, "unavailable": True})
    await wire.dispatch("GUILD_DELETE", {"id": removed.guild_id})
    database = Database(empty_url)

    async def departures_come_to(count):
        async with asyncio.timeout(30):
            while len(rows := (await dump(database))["departures"]) != count:
                await asyncio.sleep(0.05)
        return str(rows)

    await wire.until(lambda: list(wire.folder.glob("fearbot/pulse-*")))
    assert removed.guild_id in await departures_come_to(1)
    await wire.dispatch("GUILD_CREATE", wire.guild(removed))
    await departures_come_to(0)
    await database.close()


async def test_the_bot_waits_rather_than_use_up_the_days_logins(wire):
    wire.logins_left = 3
    process = await wire.spawn()
    await wire.until(lambda: "Few of today's logins" in wire.log.read_text())
    await wire.stop()
    assert process.returncode == 0 and not wire.logins


async def test_two_shard_processes_migrate_once_sync_once_take_turns_and_race_safely(wire):
    await asyncio.gather(*(wire.spawn(SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"))
    await wire.until(lambda: len(wire.logins) == 2)
    (first, _), (second, _) = wire.logins
    assert wire.syncs == 1 and second - first > 3
    await wire.slash("character add", {"name": "Hans", "cl": 42})

    async def alternate(event, data, server):
        await wire.dispatch_to(int(data["id"]) % 2, event, data)

    wire.dispatch = alternate  # Discord would send one server to one shard
    await asyncio.gather(
        *(wire.slash("fear", {"source": "dragon", "roll": 10, "another": True}) for _ in range(64))
    )
    assert (await export_of(wire))["characters"][0]["insanity_points"] == 64


@pytest.mark.parametrize(
    ("rules", "shown"), [("chart", "Dragon · Fear Rating 100"), ("2e", "Dragon · Terror")]
)
async def test_the_demo_needs_no_token(wire, rules, shown):
    code, output = await fearbot(wire, "demo", "--no-serve", "--rules", rules, DISCORD_TOKEN="")
    assert code == 0 and shown in output and "Elowen" in output
