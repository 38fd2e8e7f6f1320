import pytest


async def test_a_roll_equal_to_will_power_passes_and_one_above_fails(second):
    assert "35 against Will Power 35: passed" in await second.gm("fear", source="ghoul", roll=35)
    assert await second.standing() == (None, None, 0)
    card = await second.gm("fear", source="ghoul", roll=36, another=True)
    assert "Ghoul 2 · Fear" in card and "cannot move, fight or even dodge" in card
    assert await second.standing() == ("Frightened", None, 0)


@pytest.mark.parametrize(("setting", "ip"), [("every", 3), ("once", 1)])
async def test_three_failed_terror_tests(second, setting, ip):
    await second.gm("campaign settings", terror_ip=setting)
    second.dice.load(90, 90, 90, 35)
    await second.gm("fear", source="dragon")
    await second.gm("round", count=2)
    assert await second.standing() == ("Terrified", None, ip)
    assert "Unshaken" in await second.gm("round")
    await second.gm("round")
    assert await second.standing() == (None, None, ip) and len(second.dice.thrown) == 4


@pytest.mark.parametrize(("setting", "ip"), [("every", 2), ("once", 1)])
async def test_terror_that_was_paid_for_stays_paid_through_an_immunity(second, setting, ip):
    await second.gm("campaign settings", terror_ip=setting)
    await second.gm("fear", source="dragon", roll=90)
    await second.gm("modifier add", who="Hans", immune=True)
    await second.gm("round")
    assert await second.standing() == (None, None, 1)
    assert "/fear" in await second.gm("modifier remove", who="Hans")
    await second.gm("fear", source="dragon", roll=90)
    assert await second.standing() == ("Terrified", None, ip)


async def test_retests_keep_the_first_modifier(second):
    await second.gm("fear", source="ghoul", modifier=20, roll=56)
    second.dice.load(55)
    assert "55 against Will Power 55: passed" in await second.gm.panel(await second.gm("round"))


async def test_two_sources_are_tracked_apart_and_out_of_sight_ends_only_terror(second):
    await second.gm("fear", source="ghoul", roll=90)
    await second.gm("fear", source="dragon", roll=90)
    assert await second.standing() == ("Terrified", None, 1)
    await second.gm("source out-of-sight")
    assert await second.standing() == ("Frightened", None, 1)
    assert (await second.gm("source out-of-sight", source="ghoul")).refused("ends only Terror")
    assert "Dragon · Terror" in await second.gm("fear", source="dragon", roll=90)
    second.dice.load(1, 99)
    card = await second.gm.panel(await second.gm("round"))
    assert (
        "Ghoul: Unshaken · Rolled 1 against Will Power 35: passed" in card
        and "Dragon: Terrified · Rolled 99 against Will Power 35: failed" in card
    )
    assert await second.standing() == ("Terrified", None, 3)
    await second.gm("source remove", source="dragon")
    assert await second.standing() == (None, None, 3)


async def test_buttons_for_cornered_out_of_sight_and_source_gone(second):
    card = await second.gm("fear", source="dragon", roll=90)
    await second.gm.press(card, "Cornered")
    second.dice.load(99)
    await second.gm("round")
    assert await second.standing() == ("Helpless", None, 2)
    await second.gm("effect cornered", who="Hans", cornered=False)
    assert await second.standing() == ("Terrified", None, 2)
    await second.gm.press(card, "Out of sight")
    assert await second.standing() == (None, None, 2)
    assert "Dragon is gone" in await second.gm.press(card, "Dragon is gone")
    assert (await second.gm.press(card, "Dragon is gone")).refused("no longer applies")


async def test_fearless_ignores_fear_and_takes_terror_as_fear(second):
    await second.gm("character edit", character="Hans", traits="fearless")
    assert "is fearless, and needs no test" in await second.gm("fear", source="ghoul")
    assert "fearless, so only Fear" in await second.gm("fear", source="dragon", roll=99)
    assert await second.standing() == ("Frightened", None, 0)


