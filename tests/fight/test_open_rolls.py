"""Rolls that wait for a player, and tests that can still be rolled again."""

import json

import pytest

from bot.rules.fourth_edition.state import SceneState
from tests.every_command import HANS

SPEND = "Reroll or spend a point"
PIT = {"points": "2", "test": True, "reason": "the pit", **HANS}


@pytest.fixture
async def lucky(second):
    """Under 2e, Hans has WP 35 and 2 Fortune."""
    await second.gm("fate set", points=2, **HANS)
    return second


@pytest.fixture
async def fourth(table):
    """Under 4e, Hans has Cool 45, WP 38, T 40, 2 Fortune and 2 Resolve."""
    await table.gm("campaign claim")
    await table.gm("campaign settings", rules="4e")
    scores = {"profile": "4 41 32 35 40 33 31 30 29 38 31 13", "cl": 45, "fate": 2, "resilience": 2}
    await table.gm("character add", name="Hans", player=table.anna.actor, **scores)
    return table


async def has(table, *keys, name="Hans"):
    sheet = next(c for c in (await table.gm.export())["characters"] if c["name"] == name)
    return tuple(sheet[key] for key in keys) if keys[1:] else sheet[keys[0]]


async def last_events(table):
    return (await table.gm.export())["history"][-1]["events"]


async def reimport(table, edit=lambda hans: None):
    export = await table.gm.export()
    edit(export["characters"][0])
    return await table.gm("campaign import", file=("edited.json", json.dumps(export).encode()))


# A corrected rating.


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
    assert [source.rating for source in (await game.state()).present] == [777]


# What is done between a test and its reroll.


@pytest.mark.parametrize(
    ("command", "options", "failing", "resolve"),
    [
        ("effect cornered", {}, SceneState(4, engaged=True), 2),
        ("source out-of-sight", {}, SceneState(4, hiding=True), 2),
        ("resolve spend", {"use": "broken"}, SceneState(3), 1),
        ("resolve spend", {"use": "immunity"}, SceneState(4, immune_until=2), 1),
    ],
)
async def test_what_follows_a_failed_terror_test_survives_each_reroll(
    fourth, command, options, failing, resolve
):
    await fourth.gm("fear", source="wraith", roll=99)
    await fourth.gm(command, **options, **HANS)
    for use in ("reroll", "dark-deal"):
        await fourth.gm("fortune spend", use=use, roll=58, **HANS)
        nerve = (await fourth.character()).of(SceneState)
        assert [getattr(nerve, key) for key in ("broken", "engaged", "hiding", "immune_until")] == [
            failing.broken,
            failing.engaged,
            failing.hiding,
            failing.immune_until,
        ]
    assert [event["kind"] for event in await last_events(fourth)] == ["retracted", "4e-corrupted", "4e-faced"]
    await fourth.gm("fortune spend", use="dark-deal", roll=10, **HANS)
    nerve = (await fourth.character()).of(SceneState)
    assert not (nerve.broken or nerve.engaged or nerve.hiding)
    assert await has(fourth, "fatigued", "fortune_points", "resolve_points") == (0, 1, resolve)


async def test_resolve_against_fatigued_is_neither_lost_nor_doubled(fourth):
    await fourth.gm("effect set", effect="Fatigued", stacks=3, **HANS)
    await fourth.gm("fear", source="zombie", roll=99)
    await fourth.anna("resolve spend", use="fatigued", **HANS)
    assert "against Cool 15" in await fourth.gm("fortune spend", roll=98, **HANS)
    assert await has(fourth, "fatigued", "resolve_points") == (2, 1)


async def test_resolve_outlasts_a_test_that_the_reroll_makes_needless(fourth):
    await fourth.gm("character edit", character="Hans", traits="fearless")
    fourth.dice.load(90, 90)
    card = await fourth.gm("fear", source="wraith")
    await fourth.anna("resolve spend", use="immunity", **HANS)
    choices = await fourth.anna.press(card, SPEND)
    fourth.dice.load(5)
    await fourth.anna.press(choices, "Fortune: reroll (Wraith)")
    nerve = (await fourth.character()).of(SceneState)
    assert (nerve.broken, nerve.immune_until, await has(fourth, "resolve_points")) == (0, 2, 1)


