import io
import json
from pathlib import Path

import pytest
from PIL import Image

TWO_ROWS = b"""
name = "Short chart"
[[row]]
name = "Fine"
to = 50
[[row]]
name = "Screaming"
from = 51
rounds = 2
insanity = "2d2"
penalties = { Cool = -5 }
movement = "Runs in *circles*."
"""


async def test_own_creatures_lie_over_the_built_in_ones(game):
    await game.gm("creature add", name="dragon", rating=150)
    assert "50 + Dragon 150 − Cool 42" in await game.gm("fear", source="wyrms", roll=50)
    listed = await game.anna("creature list")
    assert "This campaign's own\nDragon · Fear Rating 150 · causes terror" in listed
    assert "\n20 Bear\n" in listed and "\n≈100 Bloodletter\n" in listed and "100 Dragon" not in listed
    await game.gm("scene end")
    await game.gm("creature remove", name="Dragon")
    assert "50 + Dragon 100 − Cool 42" in await game.gm("fear", source="dragon", roll=50)
    assert (await game.gm("creature remove", name="Dragon")).refused("Built-in ones stay")
    assert (await game.gm("creature add", name="Goose")).refused("needs a rating")
    await game.gm("creature add", name="Goose", causes="terror")
    assert "Rate and save it" in (await game.gm("fear", source="goose")).buttons


async def test_a_house_chart_is_played_and_history_outlives_it(game):
    await game.gm("fear", source="dragon", roll=87)
    assert (await game.gm("chart import", file=("c.toml", TWO_ROWS))).refused("/scene end")
    await game.gm("scene end")
    assert "Short chart" in await game.gm("chart import", file=("c.toml", TWO_ROWS))
    await game.restart()
    game.dice.load(1, 2)
    card = await game.gm("fear", source="dragon", roll=1)
    assert "Runs in *circles*." in card and "−5 Cool" in card and await game.standing() == ("Screaming", 2, 4)
    assert await (await game.anna("chart show")).file() == ("chart.toml", TWO_ROWS)
    await game.gm("scene end")
    await game.gm("chart reset")
    history = await game.anna("history")
    assert "Minor Fear" in history and "Screaming" in history
    built_in = await game.anna("chart show")
    assert "Lasts 1 round.\nTo approach: 25% chance of 1 Insanity Point\n" in built_in
    assert "Lasts D8 rounds.\nAt once: 1 Insanity Point\n" in built_in
    await game.gm("undo")
    await game.gm("undo")
    assert await game.standing() == ("Screaming", 2, 4)


async def test_the_shown_chart_imports_as_notepad_saves_it(game):
    _, text = await (await game.gm("chart show")).file()
    edited = text.decode().replace("Shocked", "Secoué").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        await game.gm("chart import", file=("chart.toml", edited.encode(encoding)))
        assert "11–20: Secoué" in await game.gm("chart show")
        await game.gm("chart reset")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"from = 51", b"from = 52", "Row 2 (Screaming): from 52 leaves a gap after Fine"),
        (b"from = 51", b"from = 50", "Row 2 (Screaming): from 50 overlaps Fine"),
        (b"from = 51", b"from = 51\nto = 99", "Row 2 (Screaming): there is a gap above 99"),
        (b"to = 50", b"", "Row 1 (Fine): it needs to"),
        (b"2d2", b"2x2", "Row 2 (Screaming): insanity: “2x2” is not dice"),
        (b"rounds = 2", b'rounds = "d6-1"', "Row 2 (Screaming): rounds needs"),
        (b"rounds = 2", b"ronds = 2", "Row 2 (Screaming): Object contains unknown field"),
        (b"Cool = -5", b"Luck = -5", "Row 2 (Screaming): Luck"),
        (b"Screaming", b"fine", "same name"),
        (b"[[row]]", b"[[row", "not a chart file"),
    ],
)
async def test_a_faulty_chart_is_refused_by_row(game, old, new, cause):
    assert (await game.gm("chart import", file=("c.toml", TWO_ROWS.replace(old, new)))).refused(cause)
    assert (await game.state()).house_chart is None


async def test_under_second_edition_the_bestiary_goes_by_what_each_causes(second):
    (embed,) = (await second.anna("creature list")).messages[0].embeds
    terror, fear, unsettling, neither = (field.value.split(", ") for field in embed.fields)
    assert "Dragon" in terror and "Ghoul" in fear and "Bear" in neither and "Grey Seer" in unsettling


async def test_odds_for_a_dragon_against_cool_42(game):
    before = await game.record()
    card = await game.gm("odds", source="dragon")
    assert (
        card.private
        and "42% Afraid\n50% Minor Fear\n8% Major Fear" in card
        and "1.08 Insanity Points" in card
    )
    assert "4.92 rounds" in card and "flees or freezes: 0%" in card
    name, png = await card.file()
    assert Image.open(io.BytesIO(png)).format == "PNG" and card.messages[0].embeds[0].image.url.endswith(name)
    assert await game.record() == before


async def test_odds_under_second_edition(second):
    await second.gm("character add", name="Greta", wp=50, insanity=4)
    card = await second.gm("odds", source="dragon")
    assert (
        "50% Unshaken\n50% Terrified\n> Expect 1.00 rounds and 1.00 Insanity Points until a pass\n> 25% that"
        in card
    )
    assert "flees or freezes: 82.5%" in card
    assert "A pass is impossible" in await second.gm("odds", source="dragon", who="Hans", modifier=-35)


@pytest.mark.parametrize("edit", [(b'rounds = "D3"', b'rounds = "D4"'), (b"Moves freely.", b"Dances.")])
async def test_an_edited_chart_is_not_credited_to_paul_beck(game, edit):
    _, text = await (await game.gm("chart show")).file()
    assert "House chart" in await game.gm("chart import", file=("chart.toml", text.replace(*edit)))
    other = game.elsewhere()
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    await game.restart()
    for table in (game, other):
        for shown in (await table.gm("chart show"), await table.gm("odds", source="bear")):
            assert "House chart" in shown and "Beck" not in shown


async def test_an_unedited_copy_of_the_chart_stays_paul_becks(game):
    _, today = await (await game.gm("chart show")).file()
    release_1 = (Path(__file__).parents[1] / "stored" / "format-1" / "chart.toml").read_bytes()
    for text in (today + b"# Our copy\n", release_1):
        assert "Paul Beck's chart" in await game.gm("chart import", file=("chart.toml", text))


@pytest.mark.parametrize(
    ("typed", "choice", "listed"),
    [
        ("Ghouls", "Change Ghoul", {"Ghoul": 90, "Mutant Pigs": 5}),
        ("Ghouls", "Add a new creature", {"Ghouls": 90, "Mutant Pigs": 5}),
        ("the dragon", "Change Dragon", {"Dragon": 90, "Mutant Pigs": 5}),
        ("Mutant Pig", "Change Mutant Pigs", {"Mutant Pigs": 90}),
    ],
)
async def test_adding_another_form_of_a_name_asks_which_is_meant(game, typed, choice, listed):
    async def own():
        return {name: creature.rating for name, creature in (await game.state()).creatures.items()}

    await game.gm("creature add", name="Mutant Pigs", rating=5)
    asked = await game.gm("creature add", name=typed, rating=90)
    assert asked.private and await own() == {"Mutant Pigs": 5}
    await game.restart()
    assert (await game.gm.press(asked, choice)).private and await own() == listed
    assert (await game.gm.press(asked, choice)).refused("made already")
    for name in listed:
        await game.gm("creature add", name=name, rating=7)
    assert await own() == dict.fromkeys(listed, 7)
