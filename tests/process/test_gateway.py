"""Logins, and servers that have the commands without the bot user."""

from sqlalchemy import select

from bot.storage import tables
from bot.storage.database import Database
from tests.wire.model import Place, Role, User

COMMANDS_ONLY = Place(server=9)  # the gateway never lists it


async def test_a_reconnect_waits_for_the_days_logins_and_then_goes_on(wire):
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    wire.logins_left, wire.logins_reset_ms = 3, 1000
    await wire.sockets[0].send_json({"op": 9, "d": False})  # the session is over, and cannot be resumed
    await wire.until(lambda: len(wire.logins) > 1 or wire.log.read_text().count("Few of today's logins") > 1)
    assert len(wire.logins) == 1
    wire.logins_left = 1000
    await wire.until(lambda: len(wire.logins) == 2)
    assert "Hans" in (await wire.slash("status")).text


async def test_a_gm_role_counts_where_the_server_is_not_in_the_cache(wire):
    role, owner = "300000000000000001", User("owner", admin=True)
    await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42}, user=owner, place=COMMANDS_ONLY)
    await wire.slash("campaign gm add", {"member": Role(role)}, user=owner, place=COMMANDS_ONLY)
    point = {"who": "Hans", "points": "1"}
    refused = await wire.slash("ip add", point, user=User("ben"), place=COMMANDS_ONLY)
    allowed = await wire.slash("ip add", point, user=User("ben", roles=(role,)), place=COMMANDS_ONLY)
    assert refused.ephemeral and "GM" in refused.text and "gains 1 Insanity Point" in allowed.text


async def test_a_look_up_counts_as_use(wire, empty_url):
    await wire.start()
    await wire.slash("creature list", place=COMMANDS_ONLY)
    await wire.slash("character add", {"name": "Hans", "cl": 42})  # a later write, so the first is done
    await wire.stop()
    database = Database(empty_url)
    async with database.read() as connection:
        used = list(await connection.scalars(select(tables.servers.c.server_id)))
    await database.close()
    assert int(COMMANDS_ONLY.guild_id) in used
