"""Slips on the welcome card, which whoever made them can take back, and what a new group is told."""

import pytest

from bot.rules.interface.registry import RULE_SETS
from tests.campaigns.test_welcome_card import channel, edition, join

START = "Start the test: Dragon"
PARTY = ("party.csv", b"Name,Player,CL\nHans,Anna,42\nGreta,,30\n")


@pytest.fixture
async def card(table):
    """A welcome card with a GM."""
    return await table.gm.press(await table.gm("fear", source="dragon"), "I'm the GM")


async def party(table):
    return {c.name: c.owner for c in (await table.state()).party}


async def import_party(person, card, file=PARTY):
    return await person.fill(await person.press(card, "Import a party"), file=[file])


async def claim(table, person, card, name):
    form = await person.press(card, "That's me")
    return await person.fill(form, character=[str((await table.character(name)).id)])


@pytest.mark.parametrize("rules", list(RULE_SETS))
async def test_a_latecomer_gets_the_button_that_they_are_told_to_press(table, rules):
    if rules != "chart":
        await table.gm("campaign settings", rules=rules)
    card = await table.gm.press(await table.gm("fear", source="dragon"), "I'm the GM")
    early = await join(table.anna, card, "Hans")
    assert "Join the test" not in early
    await table.gm.press(early, START)
    await table.ben.press(await join(table.ben, card, "Greta"), "Join the test")
    hans, greta = (await table.state()).party
    assert [met.source for met in greta.encounters] == [met.source for met in hans.encounters] != []


async def test_so_does_one_who_claims_a_character_late(table, card):
    await table.gm.press(await join(table.anna, card, "Hans"), START)
    await table.gm("character add", name="Greta", cl=30)
    late = await claim(table, table.ben, await join(table.anna, card, "Hans", "41"), "Greta")
    await table.ben.press(late, "Join the test")
    assert (await table.character("Greta")).encounters


async def test_a_second_name_asks_whether_it_corrects_the_first(table, card):
    await join(table.anna, card, "Brunno", "30")
    asked = await join(table.anna, card, "Bruno", "35")
    assert asked.refused("You play Brunno already") and list(await party(table)) == ["Brunno"]
    await table.restart()
    await table.anna.press(asked, "Rename Brunno")
    assert (await table.anna.press(asked, "Add another character")).refused("made already")
    assert await party(table) == {"Bruno": table.anna.id}
    assert (await table.character("Bruno")).profile == {"CL": 35}

    await table.anna.press(await join(table.anna, card, "Otto"), "Add another character")
    assert await party(table) == {"Bruno": table.anna.id, "Otto": table.anna.id}
    form = await table.anna.press(card.now(), "Leave")
    await table.anna.fill(form, character=[str((await table.character("Bruno")).id)])
    assert list(await party(table)) == ["Otto"]


async def test_leaving_removes_only_ones_own_character_and_not_from_a_fight(table, card):
    card = await join(table.anna, card, "Hans")
    assert (await table.ben.press(card, "Leave")).refused("You have no character")
    await join(table.ben, card, "Greta")
    assert "Greta" not in await table.ben.press(card, "Leave")
    await table.gm.press(card, START)
    assert (await table.anna.press(card, "Leave")).refused("only a GM can remove them")
    assert await party(table) == {"Hans": table.anna.id}


@pytest.mark.parametrize("button", ["Give back Hans", "Leave"])
async def test_a_character_that_waits_for_someone_else_can_be_given_back(table, card, button):
    card = await import_party(table.gm, card)
    hans = await table.character()
    claimed = await claim(table, table.ben, card, "Hans")
    assert claimed.refused("Hans was waiting for Anna")
    await table.ben.press(claimed, button)
    assert await table.character() == hans and hans.player_name == "Anna"
    await claim(table, table.anna, card, "Hans")
    assert (await table.ben.press(claimed, button)).refused("character")
    assert (await table.character()).owner == table.anna.id


async def test_leaving_keeps_a_character_that_the_gm_made(table, card):
    await table.gm("character add", name="Hans", cl=42, player=table.anna.actor)
    await table.anna.press(await join(table.ben, card, "Greta"), "Leave")
    assert await party(table) == {"Hans": None, "Greta": table.ben.id}


@pytest.mark.parametrize(
    ("command", "options"),
    [("character list", {}), ("character add", {"name": "Greta"}), ("fear", {"source": "bear"})],
)
async def test_every_way_to_claim_has_a_way_back(game, command, options):
    await game.gm("character add", name="Greta", cl=30)
    claimed = await game.ben.press(await game.ben(command, **options), "That's me")
    if claimed.result.modal:
        claimed = await game.ben.fill(claimed, character=[str((await game.character("Greta")).id)])
    assert (await game.character("Greta")).owner == game.ben.id
    await game.ben.press(claimed, "Give back Greta")
    assert (await game.character("Greta")).owner is None


async def test_a_player_who_is_not_the_gm_after_all_steps_down(table):
    await table.gm("creature add", name="Goose", rating=5)
    card = await table.anna.press(await table.gm("fear", source="dragon"), "I'm the GM")
    assert (await table.ben.press(card, "Step down as GM")).refused("Only a GM who pressed")
    card = await table.anna.press(card, "Step down as GM")
    assert "Step down as GM" not in card.buttons and (await table.record()).open
    await table.gm.press(card, "I'm the GM")
    assert list((await table.record()).gms) == [table.gm.id]


@pytest.mark.parametrize("command", ["creature add", "fear"])
async def test_stepping_down_shows_no_secret(table, card, command):
    await join(table.anna, card, "Hans")
    secret = {"source": "vampire", "hidden": True} if command == "fear" else {"name": "Widow", "rating": 7}
    await table.gm(command, **secret)
    assert (await table.gm.press(card, "Step down as GM")).refused("kept secret")
    await table.gm("campaign gm add", member=table.ben.actor)
    await table.gm.press(card, "Step down as GM")
    record = await table.record()
    assert list(record.gms) == [table.ben.id] and not record.open


