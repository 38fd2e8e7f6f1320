"""A party that splits: each scene has its own sources, round, cards and undo."""

import json

import pytest

from tests.steps import carried_over
from tests.wire.model import EPHEMERAL


@pytest.fixture
async def fight(second):
    """Under 2e, Hans and Greta are Frightened of a ghoul. `cellar` is a thread, and `below` the GM in it."""
    await second.gm("character add", name="Greta", wp=30, player=second.ben.actor)
    second.dice.face = lambda sides: min(sides, 90)
    second.card = await second.gm("fear", source="ghoul")
    second.cellar = await second.thread("cellar")
    second.below = second.gm.at(second.cellar)
    return second


@pytest.fixture
async def apart(fight):
    """Greta is in the cellar, with a wraith."""
    fight.board = await fight.below("scene split", who="Greta")
    await fight.below("fear", source="wraith")
    return fight


async def public_text(game, channel):
    fetched = game.env.bot.get_partial_messageable(channel.id).history(limit=None)
    stored = game.env.backend.messages[channel.id]
    messages = [m async for m in fetched if not stored[m.id].flags & EPHEMERAL]
    return "\n".join(json.dumps([e.to_dict() for e in m.embeds], ensure_ascii=False) for m in messages)


async def rounds(game):
    export = await game.gm.export()
    return [export["campaign"]["round"], *(scene["round"] for scene in export.get("scenes", ()))]


async def test_they_take_their_states_and_sources_and_each_scene_plays_alone(apart):
    assert "Greta" in apart.board and "Frightened" in apart.board and "Ghoul" in apart.board
    above = await apart.gm("round")
    assert "Hans" in above and "Greta" not in above and await rounds(apart) == [2, 1]
    assert "Next round" in apart.board.now().buttons and "Round 1" in apart.board.now()
    await apart.below.press(apart.board.now(), "Next round")
    await apart.below("npc add", name="Rats", count=2, wp=10)
    assert "Next round" in above.now().buttons and await rounds(apart) == [2, 2]
    assert "Wraith" not in await public_text(apart, apart.channel)
    assert "Hans" not in await public_text(apart, apart.cellar)
    assert "Wraith" not in await apart.anna("history") and "Wraith" in await apart.gm("history")
    assert "Rats" not in await apart.gm("status") and "Wraith" not in await apart.anna.complete(
        "approach", "source"
    )
    assert (await apart.gm("npc add", name="Rats", wp=10)).refused("is taken")
    assert "Greta" in await apart.gm("character list")


async def test_naming_someone_elsewhere_says_where_they_are(apart):
    for asked in (
        apart.gm("fear", source="troll", who="Greta"),
        apart.gm("ip add", who="gre", points="1"),
        apart.ben("test", stat="WP"),
        apart.ben("fear", source="ghoul"),
        apart.ben.press(apart.card, "Act…"),
    ):
        assert (await asked).refused(f"<#{apart.cellar.id}>\nGreta is in another scene")
    assert (await apart.below("status", character="Hans")).refused(f"<#{apart.channel.id}>")


async def test_undo_keeps_to_its_own_scene(apart):
    await apart.gm("round")
    await apart.below("round")
    await apart.gm("round")
    assert "Undone: /round" in await apart.below("undo") and await rounds(apart) == [3, 1]
    await apart.gm("undo")
    await apart.gm("undo")
    assert await rounds(apart) == [1, 1]
    assert (await apart.gm("undo")).refused("/scene split, which concerns more than this scene")
    await apart.below("undo")
    await apart.below("undo")
    assert (
        await rounds(apart) == [1] and "Undone" in apart.board.now() and "Greta" in await apart.gm("status")
    )


async def test_a_later_change_to_the_whole_campaign_stands_in_the_way(apart):
    await apart.gm("campaign settings", threshold=9)
    assert (await apart.below("undo")).refused("/campaign settings")
    await apart.gm("undo")
    assert "Undone: /fear" in await apart.below("undo")
    assert (await apart.gm("campaign settings", rules="4e")).refused("mid-scene")


