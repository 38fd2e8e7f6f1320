"""`/ip add test:True`: test, or gain this many."""

from bot.rules.model.insanity_state import InsanityPoints
from tests.every_command import HANS

HORROR = {"points": "d3", "test": True, "reason": "the pit"}


async def test_only_those_who_fail_gain_the_points(game):
    await game.gm("character add", name="Greta", cl=42, traits="immune, stout-hearted")
    before = await game.state()
    game.dice.load(42, 43, 3)
    card = await game.gm("ip add", who="party", **HORROR)
    assert "Hans withstands the horror: the pit" in card and "42 against Cool 42: passed" in card
    assert "Greta fails the test, and gains 3 Insanity Points: the pit" in card and "3 on a D3" in card
    assert game.dice.thrown == [100, 100, 3] and "Reroll or spend a point" not in card.buttons
    assert [(await game.standing(name))[2] for name in ("Hans", "Greta")] == [0, 3]
    assert "the pit" in await game.anna("insanity", character="Greta")
    assert "43 against Cool 42: failed" in await game.anna("history")
    assert not (await game.state()).here.id

    assert "Greta withstands" in await game.gm("reroll", who="Greta", roll=43, modifier=1)
    assert (await game.character("Greta")).of(InsanityPoints).lifetime == 0
    await game.gm("undo")
    await game.gm("undo")
    assert await game.state() == before


async def test_second_edition_tests_will_power(second):
    assert "45 against Will Power 45: passed" in await second.gm(
        "ip add", modifier=10, roll=45, **HANS, **HORROR
    )
    card = await second.gm("ip add", points="6", test=True, roll=36, **HANS)
    assert "gains 6 Insanity Points" in card and "Insanity test: Hans" in card.buttons


async def test_it_waits_for_the_player_and_outlives_an_export(game):
    await game.gm("campaign settings", rolls="button")
    assert "Hans has a roll to make" in await game.gm("ip add", **HANS, **HORROR)
    await game.gm("campaign import", file=await (await game.gm("campaign export")).file())
    game.dice.load(90, 2)
    assert "gains 2 Insanity Points: the pit" in await game.anna.press(await game.anna("status"), "Roll")


async def test_refusals(game):
    await game.gm("character add", name="Greta", cl=30)
    before = await game.state()
    assert (await game.anna("ip add", **HANS, **HORROR)).refused("Only a GM")
    assert (await game.gm("ip add", points="1", roll=5, **HANS)).refused("Give test:True")
    assert (await game.gm("ip add", who="party", roll=5, **HORROR)).refused("2 would test")
    assert (await game.gm("ip add", points="0", test=True, **HANS)).refused("between 1 and")
    assert await game.state() == before
    await game.gm("campaign settings", rules="4e")
    assert (await game.gm("ip add", **HANS, **HORROR)).refused("/corruption")
