"""Nothing is dropped, replaced or stored unchecked in silence."""

import pytest

from bot.errors import Refusal
from bot.service.admin import house
from tests.table import caller


@pytest.fixture
async def waiting(second):
    await second.gm("fate set", who="Hans", points=2)
    await second.gm("campaign settings", rolls="button")
    second.card = await second.gm("fear", source="dragon")
    return second


async def rolls_of(table):
    return (await table.gm.export())["characters"][0]["waiting"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("source remove", {"source": "dragon"}),
        ("scene end", {}),
        ("fate spend", {"who": "Hans", "reason": "death"}),
    ],
)
async def test_a_dropped_roll_is_named_and_comes_back_with_undo(waiting, command, options):
    assert "no longer has a roll to make for Dragon" in (await waiting.gm(command, **options)).public
    assert await rolls_of(waiting) == []
    assert (await waiting.anna.press(waiting.card, "Roll")).refused("made already")
    assert "no longer has a roll to make for Dragon" in await waiting.anna("history")
    await waiting.gm("undo")
    assert len(await rolls_of(waiting)) == 1


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_a_removed_source_costs_nothing_at_the_next_round(game, rules):
    await game.gm("campaign settings", rules=rules, rolls="button")
    await game.gm("fear", source="bloodthirster")
    await game.gm("source remove", source="bloodthirster")
    await game.gm("round")
    assert not game.dice.thrown and await game.standing() == (None, None, 0)


async def test_a_dropped_retest_keeps_a_hidden_sources_name(second):
    await second.gm("campaign settings", rolls="button")
    await second.gm("fear", source="wraith", hidden=True, roll=99)
    await second.gm("fear", source="ghoul", roll=99)
    await second.gm("round")
    card = await second.gm("scene end")
    assert "roll to make for Ghoul" in card.public and "Wraith" not in card.public


async def test_replaced_traits_are_named(game):
    await game.gm("character edit", character="Hans", traits="stout-hearted, strong-minded")
    card = await game.gm("character edit", character="Hans", traits="immune, strong-minded")
    assert "no longer stout-hearted" in card and "no longer strong" not in card


@pytest.mark.parametrize(("label", "stored"), [("Firebug", "Firebug"), ("Keep “fireb”", "fireb")])
async def test_the_start_of_a_disorder_is_asked_about(game, label, stored):
    asked = await game.gm("disorder add", who="Hans", name="fireb")
    assert asked.private and (await game.gm.export())["characters"][0]["disorders"] == []
    assert stored in (await game.gm.press(asked, label)).public
    assert (await game.gm.press(asked, "Firebug")).refused("made already")
    assert (await game.gm.export())["characters"][0]["disorders"] == [stored]


async def test_a_whole_name_or_the_gms_own_needs_no_press(game):
    for name in ("firebug", "Fear of geese"):
        assert not (await game.gm("disorder add", who="Hans", name=name)).private
    assert (await game.gm.export())["characters"][0]["disorders"] == ["Firebug", "Fear of geese"]


async def test_each_state_and_test_stands_with_its_own_source(second):
    await second.gm("fear", source="troll", roll=99)
    card = await second.gm("fear", source="wraith", roll=99)
    for shown in (card, await second.anna("status")):
        assert "Terrified · from Wraith" in shown and "After that, still Frightened · from Troll" in shown
    assert "Ghoul: Unshaken" in await second.gm("fear", source="ghoul", roll=1)


# Discord's own lists keep these from a slash command, so they go straight to the service.
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rules", "5e"),
        ("rolls", "dice"),
        ("terror_ip", "never"),
        ("joining", ""),
        ("pings", "yes"),
        ("threshold", 101),
        ("threshold", "6"),
        ("colour", "red"),
    ],
)
async def test_the_service_refuses_a_setting_that_it_does_not_know(game, name, value):
    before = await game.gm.export()
    asking = caller(game.gm.id, game.guild.id, game.channel.id)
    with pytest.raises(Refusal, match=name):
        await game.env.bot.service.change(asking, house.change_settings, {name: value})
    assert await game.gm.export() == before


async def test_a_sheet_names_the_source_of_each_state(second):
    await second.gm("fear", source="troll", roll=99)
    await second.gm("fear", source="wraith", roll=99)
    sheet = await second.anna("status", character="Hans")
    assert "Terrified · from Wraith" in sheet and "Frightened · from Troll" in sheet


async def test_points_that_the_rules_only_keep_promise_no_test(game):
    await game.gm("campaign settings", rules="4e")
    card = await game.gm("ip add", who="Hans", points="1")
    assert "Insanity Points: 1" in card and "of 6" not in card
