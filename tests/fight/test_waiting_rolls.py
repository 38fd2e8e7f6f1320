import pytest

from tests.wire.model import walk


@pytest.fixture
async def two(game):
    await game.ben("character add", name="Greta", cl=30)
    await game.gm("campaign settings", rolls="button")
    return game


def boxes(form):
    return [box["custom_id"] for box in walk(form.result.modal["components"]) if box["type"] == 4]


async def test_a_roll_waits_through_a_restart_and_uses_the_scores_at_the_press(two):
    card = await two.gm("fear", source="dragon", modifier=5)
    assert "Waiting to roll" in card and not two.dice.thrown and not card.messages[0].content
    assert (await two.gm("fear", source="dragon")).refused("a roll waiting")
    await two.anna("character edit", character="Hans", cl=50)
    await two.restart()
    two.dice.load(87)
    rolled = await two.anna.press(card, "Roll")
    assert "87 + Dragon 100 − Cool 55" in rolled and "Greta: Waiting to roll" in rolled
    assert (await two.anna.press(card, "Roll")).refused("None of your characters")
    board = await two.anna("status")
    assert "Waiting to roll: Greta" in board
    assert "Greta" in await two.gm.press(board, "Roll the rest")
    assert (await two.gm.press(card, "Roll the rest")).refused("made already")


async def test_the_gm_is_asked_for_whom_to_roll(two):
    asked = await two.gm.press(await two.gm("fear", source="dragon"), "Roll")
    await two.gm.press(asked, "Greta")
    assert (await two.character()).waiting and not (await two.character("Greta")).waiting


async def test_the_next_round_rolls_what_is_outstanding_and_scene_end_drops_it(two):
    await two.gm("fear", source="dragon")
    two.dice.load(87, 5)
    await two.gm("round")
    assert await two.standing() == ("Minor Fear", 4, 1)
    card = await two.gm("fear", source="bear")
    await two.gm("scene end")
    assert (await two.anna.press(card, "Roll")).refused("made already")


async def test_retests_wait_too_and_an_old_button_does_not_take_them(two):
    await two.gm("campaign settings", rules="2e", pings=True)
    first = await two.gm("fear", source="dragon", who="Hans")
    assert first.messages[0].content == f"<@{two.anna.id}>"
    two.dice.load(99)
    await two.anna.press(first, "Roll")
    retest = await two.gm("round")
    assert (await two.anna.press(first, "Roll")).refused("made already")
    await two.gm("source out-of-sight")
    assert (await two.anna.press(retest, "Roll")).refused("made already")
    assert await two.standing() == (None, None, 1)


async def test_players_type_their_own_d100_only_under_table(two):
    assert (await two.anna("fear", source="dragon", roll=1)).refused("Only a GM")
    await two.gm("campaign settings", rolls="table")
    card = await two.gm("fear", source="dragon", modifier=10)
    for typed, answer in (
        ("101", "1 to 100"),
        ("00", "100 + Dragon 100 − Cool 52 = 148 · rolled at the table"),
    ):
        form = await two.anna.press(card, "Enter my d100")
        (box,) = boxes(form)
        assert answer in await two.anna.fill(form, **{box: typed})
    assert "7 + Dragon 100 − Cool 40 = 67" in await two.ben("fear", source="dragon", roll=7)
    assert not (await two.character("Greta")).waiting


async def test_the_gm_can_enter_some_of_the_tables_rolls(two):
    await two.gm("campaign settings", rolls="table")
    form = await two.gm.press(await two.gm("fear", source="dragon"), "Enter my d100")
    assert "7 + Dragon 100 − Cool 30" in await two.gm.fill(form, **{boxes(form)[1]: "7"})
    assert (await two.character()).waiting


async def test_closing_in_before_the_roll_points_to_the_button(two):
    await two.gm("fear", source="dragon")
    assert (await two.anna("engage")).refused("/status has the Roll button")
