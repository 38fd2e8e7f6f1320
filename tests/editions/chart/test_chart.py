"""Paul Beck's chart, through slash commands."""

import re

import pytest

from bot.rules.model.insanity_state import InsanityPoints

WORST = "Mind-blowing, Sanity-blasting Terror"
# Both edges, the duration's die (1: one round, flat), the IP die, and IP with every die at its highest.
ROWS = [
    ("Not Impressed", -41, 10, None, None, 0),
    ("Shocked", 11, 20, 1, None, 0),
    ("Unnerved", 21, 40, 3, None, 0),
    ("Shaken Badly", 41, 55, 6, None, 1),
    ("Afraid", 56, 100, 10, None, 1),
    ("Minor Fear", 101, 150, 8, None, 1),
    ("Major Fear", 151, 175, 8, None, 2),
    ("Minor Terror", 176, 201, 6, 4, 4),
    ("Terror", 202, 230, 6, 4, 4),
    ("Mind-numbing Terror", 231, 250, 6, 6, 6),
    (WORST, 251, 959, 6, 6, 7),
]
VALUES = {name: high for name, _, high, *_ in ROWS}


async def land_on(game, value, *faces):
    game.dice.load(*faces)
    return await game.gm("fear", source="thing", rating=value + 41, roll=1)


async def four_rounds_after_the_first_dragon(game):
    game.dice.load(7)
    card = await game.gm("fear", source="dragon", roll=87)
    assert "87 + Dragon 100 − Cool 42 = 145" in card and "Minor Fear" in card and "Rounds: 7 on a D8" in card
    assert "+1 Insanity Point (1 of 6)" in card and "rolled at the table" in card and not card.private
    assert await game.standing() == ("Minor Fear", 7, 1)
    await game.gm("round", count=4)
    assert await game.standing() == ("Minor Fear", 3, 1)


async def test_published_example_of_a_worse_second_dragon(game):
    await four_rounds_after_the_first_dragon(game)
    game.dice.load(5)
    card = await game.gm("fear", source="dragon", roll=87, another=True)
    assert "Dragon 2" in card and "87 + Dragon 100 − Cool 32 = 155" in card
    assert await game.standing() == ("Major Fear", 5, 3) and game.dice.thrown == [8]


async def test_published_example_of_a_milder_second_dragon(game):
    await four_rounds_after_the_first_dragon(game)
    game.dice.load(2)
    card = await game.gm("fear", source="dragon", roll=31, another=True)
    assert "31 + Dragon 100 − Cool 32 = 99" in card and "that gives Afraid" in card
    assert await game.standing() == ("Minor Fear", 2, 2) and game.dice.thrown == [8]


@pytest.mark.parametrize(("name", "low", "high", "rounds", "ip_die", "ip"), ROWS)
async def test_both_edges_of_every_row(game, name, low, high, rounds, ip_die, ip):
    dice = [sides for sides in (rounds, ip_die) if sides and sides > 1]
    for value in (low, high):
        card = await land_on(game, value, *dice)
        assert f"= {value}".replace("-", "−") in card and f"Hans: {name}" in card
        assert await game.standing() == (name if rounds else None, rounds, ip)
        assert game.dice.thrown == dice
        await game.gm("undo")


@pytest.mark.parametrize(
    ("effects", "profile"),
    [
        (["Shocked"], "4 41 32 4 3 7 15 1 30 33 29 42 35 31"),
        (["Unnerved"], "4 31 22 4 3 7 15 1 30 33 29 42 35 31"),
        (["Shaken Badly", "Afraid", "Minor Fear"], "3 31 22 3 3 6 15 1 20 23 19 32 25 21"),
        (["Major Fear", "Minor Terror", "Terror"], "2 21 12 2 3 5 15 1 10 13 9 22 15 11"),
        (["Mind-numbing Terror", WORST], "1 11 2 1 3 4 5 1 0 3 0 12 5 1"),
    ],
)
async def test_penalties_spare_toughness_and_stop_at_the_floor(game, effects, profile):
    for effect in effects:
        await game.gm("effect set", who="Hans", effect=effect)
        sheet = (await game.anna("status", character="Hans")).text
        assert re.findall(r"^[A-Za-z ]+ \d+ +(\d+)$", sheet, re.M) == profile.split()
        assert sheet.index(effect) < sheet.index("Weapon Skill")
    assert (await game.character()).profile["CL"] == 42


