"""Fear, Terror, Broken and Size, through real commands."""

import re

import pytest


async def test_success_levels(fourth):
    for roll, modifier, result in [
        (45, 0, "45: passed, +0"),
        (46, 0, "45: failed, −0"),
        (39, 0, "45: passed, +1"),
        (50, 0, "45: failed, −1"),
        (3, 0, "45: passed, +4"),
        (100, 0, "45: failed, −6"),
        (5, -45, "0: passed, +1"),
        (6, -55, "−10: failed, −1"),
        (97, 54, "99: failed, −1"),
        (50, 70, "115: passed, +6"),
    ]:
        shown = await fourth.gm("test", stat="cool", roll=roll, modifier=modifier)
        target, verdict, levels = re.split("[:,] ", result)
        assert f"{verdict} the Cool test · {levels} SL\n-# Rolled {roll} against {target} " in shown
    assert "passed the Endurance test · +0 SL\n-# Rolled 40 against 40" in await fourth.gm(
        "test", stat="endurance", roll=40
    )
    await fourth.edit(profile="End 55")
    assert "passed the Endurance test · +0 SL\n-# Rolled 55 against 55" in await fourth.gm(
        "test", stat="End", roll=55
    )


async def test_fear_adds_up_and_never_goes_below_0(fourth):
    assert "Fear 2: 1 of 2 SL" in await fourth.gm("fear", source="zombie", roll=31)
    assert await fourth.has("fears") == [{"source": "Zombie", "rating": 2, "total": 1}]
    for roll, totals in ((78, {"Zombie": (0, 2)}), (44, {"Zombie": (0, 2)}), (22, {})):
        await fourth.round(roll)
        assert await fourth.totals() == totals
    await fourth.round()


async def test_closing_in_breaks_and_recovery_tires(fourth):
    await fourth.gm("fear", source="troll", roll=44)
    assert "dares not" in await fourth.gm("approach", roll=90)
    assert "may move closer" in await fourth.gm("approach", roll=60, modifier=20)
    assert "stands firm" in await fourth.gm("engage", roll=1)
    assert (await fourth.totals(), await fourth.has("broken")) == ({"Troll": (0, 1)}, 0)
    await fourth.gm("engage", roll=58)
    assert await fourth.has("broken") == 1
    assert "Rolled 4 against Cool 35" in await fourth.gm.panel(await fourth.round(4, 20))
    assert await fourth.has("broken", "fatigued", "fears") == (0, 1, [])
    await fourth.refuses(fourth.gm, "engage", "not afraid of it")


async def test_terror_and_the_long_way_back(fourth):
    await fourth.edit(cl=42)
    for roll, broken in ((12, 0), (48, 3), (67, 5)):
        shown = await fourth.gm("fear", source="wraith", roll=roll)
        assert (await fourth.has("broken"), await fourth.totals()) == (broken, {"Wraith": (0, 3)})
        if broken < 5:
            await fourth.gm("undo")
    assert "5 Broken: run and hide, −50 on other tests" in shown
    assert "Rolled 67 against Cool 42: failed, −2 Success Levels" in shown
    await fourth.gm("source remove", source="wraith")
    assert await fourth.has("broken", "fears") == (5, [])
    await fourth.round(9, modifier=20)
    assert await fourth.has("broken") == 3
    await fourth.gm("effect cornered", who="Hans")
    await fourth.round()
    await fourth.gm("effect cornered", who="Hans", cornered=False)
    await fourth.round(9)
    assert await fourth.has("broken") == 1
    await fourth.gm("source out-of-sight")
    await fourth.round()
    assert await fourth.has("broken", "fatigued") == (0, 1)


async def test_only_the_larger_penalty_counts_and_fatigue_outlasts_the_scene(fourth):
    await fourth.gm("effect set", who="Hans", effect="broken", stacks=2)
    await fourth.gm("effect set", who="Hans", effect="fatigued")
    assert "17 vs 25" in await fourth.round(17)
    assert await fourth.has("broken", "fatigued") == (0, 2)
    await fourth.gm("effect set", who="Hans", effect="broken", stacks=4)
    await fourth.gm("effect clear", who="Hans", effect="broken")
    assert await fourth.has("broken", "fatigued") == (0, 2)
    await fourth.gm("effect set", who="Hans", effect="broken")
    await fourth.gm("scene end")
    assert await fourth.has("broken", "fatigued") == (0, 3)
    await fourth.refuses(
        fourth.gm, "effect set", "from 0 to 100, not -1", who="Hans", effect="broken", stacks=-1
    )
    await fourth.refuses(fourth.gm, "effect set", "Only Broken and Fatigued", who="Hans", effect="afraid")
    await fourth.gm("effect clear", who="Hans")
    assert await fourth.has("fatigued") == 0


async def test_a_round_ends_with_hiding_then_recovery_then_fear(fourth):
    await fourth.gm("terror", source="the pit", rating=3, modifier=10, roll=58)
    await fourth.gm("source out-of-sight", who="Hans")
    shown = await fourth.gm.panel(await fourth.round(25, 31))
    assert "Rolled 25 against Cool 25" in shown and "Rolled 31 against Cool 45" in shown
    assert (await fourth.has("broken"), await fourth.totals()) == (1, {"the pit": (1, 3)})


