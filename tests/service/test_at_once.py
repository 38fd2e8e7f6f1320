"""Many things at the same moment."""

import asyncio

import pytest

from bot.errors import AlreadyDone, Refusal
from bot.rules.base import limits
from bot.rules.model.sheet_values import Sheet
from bot.service.admin import campaigns
from bot.service.characters import party, sanity
from bot.service.core.rules_service import RulesService
from bot.service.fight import fear, scene
from bot.service.records import history
from bot.storage.database import Database
from tests.table import LoadedDice, caller, dump, stored


def add_hans(turn):
    party.add(turn, Sheet("Hans", {"CL": 42}, fate=1), None)


async def hans(service, server=1):
    (character,) = (await stored(service.database, caller(server=server).place)).state.characters.values()
    return character


def one_point(service, by=None):
    return service.change(by or caller(), sanity.shift_ip, "Hans", "1", None, 1)


@pytest.fixture
async def pair(service, database_url):
    """Two services with their own connections and caches, as two processes would have."""
    other = Database(database_url)
    yield service, RulesService(other, LoadedDice())
    await other.close()


async def test_64_simultaneous_tests_on_one_character_lose_nothing(pair):
    await pair[0].change(caller(), add_hans)
    request = fear.Request("dragon", roll=10, another=True)
    outcomes = await asyncio.gather(*(fear.face(pair[n % 2], caller(), request) for n in range(64)))
    assert sorted(outcome.public.entry for outcome in outcomes) == list(range(2, 66))
    after = await hans(pair[0])
    assert after.insanity == len(after.encounters) == 64


async def test_the_last_fate_point_is_spent_once(pair):
    await pair[0].change(caller(), add_hans)
    presses = (service.change(caller(), sanity.spend_fate, "Hans", "death", None) for service in pair)
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1 and (await hans(pair[0])).fate == 0


async def test_an_interaction_delivered_to_both_is_applied_once(pair):
    await pair[0].change(caller(), add_hans)
    same = caller()
    results = await asyncio.gather(*(one_point(service, same) for service in pair), return_exceptions=True)
    assert (
        sum(isinstance(result, AlreadyDone) for result in results) == 1
        and (await hans(pair[0])).insanity == 1
    )


async def test_two_first_commands_share_one_default_campaign_and_one_claim_wins(pair):
    results = await asyncio.gather(
        *(s.change(caller(user), campaigns.claim) for user, s in enumerate(pair, 1)), return_exceptions=True
    )
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert len((await dump(pair[0].database))["campaigns"]) == 1


async def test_a_flood_is_cut_off_and_another_server_does_not_wait_behind_it(service):
    for server in (1, 2):
        await service.change(caller(server=server), add_hans)
    flood = [asyncio.create_task(one_point(service)) for _ in range(limits.BACKLOG + 21)]
    await asyncio.sleep(0)
    await one_point(service, caller(server=2))
    assert sum(not task.done() for task in flood) > limits.BACKLOG / 2
    refused = [
        result
        for result in await asyncio.gather(*flood, return_exceptions=True)
        if isinstance(result, Refusal)
    ]
    assert len(refused) == 20 and "200 commands waiting" in str(refused[0])
    assert (await hans(service)).insanity == limits.BACKLOG + 1


async def test_undo_reaches_back_exactly_100_and_old_images_are_trimmed(service):
    await service.change(caller(), add_hans)
    for _ in range(140):
        await one_point(service)
    assert len((await dump(service.database))["undo_images"]) < 2 * 132
    for _ in range(limits.UNDO):
        await service.change(caller(), history.take_back)
    with pytest.raises(Refusal, match="nothing to undo"):
        await service.change(caller(), history.take_back)
    assert (await hans(service)).insanity == 40


async def test_a_full_scene_makes_room_only_from_sources_that_are_gone(service):
    await service.change(caller(), add_hans)
    another = fear.Request("bear", another=True)
    for _ in range(limits.SOURCES):
        await fear.face(service, caller(), another)
    with pytest.raises(Refusal, match="100 sources"):
        await fear.face(service, caller(), another)
    await service.change(caller(), scene.remove_source, "Bear 7")
    assert len((await fear.face(service, caller(), another)).public.state.present) == limits.SOURCES


async def test_a_server_holds_200_campaigns(service):
    for number in range(limits.CAMPAIGNS - 1):
        await service.change(caller(), campaigns.new, f"Campaign {number}")
    with pytest.raises(Refusal, match="the limit is 200"):
        await service.change(caller(), campaigns.new, "One more")
