"""A test that can still be rolled again, through export and import."""

import json

import pytest

from tests.every_command import HANS
from tests.steps import has


async def reimport(table, edit=lambda hans: None):
    export = await table.gm.export()
    edit(export["characters"][0])
    return await table.gm("campaign import", file=("edited.json", json.dumps(export).encode()))


def in_the_test(**keys):
    return lambda hans: hans["open_tests"][0].update(keys)


async def test_a_reroll_survives_an_export(lucky):
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm("effect cornered", **HANS)
    await reimport(lucky)
    await lucky.gm("fortune spend", roll=91, **HANS)
    assert await lucky.standing() == ("Helpless", None, 1) and await has(lucky, "fortune_points") == 1
    await reimport(lucky)
    assert (await lucky.anna("fortune spend", **HANS)).refused("once is all")


async def test_the_gms_reroll_survives_an_export(game):
    await game.gm("fear", source="dragon", roll=95)
    await reimport(game)
    await game.gm("reroll", roll=1, rating=0, **HANS)
    assert await game.standing() == (None, None, 0)


@pytest.mark.parametrize(
    "edit",
    [
        in_the_test(gains={"corruption": 1}),
        in_the_test(gains={"corruption": 2, "ip": 1}),
        in_the_test(gains={"corruption": 2, "gold": 1}),
        in_the_test(own=[{"of": "4e.taint", "points": 50, "lifetime": 50}]),
        in_the_test(own=[{"of": "chart.effect", "name": "Peckish", "rounds_left": 1}]),
        in_the_test(trial={"source": 999}),
        in_the_test(trial={"own": [{"of": "common.check", "purpose": "horror", "points": "-5"}]}),
        in_the_test(encounter={"source": 999}),
        in_the_test(roll={"dice": "D100", "total": -4}),
        in_the_test(thrown=[[100, 101]]),
        in_the_test(since=[{"of": "4e.nerve"}]),
        lambda hans: hans.update(corruption_points=1),
        lambda hans: hans.update(open_tests="from my tool"),
    ],
)
async def test_an_edited_export_keeps_no_reroll_that_disagrees_with_it(fourth, edit):
    await fourth.gm("corruption", exposure="moderate", roll=90, **HANS)
    await reimport(fourth, edit)
    assert (await fourth.anna("fortune spend", **HANS)).refused("no failed test")


async def test_an_open_test_answers_to_the_limits(fourth):
    await fourth.gm("corruption", exposure="moderate", roll=90, **HANS)
    assert (await reimport(fourth, in_the_test(round=-1))).refused("open_tests[0].round")
    await reimport(fourth)
    await fourth.gm("fortune spend", roll=11, **HANS)
    assert await has(fourth, "corruption_points", "fortune_points") == (0, 1)