@pytest.mark.parametrize(
    ("command", "options", "state"),
    [
        ("effect cornered", HANS, "Helpless"),
        ("source out-of-sight", HANS, None),
        ("source remove", {"source": "dragon"}, None),
        ("character edit", {"character": "Hans", "cl": 50}, "Terrified"),
        ("fate set", {"points": 3, **HANS}, "Terrified"),
        ("disorder add", {"name": "Firebug", **HANS}, "Terrified"),
    ],
)
async def test_what_follows_a_failed_test_under_2e_survives_each_reroll(lucky, command, options, state):
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm(command, **options)
    await lucky.gm("test", stat="WS", roll=1, **HANS)
    assert not (await lucky.gm("fortune spend", roll=91, **HANS)).private
    assert await lucky.standing() == (state, None, 1)
    await lucky.gm("reroll", roll=1, **HANS)
    assert await lucky.standing() == (None, None, 0)


@pytest.mark.parametrize(("points", "due"), [(5, False), (6, True)])
async def test_points_gained_meanwhile_stay_and_call_for_their_own_test(lucky, points, due):
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm("ip add", points=str(points), **HANS)
    await lucky.gm("fortune spend", roll=1, **HANS)
    assert await has(lucky, "insanity_points", "insanity_test_due") == (points, due)


async def test_a_change_that_builds_on_the_result_closes_the_reroll(lucky):
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm("ip remove", points="1", **HANS)
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


async def test_corruption_given_meanwhile_stays(fourth):
    await fourth.gm("fear", source="wraith", roll=99)
    await fourth.gm("corruption", points=2, **HANS)
    await fourth.gm("fortune spend", roll=1, **HANS)
    assert await has(fourth, "broken", "corruption_points") == (0, 2)


# A test that the end of the round rolled.


async def fail_while_away(table, source, *faces):
    await table.gm("campaign settings", rolls="button")
    await table.gm("fear", source=source)
    table.dice.load(*faces)
    return await table.gm("round")


@pytest.mark.parametrize(
    ("roll", "standing", "waiting"), [(1, (None, None, 0), 0), (91, ("Terrified", None, 1), 1)]
)
async def test_fortune_reaches_a_test_that_the_round_rolled(lucky, roll, standing, waiting):
    await fail_while_away(lucky, "dragon", 90)
    await lucky.gm("fortune spend", roll=roll, **HANS)
    assert await lucky.standing() == standing and await has(lucky, "fortune_points") == 1
    assert len(await has(lucky, "waiting")) == waiting


async def test_it_closes_when_the_next_test_of_its_kind_is_made(lucky):
    await fail_while_away(lucky, "dragon", 90)
    await lucky.gm("fear", source="dragon", roll=1, **HANS)
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


async def test_a_test_of_another_kind_leaves_it_open(fourth):
    board = await fail_while_away(fourth, "wraith", 99)
    await fourth.gm("test", stat="WS", roll=1, **HANS)
    assert SPEND in board.buttons and len(await has(fourth, "waiting")) == 2
    await fourth.gm("fortune spend", roll=10, **HANS)
    broken, (retest,) = await has(fourth, "broken", "waiting")
    assert broken == 0 and retest["source"]


async def test_its_reroll_keeps_a_modifier_that_ran_out_with_the_round(lucky):
    await lucky.gm("modifier add", amount=20, rounds=1, **HANS)
    await fail_while_away(lucky, "dragon", 90)
    assert "50 against Will Power 55: passed" in await lucky.gm("fortune spend", roll=50, **HANS)


async def test_a_test_that_its_player_rolled_closes_with_the_round(lucky):
    await lucky.gm("campaign settings", rolls="button")
    await lucky.gm("fear", source="dragon", roll=90)
    await lucky.gm("round")
    assert (await lucky.anna("fortune spend", **HANS)).refused("no failed test")


# One more Success Level.


async def test_a_success_level_names_its_test_when_two_are_open(fourth):
    await fourth.gm("fear", source="zombie", roll=47)
    card = await fourth.gm("fear", source="wraith", roll=67)
    choices = await fourth.anna.press(card, SPEND)
    assert "Fortune: +1 Success Level (Wraith)" in choices.buttons
    assert "this test: Zombie" in await fourth.anna.press(choices, "Fortune: +1 Success Level (Zombie)")
    assert [fear["total"] for fear in await has(fourth, "fears")] == [1, 0]
    assert "this test: Wraith" in await fourth.anna("fortune spend", use="sl", **HANS)
    assert await has(fourth, "broken", "fortune_points") == (4, 0)