async def test_one_scenes_changes_never_push_out_the_others(apart, monkeypatch):
    monkeypatch.setattr("bot.rules.base.limits.UNDO", 3)
    for _ in range(5):
        await apart.gm("round")
    assert "Undone: /fear" in await apart.below("undo")


async def test_ending_a_split_scene_returns_its_characters(apart):
    await apart.below("npc add", name="Rats", count=2, wp=10)
    above = await apart.gm("round")
    summary = await apart.below("scene end")
    assert "Greta: +1 Insanity Point" in summary and "Hans" not in summary
    assert "Not tested: Greta" in above.now() and "Rats" not in above.now() and await rounds(apart) == [2]
    assert "Round 1" not in apart.board.now() or "Live board" not in apart.board.now()
    assert "Undone: /round" in await apart.gm("undo")
    await apart.below.press(summary.now(), "Undo")
    assert await rounds(apart) == [1, 1] and (await apart.standing("Greta"))[0] == "Terrified"


async def test_ending_the_main_scene_leaves_the_other(apart):
    assert "Wraith" not in await apart.gm("scene end")
    assert await rounds(apart) == [0, 1] and "Terrified" in await apart.below("round")


@pytest.mark.parametrize("main_has_ended", [False, True])
async def test_merging_keeps_every_state_and_source_and_the_summary_counts_both(apart, main_has_ended):
    await apart.gm("scene end" if main_has_ended else "round")
    await apart.gm("fear", source="wraith", who="Hans", roll=1)
    board = await apart.gm("scene merge")
    assert all(words in board for words in ("Hans", "Greta", "Terrified", "Ghoul", "Wraith 2"))
    assert "Live board" not in apart.board.now() and not apart.board.now().buttons
    assert "Greta: +1 Insanity Point" in await apart.gm("scene end")
    await apart.gm("undo")
    await apart.gm("undo")
    assert len(await rounds(apart)) == 2 and "Live board" in apart.board.now()


async def test_a_waiting_roll_goes_along_and_leaves_no_false_card(fight):
    await fight.gm("campaign settings", rolls="button")
    card = await fight.gm("fear", source="vampire", who="Greta")
    board = await fight.below("scene split", who="Greta")
    assert (
        "Waiting" not in card.now()
        and "moves to another scene" in card.now()
        and "Roll" not in card.now().buttons
    )
    assert "Vampire" not in await fight.gm("status")  # only she had faced it
    assert "🎲 90 vs 30" in await fight.ben.at(fight.cellar).press(board, "Roll")


