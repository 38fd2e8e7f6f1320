"""Pings that say what is wanted, and catching up after days away."""

import pytest

from bot.service.fight import scene
from tests.table import caller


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


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("command", ["undo", "round", "scene end"])
async def test_a_call_ends_when_its_rolls_no_longer_wait(by_post, command, restart):
    _, call = (await by_post.gm.press(by_post.board.now(), "Next round")).messages
    if restart:
        await by_post.restart()
    await by_post.gm(command)
    (embed,) = call.embeds
    assert "No roll is waiting here" in embed.description and embed.footer.text == "Record"
    assert not call.components and not call.content


async def test_a_call_still_shrinks_after_a_restart_and_grows_after_an_undo(by_post):
    pressed = await by_post.gm.press(by_post.board.now(), "Next round")
    _, call = pressed.messages
    await by_post.restart()
    await by_post.anna.press(pressed, "Roll")
    assert "Hans" not in call.embeds[0].description and "Greta" in call.embeds[0].description
    await by_post.gm("undo")
    assert "Hans" in call.embeds[0].description and f"<@{by_post.anna.id}>" in call.content


@pytest.mark.parametrize("command", ["scene end", "scene merge", "undo"])
async def test_a_split_scenes_call_never_lists_the_main_scenes_rolls(by_post, command):
    below = by_post.gm.at(await by_post.thread("cellar"))
    board = await below("scene split", who="Greta")
    _, call = (await below.press(board, "Next round")).messages
    await by_post.gm("round")
    assert "Greta" in call.embeds[0].description
    await below(command)
    assert "No roll is waiting here" in call.embeds[0].description


async def test_the_word_that_the_last_roll_is_in_is_struck_out_with_that_roll(by_post):
    await by_post.gm("round")
    await by_post.anna.press(await by_post.gm("status"), "Roll")
    *_, word = (await by_post.ben.press(await by_post.gm("status"), "Roll")).messages
    await by_post.gm("fate set", who="Hans", points=1)
    await by_post.gm("undo")
    assert word.embeds[0].description == "The last roll is in."
    await by_post.gm("undo")
    assert "Taken back" in word.embeds[0].footer.text and "last roll" not in word.embeds[0].description


async def test_a_refused_press_on_an_outdated_card_pings_nobody(by_post):
    gm = caller(by_post.gm.id, by_post.guild.id, by_post.channel.id)
    await by_post.env.bot.service.change(gm, scene.end_round)  # behind the board's back
    shown = await by_post.ben.press(by_post.board.now(), "Next round")
    assert shown.edited and "Round 3" in shown.public and "<@" not in shown.raw
