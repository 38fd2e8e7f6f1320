"""Moving closer, a source that comes closer, and being Engaged."""

import pytest

from bot.rules.fourth_edition.state import SceneState
from tests.steps import moved_elsewhere


async def orders(fourth):
    """What the board, the panel and the sheet all say of moving closer."""
    phrases = ("Needs a Cool test", "May move closer", "Cannot move closer this round", "while Broken")
    board = await fourth.anna("status")
    seen = [(await fourth.gm.panel(board)).text, (await fourth.anna("status", character="Hans")).public]
    panel, sheet = ([phrase for phrase in phrases if phrase in shown] for shown in seen)
    assert panel == sheet
    assert all(p.lower() in board.public for p in phrases[1:3] if p in sheet)
    return sheet


async def is_engaged(fourth):
    return (await fourth.table.character()).of(SceneState).engaged


async def test_the_orders_give_this_rounds_approach(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    assert await orders(fourth) == ["Needs a Cool test"]
    await fourth.gm("approach", roll=90)
    assert await orders(fourth) == ["Cannot move closer this round"]
    await fourth.gm("approach", roll=10)
    assert await orders(fourth) == ["May move closer"]
    await fourth.gm("campaign settings", rolls="button")
    await fourth.round()
    assert await orders(fourth) == ["Needs a Cool test"]


async def test_someone_broken_cannot_move_closer_and_keeps_the_fears_orders(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.gm("approach", roll=10)
    await fourth.gm("engage", roll=90)
    await fourth.round(90, 90)
    board = await fourth.anna("status")
    assert await orders(fourth) == ["while Broken"] and "Move closer" not in board.buttons
    assert "−1 Success Level (SL) against it" in board
    await fourth.refuses(fourth.gm, "approach", "is Broken", roll=1)


async def test_a_waiting_approach_is_dropped_once_they_are_broken(fourth):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.anna("approach")
    await fourth.gm("effect set", who="Hans", effect="broken")
    assert await fourth.has("waiting") == []


async def test_a_second_fear_keeps_its_own_orders(fourth):
    for source in ("troll", "zombie"):
        await fourth.gm("fear", source=source, roll=90)
    await fourth.gm("approach", source="zombie", roll=10)
    assert await orders(fourth) == ["Needs a Cool test", "May move closer"]


@pytest.mark.parametrize("presser", ["anna", "gm"])
@pytest.mark.parametrize(("label", "typed"), [("It comes closer", "engage"), ("Move closer", "approach")])
async def test_a_double_tap_makes_one_test(fourth, presser, label, typed):
    await fourth.gm("fear", source="zombie", roll=90)
    person = getattr(fourth, presser)
    panel = await person.panel(await fourth.gm("status"))
    fourth.dice.load(10, 10)
    await person.press(panel, label)
    assert (await person.press(panel, label)).refused(f"/{typed}") and fourth.dice.thrown == [100]
    assert label not in (await person.panel(await fourth.gm("status"))).buttons
    await fourth.gm(typed)
    assert fourth.dice.thrown == [100, 100]
    await fourth.round(90)
    assert label in (await person.panel(await fourth.gm("status"))).buttons


async def test_a_player_gets_one_try_a_round_and_may_reroll_it(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    fourth.dice.load(90, 10)
    await fourth.anna("approach")
    await fourth.refuses(fourth.anna, "approach", "this round's try")
    assert "cannot move closer this round" in await (await moved_elsewhere(fourth.table))("status")
    await fourth.anna("fortune spend", who="Hans")
    assert await orders(fourth) == ["May move closer"]
    await fourth.refuses(fourth.anna, "approach", "this round's try")


async def test_a_player_may_report_a_new_advance_and_reroll_it(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    fourth.dice.load(10, 90, 10)
    await fourth.anna("engage")
    await fourth.anna("engage")
    assert await fourth.has("broken") == 1
    await fourth.anna("fortune spend", who="Hans")
    assert await fourth.has("broken") == 0 and "It comes closer" not in (await fourth.gm("status")).buttons


async def test_a_player_rolls_the_second_try_that_a_gm_allows(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.anna("approach", roll=90)
    await fourth.gm("approach")
    await fourth.anna("approach", roll=10)
    assert await orders(fourth) == ["May move closer"]


async def test_being_engaged_ends_with_the_last_source(fourth):
    for source in ("troll", "wraith"):
        await fourth.gm("fear", source=source, roll=46)
    await fourth.gm("effect cornered", who="Hans")
    await fourth.gm("source remove", source="wraith")
    assert await is_engaged(fourth)
    await fourth.gm("source remove", source="troll")
    assert not await is_engaged(fourth)
    await fourth.round(1)
    assert await fourth.has("broken") == 1


async def test_a_button_ends_being_engaged(fourth):
    await fourth.gm("fear", source="wraith", roll=46)
    assert "No longer Engaged" not in (await fourth.gm.panel(await fourth.gm("status"))).buttons
    await fourth.gm("effect cornered", who="Hans")
    board = await fourth.gm("status")
    assert "No longer Engaged" not in (await fourth.anna.panel(board)).buttons
    await fourth.gm.act(board, "No longer Engaged")
    assert not await is_engaged(fourth)
