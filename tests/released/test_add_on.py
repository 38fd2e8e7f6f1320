"""A rule set from outside the product, through real commands."""

import json

import pytest

from bot.rules.interface import registry
from bot.service.core import secrecy
from tests.released.candlelight import Candlelight, Nerves, Shadow


@pytest.fixture(autouse=True)
def registered():
    registry.register(Candlelight)
    yield
    del registry.RULE_SETS["candle"]


@pytest.fixture
async def night(game):
    await game.gm("campaign settings", rules="candle")
    return game


async def hans(table):
    return (await table.gm.export())["characters"][0]


async def spooked(night):
    night.dice.load(18)  # six letters, less Cool 42
    return await night.gm("fear", source="dragon")


async def test_its_state_and_track_are_on_the_cards(night):
    card = await spooked(night)
    for words in ("Spooked", "Must hold the candle.", "+1 Gloom", "The wick shows 18", "Candlelight"):
        assert words in card
    assert "Spooked" in await night.anna("status")
    assert "Hans peers at Dragon" in await night.anna("history")
    ledger = await night.anna("insanity")
    assert "1 Gloom" in ledger and "peers at Dragon" in ledger
    await night.gm("scene end")
    after = await hans(night)
    assert (after["effect"], after["gloom"], after["insanity_points"]) == (None, 1, 0)


async def test_its_track_is_drawn_and_spares_a_mob(night):
    await spooked(night)
    assert (await (await night.anna("insanity")).file())[0] == "points.png"
    await night.gm("npc add", name="Monks", count=3, cl=42)
    night.dice.load(18, 19, 1)
    card = await night.gm("fear", source="dragon", who="Monks")
    assert "3 Monks: 1 holds, 2 fight at a penalty (Spooked)" in card
    assert "Gloom" not in await night.gm("history", character="Monks")


async def test_its_move_is_a_button_for_its_player(night):
    card = await spooked(night)
    assert (await night.ben.press(card, "Whistle")).private
    night.dice.load(2)
    assert "Hans whistles" in await night.anna.press(card, "Whistle")
    assert (await hans(night))["effect"] is None
    await night.gm("undo")
    assert (await hans(night))["effect"]["name"] == "Spooked"
    assert (await night.anna("approach")).refused("Candlelight has no use for that")


async def test_a_reroll_takes_back_its_state_and_its_points(night):
    await spooked(night)
    await night.gm("reroll", who="Hans", roll=19)
    after = await hans(night)
    assert (after["effect"], after["gloom"]) == (None, 0)
    await night.gm("undo")
    assert (await hans(night))["gloom"] == 1


async def test_its_odds(night):
    assert "18% that the candle gutters" in await night.gm("odds", source="dragon")


async def test_it_exports_and_imports_in_mid_fight(night):
    await spooked(night)
    await night.gm("campaign settings", rolls="button")
    await night.gm("fear", source="bloodthirster")
    written = await night.gm.export()
    abroad = night.elsewhere()
    await abroad.gm("campaign import", file=("night.json", json.dumps(written).encode()))
    assert await abroad.gm.export() | {"campaign": None} == written | {"campaign": None}
    night.dice.load(88)  # thirteen letters, less 42
    await abroad.gm.press(await abroad.gm("status"), "Roll the rest")
    assert (await hans(abroad))["gloom"] == 2


async def test_its_points_outlast_a_change_of_rules(night):
    await spooked(night)
    await night.gm("scene end")
    await night.gm("campaign settings", rules="2e")
    assert "peers at Dragon" in await night.anna("history")
    await night.gm("campaign settings", rules="candle")
    assert "1 Gloom" in await night.anna("insanity")


async def test_a_field_is_secret_until_it_is_marked(night):
    night.dice.load(18)
    card = await night.gm("fear", source="dragon", hidden=True)
    assert "The wick shows 18" in card and "wick" not in card.public and "Spooked" in card.public
    state = await night.state()
    (known,) = secrecy.veiled_state(state).characters.values()
    (whole,) = state.characters.values()
    assert (whole.of(Nerves), whole.last_test.trial.of(Shadow)) == (Nerves(True, 18), Shadow(6))
    assert (known.of(Nerves), known.last_test.trial.of(Shadow)) == (Nerves(True), Shadow())
