import time

import pytest

from bot.errors import Refusal
from bot.rules.base import limits
from bot.service.admin import campaigns
from bot.service.fight import fear
from bot.service.records import archive, retention
from bot.service.records.retention import DAY
from bot.storage import campaigns as stored_campaigns
from tests.service.test_at_once import add_hans, one_point
from tests.table import caller, dump, stored

NOW = int(time.time())


async def sweep(service, present, days, ours=lambda server: True):
    await retention.sweep(service, present, ours, NOW + int(days * DAY))
    return [server for server in (1, 2) if (await stored(service.database, caller(server=server).place)).id]


@pytest.fixture
async def two_servers(service):
    for server in (1, 2):
        await service.change(caller(server=server), add_hans)
        await fear.face(service, caller(server=server), fear.Request("dragon"))
    return service


async def test_a_servers_data_goes_30_days_after_the_bot_does(two_servers):
    await retention.left(two_servers, 1, NOW)
    assert await sweep(two_servers, {2}, 29) == [1, 2]
    assert await sweep(two_servers, {2}, 30.5) == [2]
    assert await sweep(two_servers, set(), 31) == [2]  # a removal while offline is noticed now
    assert await sweep(two_servers, set(), 61) == []
    assert not any((await dump(two_servers.database)).values())


async def test_an_invitation_back_stops_the_clock_even_if_it_came_while_offline(two_servers):
    for server in (1, 2):
        await retention.left(two_servers, server, NOW)
    await retention.joined(two_servers, 1)
    assert await sweep(two_servers, {2}, 40) == [1, 2]
    assert await sweep(two_servers, set(), 41) == [1, 2]


async def test_servers_on_another_shard_are_left_alone(two_servers):
    for days in (0, 40):
        assert await sweep(two_servers, {2}, days, ours=lambda server: server == 2) == [1, 2]


async def test_old_offers_and_half_imported_campaigns_are_cleared(two_servers):
    offer = await fear.face(two_servers, caller(), fear.Request("dragon"))
    async with two_servers.database.write() as connection:
        await stored_campaigns.create(connection, None, "Half")
    await sweep(two_servers, {1, 2}, 0)
    assert "Half" in str(await dump(two_servers.database))
    await sweep(two_servers, {1, 2}, 8)
    assert "Half" not in str(await dump(two_servers.database))
    with pytest.raises(Refusal, match="has passed"):
        await fear.accept(two_servers, caller(), offer.id, another=True)


async def test_a_change_after_the_export_stops_the_deletion(service):
    await service.change(caller(), campaigns.new, "Ours")
    await service.change(caller(), add_hans)
    saved = await archive.export_for_deletion(service, caller(), "Ours", limits.UPLOAD)
    await one_point(service)
    with pytest.raises(Refusal, match="has not been deleted"):
        await archive.delete(service, caller(), saved)