async def test_one_troll_means_two_things(fourth):
    await fourth.gm("character add", name="Pip", cl=45, species="Halfling")
    fourth.dice.load(50, 50)
    shown = await fourth.gm("fear", source="troll")
    assert "Fear 1" in shown and "Terror 2" in shown
    assert (await fourth.has("broken"), await fourth.totals()) == (0, {"Troll": (0, 1)})
    assert (await fourth.has("broken", name="Pip"), await fourth.totals("Pip")) == (3, {"Troll": (0, 2)})
    await fourth.gm("scene end")
    await fourth.gm("effect clear", who="Pip")
    await fourth.gm("creature add", name="Bone Bull", rating=4, size="Large")
    for source, options in (("orc", {}), ("bone bull", {}), ("dragon", {"rating": 1})):
        fourth.dice.load(45, 45)
        await fourth.gm("fear", source=source, **options)
    assert await fourth.totals() == {"Bone Bull": (0, 4), "Dragon": (0, 1)}
    assert await fourth.totals("Pip") == {"Orc": (0, 1), "Bone Bull": (0, 4), "Dragon": (0, 1)}


async def test_what_frightens_nobody_is_offered_a_rating(fourth):
    offer = await fourth.gm("terror", source="vampire")
    assert offer.refused("neither Fear nor Terror") and not fourth.dice.thrown
    fourth.dice.load(46)
    await fourth.gm.fill(await fourth.gm.press(offer, "Rate and save it"), rating="2")
    assert await fourth.has("broken") == 2
    for rating in (0, 11, 100):
        await fourth.refuses(fourth.gm, "fear", f"from 1 to 10, not {rating}", source="troll", rating=rating)
        await fourth.refuses(fourth.gm, "creature add", "from 1 to 10", name="Goose", rating=rating)
    await fourth.refuses(fourth.gm, "creature add", "needs a rating", name="Goose")
    await fourth.refuses(fourth.gm, "creature add", "not “vast”", name="Goose", size="vast")


async def test_talents(fourth):
    await fourth.edit(traits="Fearless (Undead), stout hearted 2")
    assert await fourth.has("traits") == ["stout-hearted 2", "fearless (undead)"]
    assert "ignores Wraith" in await fourth.gm("fear", source="wraith", roll=65)
    await fourth.gm("fear", source="troll", roll=50)
    fourth.dice.load(66, 96)
    await fourth.gm("fear", source="banshee")
    assert (await fourth.has("broken"), await fourth.totals()) == (8, {"Troll": (0, 1), "Banshee": (0, 3)})
    await fourth.round(50, 5, 90, 90)
    assert await fourth.has("broken") == 4
    await fourth.round(5, 90, 90)  # the first recovery leaves no need for a second
    assert await fourth.has("broken", "fatigued") == (0, 1)
    await fourth.edit(traits="immune")
    await fourth.round()
    await fourth.gm("fear", source="dragon")
    assert await fourth.has("fears") == [] and not fourth.dice.thrown


async def test_difficulties_are_offered_by_name(fourth):
    offered = await fourth.gm.complete("fear", "modifier")
    assert list(offered) == [60, 40, 20, 0, -10, -20, -30] and offered[-20] == "Hard −20"
    assert list(await fourth.gm.complete("round", "modifier", "hard")) == [-20, -30]
    assert list(await fourth.gm.complete("test", "modifier", "-7")) == [-7]


@pytest.mark.parametrize(("first", "command", "broken"), [("troll", "terror", 8), ("wraith", "fear", 0)])
async def test_a_rating_makes_a_waiting_roll_that_commands_kind(fourth, first, command, broken):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source=first)
    await fourth.gm(command, source=first, rating=3, roll=90, who="Hans")
    assert await fourth.has("broken") == broken and await fourth.totals() == {first.title(): (0, 3)}


async def test_a_typed_fear_roll_waits_for_the_recovery_that_eases_it(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source="wraith", roll=46)
    await fourth.round()
    await fourth.refuses(fourth.anna, "fear", "comes first", source="wraith", roll=12)


async def test_a_passing_immunity_pauses_a_fear_and_never_brings_its_terror_again(fourth):
    await fourth.gm("fear", source="wraith", roll=10)
    await fourth.round(31)
    await fourth.gm("modifier add", who="Hans", immune=True, rounds=2, reason="Frenzy")
    await fourth.round()
    assert await fourth.totals() == {}
    assert "open again" not in await fourth.round(35)
    assert await fourth.totals() == {"Wraith": (2, 3)}
    await fourth.gm("fear", source="wraith", roll=99)
    assert await fourth.has("broken") == 0


async def test_someone_who_is_away_counts_for_size_once_they_are_named(fourth):
    await fourth.gm("character add", name="Pip", cl=51, species="halfling")
    await fourth.gm("character edit", character="Pip", away=True)
    assert (await fourth.gm("fear", source="orc")).refused("neither Fear nor Terror")
    assert "Afraid" in await fourth.gm("odds", source="orc", who="Pip")
    await fourth.gm("fear", source="orc", who="Pip", roll=90)
    assert await fourth.totals("Pip") == {"Orc": (0, 1)}


@pytest.mark.parametrize("command", ["effect clear", "effect cornered"])
async def test_a_waiting_roll_that_becomes_needless_is_named(fourth, command):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="wraith", roll=46)
    await fourth.round()
    assert "no longer has a roll to make" in await fourth.gm(command, who="Hans")
