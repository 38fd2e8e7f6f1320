"""Horrors, insanity tests and Corruption tests that wait for a player's roll."""

import pytest

from tests.every_command import HANS
from tests.steps import has

PIT = {"points": "2", "test": True, "reason": "the pit", **HANS}


async def press_the_test_twice(table, card, label, told):
    table.dice.load()
    waits = await table.anna.press(card, label)
    assert told in waits and {"Roll", "Enter my d100"} <= waits.buttons.keys()
    assert (await table.anna.press(card, label)).refused("waiting for its d100")
    assert len(await has(table, "waiting")) == 1 and not table.dice.thrown


@pytest.mark.parametrize("again", [PIT, PIT | {"reason": "The Pit"}, {"points": "2", "test": True, **HANS}])
async def test_a_typed_roll_settles_the_horror_that_waits(game, again):
    await game.gm("campaign settings", rolls="table")
    assert "has a roll to make: the pit, against Cool 32" in await game.gm("ip add", modifier=-10, **PIT)
    assert "40 against Cool 32: failed" in await game.gm("ip add", roll=40, **again)
    assert await has(game, "insanity_points", "waiting") == (2, [])


async def test_a_typed_roll_leaves_another_horror_waiting(game):
    await game.gm("campaign settings", rolls="table")
    await game.gm("ip add", **PIT)
    await game.gm("ip add", roll=90, **PIT | {"reason": "the well"})
    assert len(await has(game, "waiting")) == 1


@pytest.mark.parametrize(("rules", "score"), [("chart", "Cool 42"), ("2e", "Will Power 35")])
async def test_the_insanity_test_waits_for_the_tables_die(game, rules, score):
    await game.gm("campaign settings", rules=rules, rolls="table")
    card = await game.gm("ip add", points="7", **HANS)
    await press_the_test_twice(game, card, "Insanity test: Hans", f"Insanity test, against {score}")
    await game.anna("disorder test", roll=90, **HANS)
    assert await has(game, "insanity_points", "disorders_owed", "waiting") == (1, 1, [])


async def test_the_corruption_test_waits_for_the_tables_die(fourth):
    await fourth.gm("campaign settings", rolls="table")
    card = await fourth.gm("corruption", points=9, **HANS)
    await press_the_test_twice(fourth, card, "Corruption test: Hans", "Corruption test, against Endurance 40")
    await fourth.anna("disorder test", roll=90, **HANS)
    assert await has(fourth, "corruption_points", "waiting") == (6, [])


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_a_waiting_insanity_test_goes_when_it_is_no_longer_due(game, rules):
    await game.gm("campaign settings", rules=rules, rolls="table")
    await game.gm("ip add", points="6", **HANS)
    card = await game.anna("disorder test", **HANS)
    await game.gm("ip remove", points="1", **HANS)
    assert await has(game, "waiting") == []
    await game.gm("undo")
    await game.gm("campaign settings", threshold=9)
    game.dice.load(99)
    await game.anna.press(card, "Roll")
    assert await has(game, "insanity_points", "disorders_owed", "waiting") == (6, 0, [])


async def test_a_waiting_exposure_and_recovery_say_what_they_are(fourth):
    await fourth.gm("campaign settings", rolls="table")
    assert "exposure, against Cool 45" in await fourth.gm("corruption", exposure="minor", **HANS)
    await fourth.gm("effect set", effect="Broken", stacks=9, **HANS)
    await fourth.gm("round")
    assert "has a roll to make: recovery, against Cool" in await fourth.anna("history")
