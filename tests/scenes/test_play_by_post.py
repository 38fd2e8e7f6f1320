"""Pings that say what is wanted, and catching up after days away."""

import pytest


@pytest.fixture
async def by_post(second):
    await second.gm("character add", name="Greta", wp=30, player=second.ben.actor)
    second.dice.face = lambda sides: min(sides, 90)
    await second.gm("fear", source="vampire")
    second.board = await second.gm("round")
    await second.gm("campaign settings", rolls="button", pings=True)
    return second


async def test_the_ping_says_what_is_wanted_and_shrinks_and_the_gm_is_pinged_once(by_post):
    game = by_post
    anna, ben, gm = (f"<@{person.id}>" for person in (game.anna, game.ben, game.gm))
    pressed = await game.gm.press(game.board.now(), "Next round")
    _, ping = pressed.messages
    assert anna in ping.content and ben in ping.content and "**Hans**: Vampire" in ping.embeds[0].description
    assert pressed.buttons["Roll"][0].id == ping.id
    first = await game.anna.press(pressed, "Roll")
    assert "Rolled 90 against" in first and gm not in first
    assert anna not in ping.content and "Hans" not in ping.embeds[0].description and ben in ping.content
    last = await game.ben.press(game.board.now(), "Roll")
    assert last.text.count(gm) == 1 and "The last roll is in" in last
    assert not ping.components and ben not in (ping.content or "")
    await game.gm("round")
    assert gm not in await game.gm.press(await game.gm("status"), "Roll the rest")


async def test_a_player_who_comes_back_is_told_what_happened_and_what_is_left(by_post):
    game = by_post
    await game.gm("fate set", who="Hans", points=1)
    await game.anna("test", stat="WP")
    assert len((await game.anna("status")).messages) == 1
    await game.gm("round")
    await game.gm("round")  # it rolls the last one for him
    await game.gm("ip add", who="Hans", points="3", reason="a slip")
    await game.gm("undo")
    for asked in (await game.anna("status"), await game.anna.press(await game.gm("status"), "Act…")):
        panel = asked.messages[-1]
        text = panel.embeds[0].description
        assert (
            panel.ephemeral and "Since you last acted" in text and "Round 3" in text and "a slip" not in text
        )
        assert "Greta" not in text and {"Roll", "Reroll or spend a point"} <= set(asked.buttons)
