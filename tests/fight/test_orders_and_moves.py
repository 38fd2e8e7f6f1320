"""Orders last while they bind and agree with each other, and one tap on a move has one effect."""

import pytest

from bot.rules.chart.file import built_in
from bot.rules.chart.state import Closing
from bot.rules.fourth_edition.state import SceneState
from bot.rules.narration.sentences import tell
from bot.storage import journal
from tests.editions.fourth_edition import conftest

fourth = conftest.fourth


async def told(table):
    """The latest change's events in words."""
    record = await table.record()
    async with table.database.read() as connection:
        (entry,) = await journal.page(connection, record.id, record.last_entry + 1, 1)
    return [tell(event) for event in entry.events]


@pytest.mark.parametrize("rules", ["chart", "2e", "4e"])
async def test_a_telling_has_the_d100_of_its_test(game, rules):
    await game.gm("campaign settings", rules=rules)
    await game.gm("fear", source="troll", roll=87)
    assert [telling.roll for telling in await told(game) if telling.result] == [87]


async def test_losing_broken_with_no_die_is_no_test(fourth):
    await fourth.gm("effect set", who="Hans", effect="broken", stacks=4)
    await fourth.gm("source out-of-sight")
    await fourth.round(90)
    assert [(t.tested, t.roll) for t in await told(fourth.table)][-2:] == [(False, 0), (True, 90)]
    await fourth.anna("resolve spend", who="Hans", use="broken")
    assert not any(telling.tested for telling in await told(fourth.table))
    await fourth.gm("scene end")
    assert not any(telling.tested for telling in await told(fourth.table))


# The chart.

FLEE = "Must flee"


async def in_major_fear(game, who="Hans", rounds=3):
    game.dice.load(rounds)
    return await game.gm("fear", source="dragon", who=who, roll=100)


async def flees(game):
    seen = [FLEE in await game.anna("status", **options) for options in ({}, {"character": "Hans"})]
    assert seen[0] == seen[1]
    return seen[0]


async def test_must_flee_replaces_the_rows_orders_until_the_effect_ends(game):
    await in_major_fear(game, rounds=2)
    assert not await flees(game)
    await game.gm("engage", roll=99)
    await game.gm("round")
    assert await flees(game) and "Can fight others" not in await game.anna("status")
    await game.gm("round")
    assert not await flees(game)
    await game.gm("effect set", who="Hans", effect="Major Fear")
    assert not await flees(game)


@pytest.mark.parametrize(
    ("command", "options", "still"),
    [
        ("engage", {"roll": 1}, False),
        ("effect clear", {"who": "Hans"}, False),
        ("effect set", {"who": "Hans", "effect": "Mind-numbing Terror"}, False),
        ("fear", {"source": "bloodthirster", "roll": 10}, False),
        ("undo", {}, False),
        ("effect set", {"who": "Hans", "effect": "Major Fear", "rounds": 5}, True),
        ("fear", {"source": "bear", "roll": 1}, True),
        ("source remove", {"source": "dragon"}, True),
    ],
)
async def test_what_ends_a_flight(game, command, options, still):
    await in_major_fear(game)
    await game.gm("engage", roll=99)
    assert await flees(game)
    await game.gm(command, **options)
    assert await flees(game) == still


async def moved_elsewhere(table):
    """The GM of another server, who has imported the campaign."""
    other, file = table.elsewhere(), await (await table.gm("campaign export")).file()
    await other.gm("campaign import", file=file)
    return other.gm


async def test_a_flight_survives_export_and_import(game):
    await in_major_fear(game)
    await game.gm("engage", roll=99)
    assert FLEE in await (await moved_elsewhere(game))("status", character="Hans")


async def test_a_mob_counts_those_who_must_flee(game):
    await game.gm("npc add", name="Watchmen", count=3, cl=42)
    game.dice.load(100, 3, 100, 3, 100, 3)
    await game.gm("fear", source="dragon", who="Watchmen")
    game.dice.load(99, 1, 99)
    await game.gm("engage", who="Watchmen")
    await game.gm("round")
    board = await game.gm("status")
    assert "1 backs away" in board and "2 run" in board


async def test_a_house_chart_bars_the_approach_of_someone_who_must_flee(game):
    text = built_in().text.replace("one_chance = true", "cool_test = true", 1)
    await game.gm("chart import", file=("house.toml", text.encode()))
    await game.gm("fear", source="bear", roll=1)
    await game.gm("engage", roll=99)
    assert await flees(game) and "Approach" not in (await game.gm("status")).buttons
    assert (await game.anna("approach")).refused("must flee")
    await game.gm("round")
    assert not await flees(game) and not (await game.anna("approach")).private


