"""Campaigns, parties and bestiaries, out to files and back in."""

import gzip
import json

import pytest

from bot.rules.base import limits
from tests.table import dump


async def test_what_is_added_after_an_import_replaces_nothing(game):
    await game.gm("fear", source="troll")
    other = game.elsewhere()
    await other.gm("campaign import", file=("ours.json", json.dumps(await game.gm.export()).encode()))
    await other.gm("character add", name="Otto", cl=30)
    await other.gm("fear", source="ghoul")
    now = await other.gm.export()
    things = now["characters"] + now["sources"]
    assert [thing["name"] for thing in things] == ["Hans", "Otto", "Troll", "Ghoul"]
    assert len({thing["id"] for thing in things}) == 4


async def test_the_export_has_the_keys_that_others_rely_on(game):
    await game.gm("character add", name="Greta", cl=42)
    game.dice.load(7)
    await game.gm("fear", source="dragon", who="Greta", roll=87)
    export = await game.gm.export()
    assert (
        export["format"] == 1
        and export["campaign"].items() >= {"name": "Default", "rules": "chart", "round": 1}.items()
    )
    hans, greta = export["characters"]
    expected = {
        "name": "Greta",
        "cl": 42,
        "wp": None,
        "insanity_points": 1,
        "fate_points": 0,
        "disorders": [],
    }
    assert greta.items() >= {**expected, "effect": {"name": "Minor Fear", "rounds_left": 7}}.items()
    assert hans["effect"] is None and hans["player"] == str(game.anna.id)


async def test_an_export_goes_on_in_mid_scene_on_another_server_and_grants_no_power(game):
    await game.gm("campaign gm add", member=game.ben.actor)
    game.dice.load(7)
    await game.gm("fear", source="dragon", roll=87, hidden=True)
    file, before = await (await game.gm("campaign export")).file(), await game.record()
    abroad = game.elsewhere()
    assert "Default 2 is restored" in await abroad.ben("campaign import", file=file)
    assert (await abroad.record()).gms == {abroad.ben.id: False}
    assert "6 rounds" in await abroad.ben("round")
    history = await abroad.anna("history")
    assert "Something unseen" in history and "imported" in history
    assert await game.record() == before


async def test_a_file_with_only_the_published_keys_imports(table):
    hans = {
        "name": "Hans",
        "cl": 42,
        "wp": None,
        "insanity_points": 1,
        "effect": {"name": "Minor Fear", "rounds_left": 7},
    }
    file = {"format": 1, "campaign": {"name": "Old", "rules": "chart", "round": 1}, "characters": [hans]}
    await table.gm("campaign import", file=("old.json.gz", gzip.compress(json.dumps(file).encode())))
    assert await table.standing() == (
        "Minor Fear",
        7,
        1,
    ) and "+1 Insanity Point · brought forward" in await table.gm("insanity")


async def test_a_party_is_imported_whole_and_undone_whole(game):
    before = await game.state()
    file = b"Name;Cool;Career;Fate\r\nhans;45%;Rat-catcher;2\r\nGreta;30.0;Scribe;\r\n"
    card = await game.gm("character import", file=("party.csv", file))
    assert (
        "1 added, 1 updated, 0 unchanged" in card
        and "Ignored: column Career" in card
        and "CL 42 → 45" in card
    )
    assert (await game.character()).owner == game.anna.id and (await game.character("Greta")).owner is None
    await game.gm("undo")
    assert await game.state() == before


async def test_the_listed_csv_imports_back_unchanged_and_formulas_stay_text(game):
    for name in ("=1+1", "'t Hooft", '"Mad" Jörg', "-", "@x; y"):
        await game.gm("character add", name=name, wp=30, insanity=2, traits="immune, fearless")
    before, file = await game.state(), await (await game.anna("character list")).file()
    assert b"\r\n'=1+1," in file[1]
    assert "0 added, 0 updated, 6 unchanged" in await game.gm("character import", file=file)
    assert await game.state() == before
    abroad = game.elsewhere()
    await abroad.gm("character import", file=file)
    assert await (await abroad.gm("character list")).file() == file


async def test_a_bestiary_is_imported_and_undone(game):
    file = b"Creature\tFear Factor\tCauses\tPage\nGoose\t3\tnone\t12\nDragon\t120\t\t40\n"
    card = await game.gm("creature import", file=("beasts.tsv", file))
    assert "2 added" in card and "Dragon: rating 120, causes terror" in card and "Page" in card
    await game.gm("undo")
    assert not (await game.state()).creatures


@pytest.mark.parametrize(
    "command", ["character import", "creature import", "chart import", "campaign import"]
)
async def test_files_that_are_no_good_change_nothing(game, command):
    before = await dump(game.database)
    for data, cause in [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81", "is not"),
        (b"Dear diary, today we met a dragon.", "That "),
        (b"x" * (limits.UPLOAD + 1), "5 MB"),
    ]:
        assert (await game.gm(command, file=("file", data))).refused(cause)
    assert await dump(game.database) == before


async def test_a_fault_late_in_a_file_undoes_the_early_rows(game):
    before = await dump(game.database)
    shown = await game.gm("character import", file=("party.csv", b"name,cl,ws\nGreta,30,1\nOtto,,40\n"))
    assert (
        shown.refused("Row 3 (Otto): A character needs a CL or a WP") and await dump(game.database) == before
    )
