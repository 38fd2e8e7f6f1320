"""Under `ledgers:private`, points, disorders and mutations reach only their player and the GMs."""

import pytest

from tests.steps import carried_over

OPEN = "Open my ledger"


@pytest.fixture
async def private(game):
    await game.gm("character add", name="Greta", cl=30, wp=30, player=game.ben.actor)
    await game.gm("campaign settings", ledgers="private")
    return game


async def test_it_takes_a_named_gm_and_survives_an_export(table):
    assert (await table.gm("campaign settings", ledgers="private")).refused("/campaign claim")
    await table.gm("campaign claim")
    assert (await table.gm.export())["campaign"]["ledgers"] == "open"
    await table.gm("campaign settings", ledgers="private")
    assert (await (await carried_over(table)).state()).settings.ledgers == "private"
    assert "Ledgers are private" in await table.anna("campaign show")


async def test_a_gift_is_answered_in_private_and_only_its_player_opens_the_prompt(private):
    given = await private.gm("ip add", who="Hans", points="7", reason="the well")
    own, prompt = given.messages
    assert own.ephemeral and "the well" in given and given.posted == [prompt.id]
    assert given.public == f"There is something to read in private for Hans.\n{OPEN}"
    assert (await private.ben.press(given, OPEN)).refused("not your character")
    ledger = await private.anna.press(given, OPEN)
    assert ledger.private and "the well" in ledger
    private.dice.load(99)
    tested = await private.anna.press(ledger, "Insanity test: Hans")
    assert tested.private and "failed" in tested
    assert (await private.gm("undo")).public == given.public


async def test_look_ups_are_private_and_keep_to_the_readers_own(private):
    await private.gm("ip add", who="party", points="3", reason="the well")
    await private.gm("disorder add", who="Hans", name="Firebug", note="lights fires")
    assert (await private.ben("insanity", character="Hans")).refused("Ledgers are private")
    for reader, reads in ((private.anna, True), (private.gm, True), (private.ben, False)):
        for command in ("insanity", "history"):
            answer = await reader(command)
            assert answer.private and ("Firebug" in answer) == reads
        roster = await reader("character list")
        hans = (await roster.file())[1].decode().splitlines()[1]
        assert roster.private and hans.endswith(",3,0,,") == reads
        assert ("Firebug" in await reader.complete("disorder remove", "name")) == reads
    assert "Firebug" not in (await private.anna("status", character="Hans")).public


async def test_a_fight_shows_results_and_keeps_their_costs_private(private):
    card = await private.anna("fear", source="dragon")
    assert "Insanity" not in card.public and "Insanity Point" in card and OPEN in card.buttons
    assert "Insanity" not in (await private.gm("round")).public
    summary = await private.gm("scene end")
    assert "Insanity" not in summary.public and "no lasting harm" not in summary and OPEN in summary.buttons


async def test_a_waiting_roll_for_a_ledger_is_made_in_private(private):
    await private.gm("campaign settings", rolls="button")
    called = await private.gm("ip add", who="Hans", points="2", test=True, reason="the well")
    assert "Roll" not in (await private.ben("status")).buttons
    private.dice.load(99)
    rolled = await private.anna.press(await private.anna.press(called, OPEN), "Roll")
    assert rolled.private and (await private.standing())[2] == 2
