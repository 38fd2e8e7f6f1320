"""Players, and every public card, know a creature only as it was last shown openly."""

import json

import pytest


@pytest.fixture
async def widow(game):
    await game.gm("creature add", name="The Grey Widow", rating=137, causes="terror")
    return game


async def knowledge(person, name):
    """What the list, the odds and autocomplete say."""
    listed, odds = await person("creature list"), await person("odds", source=name)
    return listed.text, odds.text, await person.complete("fear", "source", name)


async def test_a_public_card_never_suggests_a_secret(widow):
    await widow.gm("campaign settings", rules="2e")
    await widow.gm("fear", source="The Grey Widow", hidden=True)
    card = await widow.gm("fear", source="grey mist")
    assert "grey mist · Fear" in card.public and "Widow" not in card.public


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_a_gms_guess_at_a_secret_is_asked_in_private(widow, rules):
    await widow.gm("campaign settings", rules=rules)
    asked = await widow.gm("fear", source="the grey wid")
    assert asked.private and "The Grey Widow" in (await widow.gm.press(asked, "The Grey Widow")).public


async def test_a_new_rating_is_unknown_until_a_public_test_shows_it(game):
    before = await knowledge(game.anna, "dragon")
    await game.gm("creature add", name="Dragon", rating=177)
    assert await knowledge(game.anna, "dragon") == before
    assert all("177" in str(answer) for answer in await knowledge(game.gm, "dragon"))
    assert "Dragon · Fear Rating 177" in (await game.gm("fear", source="dragon")).public
    await game.gm("scene end")
    await game.gm("creature add", name="Dragon", rating=188)
    await game.restart()
    for answer in map(str, await knowledge(game.anna, "dragon")):
        assert "177" in answer and "188" not in answer


async def test_a_gms_creature_is_unknown_before_it_appears_and_while_it_is_hidden(game):
    before = await knowledge(game.anna, "The Grey Widow")
    assert "has no Fear Rating" in before[1]
    await game.gm("creature add", name="The Grey Widow", rating=137)
    assert await knowledge(game.anna, "The Grey Widow") == before
    await game.gm("fear", source="The Grey Widow", hidden=True)
    assert await knowledge(game.anna, "The Grey Widow") == before
    await game.gm("source reveal")
    await game.gm("scene end")
    assert all("137" in str(answer) for answer in await knowledge(game.anna, "The Grey Widow"))


async def test_a_gms_test_by_the_full_name_shows_it_and_undo_leaves_it_shown(widow):
    for typed in ("the grey wid", "the grey widow"):
        assert (await widow.anna("fear", source=typed)).refused("has no Fear Rating")
    assert "The Grey Widow · Fear Rating 137" in (await widow.gm("fear", source="the grey widow")).public
    await widow.gm("undo")
    assert "Fear Rating 137" in await widow.ben("odds", source="the grey wid")


async def test_a_rating_for_one_test_does_not_show_the_bestiarys(widow):
    await widow.gm("creature add", name="Dragon", rating=177)
    for source in ("dragon", "The Grey Widow"):
        assert "Fear Rating 12" in (await widow.gm("fear", source=source, rating=12)).public
    await widow.gm("scene end")
    assert "Fear Rating 100" in await widow.anna("odds", source="dragon")
    assert "137" not in str(await knowledge(widow.anna, "The Grey Widow"))


@pytest.mark.parametrize("options", [{"score": 100, "roll": 3}, {"score": 100}, {"roll": 3}])
async def test_a_player_cannot_sound_out_a_hidden_rating(widow, options):
    await widow.ben("character add", name="Greta", cl=30)
    await widow.gm("campaign settings", rolls="table")
    await widow.gm("fear", source="The Grey Widow", hidden=True, who="Hans")
    assert (await widow.ben("fear", source="Something unseen", **options)).refused("Only a GM")


async def test_a_one_off_test_tells_the_table_only_what_it_knows(widow):
    await widow.gm("creature add", name="Dragon", rating=177)
    assert "Fear Rating 100" in await widow.anna("fear", source="dragon", score=40)
    widow.dice.load(50)
    card = await widow.gm("fear", source="dragon", score=40)
    assert (
        "50 + Dragon 177 − Cool 40" in card
        and "50 + Dragon 100 − Cool 40" in card.public
        and "177" not in card.public
    )
    card = await widow.gm("fear", source="The Grey Widow", score=40)
    assert card.private and "Fear Rating 137" in card
    assert (await widow.gm.export())["shown"] == []


