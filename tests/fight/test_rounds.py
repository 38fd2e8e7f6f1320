"""What the end of a round wears off, and whom it retests."""


async def test_a_character_who_is_away_is_not_retested(second):
    await second.gm("fear", source="dragon", roll=90)
    await second.gm("character edit", character="Hans", away=True)
    second.dice.load(90)
    await second.gm("round")
    assert await second.standing() == ("Terrified", None, 1)


async def test_shocked_is_gone_after_one_round_and_undo_brings_it_back(game):
    await game.gm("fear", source="bear", roll=35)
    assert await game.standing() == ("Shocked", 1, 0)
    card = await game.gm("round")
    assert "recovers from Shocked" in card and await game.standing() == (None, None, 0)
    assert "Nobody is afraid" in await game.gm("round")
    await game.gm("undo")
    assert "Undone: /round" in await game.gm("undo")
    assert await game.standing() == ("Shocked", 1, 0)


async def test_fear_neither_piles_up_nor_outlives_the_fight(game):
    await game.gm("fear", source="dragon", roll=87)
    game.dice.load(4)
    await game.gm("fear", source="dragon", roll=31, another=True)
    assert await game.standing() == ("Minor Fear", 4, 2)
    await game.gm("scene end")
    assert await game.standing() == (None, None, 2)
    assert "Dragon · " in await game.gm("fear", source="dragon") and (await game.state()).here.round == 1
