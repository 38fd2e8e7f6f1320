"""Records show their own rolls, and every change reaches the cards that it makes false."""

import asyncio
import json
import re

import discord
import pytest

from bot.rules.interface.registry import RULE_SETS
from bot.service.characters import sanity
from bot.service.records import history
from bot.ui.controls import Press
from tests.table import caller
from tests.wire.model import walk

TOKEN_LIFE = 16 * 60


def unstruck(shown):
    return re.sub("~~.*~~", "", shown.now().public)


async def add_greta(table):
    await table.gm("character add", name="Greta", cl=30, wp=30, fate=2, player=table.ben.actor)


async def hide_channel(table, **denied):
    """Deny the bot what a private channel denies it."""
    channel = table.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(**denied))
    await table.env.settle()


async def test_the_summary_and_the_board_keep_a_gain_and_a_loss_apart(game):
    await game.gm("fear", source="bear", roll=1)
    board = await game.gm("status")
    await game.gm("ip add", who="Hans", points="6")
    await game.gm("disorder test", who="Hans", roll=99)
    await game.gm("disorder add", who="Hans", name="Knives of Memory")
    assert "gains 6 Insanity Points" in board.now() and "failed the insanity test" in board.now()
    assert (
        "Knives of Memory" in board.now() and "+6 Insanity Points · −6 Insanity Points: Hans" in board.now()
    )
    assert "−6 Insanity Points (0 of 6)" in await game.anna.press(board.now(), "Act…")
    summary = await game.gm("scene end")
    assert (
        "Hans: +6 Insanity Points\nHans failed the insanity test · −6 Insanity Points\n"
        "Hans gains a disorder: Knives of Memory\nInsanity Points: 0 of 6"
    ) in summary


