"""What the words after /fear are taken to mean, and who is tested."""

import pytest

both = pytest.mark.parametrize("rules", ["chart", "2e"])


async def scene(table):
    return [source["name"] for source in (await table.gm.export())["sources"]]


@both
@pytest.mark.parametrize(("typed", "meant"), [("dragn", "Dragon"), ("2 wraths", "Wraith")])
async def test_a_near_miss_asks_first(game, rules, typed, meant):
    await game.gm("campaign settings", rules=rules, pings=True)
    asked = await game.anna("fear", source=typed)
    assert asked.private and not game.dice.thrown and await scene(game) == []
    assert f"{meant} · " in (await game.anna.press(asked, meant)).public


@both
async def test_one_clear_fit_needs_no_press_and_the_card_names_it(game, rules):
    await game.gm("campaign settings", rules=rules, pings=True)
    fits = {"6 skeletons": "Skeleton", "a red dragon": "Dragon", "the troll": "Troll", "2 wraiths": "Wraith"}
    for typed, meant in fits.items():
        assert f"{meant} · " in (await game.gm("fear", source=typed)).public
    assert await scene(game) == list(fits.values())


@both
@pytest.mark.parametrize("typed", ["troll slayer", "a troll and a dragon"])
async def test_a_doubtful_fit_is_not_taken(game, rules, typed):
    await game.gm("campaign settings", rules=rules, pings=True)
    asked = await game.gm("fear", source=typed)
    assert asked.private and "Troll" in asked.buttons and await scene(game) == []


async def test_a_near_miss_can_be_kept_as_typed(second):
    asked = await second.anna("fear", source="dragn")
    assert "dragn · Fear" in (await second.anna.press(asked, "Test it as typed")).public
    assert (await second.anna.press(asked, "Dragon")).refused("made already")
    assert await scene(second) == ["dragn"]


@both
async def test_the_others_are_tested_against_the_second_dragon(game, rules):
    await game.gm("campaign settings", rules=rules, pings=True)
    await game.ben("character add", name="Greta", cl=30)
    await game.gm("fear", source="dragon")
    await game.gm("fear", source="dragon", another=True, who="Hans")
    card = await game.gm("fear", source="dragon")
    assert "Dragon 2 · " in card.public and "Greta" in card and "Hans" not in card
    assert "Another dragon" in (await game.gm("fear", source="dragon")).buttons
    assert await scene(game) == ["Dragon", "Dragon 2"]


@pytest.mark.parametrize(("rolls", "buttons"), [("button", ["Roll"]), ("table", ["Roll", "Enter my d100"])])
async def test_naming_the_source_again_offers_the_waiting_roll(second, rolls, buttons):
    await second.gm("campaign settings", rolls=rolls)
    await second.gm("fear", source="banshee")
    offer = await second.anna("fear", source="banshee")
    assert list(offer.buttons) == buttons
    second.dice.load(99)
    assert "99 against Will Power 35" in (await second.anna.press(offer, "Roll")).public
    assert await second.standing() == ("Terrified", None, 1)


@pytest.fixture
async def narrated(table):
    """An open campaign whose GM has tested the party, and then added an NPC."""
    await table.gm("character add", name="Hans", cl=42, player=table.anna.actor)
    await table.gm("fear", source="bear", who="party")
    await table.gm("character add", name="Guide", cl=30)
    await table.restart()
    return table


async def test_whoever_has_been_testing_the_party_keeps_testing_it(narrated):
    card = await narrated.gm("fear", source="dragon")
    assert "Hans" in card and "Guide" in card
    assert "Guide" not in await narrated.anna("fear", source="troll")


async def test_a_server_manager_who_never_typed_party_keeps_testing_it(table):
    host = table.seat("host", manage_guild=True)
    await table.anna("character add", name="Hans", cl=42)
    await host("fear", source="bear")
    await host("character add", name="Guide", cl=30)
    assert "Hans" in await host("fear", source="dragon")


async def test_the_test_the_party_button_counts_as_testing_the_party(table):
    await table.anna("character add", name="Hans", cl=42)
    await table.gm.press(await table.gm("fear", source="bear"), "Test the party")
    await table.gm("character add", name="Guide", cl=30)
    assert "Hans" in await table.gm("fear", source="dragon")


async def test_being_named_as_a_player_ends_that(narrated):
    await narrated.gm("character add", name="Otto", cl=30, player=narrated.gm.actor)
    assert "Hans" not in await narrated.gm("fear", source="dragon")


async def test_being_forgotten_ends_that(narrated):
    asked = await narrated.gm("forget-me")
    await narrated.gm.press(asked, next(iter(asked.buttons)))
    assert (await narrated.gm("fear", source="dragon")).refused("You have no character here")


async def test_a_look_up_of_something_unrated_says_what_each_reader_can_do(game):
    assert (await game.gm("odds", source="Xyzzy")).refused("yet. Give it a rating.")
    assert (await game.anna("odds", source="Xyzzy")).refused("ask the GM to rate it")


@pytest.mark.parametrize("claimed", [True, False])
async def test_a_player_who_has_faced_it_is_shown_how_they_stand(table, claimed):
    if claimed:
        await table.gm("campaign claim")
    await table.anna("character add", name="Hans", cl=42)
    await table.gm("fear", source="dragon", who="party", roll=87)
    before = await table.record()
    sheet = await table.anna("fear", source="dragon")
    assert sheet.refused("Hans has already faced Dragon") and "Minor Fear" in sheet
    assert "Another dragon" not in sheet.buttons and (await table.record()).state == before.state
    assert "Another dragon" in (await table.gm("fear", source="dragon")).buttons


async def test_a_player_cannot_press_another(game):
    await game.gm("fear", source="dragon")
    await game.gm("campaign gm add", member=game.anna.actor)
    offer = await game.anna("fear", source="dragon", who="Hans")
    await game.gm("campaign gm remove", member=game.anna.actor)
    assert (await game.anna.press(offer, "Another dragon")).refused("Only a GM")
    assert len((await game.state()).here.sources) == 1


@pytest.mark.parametrize("rules", ["chart", "2e", "4e"])
async def test_the_odds_say_when_they_are_for_a_new_one(game, rules):
    await game.gm("campaign settings", rules=rules)
    await game.gm("character edit", character="Hans", cl=42, wp=35)
    await game.gm("character add", name="Greta", cl=30, wp=30)
    await game.gm("fear", source="dragon", who="Hans", roll=1)
    assert "the chances against a new one" in await game.gm("odds", source="dragon")
    assert "a new one" not in await game.gm("odds", source="dragon", who="Greta")