async def test_after_a_try_the_group_still_picks_its_rules_and_language(table):
    card = await table.anna("fear", source="dragon", roll=99)
    card = await join(table.anna, card, "Hans", "20", button="Try it alone")
    assert (await table.standing())[2] > 0 and "🌐 English" in card.buttons
    card = await table.gm.press(card, edition("2e"))
    state, hans = await table.state(), await table.character()
    assert state.settings.rules == "2e" and not state.here.id and START in card.buttons
    assert (hans.owner, hans.profile, await table.standing()) == (table.anna.id, {"CL": 20}, (None, None, 0))


async def test_a_try_is_taken_back_by_leaving(table):
    card = await table.anna("fear", source="dragon")
    before = await table.state()
    card = await table.anna.press(await join(table.anna, card, "Hans", button="Try it alone"), "Leave")
    assert await table.state() == before and "Try it alone" in card.buttons


@pytest.mark.parametrize("goes_on", ["round", "start", "typed"])
async def test_other_rules_never_take_back_a_real_fight(table, goes_on):
    first = await table.anna("fear", source="dragon")
    card = await join(table.anna, first, "Hans", button="Join" if goes_on == "typed" else "Try it alone")
    if goes_on == "round":
        await table.anna("round")
    elif goes_on == "start":
        await table.gm.press(await join(table.ben, card, "Greta"), START)
    else:
        await table.anna("fear", source="dragon")
    before = await table.state()
    pressed = await table.gm.press(first, edition("2e"))
    assert pressed.refused("mid-scene") and edition("2e") not in pressed.buttons
    assert await table.state() == before


async def test_the_test_starts_once_and_again_after_an_undo(table, card):
    card = await join(table.anna, card, "Hans")
    await table.gm.press(card, START)
    assert (await table.gm.press(card, START)).refused("started already")
    await table.gm("undo")
    await table.gm.press(await join(table.ben, card, "Greta"), START)
    assert all(character.encounters for character in (await table.state()).party)


@pytest.mark.parametrize("by_button", [True, False])
async def test_undo_on_the_first_test_brings_the_start_back(table, card, by_button):
    started = await table.gm.press(await join(table.anna, card, "Hans"), START)
    assert START not in card.now().buttons
    await (table.gm.press(started, "Undo") if by_button else table.gm("undo"))
    await table.gm.press(card.now(), START)
    assert (await table.character()).encounters


@pytest.mark.parametrize("restart", [False, True])
async def test_the_card_follows_commands_until_the_first_scene_ends(table, restart):
    card = await table.gm("fear", source="dragon")
    if restart:
        await table.env.bot.desk.living.save()
        await table.restart()
    await table.gm("character import", file=PARTY)
    assert "waiting for Anna" in card.now() and START in card.now().buttons
    await table.gm("character edit", character="Greta", player=table.ben.actor)
    await table.gm("character edit", character="Greta", player=table.anna.actor)
    assert f"<@{table.anna.id}> plays Greta" in card.now()
    await table.gm("fear", source="bear", who="party")
    await table.gm("scene end")
    assert "The table is set" in card.now() and "Leave" not in card.now().buttons
    await table.gm("character add", name="Otto", cl=30)
    assert "Otto" not in card.now()


async def test_the_only_gm_is_warned_before_being_forgotten(game):
    warning = "You are the only GM of Default"
    assert warning in await game.gm("forget-me") and warning not in await game.anna("forget-me")
    assert warning in await game.gm.at(game.guild.create_text_channel("other"))("forget-me")
    await game.gm("campaign gm add", member=game.ben.actor)
    assert warning not in await game.gm("forget-me")


async def test_the_card_takes_a_partys_file_from_a_gm(table, card):
    assert (await table.anna.press(card, "Import a party")).refused("Only a GM")
    assert (await import_party(table.gm, card, ("party.csv", b"Name,CL\nHans,420\n"))).refused("Row 2")
    assert not await party(table)
    assert (await import_party(table.gm, card)).refused("2 added")
    (welcome,) = channel(table)
    assert "Hans · Cool 42 · waiting for Anna" in welcome and "Nobody yet" not in welcome


@pytest.mark.parametrize("command", ["creature add", "creature import"])
async def test_an_open_campaigns_bestiary_is_said_to_be_public(table, command):
    async def listing(name):
        file = {"file": ("beasts.csv", f"Name,Rating\n{name},9\n".encode())}
        return await table.gm(command, **(file if "import" in command else {"name": name, "rating": 9}))

    assert "Players can see this" in await listing("Goose")
    assert "Goose" in await table.anna("creature list")
    await table.gm("campaign claim")
    assert "Players can see this" not in await listing("Heron")
    assert "Goose" not in await table.anna("creature list")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("rounds = D4", 'Line 3 of the chart needs straight quotes around its value: rounds = "D4"'),
        ("insanity = 2D4+1  # worse", 'insanity = "2D4+1"'),
        ("approach=50% chance of 1\r", 'approach = "50% chance of 1"'),
        ("movement = “Can't move”", 'movement = "Can\'t move"'),
        ("rounds = 1\nrounds = 2", "not a chart file"),
        ("one_chance = True", "not a chart file"),
    ],
)
async def test_a_chart_line_without_quotes_is_shown_with_them(game, line, answer):
    text = f'[[row]]\nname = "Calm"\n{line}\n'
    assert (await game.gm("chart import", file=("chart.toml", text.encode()))).refused(answer)
