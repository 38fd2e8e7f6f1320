"""A fight lives on a test card and one board, which presses edit."""

import asyncio
import random

import pytest

from bot.errors import StorageTrouble
from bot.rules.interface.registry import RULE_SETS
from bot.service.fight import recent_events, scene
from bot.ui import card as cards
from bot.ui.card import Card
from bot.ui.sending.live_cards import LiveCards
from tests.table import caller, readable, words_of
from tests.wire.model import walk

NAMES = ["Hans", "Greta", "Otto", "Ulla", "Lotte"]


@pytest.fixture
async def five(game):
    game.players = [game.anna, *map(game.seat, NAMES[1:])]
    for name, player in zip(NAMES[1:], game.players[1:], strict=True):
        await game.gm("character add", name=name, cl=20, wp=20, player=player.actor)
    return game


def public(table):
    return [m for m in table.env.backend.messages[table.channel.id].values() if not m.is_ephemeral]


def slots(shown):
    rows = shown.messages[0].components
    return {(r, c): item for r, row in enumerate(rows) for c, item in enumerate(row["components"])}


@pytest.mark.parametrize("rolls", ["bot", "button", "table"])
@pytest.mark.parametrize("rules", list(RULE_SETS))
async def test_six_rounds_for_five_add_two_messages(five, rules, rolls):
    await five.gm("campaign settings", rules=rules, rolls=rolls, threshold=1)
    before = len(public(five))
    card = await five.gm("fear", source="dragon", modifier=-60)
    for round in range(1, 7):
        if "Roll" in card.buttons:
            assert "Hans" in await five.anna.press(card, "Roll")
            if "Roll the rest" in (card := card.now()).buttons:
                card = await five.gm.press(card, "Roll the rest")
        assert f"Round {round}" in card and all(name in card for name in NAMES)
        card = await five.gm.press(card.now(), "Next round" if round < 6 else "End scene")
    assert "6 rounds against Dragon." in card and all(name in card for name in NAMES)
    assert len(public(five)) == before + 2
    record, summary = public(five)[-2:]
    assert not record.components and "Waiting" not in str(record.embeds) and summary.id == card.messages[0].id


async def test_the_summary_tells_gains_and_takes_the_tests_that_are_due(game):
    await game.gm("ip add", who="Hans", points="4")
    game.dice.load(8)
    board = await game.gm.press(await game.gm("fear", source="dragon", roll=87), "Next round")
    assert "Minor Fear: move away; may fight\n−20 Initiative, −10 on other tests\nHans 7 rounds left" in board
    panel = await game.anna.act(board, "Engaged")
    board = board.now()
    assert "is engaged by Dragon" in board and "Engaged" not in panel.buttons
    summary = await game.gm.press(board, "End scene")
    assert "2 rounds against Dragon." in summary and "Hans: +2 Insanity Points (6 of 6)" in summary
    game.dice.load(1)
    tested = await game.anna.press(summary, "Insanity test: Hans")
    assert tested.edited and "2 rounds against" in tested and "passed the insanity test" in tested
    undone = await game.gm.press(tested, "Undo")
    assert "2 rounds against" in undone and "insanity test is due" in undone and "passed the" not in undone
    assert "Hans 7 rounds left" in await game.gm.press(undone, "Undo")


async def test_edits_that_finish_in_any_order_end_on_the_latest():
    chance = random.Random(12)
    for _ in range(20):
        living, landed = LiveCards(None), []

        async def send(card, landed=landed):
            for _ in range(chance.randrange(5)):
                await asyncio.sleep(0)
            landed.append(card.version)

        await asyncio.gather(*(living.edit(1, Card(version=v), send) for v in chance.sample(range(1, 6), 5)))
        assert landed == sorted(landed) and landed[-1] == 5 and len(landed) == 5


