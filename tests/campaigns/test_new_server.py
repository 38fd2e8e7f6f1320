"""A new server, and finding the right characters and sources."""

import pytest

from bot.rules.model.insanity_state import InsanityPoints
from tests.steps import hans
from tests.table import dump


async def test_one_command_and_one_form_lead_to_a_result_across_a_restart(table):
    offer = await table.anna("fear", source="dragon", roll=87)
    form = await table.anna.press(offer, "Try it alone")
    await table.restart()
    card = await table.anna.fill(form, name="Hans", score="42")
    assert (
        "87 + Dragon 100 − Cool 42 = 145" in card.public and (await table.character()).owner == table.anna.id
    )
    offer = await table.ben("fear", source="dragon")
    forms = [await table.ben.press(offer, "Add my character") for _ in range(2)]
    assert "Greta" in (await table.ben.fill(forms[0], name="Greta", score="30")).public
    assert (await table.ben.fill(forms[1], name="Otto", score="30")).refused("made already")


async def test_a_mistake_in_the_form_can_be_mended(table):
    offer = await table.anna("fear", source="dragon")
    for name, score, cause in (
        ("Hans", "high", "whole number"),
        ("Hans", "201", "0 to 200"),
        ("me", "4", "cannot be a name"),
    ):
        form = await table.anna.press(offer, "Try it alone")
        shown = await table.anna.fill(form, name=name, score=score)
        assert cause in shown and cause not in shown.public and not (await table.state()).characters
    assert (
        "Hans"
        in (
            await table.anna.fill(await table.anna.press(offer, "Try it alone"), name="Hans", score="42%")
        ).public
    )


async def test_a_typo_gets_suggestions_and_never_a_guess(game):
    offer = await game.gm("fear", source="dargon", roll=87)
    assert offer.private and not (await game.state()).here.sources
    assert "87 + Dragon 100 − Cool 42" in await game.gm.press(offer, "Dragon")
    assert (await game.gm("fear", source="bear", who="Hnas")).refused("Did you mean Hans?")
    assert (await game.gm("engage", source="dargon")).refused("Did you mean Dragon?")
    assert "Rate and save it" not in (await game.anna("fear", source="trol ogre")).buttons


async def test_an_unknown_source_can_be_rated_and_saved_even_before_any_character(table):
    offer = await table.anna("fear", source="Jabberslythe", roll=50)
    offer = await table.anna.fill(await table.anna.press(offer, "Rate and save it"), rating="120")
    card = await table.anna.fill(await table.anna.press(offer, "Try it alone"), name="Hans", score="42")
    assert "50 + Jabberslythe 120 − Cool 42" in card and "Jabberslythe · Fear Rating 120" in await table.anna(
        "creature list"
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DRAGONS", "Dragon"),
        ("a troll", "Troll"),
        ("wolves", "Wolf"),
        ("bloodth", "Bloodthirster"),
        ("specter", "Spectre"),
        (" giant ", "Giant"),
    ],
)
async def test_sources_as_people_type_them(game, typed, meant):
    assert f"{meant} · Fear Rating" in await game.gm("fear", source=typed)


async def test_names_match_whatever_the_case_accents_and_apostrophes(game):
    for name in ("D'Arcy", "Jörg", "Hansel"):
        await game.gm("character add", name=name, cl=30)
    card = await game.gm("fear", source="bear", who=" d’arcy, JORG ,hans,")
    assert all(name in card for name in ("D'Arcy", "Jörg", "Hans:")) and "Hansel" not in card
    assert (await game.gm("fear", source="bear", who="Han")).refused("could be Hans or Hansel")
    assert (await game.gm("character add", name="jorg", cl=1)).refused("already a character called Jörg")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("fear", {"source": "dragon", "roll": 0}, "1 to 100"),
        ("fear", {"source": "dragon", "roll": 101}, "1 to 100"),
        ("fear", {"source": "dragon", "who": "Zed"}, "No character is called"),
        ("fear", {"source": "dragon", "who": "me"}, "You have no character"),
        ("fear", {"source": "x" * 65, "rating": 1}, "64 characters"),
        ("round", {}, "Nobody is afraid"),
        ("scene end", {}, "No scene"),
        ("source reveal", {}, "No source is hidden"),
        ("reroll", {"who": "Hans"}, "no fear test"),
        ("character add", {"name": "Otto"}, "needs a CL or a WP"),
        ("character add", {"name": "Otto, Jr", "cl": 1}, "comma"),
        ("character add", {"name": "Party", "cl": 1}, "cannot be a name"),
        ("character add", {"name": "<@123>", "cl": 1}, "mention"),
        ("character add", {"name": "Otto", "profile": "1 2 3"}, "3 numbers"),
        ("character add", {"name": "Otto", "cl": 1, "traits": "fearles brave"}, "No trait is called “brave”"),
        ("character edit", {"character": "Hans", "cl": 42}, "changes nothing"),
        ("roll", {"dice": "101d6"}, "1 to 100"),
    ],
)
async def test_bad_input_gets_its_cause_and_changes_nothing(game, command, options, cause):
    before = await dump(game.database)
    assert (await game.gm(command, **options)).refused(cause)
    assert await dump(game.database) == before


