import pytest

from bot.rules.fourth_edition import creatures
from bot.rules.model.bestiary import Bestiary
from bot.rules.text import names

FEAR = (
    "skeleton,zombie,ghoul,mummy,wight,ghost,troll,ogre,rat ogre,dragon ogre,"
    "minotaur,treeman,vampire,lesser daemon"
)
TERROR = "dragon,giant,griffon,hippogriff,hydra,manticore,wyvern,wraith,spectre,greater daemon"


def test_only_becks_three_ratings_are_not_estimates():
    listed = Bestiary().creatures.values()
    assert len(listed) >= 60
    assert {c.name: c.rating for c in listed if not c.estimate} == {
        "Bear": 20,
        "Dragon": 100,
        "Bloodthirster": 250,
    }


def test_what_each_causes_under_second_edition():
    for causes, listed in (("fear", FEAR), ("terror", TERROR)):
        assert {Bestiary().exactly(name).causes for name in listed.split(",")} == {causes}
    for scene in ("charnel house", "blasphemous ritual", "vision of chaos"):
        assert Bestiary().exactly(scene).causes != "neither"


def test_every_name_alias_and_plural_leads_to_its_own_creature():
    bestiary = Bestiary()
    assert not bestiary.aliases.keys() & bestiary.creatures.keys()
    for name, creature in bestiary.named().items():
        assert name == names.key(name)
        assert bestiary.exactly(name.upper()) is creature and bestiary.exactly(f"the {name}s") is creature


@pytest.mark.parametrize(
    ("name", "fear", "terror", "size", "corruption", "estimate"),
    [
        ("varghulf", 4, 3, "large", "none", False),
        ("dire wolves", 2, 0, "large", "none", False),
        ("snotling", 0, 0, "small", "none", False),
        ("pink horror", 2, 0, "average", "moderate", True),
        ("horses", 0, 0, "large", "none", False),
        ("pegasus", 0, 0, "large", "none", False),
        ("bray shaman", 0, 0, "average", "minor", False),
    ],
)
def test_traits_under_fourth_edition(name, fear, terror, size, corruption, estimate):
    expected = creatures.CreatureTraits(True, fear, terror, size, corruption, estimate)
    assert creatures.traits_of(Bestiary().exactly(name)) == expected


async def test_a_varghulf_s_fear_outlasts_its_terror(table):
    await table.gm("campaign settings", rules="4e")
    await table.gm("character add", name="Hans", wp=35)
    assert "Terror 3, then Fear 4" in await table.gm("fear", source="varghulf", roll=99)
