"""The GM's notes on disorders and mutations."""

from tests.every_command import HANS
from tests.steps import carried_over


async def test_a_note_says_what_an_affliction_does(each_edition):
    note = "Sets **fires** @everyone"
    await each_edition.gm("disorder add", name="Firebug", note=note, **HANS)
    for table in (each_edition, await carried_over(each_edition)):
        for command in ("status", "insanity"):
            shown = await table.ben(command, character="Hans")
            assert " · Sets \\*\\*fires\\*\\* \\@everyone" in shown.raw
    assert (await each_edition.gm("disorder add", name="Firebug", **HANS)).refused("already has")
    assert (await each_edition.gm("disorder add", name="Firebug", note="x" * 201, **HANS)).refused(
        "200 characters"
    )
    assert "What Firebug does to Hans: Smokes" in await each_edition.gm(
        "disorder add", name="firebug", note="Smokes", **HANS
    )
    assert (await each_edition.character()).notes == {"Firebug": "Smokes"}
    await each_edition.gm("undo")
    assert (await each_edition.character()).notes == {"Firebug": note}
    await each_edition.gm("disorder remove", name="Firebug", **HANS)
    assert (await each_edition.character()).notes == {}


async def test_a_note_follows_a_rolled_disorder_and_a_question(game):
    game.dice.load(1)
    await game.gm("disorder add", note="Howls", **HANS)
    await game.gm.press(await game.gm("disorder add", name="fireb", note="Smokes", **HANS), "Firebug")
    assert (await game.character()).notes == {"The Beast Within": "Howls", "Firebug": "Smokes"}


async def test_a_note_stays_while_a_mutation_of_that_name_does(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("disorder add", who="Hans", name="Horns", note="Butts doors")
    await game.gm("campaign settings", rules="2e")
    await game.gm("disorder add", who="Hans", name="Horns")
    await game.gm("disorder remove", who="Hans", name="Horns")
    await game.gm("campaign settings", rules="4e")
    assert "Butts doors" in await game.gm("insanity", character="Hans")
