"""Cases that `test_any_sequence.py` found."""


async def test_undo_cannot_reach_a_character_who_has_moved_away_unchanged(game):
    below = game.gm.at(await game.thread("cellar"))
    await game.gm("ip add", who="Hans", points="2")
    await below("scene split", who="Hans")
    assert (await game.gm("undo")).refused("/scene split, which concerns more than this scene")
    await below("undo")
    assert (await game.standing())[2] == 2
    await game.gm("undo")
    assert (await game.standing())[2] == 0
