"""A server that uses the bot is present, with or without the bot user."""

import time

import pytest

from bot.errors import StorageTrouble
from bot.service.core.rules_service import RulesService
from bot.service.records import retention
from bot.service.records.retention import DAY
from bot.storage import erasure
from tests.service.test_at_once import add_hans, one_point
from tests.table import caller, dump, stored

YEAR = 365


class Calendar:
    """One server with a campaign, from day 0."""

    def __init__(self, service, monkeypatch):
        self.service, self.start, self.monkeypatch = service, int(time.time()), monkeypatch

    def at(self, day):
        return self.start + int(day * DAY)

    async def use(self, day):
        await retention.used(self.service, 1, self.at(day))

    async def change(self, day):
        with self.monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: self.at(day))
            await one_point(self.service)

    async def kept(self, *days, bot_user=False):
        """After a sweep on each of these days."""
        for day in days:
            await retention.sweep(self.service, {1} if bot_user else set(), lambda _: True, self.at(day))
        return bool((await stored(self.service.database, caller().place)).id)


@pytest.fixture
async def server(service, monkeypatch):
    await service.change(caller(), add_hans)
    return Calendar(service, monkeypatch)


async def test_without_the_bot_user_data_is_kept_for_two_years_after_the_last_use(server):
    await server.use(0)
    assert await server.kept(0, 31, YEAR)
    await server.use(YEAR)
    await server.use(YEAR + 0.9)  # not written down, and still counted
    assert await server.kept(2 * YEAR + 5, 3 * YEAR + 1.8)
    assert not await server.kept(3 * YEAR + 2)
    assert not any((await dump(server.service.database)).values())


async def test_with_the_bot_user_data_is_kept_however_long_it_lies(server):
    await server.use(0)
    assert await server.kept(0, 10 * YEAR, bot_user=True)


@pytest.mark.parametrize("noted", [-29, 0])
async def test_a_departure_that_release_1_noted_is_not_believed(server, noted):
    async with server.service.database.write() as connection:
        await erasure.note_departures(connection, [1], server.at(noted))
    assert await server.kept(0, 31, 40, 2 * YEAR)
    assert not await server.kept(2 * YEAR + 3)


@pytest.mark.parametrize("day", [0.2, 29])
async def test_use_after_the_bot_user_was_removed_stops_the_clock(server, day):
    await server.use(0)
    await retention.left(server.service, 1, server.at(0.1))
    await server.use(day)
    assert await server.kept(31, 32, 70, 2 * YEAR)


async def test_nothing_goes_within_30_days_of_a_change_even_if_no_use_was_noted(server):
    await retention.left(server.service, 1, server.at(0))
    await server.change(20)
    assert await server.kept(31, 49.9)
    assert not await server.kept(50)


async def test_use_is_written_down_once_a_day(server):
    database = server.service.database
    await server.use(0)
    first = await dump(database)
    await server.use(0.99)
    assert await dump(database) == first
    await server.use(1)
    assert await dump(database) != first


async def test_use_that_could_not_be_written_down_is_at_the_next_command(server, monkeypatch):
    def away():
        raise StorageTrouble("away")

    await server.use(0)
    with monkeypatch.context() as patch, pytest.raises(StorageTrouble):
        patch.setattr(server.service.database, "write_together", away)
        await server.use(YEAR)
    await server.use(YEAR)
    server.service = RulesService(server.service.database, server.service.dice)
    assert await server.kept(3 * YEAR)