@pytest.mark.parametrize(
    ("row", "faces", "ip"),
    [
        ("Not Impressed", [15], 1),
        ("Not Impressed", [16], 0),
        ("Shocked", [25], 1),
        ("Shocked", [26], 0),
        ("Unnerved", [50], 1),
        ("Unnerved", [51], 0),
        ("Shaken Badly", [], 0),
    ],
)
async def test_approach_pays_once(game, row, faces, ip):
    await land_on(game, VALUES[row])
    before = (await game.character()).of(InsanityPoints).points
    game.dice.load(*faces)
    assert "approaches thing" in await game.anna("approach")
    assert (await game.anna("approach")).refused("already settled")
    assert (await game.character()).of(InsanityPoints).points - before == ip and game.dice.thrown == [
        100
    ] * len(faces)


@pytest.mark.parametrize(
    ("row", "faces", "dice", "ip"),
    [
        ("Not Impressed", [15], [100], 1),
        ("Shocked", [25], [100], 1),
        ("Unnerved", [], [], 1),
        ("Shaken Badly", [], [], 1),
        ("Afraid", [], [], 1),
        ("Minor Fear", [], [], 1),
        ("Major Fear", [50], [100], 1),
        ("Minor Terror", [], [], 2),
        ("Terror", [3], [3], 3),
        ("Mind-numbing Terror", [5], [6], 5),
        (WORST, [5], [6], 6),
    ],
)
async def test_engagement_pays_once_and_the_afraid_may_not_approach(game, row, faces, dice, ip):
    card = await land_on(game, VALUES[row])
    before = (await game.character()).of(InsanityPoints).points
    if VALUES[row] > 55:
        assert (await game.anna("approach")).refused("may not approach")
    game.dice.load(*faces)
    await game.anna.press(card, "Engaged")
    assert (await game.anna.press(card, "Engaged")).refused("already settled")
    assert (await game.character()).of(InsanityPoints).points - before == ip and game.dice.thrown == dice


async def test_shocked_has_one_chance_between_the_two_and_unnerved_pays_both(game):
    await land_on(game, 15)
    game.dice.load(99)
    await game.anna("approach")
    assert (await game.anna("engage")).refused("already settled")
    await game.gm("scene end")
    await land_on(game, 30)
    game.dice.load(1)
    await game.anna("approach")
    await game.anna("engage")
    assert (await game.character()).of(InsanityPoints).points == 2


async def test_major_fear_tests_reduced_cool_at_each_attack_and_pays_once(game):
    await land_on(game, 160)
    game.dice.load(22, 23)
    assert "Hans stands firm" in (card := await game.anna("engage")) and "22 against Cool 22" in card
    assert "must flee" in await game.anna("engage")
    assert (await game.character()).of(InsanityPoints).points == 3


async def test_parry_uses_reduced_scores_rounded_down(game):
    await land_on(game, 300, 6, 1)
    for stat, modifier, roll, target, verdict in [
        ("parry", 0, 8, 8, "passed the Parry test"),
        ("Parry", 0, 9, 8, "failed the Parry test"),
        ("weapon skill", 10, 21, 21, "passed the Weapon Skill test"),
        ("t", 0, 30, 30, "passed the Toughness test"),
    ]:
        card = await game.gm("test", stat=stat, modifier=modifier, roll=roll)
        assert verdict in card and f"Rolled {roll} against {target} " in card
    assert (await game.character()).of(InsanityPoints).points == 2
    await game.gm("character add", name="Greta", cl=30)
    assert (await game.gm("test", stat="parry", who="Greta")).refused("Greta has no I")
    assert (await game.gm("test", stat="luck")).refused("no skill or characteristic called")
    assert (await game.gm("test", stat="wounds")).refused("cannot be tested")


