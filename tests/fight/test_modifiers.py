"""Passing modifiers. Hans has CL 42 and WP 35."""

import json

import pytest

from tests.every_command import HANS

# A test of Hans with +10, as each rule set works it out.
BLESSED = {"chart": "− Cool 52 =", "2e": "against Will Power 45", "4e": "against Cool 52"}
BLESSING = {"amount": 10, "reason": "Blessing", **HANS}


async def reimport(table):
    await table.gm("campaign import", file=await (await table.gm("campaign export")).file())


async def test_it_counts_is_named_and_runs_out(each_edition):
    before = await each_edition.state()
    card = await each_edition.gm("modifier add", rounds=2, **BLESSING)
    assert "Hans has a modifier: Blessing, +10 on fear tests, 2 rounds left" in card.public
    assert "2 rounds left" in await each_edition.anna("status")
    assert "With +10 Blessing" in await each_edition.anna("odds", source="zombie")
    card = await each_edition.gm("fear", source="zombie", roll=30)
    assert BLESSED[each_edition.rules] in card and "+10 Blessing" in card
    assert "Blessing" not in await each_edition.anna("test", stat="CL")
    assert "Blessing, +10 on fear tests, 1 round left" in await each_edition.gm("round")
    assert "1 round left" in await each_edition.anna("status", character="Hans")
    assert "Hans loses a modifier: Blessing" in await each_edition.gm("round")
    assert "Blessing" not in (await each_edition.anna("status", character="Hans")).public
    assert "loses a modifier" in await each_edition.anna("history")
    for _ in range(5):
        await each_edition.gm("undo")
    assert await each_edition.state() == before


async def test_the_board_tells_each_that_ends(second):
    for source in ("ghoul", "zombie", "troll"):
        await second.gm("fear", source=source, roll=99)
    for reason in ("Speech", "Drink"):
        await second.gm("modifier add", amount=5, rounds=1, reason=reason, **HANS)
    board = await second.gm("round")
    assert "loses a modifier: Speech" in board and "loses a modifier: Drink" in board


async def test_a_forgotten_one_counts_in_a_reroll_and_a_removed_one_does_not(each_edition):
    assert BLESSED[each_edition.rules] not in await each_edition.gm("fear", source="zombie", roll=40)
    await each_edition.gm("modifier add", **BLESSING)
    assert BLESSED[each_edition.rules] in await each_edition.gm("reroll", roll=40, **HANS)
    await each_edition.gm("modifier remove", **HANS)
    assert BLESSED[each_edition.rules] not in await each_edition.gm("reroll", roll=40, **HANS)


async def test_retests_and_waiting_rolls_read_it_afresh(second):
    await second.gm("modifier add", rounds=2, **BLESSING)
    await second.gm("fear", source="zombie", modifier=-5, roll=99)
    second.dice.load(98, 97, 96)
    assert "98 against Will Power 40" in await second.gm.panel(await second.gm("round"))
    assert "97 against Will Power 30" in await second.gm.panel(await second.gm("round"))
    await second.gm("campaign settings", rolls="button")
    board = await second.gm("round")
    await second.gm("modifier add", amount=20, **HANS)
    assert "96 vs 50" in await second.anna.press(board, "Roll")


