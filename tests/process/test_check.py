"""`fearbot check`, and what a first start says when Discord refuses it."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.database import Database
from tests.process.test_running import fearbot
from tests.table import dump
from tests.wire.fake import TOKEN
from tests.wire.model import APP, EVERYONE, INVITED, Place, User

OWN = {"DATABASE_URL": "sqlite:///own.db"}
SYNC = f"PUT /applications/{APP}/commands"
EMBED_LINKS, ADMINISTRATOR = 1 << 14, 1 << 3


async def faults(wire, **env):
    """Run the check, and return each fault with its remedy, and then all the output."""
    wire.requests.clear()
    logins = len(wire.logins)
    code, output = await fearbot(wire, "check", **env)
    found = [" ".join(fault.split()) for fault in re.findall(r"^FAULT(.*(?:\n {7}.*)*)", output, re.M)]
    assert code == bool(found), output
    assert all(asked.startswith("GET ") for asked in wire.requests) and len(wire.logins) == logins
    return found, output


def says(found, *expected):
    """Return whether the faults are these, in order. Each is given as a regular expression."""
    return len(found) == len(expected) and all(map(re.search, expected, found))


@pytest.fixture
async def started_once(wire):
    await wire.start()
    await wire.stop()
    return wire


async def test_a_sound_bot_passes_while_it_runs_and_nothing_changes(wire, empty_url):
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    await wire.until(lambda: list(wire.folder.glob("fearbot/pulse-*")))
    found, output = await faults(wire, LOG_LEVEL="debug")
    assert not found and "4 of 4 servers" in output and "No faults" in output
    assert re.search(r"https://\S+", wire.log.read_text().partition("Invite the bot")[2])[0] in output
    await wire.stop()
    database = Database(empty_url)
    before = await dump(database)
    assert not (await faults(wire))[0] and await dump(database) == before
    await database.close()


async def test_before_the_first_start_it_makes_nothing(wire):
    wire.places = []
    found, output = await faults(wire, DATABASE_URL="sqlite:///new/own.db")
    assert says(found, "No commands .* Start the bot", "in no server.* invite link")
    assert "The first start makes it" in output and f"client_id={APP}" in output
    assert [file.name for file in wire.folder.iterdir()] == ["command.log"]


async def test_every_bad_setting_is_named_at_once(wire):
    (wire.folder / ".env").write_text(f"DISCORD_TOKN={TOKEN}\n{TOKEN}\nPOSTGRES_PASSWORD=hunter2\n")
    bad = {
        "LOG_LEVEL": "loud",
        "SHARD_IDS": "0",
        "BACKUP_DAYS": "week",
        "DATABASE_URL": "mysql://a:hunter2@localhost/c",
    }
    found, output = await faults(wire, **bad, DISCORD_TOKEN="")
    assert says(
        found, "LOG_LEVEL", "SHARD_COUNT", "BACKUP_DAYS", "sqlite:///", "Reset Token", "to DISCORD_TOKEN"
    )
    assert "hunter2" not in output and not wire.requests


async def test_a_bad_database_does_not_hide_a_rejected_token(wire):
    wire.rejects_token = True
    (wire.folder / "file").touch()
    found, _ = await faults(wire, DATABASE_URL="sqlite:///file/own.db")
    assert says(
        found, "Cannot use the database.*writable", "write backups.*writable", "rejected.*Reset Token"
    )


async def test_an_older_database_is_left_as_it_is_and_a_newer_one_is_a_fault(started_once):
    wire, file = started_once, started_once.folder / "own.db"
    shutil.copyfile(Path(__file__).parents[1] / "stored/format-2-whole/fearbot.sqlite", file)
    before = file.read_bytes()
    found, output = await faults(wire, **OWN)
    assert not found and "The next start upgrades it" in output
    assert file.read_bytes() == before and list(wire.folder.glob("own.db*")) == [file]
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert says((await faults(wire, **OWN))[0], "newer fearbot.*Upgrade")


async def test_each_setting_that_would_silence_the_bot_has_its_remedy(started_once):
    wire = started_once
    wire.logins_left = 3
    wire.application = {
        "interactions_endpoint_url": "http://localhost/hunter2",
        "bot_require_code_grant": True,
        "integration_types_config": {"1": {}},
        "bot_public": False,
    }
    found, output = await faults(wire)
    assert says(
        found, "Endpoint URL.*empty", "code grant.*turn off", "tick Guild Install", "3 of today's.*Stop"
    )
    assert "only the application's owner" in output and "hunter2" not in output


async def test_another_releases_commands_are_named_and_a_restart_mends_them(started_once):
    wire = started_once
    registered = {command["name"]: command for command in wire.commands["global"]}
    registered["help"]["name"] = "panic"
    registered["fear"]["options"].pop()
    registered["campaign"]["options"][0]["description"] = "As it once was"
    wire.commands[Place(1).guild_id] = [{**registered["status"], "name": "ping"}]
    found, output = await faults(wire)
    assert says(found, "Missing: /help. Different: /campaign, /fear. Not ours: /panic. .*restart")
    assert "another program registered /ping" in output
    await wire.start()
    assert not (await faults(wire))[0]


async def test_each_server_that_lacks_a_permission_is_named_past_the_first_page(started_once):
    wire = started_once
    wire.places, wire.server_name = [Place(n) for n in range(2501)], "Stra\u00dfe \U0001f409\x1b[2J\nFAULT"
    first, second, third, last = (wire.places[n].guild_id for n in (0, 1, 2, -1))
    wire.granted = {first: ADMINISTRATOR, second: EVERYONE, last: INVITED & ~EMBED_LINKS}
    wire.refusals[f"GET /applications/{APP}/guilds/{third}/commands"] = 403, {"code": 50001, "message": "No"}
    wire.forking = False  # for an ASCII terminal
    found, output = await faults(wire, SHARD_COUNT="1", PYTHONIOENCODING="ascii")
    assert says(
        found,
        rf"{second}\), the bot lacks Send Messages in Threads\. .*invite link",
        rf"{last}\), the bot lacks Embed Links\. ",
        "Raise SHARD_COUNT",
        f"{third}.* no access",
    )
    assert "2,499 of 2,501" in output and "\x1b" not in output


async def test_a_refusal_or_a_dead_line_is_a_fault_that_does_not_quote_the_token(started_once):
    wire = started_once
    wire.refusals[f"GET /applications/{APP}/commands"] = 403, {"code": 0, "message": f"Not for {TOKEN}"}
    found, output = await faults(wire)
    assert says(found, r"about the commands.*Not for \*\*\*") and "4 of 4 servers" in output
    wire.line.cut("GET .*/users/@me", arrives=False, times=10)
    assert says((await faults(wire))[0], "Cannot reach Discord.*Check the network")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"code": 30034, "message": f"Too many creates by {TOKEN}"}, "30034.*Too many creates"),
        (
            {
                "code": 50035,
                "message": "Invalid Form Body",
                "errors": {"0": {"description": {"_errors": [{"code": "BAD", "message": "Too long."}]}}},
            },
            "In command 'fear'.*description: Too long",
        ),
    ],
)
async def test_a_refused_sync_gives_discords_reason(wire, body, reason):
    wire.refusals[SYNC] = 400, body
    code, output = await fearbot(wire)
    assert code == 1 and re.search(f"refused to register.*{reason}", output, re.S) and "network" not in output


async def test_cards_mention_commands_whichever_process_registered_them(wire):
    async def mentions_undo(**where):
        text = (await wire.slash("help", **where)).text
        (undo,) = (command["id"] for command in wire.commands["global"] if command["name"] == "undo")
        return f"</undo:{undo}>" in text

    await wire.start()
    assert await mentions_undo()
    await wire.stop()
    odd = next(place for place in wire.places if (int(place.guild_id) >> 22) % 2)
    await wire.start(SHARD_COUNT="2", SHARD_IDS="1")
    assert await mentions_undo(place=odd) and wire.syncs == 1


async def test_a_gm_sees_what_the_bot_lacks_in_their_channel(wire):
    async def shown(**how):
        return (await wire.slash("campaign show", **how)).text

    await wire.start()
    await wire.until(lambda: list(wire.folder.glob("fearbot/pulse-*")))
    await wire.slash("campaign claim")
    assert "all that it needs" in await shown()
    assert re.findall(r"- \*\*(.*?)\*\*", await shown(place=Place(thread=1))) == ["Send Messages in Threads"]
    wire.app_permissions = INVITED & ~EMBED_LINKS
    assert re.findall(r"- \*\*(.*?)\*\*", await shown()) == ["Embed Links"]
    assert "Permissions" not in await shown(user=User("anna"))
    assert f"oauth2/authorize?client_id={APP}" in await shown(place=Place(server=9))
