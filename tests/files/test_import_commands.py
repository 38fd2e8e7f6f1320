"""What people paste and send, through the real commands."""

import csv
import gzip

import pytest

from bot.rules.engine.scales import SetAside
from tests.files.actors import actor, creature, item, lines
from tests.files.test_compendiums import COOL, COPY, TALENT
from tests.files.test_tables import xlsx

COMPENDIUM = lines(
    creature("Mill Thing", ("Terror", "2"), ("Size", "Large"), ("Corruption", "Moderate")),
    creature("Karl, Risen", ("Fear", "1")),
    creature("Karl, Risen", ("Fear", "3")),
    creature("Old Ox", ("Size", "Large")),
    creature("Whisper", ("Fear", "#")),
    creature("Goose"),
)


async def send(table, command, data):
    return await table.gm(
        f"{command} import", file=("file", data.encode() if isinstance(data, str) else data)
    )


async def exported(table, name="Hans"):
    return next(c for c in (await table.gm.export())["characters"] if c["name"] == name)


async def test_a_pasted_second_line_leaves_will_power_alone(second):
    card = await second.gm("character edit", character="Hans", profile="1 11 3 3 4 0 2 2")
    hans = await exported(second)
    assert (hans["wp"], hans["profile"]["W"], hans["insanity_points"], hans["fate_points"]) == (35, 11, 2, 2)
    assert "second line" in card
    card = await second.anna("character edit", character="Hans", profile="1 12 3 3 4 0 0 0")
    hans = await exported(second)
    assert (hans["profile"]["W"], hans["insanity_points"], hans["fate_points"]) == (12, 2, 2)
    assert "Only a GM" in card.public
    assert "not kept" in (await second.anna("character edit", character="Hans", profile="SB 3 TB 3")).public
    card = await second.gm(
        "character add", name="Otto", fate=1, profile="31 25 30 41 28 33 35 (45) 29 1 11 3 4 4 0 2 3"
    )
    otto = await exported(second, "Otto")
    assert (otto["wp"], otto["insanity_points"], otto["fate_points"]) == (45, 2, 1) and "in brackets" in card


async def test_a_polish_campaign_reads_polish_excel_and_keeps_its_language(game):
    await game.gm("campaign settings", language="pl")
    await send(game, "character", "Name;CL\r\nBłażej;42\r\n".encode("cp1250"))
    await send(game, "creature", "Name;Rating\r\nŻmij;42\r\n".encode("cp1250"))
    _, data = await (await game.gm("campaign export")).file()
    await send(game, "campaign", data)
    export = await game.gm.export()
    assert export["campaign"]["language"] == "pl" and export["campaign"]["name"].endswith("2")
    assert (export["characters"][1]["name"], export["creatures"][0]["name"]) == ("Błażej", "Żmij")


async def test_a_name_with_a_comma_can_be_named(game):
    card = await send(
        game, "character", 'Name,CL,Talents\n"Otto, the Elder",30,Night Vision\nOtto,30,\nAs of the sewer job'
    )
    assert "Night Vision" in card and "As of the sewer job" in card
    for who, named in {
        "Otto, the Elder": ["Otto, the Elder"],
        "hans,otto,the elder, Otto": ["Hans", "Otto, the Elder", "Otto"],
        "Otto, the": ["Otto, the Elder"],
        "Otto, Hans": ["Otto", "Hans"],
    }.items():
        await game.gm("ip add", who=who, points="1")
        assert [
            event["character"]["name"] for event in (await game.gm.export())["history"][-1]["events"]
        ] == named
    assert list(await game.gm.complete("fear", "who", "Hans, Otto, the")) == ["Hans, Otto, the Elder"]
    assert "Otto, the Elder, Hans" in await game.gm.complete("fear", "who", "Otto, the Elder, ")


async def test_a_compendium_is_ready_to_fear(game):
    await game.gm("campaign settings", rules="4e")
    card = await send(game, "creature", COMPENDIUM)
    assert "Mill Thing: Terror 2, large, moderate Corruption" in card and "Goose: no Fear" in card
    assert "Karl, Risen is in the file more than once" in card and "no number for Whisper" in card
    for name in ("Mill Thing", "Karl, Risen", "Old Ox", "Whisper"):
        await game.gm("fear", source=name, roll=49)
    fears = {fear["source"]: fear["rating"] for fear in (await exported(game))["fears"]}
    assert fears == {"Mill Thing": 2, "Karl, Risen": 3, "Old Ox": 1, "Whisper": 1}
    before = (await game.gm.export())["creatures"]
    assert (await send(game, "creature", "Name,Fear\nGoose,2\nWyrm,80\n")).refused("Row 3 (Wyrm)")
    assert (await game.gm.export())["creatures"] == before
    assert "Zombie: Fear 2" in await send(game, "creature", "Name,Fear,Terror\nZombie,x,\n")


async def test_other_rules_take_what_it_causes_and_never_its_number(second):
    assert "4th edition" in await send(second, "creature", COMPENDIUM)
    listed = {c["name"]: (c["rating"], c["causes"]) for c in (await second.gm.export())["creatures"]}
    causes = {
        "Mill Thing": "terror",
        "Karl, Risen": "fear",
        "Old Ox": "fear",
        "Whisper": "fear",
        "Goose": "neither",
    }
    assert listed == {name: (None, dread) for name, dread in causes.items()}


@pytest.mark.parametrize(
    "data",
    [COMPENDIUM, "Name,Fear,Terror\nWhisper,2,\nGoose,,\n", "Name,Rating\nWhisper,\nGoose,5\n"],
    ids=["foundry", "numbers", "blank"],
)
async def test_the_chart_takes_creatures_without_a_rating_and_asks_later(game, data):
    assert "asks for one at its first" in await send(game, "creature", data)
    assert "Rate and save it" in (await game.gm("fear", source="Whisper")).buttons


