"""Exposures, the threshold and mutations."""

HANS = {"who": "Hans"}


async def test_what_each_exposure_gives(fourth):
    await fourth.gm("campaign settings", threshold=0)
    total = 0
    for exposure, gains in (("major", (3, 2, 2, 1, 1, 0)), ("moderate", (2, 1, 1, 0)), ("minor", (1, 0))):
        for roll, points in zip((46, 45, 35, 25, 15, 6), gains, strict=False):
            shown = await fourth.gm("corruption", exposure=exposure, roll=roll)
            total += points
            assert await fourth.has("corruption_points") == total and "is due" not in shown
    assert "Endurance 60" in await fourth.gm(
        "corruption", exposure="minor", stat="endurance", modifier=20, roll=9
    )
    assert "major exposure" in await fourth.anna("insanity") and "14 Corruption" in await fourth.ben(
        "corruption"
    )
    await fourth.gm("corruption", points=-20)
    assert await fourth.has("corruption_points", "insanity_points") == (0, 0)
    for cause, options in [
        ("no Corruption to remove", {"points": -1}),
        ("change nothing", {"points": 0}),
        ("Give it alone", {"points": 1, "exposure": "minor"}),
        ("Give an exposure", {"roll": 5}),
        ("Cool or Endurance", {"exposure": "minor", "stat": "WS"}),
    ]:
        await fourth.refuses(fourth.gm, "corruption", cause, **options)


async def test_passing_the_threshold_brings_a_mutation(fourth):
    assert "is due" not in await fourth.gm("corruption", points=7)
    await fourth.gm("corruption", points=-1)
    await fourth.refuses(fourth.anna, "disorder test", "no Corruption test due", **HANS)
    card = await fourth.gm("corruption", exposure="moderate", roll=71)
    assert "test is due" in card and await fourth.has("corruption_points") == 8
    fourth.dice.load(88, 50)
    card = await fourth.anna.press(card, "Corruption test: Hans")
    assert "mutation of the body" in card and await fourth.has("corruption_points") == 5
    assert (await fourth.anna.press(card, "Name mutation: Hans")).refused("Only a GM")
    await fourth.refuses(fourth.gm, "disorder add", "give its name", **HANS)
    await fourth.gm.fill(await fourth.gm.press(card, "Name mutation: Hans"), name="Horns")
    assert await fourth.has("mutations", "disorders") == (["Horns"], [])
    assert "Horns" in await fourth.anna("status", character="Hans")
    await fourth.gm("disorder remove", name="horns", **HANS)
    assert await fourth.has("mutations") == []


async def test_a_mutation_can_be_rerolled_or_refused(fourth):
    await fourth.edit(traits="pure-soul")
    assert "is due" not in await fourth.gm("corruption", points=8)
    await fourth.gm("corruption", points=1)
    await fourth.gm("disorder test", roll=88, **HANS)
    await fourth.gm("fortune spend", roll=40, **HANS)
    assert await fourth.has("corruption_points") == 9 and "coming" not in await fourth.anna("insanity")
    await fourth.refuses(fourth.gm, "disorder test", "no Corruption test due", **HANS)
    await fourth.refuses(fourth.anna, "resolve spend", "no mutation", use="deny-mutation", **HANS)
    await fourth.gm("corruption", points=1)
    await fourth.gm("disorder test", roll=88, **HANS)
    shown = await fourth.anna("resolve spend", use="deny-mutation", **HANS)
    assert await fourth.has("corruption_points", "resilience_points") == (10, 1)
    assert "coming" not in shown and "is due" not in shown


async def test_species_decides_body_or_mind_and_too_many_are_the_end(fourth):
    for species, roll, part in (
        ("halfling", 10, "body"),
        ("halfling", 11, "mind"),
        ("dwarf", 6, "mind"),
        ("elf", 1, "mind"),
    ):
        await fourth.gm("character edit", character="Hans", species=species)
        fourth.dice.load(roll)
        shown = await fourth.gm("disorder add", name=f"Mark {roll}", **HANS)
        assert f"of the {part}" in shown and "lost to Chaos" not in shown
    assert "lost to Chaos" in await fourth.gm("disorder add", name="One too many", **HANS)
    await fourth.gm("character add", name="Pip", cl=30)
    assert "is due" not in await fourth.gm("corruption", who="Pip", points=50)
    assert "profile:T 30" in await fourth.gm("corruption", who="Pip")


async def test_a_corrupting_creature_has_a_button_and_an_exposure_can_wait(fourth):
    assert "Test for Corruption" not in (await fourth.gm("fear", source="zombie", roll=1)).buttons
    card = await fourth.gm("fear", source="bloodletter", roll=1)
    fourth.dice.load(90)
    await fourth.anna.press(card, "Test for Corruption")
    assert await fourth.has("corruption_points") == 2
    assert "Test for Corruption" not in (await fourth.round()).buttons
    await fourth.gm("scene end")
    await fourth.gm("campaign settings", rolls="button")
    card = await fourth.gm("corruption", exposure="major")
    fourth.dice.load(90)
    assert "Reroll or spend a point" in (await fourth.anna.press(card, "Roll")).buttons
    assert await fourth.has("corruption_points") == 5
    await fourth.gm("corruption", exposure="major")
    assert "no longer has a roll" in await fourth.gm("campaign settings", rules="2e")


async def test_a_creature_that_only_corrupts_is_offered_as_an_exposure(fourth):
    assert "Test for Corruption" not in (await fourth.gm("fear", source="orc")).buttons
    offer = await fourth.gm("fear", source="mutant")
    fourth.dice.load(90)
    assert "minor exposure" in (await fourth.gm.press(offer, "Test for Corruption")).public
    assert await fourth.has("corruption_points", "fears") == (1, [])


async def test_a_table_roll_settles_the_exposure_that_waits(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("corruption", exposure="major", stat="End", modifier=-10)
    assert "against Endurance 30" in await fourth.anna("corruption", exposure="major", roll=35)
    assert await fourth.has("corruption_points", "waiting") == (3, [])


async def test_the_ledger_gives_body_or_mind_and_who_is_lost(fourth):
    await fourth.edit(profile="T 15")
    for roll, name in ((90, "Dread"), (1, "Horns"), (1, "Tail")):
        assert "lost to Chaos" not in await fourth.anna("insanity")
        fourth.dice.load(roll)
        await fourth.gm("disorder add", who="Hans", name=name)
    for shown in (await fourth.anna("insanity"), await fourth.anna("corruption")):
        assert "Dread, of the mind" in shown and "Horns, of the body" in shown and "lost to Chaos" in shown


async def test_the_ledger_names_the_creature_behind_an_exposure_but_no_hidden_one(fourth):
    await fourth.gm("creature add", name="Ooze", rating=1, corruption="minor")
    await fourth.gm("creature add", name="Xyzzy", rating=1, corruption="major")
    await fourth.gm("fear", source="ooze", roll=1)
    await fourth.gm("fear", source="xyzzy", roll=1, hidden=True)
    fourth.dice.load(90)
    await fourth.anna.press(await fourth.anna("status"), "Test for Corruption")
    await fourth.gm("corruption", exposure="major", roll=90)
    await fourth.gm("scene end")
    ledger = await fourth.anna("insanity")
    assert "minor exposure to Ooze" in ledger and "major exposure" in ledger and "Xyzzy" not in ledger