async def test_a_second_tap_in_the_same_place_finds_no_other_button(game):
    card = await game.gm("fear", source="bear", roll=50)
    for label in ("Approach", "Engaged", "Undo"):
        (place,) = (slot for slot, item in slots(card).items() if item["label"] == label)
        card = await game.gm.press(card, label)
        there = slots(card).get(place)
        assert there is None or there.get("disabled") or there["label"] == label, label


async def test_an_outdated_card_is_brought_up_to_date_and_nothing_else_changes(game):
    game.dice.load(8)
    await game.gm("fear", source="dragon", roll=87)
    board = await game.gm("round")
    gm = caller(game.gm.id, game.guild.id, game.channel.id)
    await game.env.bot.service.change(gm, scene.end_round)  # behind the board's back
    before = await game.state()
    shown = await game.gm.press(board, "Next round")
    assert shown.edited and "Round 3" in shown.public and shown.refused("it is now round 3")
    assert await game.state() == before
    assert not (await game.anna.press(board.now(), "Next round")).edited


async def test_a_new_board_replaces_the_old_and_commands_keep_it_true(game):
    game.dice.load(8)
    card = await game.gm("fear", source="dragon", roll=87)
    await game.gm("reroll", who="Hans", roll=1)
    assert "Hans: Afraid" in card.now() and "Rolled 87" not in card.now()
    old, new = await game.gm("round"), await game.gm("status")
    assert not old.now().buttons and not card.now().buttons and "End scene" in new.now().buttons
    await game.gm("effect clear", who="Hans")
    assert "Nobody is afraid now." in new.now()
    await game.gm("scene end")
    assert not new.now().buttons


async def test_the_board_says_whose_everyday_test_its_roll_button_is_for(game):
    await game.gm("fear", source="bear", roll=1)
    await game.gm("campaign settings", rolls="button")
    await game.gm("test", stat="wp", who="Hans")
    board = await game.gm("status")
    assert "Roll" in board.buttons and "Hans 🎲 to roll: Will Power" in board


async def test_a_deleted_board_costs_nothing(game):
    await game.gm("fear", source="dragon", roll=87)
    board = await game.gm("round")
    await game.env.bot.get_channel(game.channel.id).get_partial_message(board.messages[0].id).delete()
    assert "Hans" in (await game.gm("engage", who="Hans")).public
    assert "Round 3" in await game.gm("round")


@pytest.mark.parametrize("has_bot", [True, False])
async def test_an_answer_in_private_reaches_the_table(five, has_bot, monkeypatch):
    card = await five.gm("fear", source="dragon")
    await five.restart()  # which loses the token that could edit it
    if not has_bot:
        monkeypatch.setattr(five.env.bot, "get_guild", lambda id: None)
    before = len(public(five))
    asked = await five.gm.press(card, "Engaged")
    assert asked.private and "All of them" in asked.buttons
    shown = await five.gm.press(asked, "Greta")
    assert len(public(five)) == before + (not has_bot)
    assert "Greta is engaged by Dragon" in (card.now() if has_bot else shown).public


async def test_pings_come_in_a_new_message_since_an_edit_cannot(second):
    await second.gm("campaign settings", rolls="button", pings=True)
    second.dice.load(99, 99)
    board = await second.gm.press(await second.gm("fear", source="dragon"), "Next round")
    edit, ping = (await second.gm.press(board, "Next round")).messages
    assert "Round 3" in readable(words_of(edit)) and ping.content == f"<@{second.anna.id}>"


async def test_a_button_appears_only_when_it_can_do_something(game):
    assert list((await game.gm("fear", source="dragon", roll=87)).buttons) == [
        "Next round",
        "Act…",
        "Engaged",
        "Undo",
    ]
    await game.gm("character add", name="Greta", cl=90)
    card = await game.gm("fear", source="bear", who="Greta", roll=1)
    assert list(card.buttons) == ["Next round", "Act…", "Approach", "Engaged", "Join the test", "Undo"]
    assert not any(item.get("disabled") for item in walk(card.messages[0].components))


