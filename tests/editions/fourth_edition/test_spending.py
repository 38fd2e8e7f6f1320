"""Fortune, Resolve, Resilience and the dark deal."""

import pytest

HANS = {"who": "Hans"}
SPEND = "Reroll or spend a point"


async def test_fortune_takes_terror_back_whole_and_only_once(fourth):
    await fourth.refuses(fourth.anna, "fortune spend", "no failed test", **HANS)
    await fourth.gm("fear", source="wraith", roll=99)
    assert await fourth.has("broken", "fortune_points") == (8, 2)
    assert "against Cool 45" in await fourth.gm("fortune spend", roll=58, **HANS)
    assert await fourth.has("broken", "fortune_points") == (4, 1)
    await fourth.refuses(fourth.anna, "fortune spend", "already", **HANS)
    await fourth.refuses(fourth.anna, "fortune spend", "already", use="sl", **HANS)
    await fourth.refuses(fourth.ben, "fortune spend", "not your character", **HANS)
    for roll, state in ((46, (3, 1, 1)), (10, (0, 1, 2))):
        fourth.dice.load(roll)
        await fourth.anna("fortune spend", use="dark-deal", **HANS)
        assert await fourth.has("broken", "fortune_points", "corruption_points") == state
    await fourth.refuses(fourth.anna, "fortune spend", "no failed test", use="dark-deal", **HANS)
    await fourth.gm("undo")
    assert await fourth.has("broken", "corruption_points") == (3, 1)


async def test_a_gms_reroll_neither_refunds_a_point_nor_allows_a_second(fourth):
    await fourth.gm("fear", source="wraith", roll=99)
    await fourth.gm("fortune spend", use="dark-deal", roll=98, **HANS)
    await fourth.gm("fortune spend", roll=97, **HANS)
    await fourth.gm("reroll", roll=46, rating=1, **HANS)
    assert await fourth.has("broken", "fortune_points", "corruption_points") == (1, 1, 1)
    assert await fourth.totals() == {"Wraith": (0, 1)}
    await fourth.refuses(fourth.anna, "fortune spend", "already", **HANS)


async def test_one_more_success_level_never_changes_the_verdict(fourth):
    await fourth.gm("fear", source="zombie", roll=47)
    assert "failed, +1 Success Level" in await fourth.anna("fortune spend", use="sl", **HANS)
    assert (await fourth.totals(), await fourth.has("fortune_points")) == ({"Zombie": (1, 2)}, 1)
    await fourth.refuses(fourth.anna, "fortune spend", "already", use="sl", **HANS)
    await fourth.gm("fortune spend", roll=44, **HANS)  # the bought one goes with the first result
    assert await fourth.totals() == {"Zombie": (0, 2)}
    await fourth.gm("fear", source="wraith", roll=67)
    await fourth.refuses(fourth.anna, "fortune spend", "no Fortune left", use="sl", **HANS)
    for roll, broken in ((67, 4), (48, 3)):
        await fourth.gm("undo")
        await fourth.gm("fortune refresh")
        await fourth.gm("fear", source="wraith", roll=roll, another=True)
        await fourth.anna("fortune spend", use="sl", **HANS)
        assert await fourth.has("broken") == broken
        await fourth.gm("undo")


async def test_fortune_on_a_recovery_replays_the_fear_test_that_followed(fourth):
    await fourth.gm("fear", source="wraith", roll=46)
    await fourth.round(80, 12)
    assert (await fourth.has("broken"), await fourth.totals()) == (3, {"Wraith": (0, 3)})
    fourth.dice.load(5)
    assert "Rolled 12 against Cool 35" in await fourth.anna("fortune spend", **HANS)
    assert len(fourth.dice.thrown) == 1
    assert (await fourth.has("broken", "fortune_points"), await fourth.totals()) == (
        (1, 1),
        {"Wraith": (2, 3)},
    )


