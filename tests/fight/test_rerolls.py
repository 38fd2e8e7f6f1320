"""The GM's `/reroll`: what it takes back, a corrected rating, and when it closes."""

import pytest

from bot.rules.model.insanity_state import InsanityPoints
from tests.every_command import HANS
from tests.steps import changes_nothing, hans, has, last_events


async def test_a_reroll_takes_back_the_insanity_test_that_the_first_roll_brought(second):
    await second.gm("ip add", who="Hans", points="6")
    await second.gm("disorder test", who="Hans", roll=1)
    await second.gm("fear", source="dragon", roll=90)
    assert (await hans(second))["insanity_test_due"]
    await second.gm("reroll", who="Hans", roll=1)
    now = await hans(second)
    assert (now["insanity_points"], now["insanity_test_due"]) == (6, False)


async def test_the_end_of_a_scene_ends_its_rerolls_and_its_open_choices(game):
    await game.gm("fear", source="troll", roll=90)
    asked = await game.gm("fear", source="troll")
    await game.gm("scene end")
    assert await changes_nothing(game, game.gm("reroll", who="Hans", roll=1))
    assert await changes_nothing(game, game.gm.press(asked, "Another troll"))


async def test_a_reroll_takes_the_first_cost_back_and_leaves_the_others(game):
    await game.gm("character add", name="Greta", cl=30)
    game.dice.load(95, 3, 50, 3, 4, 4)
    await game.gm("fear", source="dragon")
    greta = await game.character("Greta")
    assert await game.standing() == ("Major Fear", 3, 2)
    card = await game.gm("reroll", who="Hans", roll=10)
    assert "+1 Insanity Point (1 of 6)\nRefunded from the earlier roll: 2 Insanity Points" in card
    assert "Hans: Afraid" in card
    assert (
        await game.standing() == ("Afraid", 4, 1)
        and (await game.character()).of(InsanityPoints).lifetime == 1
    )
    assert "10 + Dragon 20 − Cool 52 = −22" in await game.gm(
        "reroll", who="Hans", roll=10, rating=20, modifier=10
    )
    assert await game.standing() == (None, None, 0) and await game.character("Greta") == greta
    await game.gm("undo")
    assert await game.standing() == ("Afraid", 4, 1)
    await game.gm("engage", who="Hans")
    assert (await game.gm("reroll", who="Hans")).refused("a later change has touched them")


async def test_a_reroll_starts_from_the_effect_before_and_withdraws_the_insanity_test(game):
    await game.gm("ip add", who="Hans", points="4")
    await game.gm("fear", source="dragon", roll=20)
    assert "is due" in await game.gm("fear", source="bloodthirster", roll=100)
    game.dice.load(9)
    card = await game.gm("reroll", who="Hans", roll=1, rating=0)
    assert (
        "1 + Bloodthirster 0 − Cool 32" in card
        and "is due" not in card
        and await game.standing() == ("Afraid", 9, 5)
    )


async def test_a_retest_can_be_rerolled(second):
    second.dice.load(99, 99)
    await second.gm("fear", source="dragon")
    await second.gm("round")
    await second.gm("reroll", who="Hans", roll=1)
    assert await second.standing() == (None, None, 1)


async def test_a_corrected_rating_becomes_the_sources_until_it_is_undone(game):
    await game.gm("character add", name="Greta", cl=30)
    await game.gm("fear", source="dragon", rating=200, **HANS)
    before = await game.state()
    assert "the corrected rating: Fear Rating 90" in await game.gm("reroll", rating=90, **HANS)
    await game.gm("fear", source="dragon", who="Greta")
    assert (await last_events(game))[0]["working"]["rating"] == 90
    await game.gm("undo")
    await game.gm("undo")
    assert await game.state() == before


async def test_a_corrected_rating_reaches_a_first_test_that_waits(game):
    await game.gm("character add", name="Greta", cl=30)
    await game.gm("campaign settings", rolls="table")
    await game.gm("fear", source="dragon", rating=200, who="party")
    await game.gm("fear", source="dragon", roll=50, **HANS)
    await game.gm("reroll", rating=90, **HANS)
    await game.gm("fear", source="dragon", roll=50, who="Greta")
    assert (await last_events(game))[0]["working"]["rating"] == 90


@pytest.mark.parametrize(
    ("source", "strength", "broken"), [("wraith", "Terror 5", 5), ("zombie", "Fear 5", 0)]
)
async def test_a_corrected_rating_under_4e_stays_fear_or_terror(fourth, source, strength, broken):
    await fourth.gm("character add", name="Greta", cl=45)
    await fourth.gm("fear", source=source, roll=46, **HANS)
    assert f"the corrected rating: {strength}" in await fourth.gm("reroll", rating=5, roll=46, **HANS)
    await fourth.gm("fear", source=source, who="Greta", roll=46)
    stacks, (fear,) = await has(fourth, "broken", "fears", name="Greta")
    assert (stacks, fear["rating"]) == (broken, 5)


async def test_a_hidden_sources_corrected_rating_stays_hidden(game):
    await game.gm("fear", source="dragon", hidden=True, **HANS)
    card = await game.gm("reroll", rating=777, **HANS)
    assert "the corrected rating" in card and "777" not in card.public
    assert [source.rating for source in (await game.state()).here.present] == [777]