async def test_a_latecomer_meets_the_same_monster(game):
    first = await game.gm("fear", source="vampire")
    hans = await game.character()
    await game.gm("character add", name="Greta", cl=30)
    card = await game.gm("fear", source="vampire", roll=50)
    assert "Greta" in card and "Hans" not in card and await game.character() == hans
    await game.ben("character add", name="Otto", cl=30)
    first = first.now()
    assert "Otto" in (await game.ben.press(first, "Join the test")).public
    assert (await game.ben.press(first, "Join the test")).refused("already faced")
    offer = await game.gm("fear", source="vampire")
    assert len((await game.state()).here.sources) == 1
    assert "Vampire 2" in await game.gm.press(offer, "Another vampire")
    assert (await game.gm.press(offer, "Another vampire")).refused("made already")
    assert (await game.gm("fear", source="bear", roll=5)).refused("3 would test")


async def test_who_tests_when_nobody_is_named(table):
    manager = table.seat("manager", manage_guild=True)
    await table.anna("character add", name="Hans", cl=42)
    await table.ben("character add", name="Greta", cl=30)
    own = await table.anna("fear", source="bear")
    assert "Hans" in own and "Greta" not in own
    everyone = await manager("fear", source="troll")
    assert "Hans" in everyone and "Greta" in everyone
    offer = await table.gm("fear", source="ogre")
    assert list(offer.buttons) == ["Add my character", "Test the party"]
    await table.ben("character edit", character="Greta", away=True)
    party = await table.gm.press(offer, "Test the party")
    assert "Hans" in party and "Greta" not in party
    await table.anna("character edit", character="Hans", unowned=True)
    await table.anna("character edit", character="Greta", unowned=True)
    assert "Hans" in (await table.gm("fear", source="giant")).public


async def test_a_named_gm_adds_characters_for_nobody_and_joining_can_be_closed(game):
    await game.gm("character add", name="Greta", cl=30, insanity=2, fate=1)
    greta = await game.character("Greta")
    assert (greta.owner, greta.of(InsanityPoints).points, greta.fate) == (None, 2, 1)
    assert "CL 42 → 52" in (await game.anna("character edit", character="Hans", cl=52)).public
    await game.gm("campaign settings", joining="gm")
    assert (await game.ben("character add", name="Otto", cl=1)).refused("the GM adds")
    assert (await game.ben("fear", source="dragon")).refused("the GM adds")


async def test_only_the_gm_hands_a_character_to_another_player(game):
    assert (await game.anna("character edit", character="Hans", player=game.ben.actor)).refused("Only a GM")
    await game.gm("character edit", character="Hans", player=game.ben.actor)
    assert (await game.anna("fear", source="bear", who="Hans")).refused("not your character")
    assert "Hans" in (await game.ben("fear", source="bear")).public


async def test_threads_follow_their_channel(game):
    await game.gm("campaign new", name="Enemy Within")
    await game.gm("character add", name="Greta", cl=30)
    assert "Greta" in (await game.gm.at(await game.thread("crypt"))("fear", source="dragon")).public


async def test_autocomplete(game):
    await game.gm("character add", name="Greta", cl=30)
    await game.gm("disorder add", who="Greta", name="Firebug")
    await game.gm("creature add", name="Goose", rating=3)
    await game.gm("fear", source="dragon")
    assert list(await game.anna.complete("fear", "who")) == ["me", "party", "Hans", "Greta"]
    assert list(await game.gm.complete("ip add", "who", "Hans,g")) == ["Hans, Greta"]
    assert len(await game.gm.complete("fear", "source")) == 25
    assert (await game.gm.complete("terror", "source", "lich"))["Liche"] == "Liche · about 95"
    for command, option, typed, first in [
        ("fear", "source", "dra", "Dragon"),
        ("engage", "source", "", "Dragon"),
        ("status", "character", "grta", "Greta"),
        ("effect set", "effect", "maj", "Major Fear"),
        ("test", "stat", "p", "parry"),
        ("character add", "traits", "immune, st", "immune, stout-hearted"),
        ("disorder add", "name", "kniv", "Knives of Memory"),
        ("disorder remove", "name", "", "Firebug"),
        ("creature add", "name", "tro", "Troll"),
        ("creature remove", "name", "", "Goose"),
        ("campaign bind", "name", "", "Default"),
    ]:
        assert next(iter(await game.gm.complete(command, option, typed))) == first


async def test_help_and_roll_need_no_set_up(table):
    assert (await table.anna("help")).refused("/fear dragon")
    assert "No characters yet" in await table.anna("status")
    table.dice.load(6, 1, 4, 5)
    card = await table.anna("roll", dice="4d6kh3 + 2")
    assert "🎲 17" in card.public and "6, ~~1~~, 4, 5" in card
    assert (await table.anna("roll", dice="d%", private=True)).private


async def test_a_newcomer_under_2e_is_asked_for_will_power(table):
    await table.gm("campaign settings", rules="2e")
    form = await table.anna.press(await table.anna("fear", source="troll"), "Try it alone")
    await table.anna.fill(form, name="Hans", score="35")
    now = await hans(table)
    assert (now["cl"], now["wp"]) == (None, 35)