async def test_the_summary_keeps_corruption_and_its_relief_apart(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("character edit", character="Hans", profile="T 30")
    await game.gm("fear", source="troll", roll=1)
    await game.gm("corruption", who="Hans", points=8)
    await game.gm("disorder test", who="Hans", roll=99)
    summary = await game.gm("scene end")
    assert "Hans: +8 Corruption\nHans failed the Corruption test · −3 Corruption\nHans mutates in" in summary


async def test_the_summary_counts_nothing_undone_or_replaced(game):
    await game.gm("fear", source="dragon", roll=99)
    await game.gm("reroll", who="Hans", roll=30)
    await game.gm("ip add", who="Hans", points="3")
    await game.gm("undo")
    assert "Hans: +1 Insanity Point (1 of 6)" in await game.gm("scene end")


async def test_the_summary_of_a_very_long_scene_has_the_true_total(game):
    await game.gm("campaign settings", threshold=0)
    await game.gm("fear", source="bear", roll=1)
    for _ in range(1301):
        gm = caller(game.gm.id, game.guild.id, game.channel.id)
        await game.env.bot.service.change(gm, sanity.shift_ip, "Hans", "1", None, 1)
    assert "Hans: +1301 Insanity Points (1301 in all)" in await game.gm("scene end")


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize(
    ("rules", "first", "again"),
    [
        ("chart", ("fear", {"source": "dragon", "roll": 31}), ("reroll", {})),
        ("2e", ("fear", {"source": "dragon", "roll": 71}), ("fortune spend", {})),
        ("4e", ("corruption", {"exposure": "minor", "roll": 71}), ("fortune spend", {"use": "dark-deal"})),
    ],
)
async def test_the_ledger_names_the_roll_that_stands(game, rules, first, again, imported):
    await game.gm("campaign settings", rules=rules)
    await game.gm("fate set", who="Hans", points=1)
    await game.gm(first[0], who="Hans", **first[1])
    earlier, roll = await game.anna("insanity"), first[1]["roll"]
    assert f"Rolled {roll} " in earlier
    await game.gm(again[0], who="Hans", roll=roll + 1, **again[1])
    if imported:  # as older history is: with no snapshots, and no word of which die was taken back
        export = await game.gm.export()
        for event in (event for entry in export["history"] for event in entry["events"]):
            event.pop("roll", None)
        await game.gm("campaign import", file=("old.json", json.dumps(export).encode()))
    for ledger in (await game.anna("insanity"), earlier.now()):
        assert f"Rolled {roll + 1} " in ledger and f"Rolled {roll} " not in ledger


async def test_the_picture_and_older_pages_leave_out_what_was_replaced(game):
    await game.gm("fear", source="dragon", roll=99)
    await game.gm("reroll", who="Hans", roll=30)
    for _ in range(history.PAGE):
        await game.gm("ip add", who="Hans", points="1")
    older = await game.anna.press(await game.anna("insanity"), "Older")
    assert "Rolled 30" in older and "Rolled 99" not in older and "Older" not in older.buttons
    anna = caller(game.anna.id, game.guild.id, game.channel.id)
    (page,) = await history.insanity(game.env.bot.service, anna, None, None, private=False)
    assert [moment.points for moment in page.course.moments] == list(range(1, 10))


async def test_a_reroll_shows_its_whole_cost_and_then_the_refund(game):
    card = await game.gm("fear", source="dragon", roll=99)
    for shown in (await game.gm("reroll", who="Hans", roll=60), card.now()):
        assert "+1 Insanity Point (1 of 6)\nRefunded from the earlier roll: 2 Insanity Points" in shown
        assert "Hans: Minor Fear" in shown and "−1 Insanity" not in shown and "Rolled 99" not in shown


async def test_a_resisted_exposure_does_not_stand_above_the_points_of_its_first_roll(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("fate set", who="Hans", points=1)
    card = await game.gm("corruption", who="Hans", exposure="moderate", roll=99)
    await game.gm("fortune spend", who="Hans", roll=1)
    assert "gains no Corruption\nRefunded from the earlier roll: 2 Corruption" in card.now()
    assert "+2" not in card.now() and "spends 1 Fortune" in card.now()


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_whoever_has_not_rolled_is_not_tested_and_can_be(game, rules):
    await game.gm("campaign settings", rules=rules)
    await add_greta(game)
    await game.gm("npc add", name="Watchmen", count=12, cl=30)
    await game.gm("fear", source="skeleton", who="Hans", roll=1)
    board = await game.gm("status")
    assert "Not tested: Greta" in board and "12 are not tested" in board and "Nobody is afraid" not in board
    assert "Test the NPCs" not in (await game.anna.press(board, "Act…")).buttons
    await game.ben.act(board, "Join the test")
    panel = await game.gm.act(board.now(), "Test the NPCs")
    assert "ot tested" not in board.now() and not {"Join the test", "Test the NPCs"} & panel.buttons.keys()
    await game.gm("fear", source="zombie", who="Hans")
    assert "not tested against Zombie" in board.now()
    assert "Join the test: Zombie" in (await game.ben.press(board.now(), "Act…")).buttons


async def test_next_round_while_a_roll_waits_leaves_round_1_as_it_was(second):
    await second.gm("campaign settings", rolls="button")
    card = await second.gm("fear", source="ghoul")
    second.dice.load(38)
    board = await second.gm.press(card, "Next round")
    assert "Hans 🎲 waiting to roll" in board and "38" not in board
    second.dice.load(1)
    assert "Hans Round 1 🎲 38 vs 35 · 🎲 1 vs 35" in await second.anna.press(board, "Roll")
    await second.gm("reroll", who="Hans", roll=2)
    record = card.now()
    assert "Hans: Frightened" in record and "Rolled 38" in record and "Round 1 · Record" in record
    assert not record.buttons and "Roll," not in record and "Round 2" not in record


async def test_a_record_does_not_follow_later_changes_when_it_is_redrawn(game):
    await add_greta(game)
    game.dice.load(60, 5, 60, 5)
    card = await game.gm("fear", source="dragon")
    await game.gm("effect clear", who="Hans")
    await game.gm("ip add", who="Hans", points="2")
    await game.gm("reroll", who="Greta", roll=1)
    assert "Hans: Minor Fear for 5 rounds" in card.now() and "+1 Insanity Point (1 of 6)" in card.now()
    assert "Greta: Afraid" in card.now()


async def test_a_scene_that_ends_with_a_roll_waiting_says_so_on_the_test_card(game):
    await game.gm("campaign settings", rolls="button")
    card = await game.gm("fear", source="dragon")
    await game.gm("scene end")
    assert "Hans: Not tested" in card.now() and "Press Roll" not in card.now() and not card.now().buttons
    await game.gm("undo")
    assert "Hans: Waiting to roll" in card.now() and "Roll" in card.now().buttons


async def test_the_board_tells_both_hiding_and_the_failed_recovery(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("effect set", who="Hans", effect="Broken", stacks=5)
    await game.gm("source out-of-sight", who="Hans")
    game.dice.load(90)
    board = await game.gm("round")
    assert "Hans 4 Broken" in board and "−1 Broken by hiding · no recovery 🎲 90 vs 2" in board
    panel = await game.anna.press(board, "Act…")
    assert "1 Broken by hiding, and has 4 left" in panel and "fails to recover, and still has 4" in panel


async def test_the_board_tells_both_recoveries_of_a_stout_heart(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("character edit", character="Hans", cl=80, traits="stout-hearted")
    await game.gm("effect set", who="Hans", effect="Broken", stacks=6)
    game.dice.load(20, 90)
    board = await game.gm("round")
    assert "Hans 4 Broken" in board and "−2 Broken 🎲 20 vs 20 · no recovery 🎲 90 vs 40" in board
    panel = await game.anna.press(board, "Act…")
    assert "loses 2 Broken, and has 4 left" in panel and "fails to recover, and still has 4" in panel
    assert "stout-hearted, so tests twice" in board and panel.text.count("one of a stout heart's two") == 2


@pytest.mark.parametrize("restart", [False, True])
async def test_undo_strikes_out_the_card_and_the_board(game, restart):
    card = await game.gm("fear", source="vampire", roll=80)
    board, ledger = await game.gm("status"), await game.anna("insanity")
    if restart:
        await game.restart()
    await game.gm("undo")
    for shown in (card, board, ledger):
        assert not re.search("Vampire|[1-9] Insanity Point|Minor", unstruck(shown)), shown.now()
    assert "~~Hans faces Vampire" in card.now() and "Taken back" in board.now() and not board.now().buttons


async def test_undo_on_the_board_takes_a_dark_deal_off_every_card(game):
    await game.gm("campaign settings", rules="4e")
    card = await game.gm("fear", source="troll", roll=90)
    board = await game.gm("status")
    deal = await game.gm("fortune spend", who="Hans", use="dark-deal", roll=2)
    assert "Rolled 2 " in card.now() and "+1 Corruption" in card.now()
    await game.gm.press(board.now(), "Undo")
    assert "Rolled 90" in card.now() and "🎲 90 vs 42" in board.now()
    assert "Corruption" not in unstruck(card) + unstruck(deal)


async def test_a_plain_test_stays_off_the_test_card_and_each_cost_has_its_cause(game):
    card = await game.gm("fear", source="dragon", roll=60)
    await game.gm("test", stat="cl", who="Hans", roll=99)
    assert "failed the test" not in card.now()
    board = await game.gm("status")
    assert "🎲 60" in board and "+1 Insanity Point: Hans" in board
    assert "failed" not in board and "99" not in board


async def test_a_reroll_changes_only_its_own_test_card(second):
    await add_greta(second)
    ghoul = await second.gm("fear", source="ghoul", who="Hans", roll=1)
    late = await second.gm("fear", source="ghoul", who="Greta", roll=2)
    dragon = await second.gm("fear", source="dragon", who="Hans", roll=99)
    before = [shown.messages[0].embeds[0].description for shown in (ghoul.now(), late.now())]
    await second.gm("reroll", who="Hans", roll=3)
    assert [shown.messages[0].embeds[0].description for shown in (ghoul.now(), late.now())] == before
    assert "Greta" not in ghoul.now() and "Rolled 3 " in dragon.now() and "Terrified" not in dragon.now()


async def test_the_sheet_of_someone_saved_by_fate_gives_no_orders(second):
    await second.gm("fate set", who="Hans", points=1)
    await second.gm("fear", source="dragon", roll=99)
    await second.anna("fate spend", who="Hans", reason="death")
    sheet = await second.anna("status", character="Hans")
    assert "Out of the scene" in sheet and "Must run" not in sheet


async def test_a_waiting_horror_says_what_it_is_for_until_it_is_rolled(game):
    await game.gm("campaign settings", rolls="table")
    await game.gm("fear", source="bear", roll=1)
    card = await game.gm("ip add", who="Hans", points="1", test=True, reason="the flayed man")
    for shown in (card, await game.anna("status"), await game.anna("status", character="Hans")):
        assert "the flayed man" in shown and "an earlier source" not in shown
    game.dice.load(99)
    await game.anna.press(await game.anna("status"), "Roll")
    assert "Rolled 99" in card.now() and "to make" not in card.now() and "Roll" not in card.now().buttons


async def test_undo_can_be_repeated_and_the_newest_card_can_go_on(game):
    await game.gm("fear", source="dragon", roll=60)
    await game.gm("ip add", who="Hans", points="1")
    shown = await game.gm("ip add", who="Hans", points="2")
    for points in (2, 1):
        shown = await game.gm.press(shown, "Undo")
        assert (await game.character()).insanity == points and "Next round" in shown.buttons
    shown = await game.gm.press(shown, "Undo")
    assert not (await game.state()).scene and "Dragon" not in unstruck(shown) and "Undo" in shown.buttons


@pytest.mark.parametrize("label", ["Next round", "Undo"])
async def test_a_slow_second_tap_finds_a_greyed_button(game, label):
    await game.gm("fear", source="dragon", roll=60)
    board = await game.gm("round")
    await game.gm("round")
    board = await game.gm("status")
    for _ in range(2):
        place = [item.get("label") for item in walk(board.messages[0].components)].index(label)
        board = await game.gm.press(board, label)
        there = list(walk(board.messages[0].components))[place : place + 1]
        assert all(item["disabled"] for item in there) and label in board.buttons


async def test_a_replaced_board_becomes_the_record_of_its_round(second):
    second.dice.load(99, 98, 97)
    await second.gm("fear", source="ghoul")
    old = await second.gm("round")
    await second.gm("round")
    assert "Round 2" in old.now() and "Rolled 98" in old.now() and "Record" in old.now()
    assert "Rolled 97" not in old.now() and "Tests again" not in old.now() and not old.now().buttons
    await second.gm("undo")
    await second.gm("undo")
    assert "Rolled 98" not in unstruck(old) and "Taken back" in old.now()


async def test_a_card_from_release_2_still_fills_in(game):
    await game.gm("campaign settings", rolls="button")
    card = await game.gm("fear", source="dragon")
    message, custom_id = card.buttons["Roll"]
    stored = game.env.backend.get_message(game.channel.id, message.id)
    released = custom_id.rpartition(".")[0]
    stored.components = json.loads(json.dumps(stored.components).replace(custom_id, released))
    assert Press.read(released).on.entry == 0
    await game.anna.actor.click(message, custom_id=released)
    assert "Rolled" in card.now() and "Waiting" not in card.now()


async def test_in_a_private_channel_the_token_edits_and_then_the_gm_is_told_once(game):
    await hide_channel(game, view_channel=False)
    card = await game.gm("fear", source="dragon", roll=99)
    assert "View Channel" not in await game.gm("reroll", who="Hans", roll=98) and "Rolled 98" in card.now()
    await game.env.advance_time(TOKEN_LIFE)
    told = await game.gm("reroll", who="Hans", roll=97)
    assert "Rolled 98" in card.now() and "View Channel" in told and "View Channel" not in told.public
    assert "View Channel" not in await game.gm("reroll", who="Hans", roll=96)
    await game.restart()
    assert "View Channel" not in await game.gm("reroll", who="Hans", roll=95)


async def test_a_stale_card_is_mended_once_the_bot_may_edit_it(game):
    card = await game.gm("fear", source="dragon", roll=99)
    await hide_channel(game, embed_links=False)
    await game.env.advance_time(TOKEN_LIFE)
    assert "Embed Links" in await game.gm("reroll", who="Hans", roll=97) and "Rolled 99" in card.now()
    await hide_channel(game)
    await game.anna("roll", dice="d6")
    assert "Rolled 97" in card.now()


async def test_next_round_closes_a_test_card_that_nothing_else_can_edit(game):
    await game.gm("campaign settings", rolls="button")
    await hide_channel(game, view_channel=False)
    card = await game.gm("fear", source="dragon")
    await game.env.advance_time(TOKEN_LIFE)
    shown = await game.gm.press(card, "Next round")
    assert "Rolled" in card.now() and not card.now().buttons and "Live board" in shown.public


async def test_an_edit_that_is_rate_limited_does_not_hold_up_a_press(game, monkeypatch):
    await game.gm("fear", source="dragon", roll=99)
    board, living = await game.gm("round"), game.env.bot.desk.living
    free, waiting, edit = asyncio.Event(), asyncio.Event(), living.editor.edit

    async def limited(*arguments):
        waiting.set()
        await free.wait()
        return await edit(*arguments)

    monkeypatch.setattr(living.editor, "edit", limited)
    gm = caller(game.gm.id, game.guild.id, game.channel.id)
    await game.env.bot.service.change(gm, sanity.shift_ip, "Hans", "1", None, 1)
    behind = asyncio.create_task(living.keep_up(game.env.bot, gm))
    await waiting.wait()
    assert "Round 3" in await game.gm.press(board, "Next round") and not behind.done()
    free.set()
    await behind
    assert board.now().messages[0].embeds[0].title == "Round 3"


@pytest.mark.parametrize("command", ["fear", "terror"])
async def test_a_hidden_sources_card_is_no_reply_to_the_command(game, command):
    shown = await game.gm(command, source="wraith", hidden=True)
    assert len(shown.posted) == 1 and all(
        m.ephemeral for m in (shown.result.response, *shown.result.followups)
    )
    await game.gm("undo")
    assert "Taken back" in shown.now().public


async def test_the_gm_posts_a_hidden_sources_card_where_the_bot_may_not(game):
    await hide_channel(game, view_channel=False)
    shown = await game.gm("fear", source="wraith", hidden=True)
    assert shown.private
    await game.gm("reroll", who="Hans", roll=1)
    posted = await game.gm.press(shown, "Post the table's card")
    assert "Something unseen" in posted.public and "Wraith" not in posted.public
    assert "Refunded" in posted.now() or "replaces" in posted.now()
    assert (await game.gm.press(shown, "Post the table's card")).refused("posted already")


async def test_the_gms_status_has_a_hidden_sources_totals_in_private(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("fear", source="zombie", hidden=True, roll=50)
    shown = await game.gm("status")
    assert "0 of 2 SL" in shown and "of 2" not in shown.public and "Zombie" not in shown.public
    assert "Zombie" not in await game.anna("status")


async def test_every_page_of_a_long_card_follows(game):
    rows = "".join(
        f"Somebody with a rather long name, number {n},30\n".replace(", n", " n") for n in range(70)
    )
    await game.gm("character import", file=("party.csv", f"name,cl\n{rows}".encode()))
    await game.gm("campaign settings", threshold=0)
    card = await game.gm("fear", source="dragon")
    assert len(card.messages) > 1
    await game.gm("undo")
    assert "Rolled" not in card.now() and "Taken back" in card.now()
