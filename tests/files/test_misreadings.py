"""Files and lines that could give a wrong value in silence, through the real commands."""

import pytest

from bot.rules.fourth_edition.creatures import CreatureTraits
from bot.rules.model import Bestiary, Kin
from tests.files.actors import actor, creature, item, lines
from tests.files.test_import_commands import send


async def listed(table, name):
    return Bestiary((await table.state()).creatures.values()).exactly(name)


@pytest.mark.parametrize("first", ["chart", "1e", "2e", "4e"])
async def test_what_a_creature_causes_does_not_depend_on_the_rules_it_was_imported_under(game, first):
    await game.gm("campaign settings", rules=first)
    await send(game, "creature", "Name,Traits\nMoth,Size (Tiny)\nWailer,Terror 3\nOx,Size (Large)\n")
    await game.gm("campaign settings", rules="2e")
    causes = [(await listed(game, name)).causes for name in ("Moth", "Wailer", "Ox")]
    assert causes == ["neither", "terror", "fear"]
    assert "Terror" in await game.gm("odds", source="Wailer")


async def test_a_size_given_under_fourth_edition_carries_over_only_where_it_matters(fourth):
    sizes = {"Gnat": "tiny", "Whale": "enormous", "Wraith": "large", "Troll": "average", "Vampire": "small"}
    for name, size in sizes.items():
        await fourth.gm("creature add", name=name, size=size)
    await fourth.gm("campaign settings", rules="2e")
    causes = [(await listed(fourth, name)).causes for name in sizes]
    assert causes == ["neither", "terror", "terror", "neither", "fear"]


async def test_a_line_that_lost_its_blank_cells_is_refused(fourth):
    before = await fourth.state()
    for command in ("character add", "npc add"):
        card = await fourth.gm(command, name="Odo", profile="4 41 33 34 35 36 38 39 30 13")
        assert card.refused("would have WS 4. Paste it with its headings")
    assert await fourth.state() == before


async def test_the_translation_modules_names(fourth):
    terror, fear = "Аура ужаса", "Аура страха"  # noqa: RUF001
    compendium = lines(
        creature("Вий", (terror, "3"), ("Размер", "Большой"), ("Источник скверны", "Сильное")),
        creature("Упырь", (fear, 2)),
        creature("Sumpfding", ("Korrumpierend", "Gering"), ("Grauen", "4"), ("Amphibisch", "")),
    )
    card = await send(fourth, "creature", compendium)
    assert "Ignored: Grauen (4)." in card
    assert [(await listed(fourth, name)).of(CreatureTraits) for name in ("Вий", "Упырь", "Sumpfding")] == [
        CreatureTraits(True, terror=3, size="large", corruption="moderate"),
        CreatureTraits(True, fear=2),
        CreatureTraits(True, corruption="minor"),
    ]
    await send(fourth, "character", lines(actor("Ulla", item("talent", "Glückspilz", advances=2))))
    assert (await fourth.character("Ulla")).traits == ("luck 2",)


async def test_a_monster_s_wounds_are_read(fourth):
    await send(fourth, "character", "Name,WP,W\nOdo,30,224\n")
    await fourth.gm("character edit", character="Hans", profile="6 65 60 65 65 60 25 15 45 85 25 312")
    assert [(await fourth.character(name)).profile["W"] for name in ("Odo", "Hans")] == [224, 312]
    assert (await send(fourth, "character", "Name,WP\nOdo,224\n")).refused("from 0 to 200")


async def test_a_monster_s_wounds_survive_an_export(fourth):
    await send(fourth, "character", "Name,W\nHans,224\n")
    _, data = await (await fourth.gm("campaign export")).file()
    other = fourth.elsewhere()
    await send(other, "campaign", data)
    assert (await other.character()).profile["W"] == 224


async def test_a_full_stop_makes_no_new_family(game):
    await send(game, "creature", "Name,Rating,Family\nWailer,40,Spirit. \n")
    assert (await listed(game, "Wailer")).of(Kin).families == ("spirit",)
