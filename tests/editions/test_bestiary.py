from bot.rules.model.bestiary import Bestiary
from bot.rules.text import names

FEAR = (
    "skeleton,zombie,ghoul,mummy,wight,ghost,troll,ogre,rat ogre,dragon ogre,"
    "minotaur,treeman,vampire,lesser daemon"
)
TERROR = "dragon,giant,griffon,hippogriff,hydra,manticore,wyvern,wraith,spectre,greater daemon"


def test_only_becks_three_ratings_are_not_estimates():
    creatures = Bestiary().creatures.values()
    assert len(creatures) >= 60
    assert {c.name: c.rating for c in creatures if not c.estimate} == {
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
