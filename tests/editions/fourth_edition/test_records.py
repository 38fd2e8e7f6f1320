"""Exports, changes of edition, secrets, and the bestiary."""

import json

import pytest

from bot.errors import Refusal
from bot.rules.fourth_edition import creatures
from bot.rules.model import families
from bot.rules.model.bestiary import Bestiary
from bot.rules.model.traits import parse_traits

HANS = {"who": "Hans"}


async def restore(fourth, export):
    export["campaign"]["name"] += " again"
    return await fourth.gm("campaign import", file=("saved.json", json.dumps(export).encode()))


async def test_an_export_in_mid_fight_plays_on(fourth):
    await fourth.gm("creature add", name="Bone Bull", rating=4, causes="terror", corruption="minor")
    await fourth.gm("fear", source="zombie", roll=41, modifier=10)
    await fourth.gm("fear", source="bone bull", roll=99)
    await fourth.gm("fortune spend", roll=46, **HANS)
    await fourth.gm("corruption", points=2)
    await fourth.gm("disorder add", name="Horns", **HANS)
    await fourth.gm("campaign settings", rolls="button")
    await fourth.round(modifier=60)
    before = await fourth.gm.export()
    assert "is restored" in await restore(fourth, json.loads(json.dumps(before)))
    after = await fourth.gm.export()
    assert all(after[part] == before[part] for part in ("characters", "sources", "creatures"))
    fourth.dice.load(30, 31, 11)
    await fourth.gm.press(await fourth.gm("status"), "Roll the rest")
    assert (await fourth.has("broken", "fatigued"), await fourth.totals()) == ((0, 1), {"Bone Bull": (2, 4)})


async def test_an_import_follows_edited_keys_and_refuses_bad_ones(fourth):
    await fourth.gm("fear", source="zombie", roll=50)
    edited = {
        "broken": 2,
        "fatigued": 1,
        "corruption_points": 4,
        "fortune_points": 0,
        "resolve_points": 1,
        "resilience_points": 3,
        "mutations": ["Horns"],
        "fears": [{"source": "Zombie", "rating": 3, "total": 2}],
    }
    for bad, cause in [
        ({"broken": -1}, "broken"),
        ({"traits": ["luck 99"]}, "from 1 to 10"),
        ({"traits": ["brave"]}, "No trait"),
        ({"fears": [{"source": "Nobody", "rating": 1}]}, "Nobody"),
    ]:
        export = await fourth.gm.export()
        export["characters"][0] |= bad
        assert (await restore(fourth, export)).refused(cause)
    export = await fourth.gm.export()
    export["characters"][0] |= edited
    assert "is restored" in await restore(fourth, export)
    assert await fourth.has(*edited) == tuple(edited.values())
    assert "brought forward" in await fourth.anna("corruption")
    await fourth.gm("scene end")
    assert "is restored" in await restore(fourth, await fourth.gm.export())
    assert await fourth.has("fatigued") == 2 and not (await fourth.table.state()).here.id


async def test_a_change_of_edition_loses_nothing(fourth):
    gm = fourth.gm
    await gm("creature add", name="Goose", rating=3, causes="terror")
    await gm("corruption", points=2)
    await gm("fortune spend", use="other", **HANS)
    await gm("effect set", effect="fatigued", **HANS)
    await gm("campaign settings", rules="chart")
    assert (await gm("fear", source="goose")).refused("no Fear Rating")
    await gm("creature add", name="Goose", rating=100)
    await gm("creature add", name="Gander", rating=100)
    await gm("ip add", points="3", **HANS)
    assert "2 Corruption" in await gm("status", character="Hans")
    await gm("campaign settings", rules="4e")
    assert await fourth.has("corruption_points", "fortune_points", "fatigued", "insanity_points") == (
        2,
        1,
        1,
        3,
    )
    assert "3 Insanity Points" in await gm("insanity") and "3 Insanity Points" in await gm(
        "status", character="Hans"
    )
    assert (await gm("fear", source="gander")).refused("no rating")
    assert "Goose · Terror 3" in await gm("fear", source="goose", roll=1)
    await gm("scene end")
    await gm("campaign settings", rules="chart")
    assert "Goose 100" in await gm("fear", source="goose", roll=1)


