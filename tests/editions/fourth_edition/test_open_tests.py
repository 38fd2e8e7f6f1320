"""Which tests Fortune can still reach, and for how long."""

import pytest

from tests.every_command import HANS
from tests.steps import SPEND, has


async def fail_while_away(table, source, *faces):
    await table.gm("campaign settings", rolls="button")
    await table.gm("fear", source=source)
    table.dice.load(*faces)
    return await table.gm("round")


@pytest.mark.parametrize(
    ("roll", "standing", "waiting"), [(1, (None, None, 0), 0), (91, ("Terrified", None, 1), 1)]
)
async def test_fortune_reaches_a_test_that_the_round_rolled(lucky, roll, standing, waiting):
    await fail_while_away(lucky, "dragon", 90)
    await lucky.gm("fortune spend", roll=roll, **HANS)
    assert await lucky.standing() == standing and await has(lucky, "fortune_points") == 1
    assert len(await has(lucky, "waiting")) == waiting


async def test_it_closes_when_the_next_test_of_its_kind_is_made(lucky):
    await fail_while_away(lucky, "dragon", 90)
    await lucky.gm("fear", source="dragon", roll=1, **HANS)
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


async def test_a_test_of_another_kind_leaves_it_open(fourth):
    board = await fail_while_away(fourth, "wraith", 99)
    await fourth.gm("test", stat="WS", roll=1, **HANS)
    assert SPEND in (await fourth.anna.panel(board)).buttons and len(await has(fourth, "waiting")) == 2
    await fourth.gm("fortune spend", roll=10, **HANS)
    broken, (retest,) = await has(fourth, "broken", "waiting")
    assert broken == 0 and retest["source"]


async def test_its_reroll_keeps_a_modifier_that_ran_out_with_the_round(lucky):
    await lucky.gm("modifier add", amount=20, rounds=1, **HANS)
    await fail_while_away(lucky, "dragon", 90)
    assert "50 against Will Power 55: passed" in await lucky.gm("fortune spend", roll=50, **HANS)


async def test_a_test_that_its_player_rolled_closes_with_the_round(lucky):
    await lucky.gm("campaign settings", rolls="button")
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm("round")
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


async def test_a_success_level_names_its_test_when_two_are_open(fourth):
    await fourth.gm("fear", source="zombie", roll=47)
    card = await fourth.gm("fear", source="wraith", roll=67)
    choices = await fourth.anna.press(card, SPEND)
    assert "Fortune: +1 Success Level (Wraith)" in choices.buttons
    assert "this test: Zombie" in await fourth.anna.press(choices, "Fortune: +1 Success Level (Zombie)")
    assert [fear["total"] for fear in await has(fourth, "fears")] == [1, 0]
    assert "this test: Wraith" in await fourth.anna("fortune spend", use="sl", **HANS)
    assert await has(fourth, "broken", "fortune_points") == (4, 0)


async def test_a_success_level_does_not_name_a_hidden_source(fourth):
    await fourth.gm("fear", source="zombie", roll=47)
    await fourth.gm("fear", source="wraith", roll=67, hidden=True)
    card = await fourth.anna("fortune spend", use="sl", **HANS)
    assert "this test: Something unseen" in card and "Wraith" not in card


@pytest.mark.parametrize(("source", "roll"), [("wraith", 48), ("wraith", 10), ("zombie", 90), ("zombie", 1)])
async def test_a_success_level_that_changes_nothing_is_refused(fourth, source, roll):
    await fourth.gm("fear", source=source, roll=roll)
    before = await fourth.state()
    assert (await fourth.anna("fortune spend", use="sl", **HANS)).refused("would change nothing")
    assert await fourth.state() == before