async def test_resolves_immunity_keeps_its_length_in_another_round(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    below = fourth.gm.at(await fourth.thread("cellar"))
    await below("scene split", who="Hans")
    await below("resolve spend", who="Hans", use="immunity")
    await fourth.gm("round", count=4)
    assert "until the end of round 6" in await fourth.gm("scene merge")


async def test_a_test_in_a_second_channel_goes_ahead_and_offers_to_split(fight):
    await fight.gm("character add", name="Otto", wp=30)
    assert "Split the scene" not in (await fight.below("fear", source="troll", who="Greta")).buttons
    card = await fight.below("fear", source="wraith", who="Otto")
    assert "Otto: Terrified" in card.public and card.buttons["Split the scene"][0].ephemeral
    board = await fight.below.press(card, "Split the scene")
    assert (
        "Wraith" in board.public and "Hans" not in board.public and "Wraith" not in await fight.gm("status")
    )
    assert "Next round" not in card.now().buttons


async def test_a_lost_thread_strands_nobody(apart):
    await apart.env.bot.get_channel(apart.cellar.id).delete()
    crypt = apart.gm.at(await apart.thread("crypt"))
    assert "Wraith" in await crypt("scene split", who="Greta") and await rounds(apart) == [1, 1]
    assert "Greta" in await apart.gm("scene merge")


@pytest.mark.parametrize("command", ["merge", "split"])
async def test_an_export_keeps_every_scene(apart, command):
    await apart.below("npc add", name="Rats", count=2, wp=10)
    await apart.below("round")
    other = await carried_over(apart)
    ours, theirs = await apart.gm.export(), await other.gm.export()
    assert all(ours[key] == theirs[key] for key in ("scenes", "characters", "npcs", "sources"))
    assert (await other.gm("status", character="Greta")).refused("no channel of its own")
    gm = other.gm.at(await other.thread("crypt"))
    board = await gm(f"scene {command}", **({"who": "Greta"} if command == "split" else {}))
    assert all(words in board for words in ("Wraith", "Terrified", "2 Rats"))


async def test_what_cannot_split_is_refused(apart):
    assert (await apart.gm("scene split", who="Hans")).refused("main scene is being played here")
    assert (await apart.below("scene split", who="Greta")).refused("in this scene already")
    await apart.gm("npc add", name="Rats", count=9, wp=10)
    for number in range(1, 10):
        answer = await apart.gm.at(await apart.thread(f"hole {number}"))("scene split", who=f"Rats {number}")
        assert answer.private == (number == 9)
    assert answer.refused("11 scenes, and the limit is 10")
    await apart.gm("scene merge")
    assert (await apart.gm("scene merge")).refused("not split")


@pytest.mark.parametrize("since", ["round", "undo", "scene end", "scene split", "press"])
async def test_the_offer_of_a_split_lapses_and_then_loses_its_button(fight, since):
    await fight.gm("character add", name="Otto", wp=30)
    offer = await fight.below("fear", source="wraith", who="Otto")
    if since == "press":
        await fight.below.press(offer, "Split the scene")
    elif since == "scene split":
        await fight.gm.at(await fight.thread("crypt"))(since, who="Otto")
    else:
        await fight.gm(since)
    before = await fight.state()
    late = await fight.below.press(offer, "Split the scene")
    assert late.private and "That moment has passed" in late and await fight.state() == before
    assert "Split the scene" not in offer.now().buttons


async def test_a_busy_scene_leaves_the_others_cards_within_reach_of_undo(apart, monkeypatch):
    monkeypatch.setattr("bot.ui.sending.posted._KEPT", 6)
    card = await apart.below("ip add", who="Greta", points="2")
    for _ in range(8):
        await apart.gm("ip add", who="Hans", points="1")
    await apart.below("undo")
    assert "Taken back" in card.now()


async def test_a_call_from_between_scenes_gains_no_round_when_its_roll_goes_along(second):
    await second.gm("campaign settings", rolls="button")
    card = await second.gm("test", stat="WP", who="Hans")
    await second.gm.at(await second.thread("cellar"))("scene split", who="Hans")
    assert "moves to another scene" in card.now() and "Round" not in card.now()


async def test_a_summary_lists_someone_who_came_along_and_rolled_nothing(game):
    await game.gm("fear", source="dragon", roll=50)
    below = game.gm.at(await game.thread("cellar"))
    await below("scene split", who="Hans")
    assert "Hans: no lasting harm" in await below("scene end")


async def test_a_source_is_revealed_only_in_its_own_scene(apart):
    await apart.below("fear", source="vampire", hidden=True)
    assert (await apart.gm("source reveal", source="vampire")).refused("in another scene")
    assert "Vampire" in await apart.below("source reveal", source="vampire")
    assert "Vampire" not in await public_text(apart, apart.channel)


async def test_a_card_whose_only_roll_moved_away_shows_no_state_from_another_source(fight):
    await fight.gm("fear", source="wraith", who="Hans", roll=1)
    await fight.gm("campaign settings", rolls="button")
    card = await fight.gm("fear", source="wraith", who="Greta")
    await fight.below("scene split", who="Greta")
    assert "Greta moves to another scene" in card.now() and "Frightened" not in card.now()
