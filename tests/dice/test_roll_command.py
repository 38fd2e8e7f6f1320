import random

from bot.client import FearBot


async def roll(table, text, *faces):
    table.dice.load(*faces)
    return await table.anna("roll", dice=text)


async def test_the_card_shows_the_label_the_working_and_each_repeat(table):
    card = await roll(table, "(2d10+1)/2 # **big** @everyone", 4, 10)
    assert "🎲 8" in card and "(2D10 + 1) / 2: ([4, 10] + 1) / 2" in card and "rounds up" in card
    assert r"\*\*big\*\* \@everyone" in card.raw and not card.private
    card = await roll(table, "3#d100 vs 42", 42, 43, 7)
    assert "42 · Passed\n43 · Failed\n7 · Passed\n" in card and "rounds up" not in card
    assert (await roll(table, "100#d100 vs 42")).text.count("ed\n") == 100
    assert (await roll(table, "100")).refused("Did you mean d100?")


async def test_second_edition_counts_degrees_on_a_d100(second):
    card = await roll(second, "4#d100 vs 42", 33, 32, 51, 62)
    for line in ("33 · Passed · 0 degrees of success", "32 · Passed · 1 degree of success"):
        assert line in card
    assert "51 · Failed · 0 degrees of failure\n62 · Failed · 2 degrees of failure" in card
    assert "42 · Failed" in await roll(second, "d100<42", 42)
    assert "🎲 3 · Passed\n" in await roll(second, "2d10 vs 15", 1, 2)


async def test_fourth_edition_counts_success_levels(game):
    await game.gm("campaign settings", rules="4e")
    lines = (await roll(game, "4#k100 vs 45", 45, 46, 3, 100)).text.splitlines()[1:5]
    starts = ["45 · Passed · +0", "46 · Failed · −0", "3 · Passed · +4", "100 · Failed · −6"]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert "97 · Failed" in await roll(game, "d100 vs 99", 97)


def test_the_live_bot_rolls_with_the_systems_random_source(database):
    assert isinstance(FearBot(database).service.dice.source, random.SystemRandom)


async def test_another_bot_s_options_are_never_taken_for_a_label(table):
    for text in (
        *("2d6 e6", "2d10 r1", "2d6 ro1", "2d6 ie6 vs 7", "4d6 dl1", "4d6 dl", "2d6 !6", "2d6 explode on 6"),
        *(
            "d20 adv",
            "2d10 min 2",
            "6d10 t7 f1",
            "d100 over 45",
            "d100 Cool 45",
            "d100 WP35",
            "d100 vs 45 r1",
        ),
    ):
        assert (await roll(table, text)).refused("could be part of the roll or a label"), text
        assert not table.dice.thrown
    for text, label in {"2d6 # e6": "e6", "2d6 [r1]": "r1", "d100 room B2": "room B2"}.items():
        assert label in (await roll(table, text)).public


async def test_under_names_a_target(table):
    for text in ("d100 under 45", "d100 below 45", "W100 unter 45", "d100 roll under Cool 45"):
        assert "45 · Passed" in await roll(table, text, 45) and "46 · Failed" in await roll(table, text, 46)
    card = await roll(table, "d100 under the bridge", 45)
    assert "under the bridge" in card and "Passed" not in card


async def test_two_targets_point_to_an_opposed_test(table):
    for text in ("d100 vs 45 vs 38", "d100 under 45 against Cool 38", "d100<=45 nerve vs. 38"):
        assert (await roll(table, text)).refused("use /test with versus"), text
    for text in ("d100 vs 45 # vs 38", "d100 vs 45 vs the troll"):
        assert "45 · Passed" in await roll(table, text, 45)