async def test_engage_takes_the_tables_die_only_where_it_makes_a_test(game):
    await in_major_fear(game)
    game.dice.load()
    await game.gm("engage", roll=30, modifier=10)
    assert "30 against Cool 32: passed" in (await told(game))[-1].dice and not game.dice.thrown
    await game.gm("scene end")
    await game.gm("fear", source="dragon", roll=87)
    before = await game.state()
    for options in ({"roll": 5}, {"modifier": 10}):
        assert (await game.gm("engage", **options)).refused("Minor Fear, where being engaged takes no test")
    assert await game.state() == before


# Two sources.


async def two_dragons(game, **options):
    for more in ({}, {"another": True, **options}):
        game.dice.load(1, 5, 1, 5)
        await game.gm("fear", source="dragon", **more)
    return await game.anna("status")


async def engaged_by(game, name="Hans"):
    sources, character = (await game.state()).sources, await game.character(name)
    return [sources[met.source].name for met in character.encounters if met.of(Closing).engaged]


async def test_a_button_that_could_mean_two_sources_asks_which(game):
    board, before = await two_dragons(game), await game.state()
    for _ in range(2):
        asked = await game.anna.press(board, "Engaged")
        assert asked.private and list(asked.buttons) == ["Dragon", "Dragon 2"]
    assert await game.state() == before
    await game.anna.press(asked, "Dragon")
    assert await engaged_by(game) == ["Dragon"]
    await game.gm("undo")
    await game.anna("engage")
    assert await engaged_by(game) == ["Dragon 2"]


@pytest.mark.parametrize(("whom", "hans"), [("Greta", []), ("All of them", ["Dragon"])])
async def test_a_gm_is_asked_for_whom_and_then_which_source(game, whom, hans):
    await game.gm("character add", name="Greta", cl=42)
    first = await game.gm.press(await two_dragons(game), "Engaged")
    second = await game.gm.press(first, whom)
    assert second.private and second.messages[0].id == first.messages[0].id
    await game.gm.press(second, "Dragon")
    assert (await engaged_by(game), await engaged_by(game, "Greta")) == (hans, ["Dragon"])


async def test_asking_which_never_names_a_hidden_source_to_a_player(fourth):
    await fourth.gm("fear", source="troll", roll=90)
    await fourth.gm("fear", source="ghost", hidden=True, roll=90)
    board = await fourth.anna("status")
    for label in ("Move closer", "It comes closer"):
        assert list((await fourth.anna.press(board, label)).buttons) == ["Troll", "Something unseen"]
        asked = await fourth.gm.press(board, label)
        assert asked.private and list(asked.buttons) == ["Troll", "Ghost"]


async def test_two_corrupting_sources_are_asked_about_too(fourth):
    for name in ("Ooze", "Slime"):
        await fourth.gm("creature add", name=name, rating=1, corruption="minor")
        await fourth.gm("fear", source=name, roll=1)
    asked = await fourth.anna.press(await fourth.anna("status"), "Test for Corruption")
    fourth.dice.load(90)
    await fourth.anna.press(asked, "Ooze")
    assert "exposure to Ooze" in await fourth.anna("insanity")


# Orders that agree.


async def orders(fourth):
    """What the board and the sheet both say of moving closer."""
    phrases = ("Needs a Cool test", "May move closer", "Cannot move closer this round", "while Broken")
    seen = [await fourth.anna("status"), await fourth.anna("status", character="Hans")]
    board, sheet = ([phrase for phrase in phrases if phrase in shown] for shown in seen)
    assert board == sheet
    return board