async def test_fourth_editions_recovery_fear_and_closing_in(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("fear", source="zombie", roll=99)
    await game.gm("modifier add", against="undead", rounds=2, **BLESSING)
    await game.gm("modifier add", amount=-30, against="spider", **HANS)
    assert "99 against Cool 52" in await game.gm("engage", roll=99, **HANS)
    game.dice.load(98, 97, 96, 95)
    board = await game.gm.panel(await game.gm("round"))  # with 1 Broken
    assert "98 against Cool 42" in board and "97 against Cool 42" in board
    board = await game.gm.panel(await game.gm("round"))
    assert "96 against Cool 32" in board and "95 against Cool 32" in board
    assert "Blessing" not in await game.gm("corruption", exposure="minor", **HANS)


async def test_immunity_skips_the_test_says_why_and_ends(each_edition):
    await each_edition.gm("campaign settings", rolls="button")
    await each_edition.gm("modifier add", immune=True, rounds=1, reason="Frenzy", **HANS)
    odds = await each_edition.anna("odds", source="dragon")
    assert "100% Immune" in odds and "Frenzy" in odds
    each_edition.dice.load()
    assert "immune for now, and needs no test for Dragon: Frenzy" in await each_edition.gm(
        "fear", source="dragon"
    )
    board = await each_edition.gm("round")
    assert each_edition.dice.thrown == [] and "test is open again" in board
    assert "Join the test" in (await each_edition.anna.panel(board)).buttons
    assert "Rolled 99" in await each_edition.gm("fear", source="dragon", roll=99)


@pytest.mark.parametrize("rules", ["2e", "4e"])
async def test_immunity_frees_at_the_next_retest(game, rules):
    await game.gm("campaign settings", rules=rules)
    await game.gm("fear", source="zombie", roll=99)
    await game.gm("modifier add", immune=True, against="zombies", **HANS)
    game.dice.load()
    assert "Nobody is afraid" in await game.gm("round") and game.dice.thrown == []


async def test_against_takes_a_creature_or_a_family(each_edition):
    await each_edition.gm("creature add", name="Old Bones", rating=3, family="Restless Dead, Brood")
    await each_edition.gm("creature import", file=("beasts.csv", b"name,rating,family\nGrub,3,brood\n"))
    assert "family: undead and brood" in await each_edition.gm("creature list")
    await each_edition.gm("modifier add", amount=1, against="undead", reason="Vow", **HANS)
    await each_edition.gm("modifier add", amount=2, against="trolls", reason="Grudge", **HANS)
    await each_edition.gm("modifier add", amount=3, against="broods", reason="Oath", **HANS)
    await reimport(each_edition)
    counted = {
        "wraith": ["Vow"],
        "troll": ["Grudge"],
        "Old Bones": ["Vow", "Oath"],
        "Grub": ["Oath"],
        "ogre": [],
    }
    for source, reasons in counted.items():
        for card in (
            await each_edition.gm("odds", source=source),
            await each_edition.gm("fear", source=source, roll=1),
        ):
            assert [reason for reason in ("Vow", "Grudge", "Oath") if reason in card] == reasons
    await each_edition.gm("creature add", name="Grub", family="none")
    assert "family: brood" not in await each_edition.gm("creature list")


async def test_fearless_goes_by_a_given_family_too(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("character edit", character="Hans", traits="fearless (undead)")
    await game.gm("creature add", name="Old Bones", rating=3, family="undead")
    assert "is Fearless, and ignores" in await game.gm("fear", source="Old Bones", roll=1)


async def test_the_scenes_end_spares_only_what_is_lasting(game):
    await game.gm("modifier add", rounds=5, **BLESSING)
    await game.gm("modifier add", amount=-20, against="spider", lasting=True, reason="Phobia", **HANS)
    await game.gm("fear", source="bear")
    assert "loses a modifier: Blessing" in await game.gm("scene end")
    await reimport(game)
    assert (await game.gm.export())["characters"][0]["modifiers"] == [
        {"amount": -20, "against": "spider", "lasting": True, "reason": "Phobia"}
    ]
    assert "Phobia, −20 against spider, until it is removed" in await game.anna("status")
    await game.gm("modifier remove", reason="pho", **HANS)
    assert "modifiers" not in (await game.gm.export())["characters"][0]


async def test_renewing_removing_and_refusals(game):
    assert (await game.gm("modifier remove", **HANS)).refused("no passing modifier")
    await game.gm("modifier add", **BLESSING)
    assert "loses a modifier: Blessing, +10" in await game.gm(
        "modifier add", amount=20, reason="blessing", **HANS
    )
    for _ in range(9):
        await game.gm("modifier add", amount=-1, **HANS)
    before = await game.state()
    for options, cause in [
        ({}, "Give either"),
        ({"amount": 5, "immune": True}, "Give either"),
        ({"amount": 5, "against": "spidr"}, "Did you mean spider"),
        ({"amount": 5, "reason": "x" * 201}, "200 characters"),
        ({"amount": 5}, "the limit"),
    ]:
        assert (await game.gm("modifier add", **options, **HANS)).refused(cause)
    assert (await game.gm("modifier remove", reason="drink", **HANS)).refused("blessing, +20")
    assert await game.state() == before
    assert list(await game.gm.complete("modifier remove", "reason")) == ["blessing", "-1"]
    await game.gm("modifier remove", reason="-1", **HANS)
    assert [held.amount for held in (await game.character()).modifiers] == [20]

    export = await game.gm.export()
    for broken in ({}, {"amount": 201}, {"amount": 1, "rounds": -1}):
        export["characters"][0]["modifiers"] = [broken]
        assert (await game.gm("campaign import", file=("c.json", json.dumps(export).encode()))).refused(
            "haracter"
        )


async def test_odds_are_exact_while_it_runs_out(second):
    """Failing at 50%, and then at 65% for good: 0.5 / 0.35 rounds. Two failures in a row reach 6 IP."""
    await second.gm("ip add", points="4", **HANS)
    await second.gm("modifier add", amount=15, rounds=1, **HANS)
    odds = await second.anna("odds", source="dragon")
    assert "50% Terrified" in odds and "Expect 1.43 rounds" in odds and "32.5% that an insanity" in odds


@pytest.mark.parametrize("rules", ["chart", "4e"])
async def test_odds_count_it_as_a_higher_score(game, rules):
    await game.gm("campaign settings", rules=rules)
    await game.gm("modifier add", **BLESSING)
    blessed = (await game.anna("odds", source="wraith")).text
    await game.gm("modifier remove", **HANS)
    await game.gm("character edit", character="Hans", cl=52)
    assert blessed.replace("\n> With +10 Blessing", "") == (await game.anna("odds", source="wraith")).text


async def test_a_secret_foe_is_named_once_it_is_shown_or_revealed(game):
    await game.gm("creature add", name="Grey Widow", rating=30, family="brood")
    card = await game.gm("modifier add", amount=1, against="grey widow", **HANS)
    assert "against something secret" in card.public and "Widow" not in card.public
    assert "not told that it is against Grey Widow" in card
    assert "Grey Widow" in await game.gm("history") and "Widow" not in await game.anna("history")
    await game.gm("modifier add", amount=2, against="brood", **HANS)
    await game.gm("fear", source="wraith", hidden=True)
    await game.gm("modifier add", amount=3, against="undead", **HANS)
    await reimport(game)
    assert (await game.anna("status", character="Hans")).public.count("something secret") == 3
    assert "With" not in await game.anna("odds", source="zombie")
    await game.gm("source reveal")
    assert "+3 against undead" in await game.anna("status")
    await game.gm("fear", source="Grey Widow")
    status = await game.anna("status")
    assert "+1 against Grey Widow" in status and "+2 against brood" in status


async def test_the_gm_is_told_why_a_hidden_source_took_no_roll(each_edition):
    await each_edition.gm("modifier add", immune=True, against="undead", reason="Amulet", **HANS)
    each_edition.dice.load()
    card = await each_edition.gm("fear", source="wraith", hidden=True)
    assert "Immune, so nothing was rolled: Amulet" in card and each_edition.dice.thrown == []
    assert "mmune" not in card.public and "Amulet" not in card.public
    assert await each_edition.standing() == (None, None, 0)


async def test_a_mob_has_one_line_for_each_of_its_modifiers(each_edition):
    await each_edition.gm("npc add", name="Watchmen", count=12, cl=42, wp=35)
    card = await each_edition.gm("modifier add", who="Watchmen", amount=10, rounds=2, reason="Speech")
    assert card.text.count("Speech") == 1
    await each_edition.gm("modifier add", who="Watchmen 3", immune=True, reason="Drink")
    await reimport(each_edition)
    assert "Speech, +10 on fear tests, 2 rounds left" in await each_edition.anna("status")
    each_edition.dice.load(*[1] * 11)
    card = await each_edition.gm("fear", source="zombie", who="npcs")
    assert each_edition.dice.thrown.count(100) == 11
    assert BLESSED[each_edition.rules] in await each_edition.gm("history", character="Watchmen 1")
    await each_edition.gm("round")
    assert "1 round left" in await each_edition.anna("status", character="Watchmen")
    board = await each_edition.gm("round")
    assert "Each of 12 Watchmen loses a modifier: Speech" in board and board.text.count("Speech") == 1
