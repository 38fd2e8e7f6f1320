"""Where one rule meets another, judged by the export and by who sees the answer."""

import json
import time

from bot.service.records import retention


async def hans(table):
    return (await table.gm.export())["characters"][0]


async def changes_nothing(table, answer):
    before = await table.gm.export()
    return (await answer).private and await table.gm.export() == before


async def test_hints_about_a_hidden_source_go_to_the_gm_alone(second):
    cards = {}
    for source in ("troll", "wolf", "Xyzzy"):
        cards[source] = await second.gm("fear", source=source, hidden=True, roll=90)
        await second.gm("undo")
    assert "neither" in cards["wolf"] and "bestiary" in cards["Xyzzy"]
    assert cards["troll"].public == cards["wolf"].public == cards["Xyzzy"].public != ""


async def test_each_fate_button_escapes_what_it_says(game):
    await game.gm("fate set", who="Hans", points=2)
    for reason, left, out in (("maiming", 1, False), ("death", 0, True)):
        await game.anna.press(await game.anna("status", character="Hans"), f"Fate: escape {reason}")
        now = await hans(game)
        assert (now["fate_points"], now["out_of_scene"]) == (left, out)


async def test_disorders_owed_add_up_and_a_doubled_press_settles_one(game):
    for _ in range(2):
        await game.gm("ip add", who="Hans", points="6")
        card = await game.gm("disorder test", who="Hans", roll=100)
    assert (await hans(game))["disorders_owed"] == 2
    await game.gm.press(card, "Roll disorder: Hans")
    assert await changes_nothing(game, game.gm.press(card, "Roll disorder: Hans"))
    now = await hans(game)
    assert (now["disorders_owed"], len(now["disorders"])) == (1, 1)


async def test_a_character_who_is_away_is_not_retested(second):
    await second.gm("fear", source="dragon", roll=90)
    await second.gm("character edit", character="Hans", away=True)
    second.dice.load(90)
    await second.gm("round")
    assert await second.standing() == ("Terrified", None, 1)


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


async def test_a_choice_stays_open_for_seven_days(game):
    async def sweep(days):
        later = int(time.time() + days * retention.DAY)
        await retention.sweep(game.env.bot.service, {game.guild.id}, lambda server: True, later)

    await game.gm("fear", source="troll")
    first, second = [await game.gm("fear", source="troll") for _ in range(2)]
    await sweep(6.9)
    await game.gm.press(first, "Another troll")
    assert len((await game.gm.export())["sources"]) == 2
    await sweep(7.1)
    assert await changes_nothing(game, game.gm.press(second, "Another troll"))


async def test_an_effect_that_is_set_belongs_to_the_latest_source(second):
    for source in ("ghoul", "troll"):
        await second.gm("fear", source=source, roll=1)
    await second.gm("effect set", who="Hans", effect="Frightened")
    assert [met["state"] for met in (await hans(second))["encounters"]] == ["faced", "frightened"]


async def test_a_player_cannot_clear_their_own_traits(game):
    await game.gm("character edit", character="Hans", traits="fearless")
    assert await changes_nothing(game, game.anna("character edit", character="Hans", traits="none"))


async def test_what_is_added_after_an_import_replaces_nothing(game):
    await game.gm("fear", source="troll")
    other = game.elsewhere()
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    await other.gm("character add", name="Otto", cl=30)
    await other.gm("fear", source="ghoul")
    now = await other.gm.export()
    things = now["characters"] + now["sources"]
    assert [thing["name"] for thing in things] == ["Hans", "Otto", "Troll", "Ghoul"]
    assert len({thing["id"] for thing in things}) == 4


async def test_a_newcomer_under_2e_is_asked_for_will_power(table):
    await table.gm("campaign settings", rules="2e")
    form = await table.anna.press(await table.anna("fear", source="troll"), "Try it alone")
    await table.anna.fill(form, name="Hans", score="35")
    now = await hans(table)
    assert (now["cl"], now["wp"]) == (None, 35)