async def test_what_a_source_causes(second):
    assert "neither Fear nor Terror; it is tested as Fear" in await second.gm("fear", source="bear")
    assert "Ghoul · Terror" in await second.gm("terror", source="ghoul")
    assert "Vision of Chaos · Terror" in await second.gm("fear", source="vision of the realm of chaos")
    card = await second.gm.press(await second.gm("fear", source="dargon"), "Test it as typed")
    assert "dargon · Fear" in card and "Did you mean Dragon" in card


async def test_cool_stands_in_for_will_power(second):
    await second.gm("character add", name="Greta", cl=50)
    assert (
        "50 against Will Power 50: passed · rolled at the table · Cool stands in for Will Power"
        in await second.gm("fear", source="ghoul", who="Greta", roll=50)
    )


async def test_an_effect_set_without_a_source_is_retested(second):
    await second.gm("effect set", who="Hans", effect="Frightened")
    assert await second.standing() == ("Frightened", None, 0)
    second.dice.load(1)
    await second.gm("round")
    assert await second.standing() == (None, None, 0)


async def test_undo_takes_back_each_step_exactly(second):
    second.dice.load(*[99] * 9)
    states = []
    for command, options in [
        ("fate set", {"who": "Hans", "points": 1}),
        ("fear", {"source": "dragon"}),
        ("fear", {"source": "ghoul"}),
        ("round", {}),
        ("effect cornered", {"who": "Hans"}),
        ("source out-of-sight", {}),
        ("source remove", {"source": "ghoul"}),
        ("character edit", {"character": "Hans", "traits": "fearless"}),
        ("fear", {"source": "dragon"}),
        ("fate spend", {"who": "Hans", "reason": "death"}),
        ("scene rejoin", {"who": "Hans"}),
        ("scene end", {}),
        ("campaign settings", {"terror_ip": "once"}),
    ]:
        states.append(await second.state())
        assert not (await second.gm(command, **options)).private
    for state in reversed(states):
        await second.gm("undo")
        assert await second.state() == state


@pytest.mark.parametrize(
    ("command", "options", "instead"),
    [
        ("approach", {}, "/fear"),
        ("engage", {}, "/effect cornered"),
        ("test", {"stat": "parry"}, "/test stat:WS"),
        ("fear", {"source": "dragon", "rating": 5}, "modifier"),
        ("effect set", {"who": "Hans", "effect": "Frightened", "rounds": 2}, "/round"),
        ("chart show", {}, "rules:chart"),
        ("chart reset", {}, "rules:chart"),
    ],
)
async def test_chart_commands_name_the_one_to_use(second, command, options, instead):
    assert (await second.gm(command, **options)).refused(instead)


async def test_rules_do_not_change_in_mid_scene(second):
    await second.gm("fear", source="dragon")
    assert (await second.gm("campaign settings", rules="chart", threshold=3)).refused("/scene end")
    assert "threshold: 6" in await second.anna("campaign settings")


async def test_a_corrected_test_still_ends_with_its_source(second):
    await second.gm("fear", source="dragon", roll=1)
    await second.gm("effect set", who="Hans", effect="Terrified")
    await second.gm("source remove", source="dragon")
    assert await second.standing() == (None, None, 0)


async def test_a_card_says_which_of_two_sources_grips_and_its_button_runs_its_own_test(second):
    await second.gm("character add", name="Ute", wp=30)
    await second.ben("character add", name="Greta", wp=0)
    await second.gm("fear", source="ghost", who="Ute", roll=1)
    card = await second.gm("terror", source="ghost", who="Hans", roll=99)
    assert "Terrified" in await second.ben.press(card, "Join the test")
    assert "Hans: Terrified · from Ghost" in await second.gm("fear", source="skeleton", who="Hans", roll=1)


async def test_a_typo_is_pointed_out_where_nothing_is_stored_too(second):
    assert "Did you mean Dragon" in await second.gm("fear", source="dargon", score=40)
    assert "Did you mean Dragon" in await second.gm("odds", source="dargon")


async def test_terror_with_a_roll_is_terror_though_a_fear_test_was_waiting(second):
    await second.gm("campaign settings", rolls="table")
    await second.gm("fear", source="troll")
    assert "Terrified" in await second.gm("terror", source="troll", who="Hans", roll=90)
