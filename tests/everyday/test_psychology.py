"""Hatred, Animosity, Prejudice, Phobia, Frenzy, Rally and Frighten, and the corrections to 4th edition."""

import pytest

from tests.steps import carried_over


async def meets(game, traits, source, *faces, **options):
    await game.gm("character edit", character="Anke", traits=traits)
    game.dice.load(*faces)
    card = await game.gm("fear", source=source, who="Anke", **options)
    assert len(game.dice.thrown) == len(faces), card
    return card


async def state(game, name="Anke"):
    return (await game.standing(name))[0]


async def test_hatred_is_tested_though_the_foe_causes_no_fear(anke):
    await anke.gm("character edit", character="Anke", traits="hatred (greenskins)")
    anke.dice.load(80)
    card = await anke.gm("fear", source="goblins")
    assert "Anke: Hatred" in card and "Must try to destroy them" in card and "Otto: No test needed" in card
    assert (await anke.anna.press(await anke.anna.press(card, "Act…"), "Refresh")).private
    assert "Test to end Hatred" not in card.buttons
    board = await anke.round()
    assert "Hatred" in board and "+1 SL if this attacks Goblin" in await anke.anna("test", stat="WS")
    anke.dice.load(10)
    await anke.anna.act(board, "Test to end Hatred")
    assert await state(anke) is None


async def test_hatred_spares_the_fear_until_it_ends_but_never_the_terror(anke):
    await meets(anke, "hatred (undead)", "zombie", 80)
    assert await state(anke) == "Hatred" and not await anke.totals("Anke")
    board = await anke.round()
    anke.dice.load(10)
    await anke.anna.act(board, "Test to end Hatred")
    assert await anke.totals("Anke") == {"Zombie": (0, 2)}
    await anke.gm("scene end")
    await meets(anke, "hatred (undead)", "wraith", 80, 50)
    assert await anke.has("broken", "fears", name="Anke") == (4, [])


async def test_a_passed_hatred_is_followed_by_the_fear_and_a_reroll_redoes_both(anke):
    card = await meets(anke, "hatred (undead)", "zombie", 80)
    anke.dice.load(10, 70)
    await anke.anna("fortune spend")
    assert await state(anke) == "Afraid" and "resists Hatred" in card.now() and "Rolled 70" in card.now()


@pytest.mark.parametrize(
    ("trait", "orders"), [("Animosity", "by word or fist"), ("Prejudice", "insult them")]
)
async def test_a_grudge_is_retested_each_round_and_ends_with_its_foe_or_with_fear(anke, trait, orders):
    assert orders in await meets(anke, f"{trait} (elves)", "elves", 80)
    await anke.round(80)
    assert await state(anke) == trait
    assert (await (await carried_over(anke)).standing("Anke"))[0] == trait
    for ending, options in [("round", {}), ("source remove", {"source": "elves"})]:
        anke.dice.load(10)
        await anke.gm(ending, **options)
        assert await state(anke) is None
        await anke.gm("undo")
    card = await anke.gm("fear", source="zombie", who="Anke", roll=90)
    assert f"free of {trait}" in card
    await anke.round(1)  # only the Fear
    assert await state(anke) is None


@pytest.mark.parametrize(("trait", "target"), [("animosity", 8), ("prejudice", 18)])
async def test_a_grudge_in_check_costs_fellowship_with_that_foe(anke, trait, target):
    await anke.gm("npc add", name="Goblins", count=2, cl=20)
    assert "in check" in await meets(anke, f"{trait} (goblins)", "goblin", 10)
    assert f"against {target} " in await anke.anna("test", stat="Charm", versus="Goblins")
    unopposed = await anke.anna("test", stat="Charm")
    assert "against 28" in unopposed and "if this is with Goblin" in unopposed
    assert "if this is" not in await anke.anna("test", stat="Athletics")


async def test_a_hidden_foe_stirs_no_grudge_until_it_is_revealed(anke):
    card = await meets(anke, "hatred (undead)", "zombie", 90, hidden=True)
    assert "Hatred" not in card.public and await state(anke) == "Afraid"
    assert "Psychology test" not in (await anke.anna.press(card, "Act…")).buttons
    await anke.gm("source reveal")
    anke.dice.load(90)
    await anke.anna.act(await anke.gm("status"), "Psychology test")
    assert await state(anke) == "Hatred"