async def test_an_open_campaign_has_no_secrets(table):
    await table.anna("character add", name="Hans", cl=42)
    await table.gm("creature add", name="The Grey Widow", rating=137)
    assert all("137" in str(answer) for answer in await knowledge(table.anna, "The Grey Widow"))


async def test_what_was_shown_travels_with_an_export(widow):
    await widow.gm("creature add", name="Count Vlad", rating=90)
    for source in ("The Grey Widow", "bear"):
        await widow.gm("fear", source=source)
    await widow.gm("scene end")
    export, other = await widow.gm.export(), widow.elsewhere()
    assert [(c["name"], c["rating"]) for c in export["shown"]] == [("The Grey Widow", 137), ("Bear", 20)]
    await other.gm("campaign import", file=("ours.json", json.dumps(export).encode()))
    assert list(await other.anna.complete("fear", "source"))[:2] == ["Bear", "The Grey Widow"]
    assert "Vlad" not in await other.anna("creature list")


async def test_without_a_record_the_scenes_public_sources_count_as_shown(widow):
    await widow.gm("creature add", name="Count Vlad", rating=90)
    await widow.gm("fear", source="The Grey Widow")
    await widow.gm("fear", source="Count Vlad", hidden=True)
    export, other = await widow.gm.export(), widow.elsewhere()
    del export["shown"]
    await other.gm("campaign import", file=("old.json", json.dumps(export).encode()))
    await other.gm("scene end")
    listed = await other.anna("creature list")
    assert "The Grey Widow · Fear Rating 137" in listed and "Vlad" not in listed


async def test_undo_after_a_reveal_names_the_change_and_keeps_the_reveal(widow):
    await widow.gm("fear", source="The Grey Widow", hidden=True)
    await widow.gm("ip add", who="Hans", points="1")
    await widow.gm("source reveal")
    card = await widow.gm("undo")
    assert "Undone: /ip add" in card.public
    assert "from before the reveal of The Grey Widow. The reveal stays." in card.public
    assert (await widow.gm.export())["hidden"] == []
    await widow.gm("ip add", who="Hans", points="1")
    assert "reveal" not in await widow.gm("undo")


@pytest.mark.parametrize("played", ["chart", "2e", "4e"])
async def test_a_test_shows_only_the_rating_of_the_rules_in_play(game, played):
    rated = {"chart": {"rating": 150}, "2e": {"causes": "fear"}, "4e": {"rating": 7, "causes": "fear"}}

    async def as_players_know_it():
        known = {}
        for rules in rated:
            await game.gm("campaign settings", rules=rules)
            known[rules] = (await game.anna("odds", source="wraith")).text
        return known

    before = await as_players_know_it()
    for rules, listing in rated.items():
        await game.gm("campaign settings", rules=rules)
        await game.gm("creature add", name="Wraith", **listing)
    await game.gm("campaign settings", rules=played)
    await game.gm("fear", source="wraith")
    await game.gm("undo")
    after = await as_players_know_it()
    assert [rules for rules in rated if after[rules] != before[rules]] == [played]


async def test_a_players_test_goes_by_what_has_been_shown(game):
    await game.gm("creature add", name="Dragon", rating=177)
    await game.gm("fear", source="dragon")
    await game.gm("scene end")
    await game.gm("creature add", name="Dragon", rating=188)
    card = await game.anna("fear", source="dragon")
    assert "Fear Rating 177" in card.public and "188" not in card
    await game.ben("character add", name="Greta", cl=30)
    card = await game.gm("fear", source="dragon")
    assert "188" not in card.public and "secret" not in card.public
    assert "Dragon is in the scene without your secret rating" in card
    await game.gm("scene end")
    assert "188" not in str(await knowledge(game.anna, "dragon"))


@pytest.mark.parametrize(("rules", "once"), [("chart", {"rating": 44}), ("2e", {}), ("4e", {"rating": 4})])
async def test_a_revealed_one_off_rating_ends_with_its_source(game, rules, once):
    await game.gm("campaign settings", rules=rules)
    await game.gm("character edit", character="Hans", cl=42, wp=35)
    before = await knowledge(game.anna, "zombie")
    await game.gm("terror", source="zombie", hidden=True, roll=1, **once)
    assert "Zombie" in (await game.gm("source reveal")).public
    await game.gm("scene end")
    assert await knowledge(game.anna, "zombie") == before