async def test_a_success_level_does_not_name_a_hidden_source(fourth):
    await fourth.gm("fear", source="zombie", roll=47)
    await fourth.gm("fear", source="wraith", roll=67, hidden=True)
    card = await fourth.anna("fortune spend", use="sl", **HANS)
    assert "this test: Something unseen" in card and "Wraith" not in card


@pytest.mark.parametrize(("source", "roll"), [("wraith", 48), ("wraith", 10), ("zombie", 90), ("zombie", 1)])
async def test_a_success_level_that_changes_nothing_is_refused(fourth, source, roll):
    await fourth.gm("fear", source=source, roll=roll)
    before = await fourth.state()
    assert (await fourth.anna("fortune spend", use="sl", **HANS)).refused("would change nothing")
    assert await fourth.state() == before


# Waiting rolls with no source.


@pytest.mark.parametrize("again", [PIT, PIT | {"reason": "The Pit"}, {"points": "2", "test": True, **HANS}])
async def test_a_typed_roll_settles_the_horror_that_waits(game, again):
    await game.gm("campaign settings", rolls="table")
    assert "has a roll to make: the pit, against Cool 32" in await game.gm("ip add", modifier=-10, **PIT)
    assert "40 against Cool 32: failed" in await game.gm("ip add", roll=40, **again)
    assert await has(game, "insanity_points", "waiting") == (2, [])


async def test_a_typed_roll_leaves_another_horror_waiting(game):
    await game.gm("campaign settings", rolls="table")
    await game.gm("ip add", **PIT)
    await game.gm("ip add", roll=90, **PIT | {"reason": "the well"})
    assert len(await has(game, "waiting")) == 1


async def press_the_test_twice(table, card, label, told):
    table.dice.load()
    waits = await table.anna.press(card, label)
    assert told in waits and {"Roll", "Enter my d100"} <= waits.buttons.keys()
    assert (await table.anna.press(card, label)).refused("waiting for its d100")
    assert len(await has(table, "waiting")) == 1 and not table.dice.thrown


@pytest.mark.parametrize(("rules", "score"), [("chart", "Cool 42"), ("2e", "Will Power 35")])
async def test_the_insanity_test_waits_for_the_tables_die(game, rules, score):
    await game.gm("campaign settings", rules=rules, rolls="table")
    card = await game.gm("ip add", points="7", **HANS)
    await press_the_test_twice(game, card, "Insanity test: Hans", f"Insanity test, against {score}")
    await game.anna("disorder test", roll=90, **HANS)
    assert await has(game, "insanity_points", "disorders_owed", "waiting") == (1, 1, [])


async def test_the_corruption_test_waits_for_the_tables_die(fourth):
    await fourth.gm("campaign settings", rolls="table")
    card = await fourth.gm("corruption", points=9, **HANS)
    await press_the_test_twice(fourth, card, "Corruption test: Hans", "Corruption test, against Endurance 40")
    await fourth.anna("disorder test", roll=90, **HANS)
    assert await has(fourth, "corruption_points", "waiting") == (6, [])


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_a_waiting_insanity_test_goes_when_it_is_no_longer_due(game, rules):
    await game.gm("campaign settings", rules=rules, rolls="table")
    await game.gm("ip add", points="6", **HANS)
    card = await game.anna("disorder test", **HANS)
    await game.gm("ip remove", points="1", **HANS)
    assert await has(game, "waiting") == []
    await game.gm("undo")
    await game.gm("campaign settings", threshold=9)
    game.dice.load(99)
    await game.anna.press(card, "Roll")
    assert await has(game, "insanity_points", "disorders_owed", "waiting") == (6, 0, [])


async def test_a_waiting_exposure_and_recovery_say_what_they_are(fourth):
    await fourth.gm("campaign settings", rolls="table")
    assert "exposure, against Cool 45" in await fourth.gm("corruption", exposure="minor", **HANS)
    await fourth.gm("effect set", effect="Broken", stacks=9, **HANS)
    await fourth.gm("round")
    assert "has a roll to make: recovery, against Cool" in await fourth.anna("history")


# Exports.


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


def in_the_test(**keys):
    return lambda hans: hans["open_tests"][0].update(keys)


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