async def test_a_blank_creature_refuses_no_file_under_fourth_edition(game):
    await game.gm("campaign settings", rules="4e")
    card = await send(game, "creature", "Name,Traits\nBones,Fear 2\nGoose,\n")
    assert "2 added" in card and "asks for one at its first" in card


async def test_an_actor_s_translated_foe_counts_in_an_english_campaign(game):
    points = {"fate": {"value": 2}, "fortune": {"value": 3}}
    pole = actor("Pole", item("talent", "Nieustraszony (Nieumarli)"), status=points)
    assert "Fortune 3" in await send(game, "character", lines(pole))
    assert (await exported(game, "Pole"))["traits"] == ["fearless (undead)"]


async def test_a_fourth_edition_actor_comes_with_its_points(game):
    await game.gm("campaign settings", rules="4e")
    points = {"fate": 2, "fortune": 1, "resilience": 3, "resolve": 0, "corruption": 4}
    status = {pool: {"value": value} for pool, value in points.items()}
    ulla = lines(actor("Ulla", COOL, TALENT, item("talent", "Luck"), effects=[COPY], status=status))
    await send(game, "character", ulla)
    found = await exported(game, "Ulla")
    assert {pool: found[f"{pool}_points"] for pool in points} == points
    assert (found["wp"], found["cl"], found["traits"]) == (40, 50, ["luck"])
    assert "1 unchanged" in await send(game, "character", ulla)


async def test_a_file_sent_to_the_wrong_command_is_told_the_right_one(game):
    _, export = await (await game.gm("campaign export")).file()
    _, chart = await (await game.gm("chart show")).file()
    _, roster = await (await game.gm("character list")).file()
    files = {
        "character": [
            roster,
            xlsx([["Name", "CL"], ["Otto", 30]]),
            lines(actor("Ulla")),
            "Name,WP,Talents\nOtto,30,Luck\n",
        ],
        "creature": ["Name,Rating\nGoose,5\n", "Name,Traits\nBones,Fear 2\n", COMPENDIUM],
        "campaign": [export, gzip.compress(export)],
        "chart": [chart],
    }
    before = await game.gm.export()
    for right, sent in files.items():
        for data in sent:
            for wrong in files.keys() - {right}:
                assert (await send(game, wrong, data)).refused(f"/{right} import"), (wrong, data)
    assert await game.gm.export() == before


async def test_a_creature_s_traits_give_it_a_family_beside_those_that_it_has(game):
    await game.gm("campaign settings", rules="4e")
    await game.gm("creature add", name="Karl", rating=1, family="brood")
    actors = lines(
        creature("Karl", ("Fear", "1"), ("Undead", "")),
        creature("Imp", ("Fear", "1"), ("Dämonisch", "8")),
        creature("Priest", ("Fear", "1"), ("Hatred", "Undead")),
    )
    card = await send(game, "creature", actors)
    assert "family: brood and undead" in card and "family: daemon" in card and card.text.count("family:") == 2
    assert "3 unchanged" in await send(game, "creature", actors)
    assert "family: greenskin" in await send(game, "creature", 'Name,Traits\nGrub,"Fear 1, Greenskin"\n')
    await game.gm("modifier add", who="Hans", immune=True, against="undead")
    assert "Rolled" not in await game.gm("fear", source="Karl")
    assert "Rolled" in await game.gm("fear", source="Priest")


async def test_the_listed_csv_carries_species_pools_corruption_and_the_retired(game):
    await game.gm("campaign settings", rules="4e")
    await send(game, "character", "Name,CL,Species,Size,FP,Resilience\nPip,40,halfling,,2,3\nOx,9,,large,,\n")
    await game.gm("fortune refresh", who="Pip", points=0)
    await game.gm("resolve refresh", who="Pip", points=1)
    await game.gm("corruption", who="Pip", points=4)
    assert "retired" in await send(game, "character", "Name,CL,Retired\nHans,,x\n")
    await game.gm("campaign settings", rules="2e")
    _, roster = await (await game.gm("character list")).file()
    abroad = game.elsewhere()
    await send(abroad, "character", roster)
    for name in ("Hans", "Pip", "Ox"):
        home = (await game.character(name)).holding(SetAside())  # a list has only the scores in play
        assert (await abroad.character(name)).but(id=0) == home.but(id=0)
    assert "3 unchanged" in await send(game, "character", roster)
    assert "“soon” is unclear" in await send(game, "character", "Name,CL,Retired\nHans,,no\nPip,,soon\n")
    assert not (await game.character()).retired


@pytest.mark.parametrize("rules", ["Regenerates", "Size (Large)"])
async def test_unrelated_special_rules_keep_a_stored_terror(game, rules):
    await send(game, "creature", "Name,Rating,Causes\nBog Horror,20,terror\n")
    await send(game, "creature", f"Name,Rating,Special Rules\nBog Horror,25,{rules}\n")
    (stored,) = (await game.gm.export())["creatures"]
    assert (stored["rating"], stored["causes"]) == (25, "terror")


@pytest.mark.parametrize("name", ["@SUM(A1)", "=1+1", "+Hans", "-Hans", "'=Hans", "\t=Hans"])
async def test_a_name_like_a_formula_is_text_in_the_roster_and_reads_back(table, name):
    await table.gm("character add", name=name, cl=42)
    _, data = await (await table.gm("character list")).file()
    _, row = csv.reader(data.decode("utf-8-sig").splitlines())
    assert row[0] == f"'{name.strip()}"
    other = table.elsewhere()
    await send(other, "character", data)
    assert [c.name for c in (await other.state()).characters.values()] == [name.strip()]
