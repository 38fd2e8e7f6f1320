"""A character who fails a Cool test under the chart and must flee."""

import pytest

from bot.rules.chart.file import built_in
from tests.steps import moved_elsewhere, told

FLEE = "Must flee"


async def in_major_fear(game, who="Hans", rounds=3):
    game.dice.load(rounds)
    return await game.gm("fear", source="dragon", who=who, roll=100)


async def flees(game):
    seen = [FLEE in await game.anna("status", **options) for options in ({}, {"character": "Hans"})]
    assert seen[0] == seen[1]
    return seen[0]


async def test_must_flee_replaces_the_rows_orders_until_the_effect_ends(game):
    await in_major_fear(game, rounds=2)
    assert not await flees(game)
    await game.gm("engage", roll=99)
    await game.gm("round")
    assert await flees(game) and "Can fight others" not in await game.anna("status")
    await game.gm("round")
    assert not await flees(game)
    await game.gm("effect set", who="Hans", effect="Major Fear")
    assert not await flees(game)


@pytest.mark.parametrize(
    ("command", "options", "still"),
    [
        ("engage", {"roll": 1}, False),
        ("effect clear", {"who": "Hans"}, False),
        ("effect set", {"who": "Hans", "effect": "Mind-numbing Terror"}, False),
        ("fear", {"source": "bloodthirster", "roll": 10}, False),
        ("undo", {}, False),
        ("effect set", {"who": "Hans", "effect": "Major Fear", "rounds": 5}, True),
        ("fear", {"source": "bear", "roll": 1}, True),
        ("source remove", {"source": "dragon"}, True),
    ],
)
async def test_what_ends_a_flight(game, command, options, still):
    await in_major_fear(game)
    await game.gm("engage", roll=99)
    assert await flees(game)
    await game.gm(command, **options)
    assert await flees(game) == still


async def test_a_flight_survives_export_and_import(game):
    await in_major_fear(game)
    await game.gm("engage", roll=99)
    assert FLEE in await (await moved_elsewhere(game))("status", character="Hans")


async def test_a_mob_counts_those_who_must_flee(game):
    await game.gm("npc add", name="Watchmen", count=3, cl=42)
    game.dice.load(100, 3, 100, 3, 100, 3)
    await game.gm("fear", source="dragon", who="Watchmen")
    game.dice.load(99, 1, 99)
    await game.gm("engage", who="Watchmen")
    await game.gm("round")
    board = await game.gm("status")
    assert "1 backs away" in board and "2 run" in board


async def test_a_house_chart_bars_the_approach_of_someone_who_must_flee(game):
    text = built_in().text.replace("one_chance = true", "cool_test = true", 1)
    await game.gm("chart import", file=("house.toml", text.encode()))
    await game.gm("fear", source="bear", roll=1)
    await game.gm("engage", roll=99)
    assert await flees(game) and "Approach" not in (await game.gm("status")).buttons
    assert (await game.anna("approach")).refused("must flee")
    await game.gm("round")
    assert not await flees(game) and not (await game.anna("approach")).private


async def test_engage_takes_the_tables_die_only_where_it_makes_a_test(game):
    await in_major_fear(game)
    game.dice.load()
    await game.gm("engage", roll=30, modifier=10)
    assert "30 against Cool 32: passed" in (await told(game))[-1].dice and not game.dice.thrown
    await game.gm("scene end")
    await game.gm("fear", source="dragon", roll=87)
    before = await game.state()
    for options in ({"roll": 5}, {"modifier": 10}):
        assert (await game.gm("engage", **options)).refused("Minor Fear, where being engaged takes no test")
    assert await game.state() == before
