"""What is done between a test and its reroll survives the reroll, or closes it."""

import pytest

from bot.rules.fourth_edition.state import SceneState
from tests.every_command import HANS
from tests.steps import SPEND, has, last_events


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
    told = ["retracted", "4e-corrupted", "4e-faced", *["result-overtaken"] * bool(failing.immune_until)]
    assert [event["kind"] for event in await last_events(fourth)] == told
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


@pytest.mark.parametrize(
    ("rules", "source", "command", "options", "rolled"),
    [
        ("1e", "dragon", "effect clear", {}, "Dragon: Terrified"),
        ("1e", "dragon", "effect set", {"effect": "Frightened"}, "Dragon: Terrified"),
        ("2e", "dragon", "source out-of-sight", {}, "Dragon: Terrified"),
        ("2e", "dragon", "effect cornered", {}, "Dragon: Terrified"),
        ("4e", "troll", "effect clear", {}, "Troll: Afraid"),
    ],
)
async def test_a_reroll_says_when_a_later_change_alters_its_result(
    game, rules, source, command, options, rolled
):
    why = "What happened to Hans after the earlier roll still counts"
    await game.gm("campaign settings", rules=rules)
    card = await game.gm("fear", source=source, roll=99)
    await game.gm(command, **options, **HANS)
    for roll in (90, 91):
        for shown in (await game.gm("reroll", roll=roll, **HANS), card.now()):
            assert f"{rolled} · " in shown and f"Rolled {roll}" in shown and shown.text.count(why) == 1
    assert why not in await game.gm("reroll", roll=1, **HANS) and why not in card.now()
