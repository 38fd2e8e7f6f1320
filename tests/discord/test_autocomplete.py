"""Enter takes the first choice, and a client may send back a choice's label in place of its value."""

import pytest


async def choices(person, command, option, typed=""):
    return list(await person.complete(command, option, typed))


@pytest.mark.parametrize("rules", ["chart", "2e", "4e"])
@pytest.mark.parametrize(
    ("typed", "first"), [("dragon", "Dragon"), ("GIANT", "Giant"), ("wyrm", "Dragon"), ("trolls", "Troll")]
)
async def test_the_creature_that_is_named_comes_first(game, rules, typed, first):
    await game.gm("campaign settings", rules=rules, pings=True)
    for source in ("Dragon Ogre", "Giant Rat"):
        await game.gm("fear", source=source)
    for command in ("fear", "terror", "odds"):
        assert (await choices(game.anna, command, "source", typed))[0] == first


async def test_an_exact_name_comes_first_in_every_list(game):
    for name in ("Annika", "Ann"):
        await game.gm("character add", name=name, cl=30)
    for source in ("Dragon Ogre", "Dragon"):
        await game.gm("fear", source=source)
        await game.gm("creature add", name=source, rating=5)
    assert await choices(game.gm, "fear", "who", "ann") == ["Ann", "Annika"]
    assert await choices(game.gm, "fear", "who", "Hans, ann") == ["Hans, Ann", "Hans, Annika"]
    assert await choices(game.gm, "status", "character", "Ann") == ["Ann", "Annika"]
    for command, option in [("engage", "source"), ("creature add", "name"), ("creature remove", "name")]:
        assert (await choices(game.gm, command, option, "dragon"))[0] == "Dragon"


async def test_with_nothing_typed_the_scene_comes_first_and_then_the_latest_met(game):
    for source in ("wight", "troll", "ghoul"):
        await game.gm("fear", source=source)
    await game.gm("fear", source="the well", rating=33)
    await game.gm("scene end")
    await game.gm("fear", source="bear")
    await game.restart()
    for person in (game.gm, game.anna):
        offered = await person.complete("fear", "source")
        assert list(offered)[:5] == ["Bear", "the well", "Ghoul", "Troll", "Wight"]
        assert offered["Bear"] == "Bear · in the scene" and len(offered) == 25


@pytest.mark.parametrize(
    ("command", "option", "near", "begun"),
    [
        ("fear", "source", "dragon of ash", "drag"),
        ("creature add", "name", "dragon of ash", "drag"),
        ("disorder add", "name", "Fear of fire", "fireb"),
    ],
)
async def test_free_text_is_offered_and_leads_unless_it_is_part_of_a_name(game, command, option, near, begun):
    assert (await choices(game.gm, command, option, near))[0] == near
    offered = await choices(game.gm, command, option, begun)
    assert offered[0].lower().startswith(begun) and offered[0] != begun and offered[-1] == begun


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_every_label_is_taken_as_its_value(game, rules):
    await game.gm("campaign settings", rules=rules, pings=True)
    await game.gm("creature add", name="Unit · 7", rating=7)
    await game.gm("fear", source="ghoul")
    await game.gm("fear", source="wight", hidden=True)
    await game.gm("disorder add", who="Hans", name="Firebug")
    await game.gm("npc add", name="Watchmen", count=2, cl=30)
    await game.gm("modifier add", who="Hans", amount=10, reason="Blessing")
    for command in game.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            if (
                option.autocomplete
                and option.type.name == "string"
                and command.name not in ("fear", "terror", "odds")
                and (command.qualified_name, option.name) != ("test", "stat")  # `tests/everyday` tries each
            ):
                offered = await game.gm.complete(command.qualified_name, option.name)
                assert offered and list(offered) == list(offered.values()), (command.name, option.name)
    for typed in ("dragon", "troll", "ghoul", "wight", "unit"):
        value, label = next(iter((await game.gm.complete("odds", "source", typed)).items()))
        assert label != value and (await choices(game.gm, "fear", "source", label))[0] == value
        assert f"{value} · " in await game.gm("odds", source=label)
        await game.gm("fear", source=label)
    names = [source["name"] for source in (await game.gm.export())["sources"]]
    assert names == ["Ghoul", "Wight", "Dragon", "Troll", "Unit · 7"]
