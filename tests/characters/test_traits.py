"""Changing a character's traits."""

from tests.steps import changes_nothing


async def test_a_player_cannot_clear_their_own_traits(game):
    await game.gm("character edit", character="Hans", traits="fearless")
    assert await changes_nothing(game, game.anna("character edit", character="Hans", traits="none"))


async def test_replaced_traits_are_named(game):
    await game.gm("character edit", character="Hans", traits="stout-hearted, strong-minded")
    card = await game.gm("character edit", character="Hans", traits="immune, strong-minded")
    assert "no longer stout-hearted" in card and "no longer strong" not in card
