"""With several sources in a scene, each state, button and order belongs to the right one."""

import pytest

from bot.rules.chart.state import Closing
from tests.steps import hans


async def two_dragons(game, **options):
    for more in ({}, {"another": True, **options}):
        game.dice.load(1, 5, 1, 5)
        await game.gm("fear", source="dragon", **more)
    return await game.anna("status")


async def engaged_by(game, name="Hans"):
    sources, character = (await game.state()).here.sources, await game.character(name)
    return [sources[met.source].name for met in character.encounters if met.of(Closing).engaged]


async def test_an_effect_that_is_set_belongs_to_the_latest_source(second):
    for source in ("ghoul", "troll"):
        await second.gm("fear", source=source, roll=1)
    await second.gm("effect set", who="Hans", effect="Frightened")
    assert [met["state"] for met in (await hans(second))["encounters"]] == ["faced", "frightened"]


async def test_each_state_and_test_stands_with_its_own_source(second):
    await second.gm("fear", source="troll", roll=99)
    card = await second.gm("fear", source="wraith", roll=99)
    for shown in (card, await second.anna("status")):
        assert "Terrified · from Wraith" in shown and "After that, still Frightened · from Troll" in shown
    assert "Ghoul: Unshaken" in await second.gm("fear", source="ghoul", roll=1)


async def test_a_sheet_names_the_source_of_each_state(second):
    await second.gm("fear", source="troll", roll=99)
    await second.gm("fear", source="wraith", roll=99)
    sheet = await second.anna("status", character="Hans")
    assert "Terrified · from Wraith" in sheet and "Frightened · from Troll" in sheet


async def test_a_button_that_could_mean_two_sources_asks_which(game):
    board, before = await two_dragons(game), await game.state()
    for _ in range(2):
        asked = await game.anna.press(board, "Engaged")
        assert asked.private and list(asked.buttons) == ["Dragon", "Dragon 2"]
    assert await game.state() == before
    await game.anna.press(asked, "Dragon")
    assert await engaged_by(game) == ["Dragon"]
    await game.gm("undo")
    await game.anna("engage")
    assert await engaged_by(game) == ["Dragon 2"]


@pytest.mark.parametrize(("whom", "hans"), [("Greta", []), ("All of them", ["Dragon"])])
async def test_a_gm_is_asked_for_whom_and_then_which_source(game, whom, hans):
    await game.gm("character add", name="Greta", cl=42)
    first = await game.gm.act(await two_dragons(game), "Engaged")
    second = await game.gm.press(first, whom)
    assert second.private and second.messages[0].id == first.messages[0].id
    await game.gm.press(second, "Dragon")
    assert (await engaged_by(game), await engaged_by(game, "Greta")) == (hans, ["Dragon"])


async def test_asking_which_never_names_a_hidden_source_to_a_player(fourth):
    await fourth.gm("fear", source="troll", roll=90)
    await fourth.gm("fear", source="ghost", hidden=True, roll=90)
    board = await fourth.anna("status")
    for label in ("Move closer", "It comes closer"):
        assert list((await fourth.anna.act(board, label)).buttons) == ["Troll", "Something unseen"]
        asked = await fourth.gm.act(board, label)
        assert asked.private and list(asked.buttons) == ["Troll", "Ghost"]


async def test_two_corrupting_sources_are_asked_about_too(fourth):
    for name in ("Ooze", "Slime"):
        await fourth.gm("creature add", name=name, rating=1, corruption="minor")
        await fourth.gm("fear", source=name, roll=1)
    asked = await fourth.anna.press(await fourth.anna("status"), "Test for Corruption")
    fourth.dice.load(90)
    await fourth.anna.press(asked, "Ooze")
    assert "exposure to Ooze" in await fourth.anna("insanity")


async def test_a_milder_state_of_2nd_edition_gives_no_orders_against_the_worst(second):
    await second.gm("fear", source="zombie", roll=99)
    await second.gm("terror", source="dragon", roll=99)
    sheet = await second.anna("status", character="Hans")
    assert "Must run" in sheet and "still Frightened" in sheet and "cannot move" not in sheet