async def test_the_orders_give_this_rounds_approach(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    assert await orders(fourth) == ["Needs a Cool test"]
    await fourth.gm("approach", roll=90)
    assert await orders(fourth) == ["Cannot move closer this round"]
    await fourth.gm("approach", roll=10)
    assert await orders(fourth) == ["May move closer"]
    await fourth.gm("campaign settings", rolls="button")
    await fourth.round()
    assert await orders(fourth) == ["Needs a Cool test"]


async def test_someone_broken_cannot_move_closer_and_keeps_the_fears_orders(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.gm("approach", roll=10)
    await fourth.gm("engage", roll=90)
    await fourth.round(90, 90)
    board = await fourth.anna("status")
    assert await orders(fourth) == ["while Broken"] and "Move closer" not in board.buttons
    assert "−1 Success Level (SL) against it" in board
    await fourth.refuses(fourth.gm, "approach", "is Broken", roll=1)


async def test_a_waiting_approach_is_dropped_once_they_are_broken(fourth):
    await fourth.gm("campaign settings", rolls="button")
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.anna("approach")
    await fourth.gm("effect set", who="Hans", effect="broken")
    assert await fourth.has("waiting") == []


async def test_a_second_fear_keeps_its_own_orders(fourth):
    for source in ("troll", "zombie"):
        await fourth.gm("fear", source=source, roll=90)
    await fourth.gm("approach", source="zombie", roll=10)
    assert await orders(fourth) == ["Needs a Cool test", "May move closer"]


async def test_a_milder_state_of_2nd_edition_gives_no_orders_against_the_worst(second):
    await second.gm("fear", source="zombie", roll=99)
    await second.gm("terror", source="dragon", roll=99)
    sheet = await second.anna("status", character="Hans")
    assert "Must run" in sheet and "still Frightened" in sheet and "cannot move" not in sheet


# One tap, one effect.


@pytest.mark.parametrize("presser", ["anna", "gm"])
@pytest.mark.parametrize(("label", "typed"), [("It comes closer", "engage"), ("Move closer", "approach")])
async def test_a_double_tap_makes_one_test(fourth, presser, label, typed):
    await fourth.gm("fear", source="zombie", roll=90)
    board, person = await fourth.gm("status"), getattr(fourth, presser)
    fourth.dice.load(10, 10)
    await person.press(board, label)
    assert (await person.press(board, label)).refused(f"/{typed}") and fourth.dice.thrown == [100]
    assert label not in (await fourth.gm("status")).buttons
    await fourth.gm(typed)
    assert fourth.dice.thrown == [100, 100]
    await fourth.round(90)
    assert label in (await fourth.gm("status")).buttons


async def test_a_player_gets_one_try_a_round_and_may_reroll_it(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    fourth.dice.load(90, 10)
    await fourth.anna("approach")
    await fourth.refuses(fourth.anna, "approach", "this round's try")
    assert "Cannot move closer this round" in await (await moved_elsewhere(fourth.table))("status")
    await fourth.anna("fortune spend", who="Hans")
    assert await orders(fourth) == ["May move closer"]
    await fourth.refuses(fourth.anna, "approach", "this round's try")


async def test_a_player_may_report_a_new_advance_and_reroll_it(fourth):
    await fourth.gm("fear", source="zombie", roll=90)
    fourth.dice.load(10, 90, 10)
    await fourth.anna("engage")
    await fourth.anna("engage")
    assert await fourth.has("broken") == 1
    await fourth.anna("fortune spend", who="Hans")
    assert await fourth.has("broken") == 0 and "It comes closer" not in (await fourth.gm("status")).buttons


async def test_a_player_rolls_the_second_try_that_a_gm_allows(fourth):
    await fourth.gm("campaign settings", rolls="table")
    await fourth.gm("fear", source="zombie", roll=90)
    await fourth.anna("approach", roll=90)
    await fourth.gm("approach")
    await fourth.anna("approach", roll=10)
    assert await orders(fourth) == ["May move closer"]


# Engaged in melee.


async def is_engaged(fourth):
    return (await fourth.table.character()).of(SceneState).engaged


async def test_being_engaged_ends_with_the_last_source(fourth):
    for source in ("troll", "wraith"):
        await fourth.gm("fear", source=source, roll=46)
    await fourth.gm("effect cornered", who="Hans")
    await fourth.gm("source remove", source="wraith")
    assert await is_engaged(fourth)
    await fourth.gm("source remove", source="troll")
    assert not await is_engaged(fourth)
    await fourth.round(1)
    assert await fourth.has("broken") == 1


async def test_a_button_ends_being_engaged(fourth):
    await fourth.gm("fear", source="wraith", roll=46)
    assert "No longer Engaged" not in (await fourth.gm("status")).buttons
    await fourth.gm("effect cornered", who="Hans")
    board = await fourth.gm("status")
    assert (await fourth.anna.press(board, "No longer Engaged")).refused("Only a GM")
    await fourth.gm.press(board, "No longer Engaged")
    assert not await is_engaged(fourth)


# The ledger of Corruption.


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
