"""The welcome card, from an empty server to a party's first results."""

import pytest
from simcord import ResponseMessage

from bot.rules.interface.registry import RULE_SETS
from bot.rules.model.campaign import Campaign
from tests.table import readable, words_of
from tests.wire.model import walk

NAMES = ("Hans", "Greta", "Durgin", "Elowen", "Otto")


def channel(table):
    """What everyone can see now."""
    stored = (table.env.backend.get_message(table.channel.id, m.id) for m in table.channel.history())
    messages = (ResponseMessage(table.env, message) for message in stored)
    return [readable(words_of(message)) for message in messages if not message.ephemeral]


def boxes(form):
    return [part for part in walk(form.result.modal["components"]) if "custom_id" in part]


async def join(person, card, name, score="40", button="Join"):
    form = await person.press(card, button)
    answers = {
        box["custom_id"]: [box["options"][0]["value"]] if "options" in box else score for box in boxes(form)
    }
    return await person.fill(form, **answers | {"name": name})


def edition(key):
    return str(RULE_SETS[key](Campaign()).edition)


@pytest.mark.parametrize("rules", list(RULE_SETS))
async def test_five_players_get_their_results_in_two_messages(table, rules):
    card = await table.gm("fear", source="dragon")
    assert "Dragon" in card.public and all(edition(key) in card for key in RULE_SETS)
    if rules != "chart":
        card = await table.gm.press(card, edition(rules))
    card = await table.gm.press(card, "I'm the GM")
    assert f"GM: <@{table.gm.id}>" in card and "I'm the GM" not in card.buttons
    assert not any(label.startswith("Start the test") for label in card.buttons)
    await table.restart()
    players = {name: table.seat(name.lower()) for name in NAMES}
    for name, player in players.items():
        await join(player, card, name)
    (welcome,) = channel(table)
    assert all(f"<@{player.id}> plays {name}" in welcome for name, player in players.items())

    card = await join(players["Otto"], card, "otto", "31")
    await table.gm.press(card, "Start the test: Dragon")
    welcome, results = channel(table)
    assert "Start the test" not in welcome and all(name in results for name in NAMES)
    state = await table.state()
    (dragon,) = state.here.present
    assert state.settings.rules == rules and all(c.has_faced(dragon.id) for c in state.party)
    assert {c.name: (c.owner, c.profile[RULE_SETS[rules].stat]) for c in state.party} == {
        name: (player.id, 31 if name == "Otto" else 40) for name, player in players.items()
    }


async def test_a_latecomer_can_still_join(table):
    card = await join(table.anna, await table.gm("fear", source="dragon"), "Hans")
    form = await table.ben.press(card, "Join")
    await table.gm.press(card, "Start the test: Dragon")
    late = await table.ben.fill(form, name="Greta", score="30")
    assert "the fight has begun" in late and "Greta" in channel(table)[0]
    assert "Start the test" not in channel(table)[0]
    assert len(channel(table)) == 2 and len((await table.state()).here.sources) == 1


async def test_the_rest_can_follow_someone_who_tried_it_alone(table):
    card = await table.anna("fear", source="dragon", roll=87)
    alone = await join(table.anna, card, "Hans", button="Try it alone")
    hans = await table.character()
    assert (
        hans.last_test.roll.total == 87
        and not {"Try it alone", "Start the test: Dragon"} & alone.buttons.keys()
    )
    card = await join(table.ben, card, "Greta")
    table.dice.load(12)
    await table.ben.press(card, "Start the test: Dragon")
    assert (await table.character("Greta")).last_test.roll.total == 12 and await table.character() == hans


async def test_the_rules_can_change_under_an_open_form_and_a_typed_rating(table):
    card = await table.gm("fear", source="dragon", rating=150, roll=87)
    form = await table.anna.press(card, "Join")
    card = await table.gm.press(card, edition("2e"))
    assert "Will Power (WP)" in str((await table.ben.press(card, "Join")).result.modal)
    card = await table.anna.fill(form, name="Hans", score="42")
    assert (await table.character()).profile == {"CL": 42} and "No Will Power yet" in card
    await join(table.ben, card, "Greta")
    card = await join(table.anna, card, "Hans", "35")
    assert (await table.character()).profile == {"CL": 42, "WP": 35} and "No Will Power" not in card
    assert "already a character called Hans" in await join(table.ben, card, "Hans")
    sprung = await table.gm.press(card, "Start the test: Dragon")
    assert "typed rating was for other rules" in sprung and "typed roll was for one character" in sprung


@pytest.mark.parametrize("options", [{"source": "vampire", "hidden": True}, {"source": "Grey Widow"}])
async def test_a_secret_is_not_named_on_it(table, options):
    await table.gm("campaign claim")
    await table.gm("creature add", name="Grey Widow", rating=77)
    card = await table.gm("fear", **options)
    assert card.messages[0].ephemeral, "Discord shows the typed command above the first reply"
    card = await join(table.anna, card, "Hans")
    refused = await table.anna.press(card, "Start the test")
    assert "Only a GM" in refused
    assert options["source"].lower() not in " ".join([*channel(table), refused.text]).lower()
    await table.gm.press(card, "Start the test")
    state = await table.state()
    assert [source.name.lower() for source in state.here.present] == [options["source"].lower()]
    assert bool(state.secrets) == ("hidden" in options) and "Vampire" not in " ".join(channel(table))


async def test_an_imported_character_is_claimed_on_it(table):
    card = await table.gm("fear", source="dragon")
    await table.gm("character import", file=("party.csv", b"Name,Player,CL\nHans,Anna,42\n"))
    card = await join(table.anna, card, "hans", "10")
    assert "Hans · Cool 42 · waiting for Anna" in channel(table)[0] and "who has no player" in card
    hans = await table.character()
    await table.anna.fill(await table.anna.press(card, "That's me"), character=[str(hans.id)])
    assert await table.character() == hans.but(owner=table.anna.id, player_name="")
    assert "That's me" not in channel(table)[0] and len(channel(table)) == 2


async def test_a_score_or_closed_joining_brings_no_welcome(table):
    assert "Welcome" not in await table.anna("fear", source="dragon", score=42)
    card = await table.gm("fear", source="dragon")
    await table.gm("campaign settings", joining="gm")
    assert (await table.gm("fear", source="dragon")).private
    card = await table.gm.press(card, "I'm the GM")
    assert "Join" not in card.buttons and "The GM adds the characters" in card


async def test_under_4e_the_forms_ask_what_that_edition_needs(table):
    card = await table.gm.press(await table.gm("fear", source="Crypt Thing", rating=90), edition("4e"))
    form = await table.anna.press(card, "Join")
    card = await table.anna.fill(form, name="Otto", score="45", species=["halfling"], WP="38", T="30")
    await table.ben.fill(await table.ben.press(card, "Join"), name="Greta", score="31")
    profiles = [character.profile for character in (await table.state()).party]
    assert profiles == [{"CL": 45, "WP": 38, "T": 30}, {"CL": 31}]
    assert "halfling" in await table.gm("status", character="Otto")

    # The chart's 90 means nothing here, so the GM is asked first, in private.
    asked = await table.gm.press(card, "Start the test: Crypt Thing")
    assert len(channel(table)) == 2 and not (await table.state()).here.id
    form = await table.gm.press(asked, "Rate and save it")
    assert "from 1 to 10" in str(form.result.modal)
    await table.gm.fill(form, rating="2")
    assert all(character.encounters for character in (await table.state()).party)
