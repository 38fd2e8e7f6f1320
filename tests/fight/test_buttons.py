"""Whom a button acts for, and for how long it works."""

import time

from bot.rules.model.insanity_state import InsanityPoints
from bot.service.records import retention
from tests.steps import changes_nothing


async def test_a_choice_stays_open_for_seven_days(game):
    async def sweep(days):
        later = int(time.time() + days * retention.DAY)
        await retention.sweep(game.env.bot.service, {game.guild.id}, lambda server: True, later)

    await game.gm("fear", source="troll")
    first, second = [await game.gm("fear", source="troll") for _ in range(2)]
    await sweep(6.9)
    await game.gm.press(first, "Another troll")
    assert len((await game.gm.export())["sources"]) == 2
    await sweep(7.1)
    assert await changes_nothing(game, game.gm.press(second, "Another troll"))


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
    assert (await game.character()).of(InsanityPoints).points > hans.of(InsanityPoints).points


async def test_a_round_cards_buttons_are_for_whoever_presses_however_many_sources_there_are(table):
    await table.anna("character add", name="Hans", cl=42)
    await table.ben("character add", name="Greta", cl=200)
    for source in ("dragon", "giant"):
        table.dice.load(50, 8, 1)
        await table.anna("fear", source=source, who="party")
        card, hans = await table.anna("round"), await table.character()
        panel = await table.ben.panel(card)
        assert f"is engaged by {source.title()}" in await table.ben.press(panel, "Engaged")
        assert await table.character() == hans
    await table.anna("scene end")
    assert (await table.ben.press(panel, "Engaged")).refused("no longer applies")


async def test_buttons_stop_with_their_scene_and_with_their_campaigns_channel(game):
    offer, card = await game.gm("fear", source="dargon"), await game.gm("fear", source="dragon")
    await game.gm("campaign new", name="Other")
    assert (await game.gm.press(card, "Next round")).refused("not played here now")
    await game.gm("campaign unbind")
    assert "Round 2" in await game.gm.press(card, "Next round")
    await game.gm("scene end")
    assert (await game.gm.press(offer, "Dragon")).refused("has passed")