@pytest.mark.parametrize("rows", range(2, 21))
def test_neighbouring_results_share_no_colour_or_mark(rows):
    steps = [place / (rows - 1) for place in range(rows)]
    assert len(set(map(cards.colour, steps))) == len(set(map(cards.mark, steps))) == rows


async def test_a_stored_roll_is_shown_even_if_the_card_cannot_be_read_again(game, monkeypatch):
    async def away(*_, **__):
        raise StorageTrouble("The database cannot be reached.")

    await game.gm("campaign settings", rolls="button")
    card = await game.gm("fear", source="dragon")
    monkeypatch.setattr(recent_events, "latest", away)
    assert "Rolled" in (await game.anna.press(card, "Roll")).public


async def test_a_hidden_source_stays_hidden_on_its_cards_until_it_is_revealed(second):
    await second.gm("campaign settings", rolls="button")
    second.dice.load(99, 99)
    card = await second.gm("fear", source="wraith", hidden=True)
    board = await second.gm.press(await second.gm.press(card, "Cornered"), "Next round")
    board = await second.gm.press(board, "Next round")
    assert "Wraith" in board and "Wraith" not in board.public + card.now().public
    assert "Rolled" not in board.public
    await second.gm("source reveal")
    assert "Facing Wraith" in board.now().public


async def test_a_button_still_works_when_its_label_has_changed_with_the_language(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("character add", name="Greta", cl=30)
    game.dice.load(90, 90)
    card = await game.gm("fear", source="troll")
    await game.gm("campaign settings", language="de")
    game.dice.load(7)
    moved = await game.anna.press(card, "Move closer")
    assert moved.edited and moved.buttons["Annähern"][1] == card.buttons["Move closer"][1]


async def test_a_summary_says_how_many_lines_it_leaves_to_history(game):
    await game.gm("campaign settings", rolls="button")
    for number in range(19):
        await game.gm("character add", name=f"Extra {number}", cl=30)
    await game.gm("fear", source="dragon")
    summary = await game.gm("scene end")
    assert "4 earlier results are in /history" in summary and summary.text.count("no longer has a roll") == 16


async def test_a_mob_that_one_source_spares_is_still_not_tested_against_another(fourth):
    await fourth.gm("npc add", name="Watchmen", count=3, cl=30)
    await fourth.gm("character add", name="Pip", cl=40, species="halfling")
    await fourth.gm("fear", source="ghoul", who="everyone")
    board = await fourth.gm("status")
    assert "3 Watchmen: 3 hold" in board
    await fourth.gm("fear", source="zombie", who="Hans")
    assert "3 Watchmen: 3 are not tested" in board.now()


@pytest.mark.parametrize(
    ("modifier", "roll", "die"),
    [(-60, 5, "5 vs −15 · 01–05 always pass"), (60, 97, "97 vs 105 · 96–100 always fail")],
)
async def test_the_board_explains_a_die_that_seems_to_give_the_other_verdict(fourth, modifier, roll, die):
    await fourth.gm("fear", source="troll", modifier=modifier, roll=roll)
    assert die in await fourth.gm("status")


async def test_nobody_who_is_out_of_the_scene_can_be_cornered(lucky):
    await lucky.gm("fear", source="wraith", roll=99)
    await lucky.gm("fate spend", who="Hans", reason="death")
    assert "Cornered" not in (await lucky.gm.panel(await lucky.gm("status"))).buttons
    assert (await lucky.gm("effect cornered", who="Hans")).refused("out of the scene")


async def test_a_called_test_that_is_rolled_late_hides_nothing_of_the_new_round(second):
    await second.gm("campaign settings", rolls="button")
    await second.gm("test", stat="WP", who="Hans")
    await second.gm("campaign settings", rolls="bot")
    await second.gm("fear", source="ghoul", roll=90)
    for _ in range(8):
        await second.gm("ip add", who="Hans", points="1")
        await second.gm("undo")
    second.dice.load(50, 77)
    board = await second.gm("round")
    assert "77 vs" in board and "77 vs" in await second.anna("status")
