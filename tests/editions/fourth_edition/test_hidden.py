"""What players can and cannot learn of a hidden source."""

import re

import pytest


@pytest.mark.parametrize("roll", [80, 11])
async def test_a_failed_fearless_test_does_not_tell_a_hidden_source_s_kind(fourth, roll):
    await fourth.edit(traits="fearless (undead)")
    restore, seen = await fourth.table.snapshot(), []
    for source, dice in (("zombie", (90, roll)), ("pink horror", (roll,))):
        await restore()
        fourth.dice.load(*dice)
        card = await fourth.gm("fear", source=source, hidden=True)
        assert ("must test for Zombie after all" in card) == (source == "zombie")
        told = [card.public]
        if roll == 80:
            choices = await fourth.anna.press(card, "Reroll or spend a point")
            fourth.dice.load(22)
            told += [choices.text, (await fourth.anna.press(choices, "Fortune: reroll")).text]
            assert fourth.dice.thrown == [100]
        assert await fourth.totals() == {}
        told += [(await fourth.anna(command)).text for command in ("status", "history")]
        seen.append([re.sub(r"<t:\d+:\w>", "", text) for text in told])
    assert seen[0] == seen[1]


async def test_only_the_gm_types_a_roll_for_closing_in_on_a_hidden_source(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source="troll", roll=90)
    await fourth.gm("fear", source="ghost", hidden=True, roll=90)
    for command in ("approach", "engage"):
        await fourth.refuses(fourth.anna, command, "Only a GM can type a roll", roll=1)
        assert "Rolled 1 " in (await fourth.anna(command, source="troll", roll=1)).public
        assert "Rolled 1 " in await fourth.gm(command, roll=1)


async def test_recovery_comes_before_a_hidden_fear_though_rolls_wait(fourth):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="wraith", hidden=True, roll=46)
    await fourth.round(1, 15)  # down from 3 Broken, so the Fear is tested at 35 and not at 15
    assert await fourth.has("broken") == 1 and await fourth.totals() == {"Wraith": (2, 3)}


async def test_being_too_big_to_fear_it_looks_like_a_good_roll(fourth):
    await fourth.gm("character add", name="Pip", cl=51, species="halfling")
    seen = []
    for source, faces in (("orc", [10]), ("ghost", [10, 10])):
        fourth.dice.load(*faces)
        shown = await fourth.gm("fear", source=source, hidden=True)
        assert "Immune" not in shown
        seen.append(shown.public)
        await fourth.gm("scene end")
    assert seen[0] == seen[1] and "Hans: Unafraid" in seen[0]


async def test_a_creature_made_harmless_in_secret_still_frightens_in_a_players_test(fourth):
    await fourth.gm("creature add", name="Ghost", causes="neither")
    assert "Fear 2" in await fourth.anna("odds", source="ghost")
    assert "Fear 2" in (await fourth.anna("fear", source="ghost")).public
    await fourth.gm("scene end")
    assert "Fear 2" in await fourth.anna("odds", source="ghost")


async def test_a_refusal_does_not_say_that_a_harmless_creature_corrupts_in_secret(fourth):
    before = (await fourth.anna("fear", source="orc")).text
    await fourth.gm("creature add", name="Orc", corruption="major")
    assert (await fourth.anna("fear", source="orc")).text == before


async def test_hiding_from_a_hidden_source_by_name_is_answered_in_private(fourth):
    await fourth.gm("fear", source="wraith", hidden=True, roll=90)
    card = await fourth.gm("source out-of-sight", source="wraith", who="Hans")
    assert all(reply.ephemeral for reply in (card.result.response, *card.result.followups))
    assert "Hans" in card.public and "Wraith" not in card.public