async def test_fortune_on_fearless_drops_the_test_that_it_led_to(fourth):
    await fourth.edit(traits="fearless")
    for rolls in ("bot", "button"):
        await fourth.gm("campaign settings", rolls=rolls, threshold=len(rolls))
        fourth.dice.load(10)
        await fourth.gm("fear", source="wraith", roll=90)
        assert await fourth.totals() or await fourth.has("waiting")
        await fourth.gm("fortune spend", roll=60, **HANS)
        assert await fourth.has("fears", "waiting") == ([], [])
        await fourth.gm("scene end")


async def test_a_failed_card_offers_its_player_what_would_help(fourth):
    assert "Reroll or spend a point" not in (await fourth.gm("fear", source="zombie", roll=40)).buttons
    card = await fourth.gm("fear", source="wraith", roll=48)
    assert (await fourth.ben.press(card, "Reroll or spend a point")).refused("nothing for you to spend")
    menu = await fourth.anna.press(card, "Reroll or spend a point")
    assert menu.private and "Fortune 2 of 2" in menu
    # At −0, one more Success Level would save nothing.
    assert list(menu.buttons) == [
        "Fortune: reroll",
        "Dark deal: reroll",
        "Resolve: ignore the Fear",
        "Resolve: lose 1 Broken",
        "Resilience: take 01",
    ]
    twin = await fourth.anna.press(card, "Reroll or spend a point")
    fourth.dice.load(70)
    await fourth.anna.press(menu, "Dark deal: reroll")
    assert (await fourth.anna.press(twin, "Dark deal: reroll")).refused("nothing is spent")
    assert await fourth.has("broken", "corruption_points") == (6, 1)
    menu = await fourth.anna.press(card, "Reroll or spend a point")
    assert "Fortune: +1 Success Level" in menu.buttons
    await fourth.anna.press(menu, "Resilience: take 01")
    assert await fourth.has("broken", "resilience_points", "resolve_points") == (0, 1, 1)


async def test_immunity_pauses_fear_and_skips_terror(fourth):
    await fourth.gm("fear", source="zombie", roll=31)
    await fourth.anna("resolve spend", use="immunity", **HANS)
    await fourth.refuses(fourth.anna, "resolve spend", "already", use="immunity", **HANS)
    await fourth.refuses(fourth.gm, "engage", "not afraid of it")
    await fourth.round()
    await fourth.gm("fear", source="wraith")
    assert not fourth.dice.thrown and await fourth.has("broken", "resolve_points") == (0, 1)
    await fourth.round(44, 31)
    assert await fourth.totals() == {"Zombie": (1, 2), "Wraith": (1, 3)}


async def test_resolve_removes_stacks_and_the_gm_gives_points_back(fourth):
    await fourth.edit(traits="luck 2, strong-minded")
    assert "Fortune 4 of 4 · Resolve 3 of 3 · Resilience 2" in await fourth.anna("status", character="Hans")
    await fourth.refuses(fourth.anna, "resolve spend", "not Broken", use="broken", **HANS)
    await fourth.gm("effect set", effect="broken", **HANS)
    for use, state in (("broken", (0, 1, 2)), ("fatigued", (0, 0, 1)), ("other", (0, 0, 0))):
        await fourth.anna("resolve spend", use=use, **HANS)
        assert await fourth.has("broken", "fatigued", "resolve_points") == state
    await fourth.refuses(fourth.anna, "resolve spend", "no Resolve left", use="immunity", **HANS)
    await fourth.refuses(fourth.gm, "resolve refresh", "3 Resolve at most", points=4, **HANS)
    await fourth.refuses(fourth.gm, "fortune refresh", "not -1", points=-1)
    await fourth.gm("resolve refresh", **HANS)
    await fourth.gm("fortune refresh", points=1)
    await fourth.anna("fortune spend", use="other", **HANS)
    assert await fourth.has("fortune_points", "resolve_points", "fate_points") == (0, 3, 2)