async def test_hidden_fear_and_hidden_terror_look_alike_to_whoever_passes(fourth):
    seen = []
    for source in ("bloodletter", "dragon"):
        card = await fourth.gm("fear", source=source, hidden=True, roll=41)
        board = await fourth.round(50)
        panel = await fourth.anna.panel(board)
        menu = await fourth.anna.press(panel, "Reroll or spend a point")
        sheet = await fourth.anna("status", character="Hans")
        # What she has missed reaches back to the first fight, so it is left out.
        seen.append([card.public, board.public, panel.text.partition("Facing")[2], menu.text, sheet.public])
        assert "Afraid" in seen[-1][2] and "Terror" not in panel.text + sheet.text
        assert "Terror" not in card.public + board.public and "Rolled" not in card.public + board.public
        await fourth.gm("scene end")
    assert seen[0] == seen[1] and "Afraid" in seen[0][0]


async def test_the_whole_bestiary_is_rated(fourth):
    bestiary = Bestiary()
    assert creatures._built_in().keys() == bestiary.creatures.keys()
    for names, strength in {
        "ogre,bear,troll,minotaur,rat ogre,fimir,hippogriff,bog octopus,fenbeast,demigryph": "Fear 1, large",
        "dragon,giant,griffon,hydra,manticore,wyvern,basilisk,jabberslythe": "Terror 2, enormous",
        "skeleton,zombie,ghost": "Fear 2",
        "dire wolf": "Fear 2, large",
        "daemonette,pink horror": "Fear 2, moderate Corruption",
        "bloodletter": "Fear 3, moderate Corruption",
        "banshee,wraith": "Terror 3",
        "varghulf": "Terror 3, then Fear 4, large",
        "daemon prince": "Terror 3, large, major Corruption",
        "ghoul,vampire,wolf,boar,orc,goblin,squig,skaven,beastman,cultist": "no Fear",
        "mutant,chaos warrior": "no Fear, minor Corruption",
    }.items():
        assert {creatures.described(bestiary.exactly(name)) for name in names.split(",")} == {strength}
    listed = await fourth.anna("creature list")
    assert all(creature.name in listed for creature in bestiary.creatures.values())


def test_families():
    built_in = {creature.name for creature in Bestiary().creatures.values()}
    assert {name for family in families._LISTED.values() for name in family["members"]} <= built_in
    for creature, foe in (
        ("Wraith", "the undead"),
        ("Crypt Ghoul", "undead"),
        ("Orc", "Greenskins"),
        ("Goose", "goose"),
    ):
        assert families.is_a(creature, foe)
    for creature, foe in (("Troll", "undead"), ("Troll Slayer", "trolls"), ("", "undead")):
        assert not families.is_a(creature, foe)


def test_traits_with_levels_and_foes():
    typed = "Luck (2); pure soul fearless 2 (orcs, undead) stout-hearted"
    written = ("stout-hearted", "fearless 2 (orcs)", "fearless 2 (undead)", "pure-soul", "luck 2")
    assert parse_traits(typed) == written == parse_traits(" ".join(written))
    for bad in ("luck 0", "luck 11", "luck (undead)", "immune 2", "fearless (undead", "2", "fearless (<@1>)"):
        with pytest.raises(Refusal):
            parse_traits(bad)


async def test_scores_edited_under_4e_stay_apart_from_the_charts(game):
    async def under(rules):
        shown = await game.gm("campaign settings", rules=rules)
        profile = (await game.character()).profile
        return profile["CL"], profile["T"], "Hans is changed" in shown

    before = await game.character()
    assert await under("4e") == await under("chart") == (42, 3, False) and await game.character() == before
    await under("4e")
    await game.gm("character edit", character="Hans", profile="4 41 32 35 40 33 31 30 29 38 31 13", cl=55)
    assert await under("2e") == (42, 3, True)
    await game.gm("character edit", character="Hans", cl=43)
    assert await under("chart") == (43, 3, False)
    export = await game.gm.export()
    export["campaign"]["name"] = "Again"
    await game.gm("campaign import", file=("again.json", json.dumps(export).encode()))
    assert await under("4e") == (55, 40, True)
    await game.gm("undo")
    assert (await game.character()).profile["CL"] == 43


@pytest.mark.parametrize(("first", "second"), [("2e", "4e"), ("4e", "2e")])
async def test_a_score_that_only_one_edition_had_comes_back(table, first, second):
    await table.gm("campaign settings", rules=first)
    await table.gm("character add", name="Hans", cl=45, wp=38)
    for rules, toughness in ((second, "T 40"), (first, "T 28")):
        await table.gm("campaign settings", rules=rules)
        await table.gm("character edit", character="Hans", profile=toughness)
    await table.gm("campaign settings", rules=second)
    assert (await table.character()).profile["T"] == 40
