"""1st edition by the book. Hans has Cool 42 and Will Power 35."""

import pytest


@pytest.fixture
async def first(game):
    await game.gm("campaign settings", rules="1e")
    return game


async def test_fear_is_a_cool_test_made_again_until_it_is_passed(first):
    card = await first.gm("fear", source="skeleton", roll=43)
    assert "Skeleton · Fear" in card and "Rolled 43 against Cool 42: failed" in card
    assert "Cannot move, fight or act. May parry, but not dodge." in card and "estimate" in card
    first.dice.load(43, 42)
    assert "Hans: Frightened" in await first.gm.panel(await first.gm("round"))
    assert "Unshaken: Hans" in await first.gm("round")
    await first.gm("round")
    assert first.dice.thrown == [100, 100] and await first.standing() == (None, None, 0)


async def test_terror_costs_a_d6_and_lasts_until_the_source_is_gone(first):
    first.dice.load(4)
    card = await first.gm("fear", source="dragon", roll=43)
    assert "Drops everything, counts as prone and cannot defend" in card and "+4 Insanity Points" in card
    board = await first.gm("round", count=5)
    assert first.dice.thrown == [6] and await first.standing() == ("Terrified", None, 4)
    assert (await first.gm("source out-of-sight")).refused("/source remove")
    await first.gm.act(board, "Dragon is gone")
    assert await first.standing() == (None, None, 4)


async def test_passing_terror_costs_nothing(first):
    await first.gm("terror", source="skeleton", roll=42)
    assert await first.standing() == (None, None, 0)


async def test_fear_ends_with_its_source_and_terror_hides_its_orders(first):
    await first.gm("fear", source="skeleton", roll=99)
    await first.gm("fear", source="dragon", roll=99)
    for shown in (await first.gm("status"), await first.gm("status", character="Hans")):
        assert "cannot defend" in shown and "May parry" not in shown
    await first.gm("source remove", source="dragon")
    assert (await first.standing())[0] == "Frightened"
    await first.gm("source remove", source="skeleton")
    assert (await first.standing())[0] is None


async def test_the_insanity_test_is_against_cool_and_there_is_no_fortune(first):
    first.dice.load(6)
    card = await first.gm("fear", source="dragon", roll=99)
    first.dice.load(43)
    assert "Rolled 43 against Cool 42: failed" in await first.anna.press(card, "Insanity test: Hans")
    assert (await first.anna("fortune spend", who="Hans")).refused("no Fortune")


async def test_the_odds(first):
    terror, fear = await first.gm("odds", source="dragon"), await first.gm("odds", source="skeleton")
    assert "58% Terrified" in terror and "Expect 2.03 Insanity Points" in terror
    assert "9.7% that an insanity test falls due" in terror
    assert "58% Frightened" in fear and "Expect 1.38 rounds" in fear


async def test_an_unsettling_creature_is_tested_as_fear_and_the_gm_is_told(first):
    await first.gm("creature add", name="Gargoyle", causes="unsettling")
    card = await first.gm("fear", source="Gargoyle", roll=99)
    assert "Hans: Frightened" in card.public and "it is tested as Fear" in card and "estimate" not in card
