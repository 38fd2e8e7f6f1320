"""Rounds, undo, rerolls, history and old buttons."""

import random

from bot.client import FearBot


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
    assert "Dragon · " in await game.gm("fear", source="dragon") and (await game.state()).round == 1


async def test_a_reroll_takes_the_first_cost_back_and_leaves_the_others(game):
    await game.gm("character add", name="Greta", cl=30)
    game.dice.load(95, 3, 50, 3, 4, 4)
    await game.gm("fear", source="dragon")
    greta = await game.character("Greta")
    assert await game.standing() == ("Major Fear", 3, 2)
    card = await game.gm("reroll", who="Hans", roll=10)
    assert "+1 Insanity Point (1 of 6)\nRefunded from the earlier roll: 2 Insanity Points" in card
    assert "Hans: Afraid" in card
    assert await game.standing() == ("Afraid", 4, 1) and (await game.character()).lifetime == 1
    assert "10 + Dragon 20 − Cool 52 = −22" in await game.gm(
        "reroll", who="Hans", roll=10, rating=20, modifier=10
    )
    assert await game.standing() == (None, None, 0) and await game.character("Greta") == greta
    await game.gm("undo")
    assert await game.standing() == ("Afraid", 4, 1)
    await game.gm("engage", who="Hans")
    assert (await game.gm("reroll", who="Hans")).refused("a later change has touched them")


async def test_a_reroll_starts_from_the_effect_before_and_withdraws_the_insanity_test(game):
    await game.gm("ip add", who="Hans", points="4")
    await game.gm("fear", source="dragon", roll=20)
    assert "is due" in await game.gm("fear", source="bloodthirster", roll=100)
    game.dice.load(9)
    card = await game.gm("reroll", who="Hans", roll=1, rating=0)
    assert (
        "1 + Bloodthirster 0 − Cool 32" in card
        and "is due" not in card
        and await game.standing() == ("Afraid", 9, 5)
    )


async def test_a_retest_can_be_rerolled(second):
    second.dice.load(99, 99)
    await second.gm("fear", source="dragon")
    await second.gm("round")
    await second.gm("reroll", who="Hans", roll=1)
    assert await second.standing() == (None, None, 1)


async def test_old_buttons_work_after_a_restart_or_say_why_not(game):
    game.dice.load(8)
    card = await game.gm("fear", source="dragon", roll=87)
    await game.restart()
    after = await game.gm.press(card, "Next round")
    assert (await game.gm.press(card, "Next round")).refused("it is now round 2")
    assert (await game.gm.press(card, "Undo")).refused("later ones stand on it")
    assert await game.standing() == ("Minor Fear", 7, 1)
    await game.gm.press(after, "Undo")
    assert (await game.gm.press(after, "Undo")).refused("undone already")
    await game.gm.press(card, "Undo")
    await game.gm("fear", source="bear")
    assert (await game.gm.press(card, "Next round")).refused("scene is over")
    assert (await game.gm.press(card, "Engaged")).refused("gone from the scene")


async def test_a_button_acts_for_the_right_character(game):
    await game.ben("character add", name="Greta", cl=42)
    hans_only = await game.gm("fear", source="bear", who="Hans", roll=60)
    hans = await game.character()
    assert (await game.ben.press(hans_only, "Engaged")).refused("not your character")
    assert await game.character() == hans
    both = await game.gm("fear", source="dragon")
    hans = await game.character()
    assert "Greta" in await game.ben.press(both, "Engaged") and await game.character() == hans
    asked = await game.gm.press(both, "Engaged")
    assert list(asked.buttons) == ["Hans"]
    await game.gm.press(asked, "Hans")
    assert (await game.character()).insanity > hans.insanity


async def test_undo_brings_a_removed_character_back_and_never_touches_gms(game):
    await game.gm("fear", source="dragon")
    before = await game.state()
    await game.gm("character remove", character="Hans")
    await game.gm("campaign gm add", member=game.ben.actor)
    await game.gm("undo")
    assert await game.state() == before and game.ben.id in (await game.record()).gms
    await game.gm("undo")
    await game.gm("undo")
    assert (await game.gm("undo")).refused("nothing to undo")


async def test_history_has_every_die_and_author_in_pages(game):
    game.dice.load(80, 3, 2)
    await game.anna("fear", source="greater daemon")
    await game.gm("undo")
    for _ in range(8):
        await game.gm("fate set", who="Hans", points=1)
    newest = await game.ben("history")
    assert newest.private and "Greater Daemon" not in newest
    older = await game.ben.press(newest, "Older")
    assert "Change 3: /fear · undone" in older and f"<@{game.anna.id}> made change 3" in older
    assert (
        "80 + Greater Daemon 220 − Cool 42 = 258 · Rounds: 3 on a D6 · Insanity Points: 3 on a D6+1" in older
    )
    assert "Change 12" in await game.ben.press(older, "Newest")


def test_the_live_bot_rolls_with_the_systems_random_source(database):
    assert isinstance(FearBot(database).service.dice.source, random.SystemRandom)


async def test_a_round_cards_buttons_are_for_whoever_presses_however_many_sources_there_are(table):
    await table.anna("character add", name="Hans", cl=42)
    await table.ben("character add", name="Greta", cl=200)
    for source in ("dragon", "giant"):
        table.dice.load(50, 8, 1)
        await table.anna("fear", source=source, who="party")
        card, hans = await table.anna("round"), await table.character()
        assert f"is engaged by {source.title()}" in await table.ben.press(card, "Engaged")
        assert await table.character() == hans
    await table.anna("scene end")
    assert (await table.ben.press(card, "Engaged")).refused("no longer applies")


async def test_buttons_stop_with_their_scene_and_with_their_campaigns_channel(game):
    offer, card = await game.gm("fear", source="dargon"), await game.gm("fear", source="dragon")
    await game.gm("campaign new", name="Other")
    assert (await game.gm.press(card, "Next round")).refused("not played here now")
    await game.gm("campaign unbind")
    assert "Round 2" in await game.gm.press(card, "Next round")
    await game.gm("scene end")
    assert (await game.gm.press(offer, "Dragon")).refused("has passed")
