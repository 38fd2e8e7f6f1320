"""Disorders: owed, rolled, picked by name and cured."""

import pytest

from bot.rules.model.insanity_state import Disorders
from tests.steps import changes_nothing, hans


async def test_disorders_owed_add_up_and_a_doubled_press_settles_one(game):
    for _ in range(2):
        await game.gm("ip add", who="Hans", points="6")
        card = await game.gm("disorder test", who="Hans", roll=100)
    assert (await hans(game))["disorders_owed"] == 2
    await game.gm.press(card, "Roll disorder: Hans")
    assert await changes_nothing(game, game.gm.press(card, "Roll disorder: Hans"))
    now = await hans(game)
    assert (now["disorders_owed"], len(now["disorders"])) == (1, 1)


@pytest.mark.parametrize(("label", "stored"), [("Firebug", "Firebug"), ("Keep “fireb”", "fireb")])
async def test_the_start_of_a_disorder_is_asked_about(game, label, stored):
    asked = await game.gm("disorder add", who="Hans", name="fireb")
    assert asked.private and (await game.gm.export())["characters"][0]["disorders"] == []
    assert stored in (await game.gm.press(asked, label)).public
    assert (await game.gm.press(asked, "Firebug")).refused("made already")
    assert (await game.gm.export())["characters"][0]["disorders"] == [stored]


async def test_a_whole_name_or_the_gms_own_needs_no_press(game):
    for name in ("firebug", "Fear of geese"):
        assert not (await game.gm("disorder add", who="Hans", name=name)).private
    assert (await game.gm.export())["characters"][0]["disorders"] == ["Firebug", "Fear of geese"]


async def test_disorders_are_rolled_picked_and_cured(game):
    game.dice.load(5, 1, 6, 96)
    for _ in range(3):
        await game.gm("disorder add", who="Hans")
    await game.gm("disorder add", who="Hans", name="Fear of geese")
    assert (await game.gm("disorder add", who="Hans", name="the beast within")).refused("already has")
    await game.gm("disorder remove", who="Hans", name="blasph")
    assert (await game.character()).of(Disorders).names == (
        "The Beast Within",
        "Wheel of Dread and Pleasure",
        "Fear of geese",
    )
    assert "has The Beast Within already, and rolls again" in await game.gm("history")
