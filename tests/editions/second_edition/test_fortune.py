"""Fortune under 2nd edition. Hans has WP 35."""

import pytest

from bot.rules.model.insanity_state import Disorders, InsanityPoints
from tests.every_command import HANS


async def fortune(table):
    return (await table.gm.export())["characters"][0]["fortune_points"]


async def test_the_card_offers_a_reroll_that_takes_the_failure_back_whole(lucky):
    card = await lucky.gm("fear", source="dragon", modifier=5, roll=90)
    before = await lucky.state()
    assert (await lucky.ben.press(card, "Reroll or spend a point")).refused("nothing for you")
    choices = await lucky.anna.press(card, "Reroll or spend a point")
    assert choices.private and list(choices.buttons) == ["Fortune: reroll"]
    lucky.dice.load(40)
    await lucky.anna.press(choices, "Fortune: reroll")
    hans = await lucky.character()
    assert await lucky.standing() == (None, None, 0) and (hans.of(InsanityPoints).lifetime, hans.fate) == (
        0,
        2,
    )
    assert await fortune(lucky) == 1 and "Fortune 1 of 2" in await lucky.ben("status", character="Hans")
    assert "40 against Will Power 40: passed" in await lucky.ben("history")
    await lucky.gm("undo")
    assert await lucky.state() == before


async def test_once_for_a_failed_test_of_this_round(lucky):
    await lucky.gm("fear", source="ghoul", roll=1)
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")
    await lucky.gm("fear", source="dragon", roll=90)
    assert (await lucky.ben("fortune spend", **HANS)).refused("not your character")
    assert (await lucky.anna("fortune spend", use="sl", **HANS)).refused("reroll or other")
    assert "Reroll or spend a point" not in (await lucky.gm("fortune spend", roll=91, **HANS)).buttons
    assert (await lucky.anna("fortune spend", **HANS)).refused("once is all")
    assert await lucky.standing() == ("Terrified", None, 1)
    lucky.dice.load(92, 1)
    assert "Reroll or spend a point" in (await lucky.anna.panel(await lucky.gm("round"))).buttons
    await lucky.anna("fortune spend", **HANS)
    assert await lucky.standing() == (None, None, 1) and await fortune(lucky) == 0

    await lucky.gm("scene end")
    await lucky.gm("campaign import", file=await (await lucky.gm("campaign export")).file())
    assert await fortune(lucky) == 0
    assert (await lucky.anna("fortune refresh")).refused("Only a GM")
    await lucky.gm("fortune refresh", points=1)
    assert await fortune(lucky) == 1
    await lucky.gm("character edit", character="Hans", traits="luck")
    await lucky.gm("fortune refresh")
    assert await fortune(lucky) == 3


async def test_horrors_insanity_tests_and_plain_ones_can_be_rerolled(lucky):
    await lucky.gm("fate set", points=3, **HANS)
    for command, options, after in [
        ("ip add", {"points": "4", "test": True}, "withstands the horror"),
        ("test", {"stat": "WS"}, "passed the Weapon Skill test · 4 degrees"),
    ]:
        assert "Reroll or spend a point" in (await lucky.gm(command, roll=99, **options, **HANS)).buttons
        assert after in await lucky.gm("fortune spend", roll=1, **HANS)
    await lucky.gm("ip add", points="7", **HANS)
    assert "Reroll or spend a point" in (await lucky.gm("disorder test", roll=99, **HANS)).buttons
    assert (await lucky.gm("reroll", **HANS)).refused("no fear test")
    assert "passed the insanity test" in await lucky.gm("fortune spend", roll=1, **HANS)
    hans = await lucky.character()
    assert (
        hans.of(InsanityPoints).points,
        hans.of(InsanityPoints).lifetime,
        hans.of(Disorders).owed,
        hans.of(InsanityPoints).due,
    ) == (7, 7, 0, False)


async def test_the_gms_reroll_reaches_past_plain_tests_and_fortune_does_not_reach_an_old_round(lucky):
    await lucky.gm("fear", source="dragon", roll=1)
    await lucky.gm("round")
    for _ in range(5):
        await lucky.gm("test", stat="WS", roll=1, **HANS)
    card = await lucky.gm("reroll", roll=99, **HANS)
    assert "Hans: Terrified" in card and "Weapon Skill" not in card
    await lucky.gm("scene end")
    await lucky.gm("fear", source="ghoul", roll=1)
    await lucky.gm("test", stat="WS", roll=99, **HANS)
    await lucky.gm("round")
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


async def reroll_the_wraith(lucky, card, roll):
    choices = await lucky.anna.press(card.now(), "Reroll or spend a point")
    lucky.dice.load(roll)
    await lucky.anna.press(choices, "Fortune: reroll (Wraith)")
    assert lucky.dice.thrown == [100]
    return await lucky.character()


@pytest.mark.parametrize(("roll", "after"), [(5, (5, 0)), (91, (0, 1))])
async def test_an_insanity_test_stands_only_if_the_points_that_called_for_it_do(lucky, roll, after):
    await lucky.gm("ip add", points="5", **HANS)
    card = await lucky.gm("fear", source="wraith", roll=90)
    await lucky.gm("disorder test", roll=90, **HANS)
    hans = await reroll_the_wraith(lucky, card, roll)
    assert (hans.of(InsanityPoints).points, hans.of(Disorders).owed) == after


async def test_a_later_horror_costs_what_it_did(lucky):
    card = await lucky.gm("fear", source="wraith", roll=90)
    lucky.dice.load(90, 2)
    await lucky.gm("ip add", points="D3", test=True, **HANS)
    assert (await reroll_the_wraith(lucky, card, 10)).of(InsanityPoints).points == 2


async def test_a_passed_test_does_not_hide_the_failed_one_before_it(lucky):
    await lucky.gm("fear", source="troll", roll=90)
    await lucky.gm("test", stat="WS", roll=90, **HANS)
    await lucky.gm("test", stat="I", roll=10, **HANS)
    assert "Rolled 11 against 41" in await lucky.gm("fortune spend", roll=11, **HANS)
    assert "12 against Will Power" in await lucky.gm("reroll", roll=12, **HANS)


async def test_a_later_pass_keeps_the_modifiers_that_it_was_made_with(lucky):
    await lucky.gm("fear", source="skeleton", roll=90)
    await lucky.gm("fear", source="wraith", roll=30)
    await lucky.gm("modifier add", amount=-20, reason="Drunk", **HANS)
    assert "5 against Will Power 15" in await lucky.gm("fortune spend", roll=5, **HANS)
    assert await lucky.standing() == (None, None, 0)


async def test_a_roll_that_waits_leaves_a_failed_test_open(lucky):
    await lucky.gm("campaign settings", rolls="button")
    await lucky.gm("fear", source="wraith", roll=90)
    await lucky.gm("fear", source="skeleton")
    await lucky.gm("fortune spend", roll=5, **HANS)
    hans = await lucky.character()
    assert (hans.of(InsanityPoints).points, len(hans.waiting)) == (0, 1)


async def test_each_failed_test_is_offered_by_its_name(lucky):
    await lucky.gm("ip add", points="6", **HANS)
    await lucky.gm("fear", source="skeleton", roll=5)
    await lucky.gm("ip add", points="1", test=True, roll=90, reason="The *cellar*", **HANS)
    await lucky.gm("disorder test", roll=90, **HANS)
    card = await lucky.gm("test", stat="WS", roll=90, **HANS)
    offered = await lucky.anna.press(card, "Reroll or spend a point")
    assert "Failed: The *cellar*, Insanity test and Weapon Skill" in offered