async def test_a_grudge_waits_for_its_player_and_works_for_a_mob(anke):
    await anke.gm("campaign settings", rolls="button")
    await anke.gm("npc add", name="Slayers", count=3, cl=30, traits="hatred (goblins)")
    card = await meets(anke, "animosity (goblins)", "goblins")
    anke.dice.load(80)
    assert "Anke: Animosity" in await anke.anna.press(card, "Roll")
    anke.dice.load(80, 80, 10)
    assert "2 must attack (Hatred)" in await anke.gm("fear", source="goblins", who="Slayers")


async def test_the_odds_count_a_grudge(anke):
    await anke.gm("character edit", character="Anke", traits="hatred (undead), animosity (goblins)")
    assert "54% Animosity" in await anke.gm("odds", source="goblins", who="Anke")
    odds = await anke.gm("odds", source="zombie", who="Anke")
    assert "54% Hatred" in odds and "13.3% Unafraid" in odds  # 46% of 29 rolls with 2 SL


@pytest.mark.parametrize(
    ("traits", "source", "rating"),
    [("phobia (clowns)", "clowns", 1), ("phobia 3 (undead)", "zombie", 3), ("phobia (undead)", "zombie", 2)],
)
async def test_a_phobia_is_fear_unless_the_thing_causes_more(anke, traits, source, rating):
    await meets(anke, traits, source, 90)
    assert list((await anke.totals("Anke")).values()) == [(0, rating)]


async def test_a_frightening_character_frightens_everyone_else(anke):
    await anke.gm("character edit", character="Anke", traits="frightening 2")
    assert "Anke" in await anke.gm.complete("fear", "source", "an")
    anke.dice.load(90)
    assert "Anke is the source" in await anke.gm("fear", source="Anke")
    assert (await anke.totals("Otto"), await anke.totals("Anke")) == ({"Anke": (0, 2)}, {})
    await anke.gm("scene end")
    await anke.gm("character edit", character="Anke", traits="none")
    assert (await anke.gm("fear", source="Anke")).refused("no rating")


@pytest.mark.parametrize("ending", [("frenzy", {"end": True, "who": "Anke"}), ("scene end", {})])
async def test_frenzy_takes_a_test_spares_other_psychology_and_leaves_fatigue(anke, ending):
    await anke.refuses(anke.anna, "frenzy", "does not have the trait frenzy")
    await anke.gm("character edit", character="Anke", traits="frenzy, hatred (undead)")
    await anke.refuses(anke.anna, "frenzy", "not in Frenzy", end=True)
    assert "fails to enter Frenzy" in await anke.gm("frenzy", roll=37)
    anke.dice.load(36)
    assert "Must close with the nearest enemy" in await anke.anna("frenzy")
    await anke.refuses(anke.anna, "frenzy", "in Frenzy already")
    anke.dice.load()
    assert "is frenzied" in await anke.gm("fear", source="wraith", who="Anke") and not anke.dice.thrown
    await anke.gm(ending[0], **ending[1])
    assert await anke.has("fatigued", "broken", name="Anke") == (1, 0)


async def test_frenzy_is_refused_under_other_rules(second):
    assert (await second.anna("frenzy")).refused("no Frenzy")


async def test_rally_reaches_fellowship_bonus_and_levels_until_the_next_round_ends(anke):
    await anke.gm("npc add", name="Guards", count=5, cl=30, follower=True)
    anke.dice.load(12)
    assert "Rally" not in (await anke.anna("test", stat="Leadership")).buttons  # there is no scene
    anke.dice.load(*[90] * 7)
    await anke.gm("fear", source="zombie")
    anke.dice.load(12)
    card = await anke.anna("test", stat="Leadership")
    assert (await anke.ben.press(card, "Rally")).refused("not your character")
    asked = await anke.anna.press(card, "Rally")
    assert "up to 3" in asked
    await anke.anna.press(await anke.anna.press(asked, "Otto"), "Guards")
    rallied = [c.name for c in (await anke.state()).cast if c.modifiers]
    assert rallied == ["Otto", "Guards 1", "Guards 2"] and "Rally" not in card.now().buttons
    assert "🎲 90 vs 40" in await anke.round(*[90] * 7)
    assert "vs 40" not in await anke.round(*[90] * 7)