async def test_a_point_cannot_reach_back_past_its_round(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.round(44)
    await fourth.refuses(fourth.anna, "fortune spend", "no failed test", **HANS)
    await fourth.gm("test", stat="WS", roll=90)
    await fourth.gm("scene end")
    await fourth.refuses(fourth.anna, "fortune spend", "no failed test", **HANS)
    await fourth.gm("corruption", exposure="minor", roll=90, **HANS)
    await fourth.gm("corruption", exposure="minor", roll=10, **HANS)
    await fourth.refuses(fourth.anna, "fortune spend", "no failed test", **HANS)


async def test_waiting_rolls_keep_their_order(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source="wraith")
    await fourth.refuses(fourth.anna, "approach", "roll waiting")
    await fourth.anna("fear", source="wraith", roll=46)
    await fourth.gm("engage")
    await fourth.anna("engage", roll=99)
    assert await fourth.has("broken", "waiting") == (4, [])
    board = await fourth.round(modifier=60)
    fourth.dice.load(30, 12)
    await fourth.anna.press(board, "Roll")
    assert (await fourth.has("broken", "fatigued"), await fourth.totals()) == ((0, 1), {"Wraith": (2, 3)})
    await fourth.round()
    await fourth.anna("resolve spend", use="will-not-fail", **HANS)
    assert await fourth.has("fears", "waiting", "resilience_points") == ([], [], 1)


async def test_other_rules_say_what_to_use_instead(game):
    await game.gm("fear", source="troll")
    before = await game.state()
    for command, options, cause in [
        ("resolve spend", {"use": "immunity", **HANS}, "no Resolve"),
        ("fortune spend", HANS, "no Fortune"),
        ("fortune refresh", {}, "no Fortune"),
        ("corruption", {}, "no Corruption"),
        ("corruption", {"exposure": "minor"}, "no Corruption"),
        ("round", {"modifier": 10}, "no recovery test"),
        ("approach", {"roll": 10}, "takes no test"),
        ("effect set", {"effect": "Afraid", "stacks": 2, **HANS}, "do not stack"),
        ("creature add", {"name": "Goose", "rating": 3, "size": "large"}, "no use for"),
    ]:
        assert (await game.gm(command, **options)).refused(cause), command
    assert await game.state() == before


async def test_both_failures_of_a_round_can_be_rerolled_in_either_order(fourth):
    await fourth.gm("fear", source="wraith", roll=46)
    board = await fourth.round(80, 90)
    await fourth.gm("fortune spend", use="dark-deal", roll=91, **HANS)
    await fourth.gm("fortune spend", roll=25, **HANS)
    await fourth.gm("fortune refresh", points=2)
    await fourth.anna("fortune spend", use="other", **HANS)
    menu = await fourth.anna.act(board, SPEND)
    assert "Failed: recovery and Wraith" in menu and "Fortune: reroll (Wraith)" not in menu.buttons
    fourth.dice.load(5)
    await fourth.anna.press(menu, "Fortune: reroll (recovery)")
    assert await fourth.has("broken", "fortune_points", "corruption_points") == (1, 0, 1)
    assert await fourth.totals() == {"Wraith": (1, 3)}  # the 25 passes now


async def test_no_point_is_offered_when_only_an_npc_has_failed(fourth):
    await fourth.gm("npc add", name="Mule", cl=20)
    card = await fourth.gm("fear", source="troll", who="Mule", roll=90)
    assert "Mule: Afraid" in card and "Reroll or spend a point" not in card.buttons


async def spend(fourth, card, label, *faces):
    """It must throw just these dice."""
    offer = await fourth.anna.act(card.now(), SPEND)
    fourth.dice.load(*faces)
    await fourth.anna.press(offer, label)
    assert len(fourth.dice.thrown) == len(faces)


async def test_a_test_that_followed_a_later_fearless_keeps_its_dice(fourth):
    await fourth.edit(traits="fearless")
    fourth.dice.load(90, 90, 90, 10)
    await fourth.gm("fear", source="zombie")
    card = await fourth.gm("fear", source="wraith")
    offered = await fourth.anna.press(card, SPEND)
    assert "Failed: Zombie, Zombie after Fearless and Wraith" in offered
    await spend(fourth, card, "Fortune: reroll (Zombie)", 5)
    assert await fourth.has("broken") == 0 and await fourth.totals() == {"Wraith": (0, 3)}


@pytest.mark.parametrize(("roll", "broken"), [(5, 0), (91, 8)])
async def test_rerolling_fearless_decides_whether_the_test_that_waited_behind_it_stands(fourth, roll, broken):
    await fourth.edit(traits="fearless")
    await fourth.gm("campaign settings", rolls="button")
    card = await fourth.gm("fear", source="wraith")
    fourth.dice.load(90, 99)
    await fourth.anna.press(card, "Roll")
    await fourth.anna.press(card.now(), "Roll")
    await spend(fourth, card, "Fortune: reroll (Wraith)", roll)
    assert await fourth.has("broken") == broken and not (await fourth.table.character()).waiting


async def test_a_later_mutation_stays_in_the_body(fourth):
    await fourth.gm("corruption", points=9, **HANS)
    card = await fourth.gm("fear", source="zombie", roll=90)
    fourth.dice.load(88, 10)
    await fourth.anna("disorder test", **HANS)
    await spend(fourth, card, "Fortune: reroll (Zombie)", 5)
    assert "mutation of the body" in await fourth.gm("insanity", character="Hans")


async def test_two_failed_tests_of_one_name_are_told_apart(fourth):
    await fourth.edit(traits="stout-hearted")
    await fourth.gm("effect set", effect="Broken", stacks=2, **HANS)
    offered = await fourth.anna.act(await fourth.round(90, 91), SPEND)
    assert {"Fortune: reroll (recovery #1)", "Fortune: reroll (recovery #2)"} <= offered.buttons.keys()


async def test_a_rerolled_recovery_brings_back_the_second_that_it_had_made_needless(fourth):
    await fourth.edit(traits="stout-hearted")
    await fourth.gm("effect set", effect="Broken", stacks=2, **HANS)
    await fourth.round(5)
    fourth.dice.load(6)
    await fourth.gm("reroll", roll=90, **HANS)
    assert await fourth.has("broken", "fatigued") == (0, 1) and len(fourth.dice.thrown) == 1
    fourth.dice.load()
    await fourth.gm("reroll", roll=91, **HANS)  # that second one, and there is no third
    assert await fourth.has("broken", "fatigued") == (2, 0) and not fourth.dice.thrown


async def test_a_rerolled_recovery_adds_none_to_a_second_that_waits_or_was_made(fourth):
    await fourth.edit(traits="stout-hearted")
    await fourth.gm("effect set", effect="Broken", stacks=12, **HANS)
    await spend(fourth, await fourth.round(90, 91), "Fortune: reroll (recovery #1)", 92)
    assert len(fourth.dice.thrown) == 1
    await fourth.gm("campaign settings", rolls="table")
    await fourth.round()
    _, second = (await fourth.table.character()).waiting
    await fourth.anna("resolve spend", use="will-not-fail", **HANS)
    await fourth.gm("reroll", roll=93, **HANS)
    assert (await fourth.table.character()).waiting == (second,)


async def test_no_point_goes_on_a_level_in_a_test_that_only_passes_or_fails(fourth):
    await fourth.gm("fear", source="zombie", roll=44)
    await fourth.gm("approach", roll=46, **HANS)
    await fourth.refuses(fourth.anna, "fortune spend", "count for nothing", use="sl", **HANS)


async def test_resolve_settles_a_waiting_terror_and_leaves_resilience_nothing_to_buy(fourth):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="wraith")
    shown = await fourth.anna("resolve spend", use="immunity", **HANS)
    assert "needs no test" in shown and "Waiting" not in shown and "Roll" not in shown.buttons
    await fourth.refuses(fourth.anna, "resolve spend", "no failed test", use="will-not-fail", **HANS)


async def test_resilience_is_not_spent_on_a_waiting_roll_that_an_immunity_will_skip(fourth):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="wraith")
    await fourth.edit(traits="immune")
    await fourth.refuses(fourth.anna, "resolve spend", "no failed test", use="will-not-fail", **HANS)
