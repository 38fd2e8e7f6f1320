"""A waiting roll that is dropped is named, and costs nothing."""

import pytest


@pytest.fixture
async def waiting(second):
    await second.gm("fate set", who="Hans", points=2)
    await second.gm("campaign settings", rolls="button")
    second.card = await second.gm("fear", source="dragon")
    return second


async def rolls_of(table):
    return (await table.gm.export())["characters"][0]["waiting"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("source remove", {"source": "dragon"}),
        ("scene end", {}),
        ("fate spend", {"who": "Hans", "reason": "death"}),
    ],
)
async def test_a_dropped_roll_is_named_and_comes_back_with_undo(waiting, command, options):
    assert "no longer has a roll to make for Dragon" in (await waiting.gm(command, **options)).public
    assert await rolls_of(waiting) == []
    assert (await waiting.anna.press(waiting.card, "Roll")).refused("made already")
    assert "no longer has a roll to make for Dragon" in await waiting.anna("history")
    await waiting.gm("undo")
    assert len(await rolls_of(waiting)) == 1


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_a_removed_source_costs_nothing_at_the_next_round(game, rules):
    await game.gm("campaign settings", rules=rules, rolls="button")
    await game.gm("fear", source="bloodthirster")
    await game.gm("source remove", source="bloodthirster")
    await game.gm("round")
    assert not game.dice.thrown and await game.standing() == (None, None, 0)


async def test_a_dropped_retest_keeps_a_hidden_sources_name(second):
    await second.gm("campaign settings", rolls="button")
    await second.gm("fear", source="wraith", hidden=True, roll=99)
    await second.gm("fear", source="ghoul", roll=99)
    await second.gm("round")
    card = await second.gm("scene end")
    assert "roll to make for Ghoul" in card.public and "Wraith" not in card.public