async def test_frighten_reaches_strength_bonus_and_levels_but_not_an_iron_will(anke):
    await anke.gm("npc add", name="Thugs", count=9, cl=30)
    await anke.gm("npc add", name="Boss", cl=30, traits="iron will")
    anke.dice.load(90, 12)
    assert "Frighten" not in (await anke.anna("test", stat="Intimidate", versus="Thugs")).buttons
    anke.dice.load(12, 35)
    card = await anke.anna("test", stat="Intimidate", versus="Thugs")
    await anke.anna.press(card, "Frighten")
    board = await anke.gm("status")
    assert "Anke (Fear 1)" in board and "5 fight at a penalty (Afraid)" in board and "Not tested" not in board
    await anke.round(1, 1, 1, 1, 1)
    assert "Afraid" not in await anke.gm("status")


async def test_fearless_adds_its_level_to_passed_fear_rolls(anke):
    await meets(anke, "fearless 2 (undead)", "banshee", 90, 20, rating=5)
    assert await anke.totals("Anke") == {"Banshee": (4, 5)}
    await anke.round(50)
    assert await anke.totals("Anke") == {"Banshee": (3, 5)}


async def test_each_broken_character_keeps_their_own_recovery_difficulty(anke):
    await anke.gm("effect set", who="party", effect="Broken", stacks=2)
    board = await anke.gm("status")
    assert "Recovery difficulty" not in (await anke.anna.press(board, "Act…")).buttons
    choices = await anke.gm.press(await anke.gm.act(board, "Recovery difficulty"), "Anke")
    await anke.gm.press(choices, "+20: far off and hidden")
    assert "recovers at +20" in board.now()
    for _ in range(2):
        card = await anke.round(90, 90)
        assert "90 vs 46" in card and "90 vs 10" in card


async def test_a_source_that_frightens_nobody_named_opens_no_scene(anke):
    await anke.gm("character edit", character="Otto", species="halfling")
    offer = await anke.gm("fear", source="ghoul", who="Anke")
    assert offer.private and "Rate and save it" in offer.buttons and not (await anke.state()).here.id
    assert "Fear 1, by size" in await anke.gm("fear", source="ghoul")


async def test_commands_point_the_right_way(anke):
    assert list(await anke.gm.complete("effect set", "effect")) == ["Fatigued", "Broken"]
    assert "/corruption" in await anke.gm("ip add", who="Anke", points="1")
    await anke.gm("fear", source="zombie", who="Anke", roll=90)
    assert (await anke.gm("engage")).messages[0].embeds[0].title == "It comes closer"


async def test_a_phobias_fear_is_not_put_down_to_size(anke):
    card = await meets(anke, "phobia (spiders)", "giant spider", 90)
    assert card.messages[0].embeds[0].title == "Giant Spider · Fear 1, by phobia"


async def test_a_hated_foe_cannot_frighten_by_intimidating(anke):
    await anke.gm("npc add", name="Thugs", count=2, cl=30, profile="S 40")
    await meets(anke, "hatred (thugs)", "Thugs", 80)
    anke.dice.load(2, 90)
    await anke.gm.press(await anke.gm("test", stat="Intimidate", who="Thugs 1", versus="Anke"), "Frighten")
    assert (await state(anke), await state(anke, "Otto")) == ("Hatred", "Afraid")


@pytest.mark.parametrize(("source", "held"), [("Wood Elf", "Hatred"), ("Bookshelf", None)])
async def test_a_grudge_against_elves_finds_a_kind_of_elf(anke, source, held):
    await anke.gm("character edit", character="Anke", traits="hatred (elves)")
    anke.dice.load(80, 1)
    await anke.gm("fear", source=source, rating=1, who="Anke")
    assert (await state(anke) == "Hatred") == bool(held)