async def test_a_not_impressed_second_result_still_rolls_a_fresh_duration(game):
    await land_on(game, 120, 8)
    game.dice.load(2)
    await game.gm("fear", source="snotling", roll=1)
    assert await game.standing() == ("Minor Fear", 2, 1)


async def test_the_current_row_applies_to_every_source_and_a_spent_effect_counts_as_not_impressed(game):
    await game.gm("fear", source="bear", roll=1)
    await land_on(game, 80, 1)
    assert (await game.anna("approach", source="bear")).refused("may not approach")
    await game.anna("engage")
    await game.gm("round")
    assert (await game.anna("approach", source="thing")).refused("already settled")
    game.dice.load(15)
    assert "15% chance" in await game.anna("approach", source="bears")
    assert "Another thing" in (await game.gm("fear", source="thing")).buttons
    assert await game.standing() == (None, None, 3)


async def test_removing_a_source_stops_engagement_and_keeps_the_effect(game):
    card = await land_on(game, 120, 8)
    await game.gm("source remove", source="thing")
    assert (await game.anna("engage")).refused("nothing that is still in the scene")
    assert (await game.anna.press(card, "Engaged")).refused("gone from the scene")
    assert await game.standing() == ("Minor Fear", 8, 1)


async def test_effects_set_and_cleared_leave_insanity_alone(game):
    await game.gm("effect set", who="Hans", effect="terror", rounds=3)
    assert await game.standing() == ("Terror", 3, 0)
    assert (await game.gm("effect set", who="Hans", effect="Mi")).refused("could be")
    await game.gm("effect clear", who="Hans")
    assert await game.standing() == (None, None, 0)
    assert (await game.gm("effect clear", who="Hans")).refused("under no effect")


async def test_traits_modifiers_and_a_missing_score(game):
    await game.gm("character add", name="Greta", wp=30, traits="Stout hearted")
    await game.gm("character add", name="Bones", cl=1, traits="immune")
    card = await game.gm("fear", source="dragon", who="Greta, Bones", modifier=5, roll=50)
    assert (
        "50 + Dragon 100 − Cool 45 = 105" in card
        and "Will Power stands in for Cool" in card
        and "is immune" in card
    )
    assert await game.standing("Bones") == (None, None, 0)
    assert (await game.gm("engage", who="Bones")).refused("immune")


async def test_terror_is_fear_under_the_chart_and_estimates_say_so(game):
    assert "Vampire · Fear Rating 75" in (card := await game.gm("terror", source="vampires"))
    assert "This Fear Rating is fearbot's own estimate." in card
    assert "estimate" not in await game.gm("fear", source="Bloodthirster of Khorne")


async def test_terror_takes_the_options_of_fear(game):
    assert "10 + Bear 30 − Cool 47 = −7" in await game.gm(
        "terror", source="bear", rating=30, modifier=5, roll=10
    )
    assert "Bear 2" in (await game.gm("terror", source="bear", another=True)).public
    assert "87 + Dragon 100 − Cool 60 = 127" in await game.gm("terror", source="dragon", score=60, roll=87)


async def test_a_one_off_test_stores_nothing(table):
    card = await table.anna("fear", source="dragon", score=42, roll=87)
    assert "87 + Dragon 100 − Cool 42 = 145" in card and "Minor Fear" in card and not card.buttons
    assert (await table.record()).id == 0


@pytest.mark.parametrize(
    ("command", "options", "instead"),
    [("source out-of-sight", {}, "/effect clear"), ("effect cornered", {"who": "Hans"}, "/engage")],
)
async def test_second_edition_commands_name_the_one_to_use(game, command, options, instead):
    assert (await game.gm(command, **options)).refused(instead)


async def test_strength_is_a_small_number_or_a_percentage_by_its_base(game):
    await game.gm("effect set", who="Hans", effect="Major Fear")
    await game.gm("character edit", character="Hans", profile="31 25 30 41 28 33 35 29")
    assert "against 10 · Strength 30" in await game.gm("test", stat="S")
    await game.gm("character edit", character="Hans", profile="4 41 32 4 3 7 35 1 30 33 29 42 35 31")
    assert "against 20 · Strength 40" in await game.gm("test", stat="S")
