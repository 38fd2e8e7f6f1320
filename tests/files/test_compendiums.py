"""Foundry's effects, talents, creatures and compendiums."""

import contextlib
import copy
import json
import random

import pytest

from bot.errors import Refusal
from bot.files.importing import creatures, party
from bot.rules.model.bestiary import Listing
from tests.files.actors import actor, change, creature, effect, item, lines

CALM = effect("Coolheaded", change("5"), transfer=True)
COPY = effect("Coolheaded", change("5"), transfer=False, origin="Actor.a.Item.calm")
TALENT = item("talent", "Coolheaded", CALM, id="calm", advances=1)
COOL = item("skill", "Cool", characteristic="wp", advances=10, modifier=0)
WORN = effect("Charm", change(5), system={"transferData": {"type": "document", "equipTransfer": True}})


def read(document):
    found = party.read(lines(document))
    return *found.sheets.values(), "\n".join([*found.ignored, *found.remarks])


@pytest.mark.parametrize(
    ("items", "effects", "will"),
    [
        ([TALENT], [], 40),
        ([TALENT], [COPY], 40),
        ([], [effect("Pointed", change(5.0, mode=2.0))], 40),
        ([TALENT], [COPY | {"origin": None}], 40),
        ([TALENT], [COPY | {"changes": [change(7, "data.characteristics.wp.initial")]}], 42),
        ([TALENT], [COPY | {"disabled": True}], 35),
        ([], [COPY], 40),
        ([TALENT, TALENT | {"_id": "again"}], [COPY, COPY | {"origin": "Actor.a.Item.again"}], 45),
        ([item("talent", "Coolheaded", CALM | {"disabled": True})], [], 35),
        ([item("trait", "Tough", CALM, disabled=True)], [], 35),
        ([item("spell", "Curse", CALM | {"transfer": False})], [], 35),
        ([item("spell", "Curse", CALM | {"flags": {"wfrp4e": {"effectApplication": "apply"}}})], [], 35),
        ([item("spell", "Curse", CALM | {"system": {"transferData": {"type": "target"}}})], [], 35),
        ([item("trapping", "Charm", WORN, equipped=True)], [], 40),
        ([item("trapping", "Charm", WORN, equipped=False)], [], 35),
        ([item("template", "Leader") | {"system": {"characteristics": {"wp": 20}}}], [], 55),
        ([], [effect("Bad night", change("-10", "system.characteristics.wp.modifier"))], 25),
        ([TALENT], [effect("Set", change(50, mode=5))], 55),
        ([], [{"name": "New", "system": {"changes": [change(5) | {"type": "subtract"}]}}], 30),
    ],
)
def test_an_effect_counts_once_and_only_in_force(items, effects, will):
    sheet, said = read(actor("Ulla", COOL, *items, effects=effects))
    assert (sheet.scores["WP"], sheet.scores["CL"]) == (will, will + 10) and "worked out" not in said


@pytest.mark.parametrize(
    "odd",
    [
        effect("Odd", change("1d10")),
        effect("Odd", change(5, mode=0)),
        effect("Odd", change(5, "system.characteristics.wp.value")),
        effect(
            "Odd",
            system={
                "scriptData": [{"trigger": "prepareData", "script": "a.characteristics.wp.modifier += 5"}]
            },
        ),
    ],
)
def test_an_effect_that_cannot_be_worked_out_is_named(odd):
    sheet, said = read(
        actor("Ulla", effects=[odd, effect("Quick", change("x", "system.details.move.value"))])
    )
    assert sheet.scores["WP"] == 35 and "“Odd” could not be worked out" in said and "Quick" not in said


@pytest.mark.parametrize(
    "name", ["Opanowanie", "Calme", "Besonnenheit", "Frialdad", "Freddezza", "Хладнокровие"]
)
def test_a_translated_skill_counts(name):
    sheet, said = read(actor("Ulla", COOL | {"name": name}, item("skill", "Odporność", advances=4)))
    assert (sheet.scores["CL"], sheet.scores["End"], said) == (45, 37, "")


def test_a_skill_in_an_unknown_language_is_found_by_its_original_or_named():
    sheet, said = read(actor("Ulla", COOL | {"name": "Rauhallisuus"}))
    assert sheet.scores["CL"] == 35 and "If it is Rauhallisuus" in said
    marked = COOL | {"name": "Rauhallisuus", "flags": {"babele": {"originalName": "Cool"}}}
    assert read(actor("Ulla", marked))[0].scores["CL"] == 45


@pytest.mark.parametrize(
    "luck", [[item("talent", "Luck", advances=2)], [item("talent", "Szczęście", advances=1)] * 2]
)
def test_talents_become_traits(luck):
    talents = (item("talent", name) for name in ("Stout-hearted", "Fearless (Undead)", "Night Vision"))
    sheet, said = read(actor("Ulla", *talents, *luck, TALENT, item("mutation", "Third Eye")))
    assert (
        sheet.traits == ("stout-hearted", "fearless (undead)", "luck 2") and said == "Night Vision\nThird Eye"
    )


def test_a_party_leaves_the_creatures_out_and_says_so():
    found = party.read(lines(creature("Bones"), actor("Ulla"), creature("Wail")))
    assert [sheet.name for sheet in found.sheets.values()] == ["Ulla"]
    assert found.remarks == ["2 creatures are left out, for `/creature import`: Bones, Wail."]


def test_a_score_of_0_is_a_score():
    assert read(actor("Husk", wp=-5))[0].scores == {"T": 33, "WP": 0, "CL": 0}


@pytest.mark.parametrize(
    ("species", "stored", "items", "nature"),
    [
        ("welf", "avg", [], ("elf", None)),
        ("Halfling", "avg", [item("talent", "Small")], ("halfling", None)),
        ("gnome", "avg", [item("talent", "Small")], (None, "small")),
        ("ogre", "lrg", [], (None, "large")),
    ],
)
def test_species_and_size(species, stored, items, nature):
    sheet, said = read(
        actor("Ulla", *items, details={"species": {"value": species}, "size": {"value": stored}})
    )
    assert (sheet.species, sheet.size) == nature and (species in said) == (nature[0] is None)


def beast(name="Thing", fear=0, terror=0, size="average", corruption="none", **more):
    return Listing(name, fear=fear, terror=terror, size=size, corruption=corruption, **more)


@pytest.mark.parametrize(
    ("document", "listing"),
    [
        (
            creature("Thing", ("Terror", "2"), ("Size", "Large"), ("Corruption", "Moderate")),
            beast("Thing", 0, 2, "large", "moderate"),
        ),
        (
            creature("Thing", ("Groza", 2), ("Taille", "Énorme"), ("Angst", "3")),
            beast("Thing", 3, 2, "enormous"),
        ),
        (
            creature("Thing", ("Fear (2)", ""), details={"size": {"value": "mnst"}}),
            beast(fear=2, size="monstrous"),
        ),
        (creature("Thing", ("Fear", "2"), ("Size", "Large"), excludedTraits=["Fear", "Size"]), beast()),
        (creature("Thing", ("Fear", "#")), beast(causes="fear")),
        (actor("Thing", *[item("talent", "Frightening")] * 2, type="npc"), beast(fear=2)),
    ],
)
def test_a_creature_is_read_from_its_traits(document, listing):
    assert list(creatures.read(lines(document))[0].values()) == [listing]


def test_a_compendium_is_a_log_of_changes():
    found = creatures.read_with_remarks(
        lines(
            {"$$indexCreated": {"fieldName": "name"}},
            creature("Draft", ("Fear", 1), id="a"),
            creature("Gone", id="b"),
            creature("Twin", ("Fear", 1), id="c"),
            creature("Bones", ("Fear", 2), id="a"),
            {"$$deleted": True, "_id": "b"},
            creature("twin", ("Fear", 3), id="d"),
            {"_id": "e", "name": "Barge", "type": "vehicle", "system": {}, "items": []},
            actor("Ulla", id="f"),
        )
    )
    assert list(found.listings.values()) == [beast("Bones", 2), beast("twin", 3)]
    assert found.remarks[0] == "twin is in the file more than once, and the later one is taken."
    assert [name.split()[0] for name in found.ignored] == ["Barge", "Ulla"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_several_actors_in_any_container(encoding):
    cast = [actor("Ulla"), actor("Otto, the Elder", type="npc", wp=40)]
    for text in (
        json.dumps(cast, indent=2),
        lines(*cast).decode().replace("\n", "\r\n\r\n"),
        json.dumps({"name": "Tale", "actors": cast}),
    ):
        sheets = party.read(text.encode(encoding)).sheets.values()
        assert [(sheet.name, sheet.scores["WP"]) for sheet in sheets] == [
            ("Ulla", 35),
            ("Otto, the Elder", 45),
        ]


REFUSED = {
    r"Actor 2 \(Otto\): characteristics.wp.initial": lines(actor("Ulla"), actor("Otto", wp="high")),
    r"Actor 2 \(Otto\): .* no Will Power": lines(actor("Ulla"), actor("Otto", characteristics={})),
    "not a whole Foundry actor or compendium": lines(actor("Ulla"), actor("Otto"))[:-20],
    "holds no Foundry actors": lines(item("talent", "Luck"), item("career", "Scribe")),
    "the limit is 200": lines(*(actor(f"N{number}") for number in range(201))),
    "10,000 entries": b"{}\n" * 10_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_one_fault_refuses_them_all(cause):
    with pytest.raises(Refusal, match=cause):
        party.read(REFUSED[cause])


def test_any_value_anywhere_is_read_or_refused():
    whole = actor(
        "Ulla",
        COOL,
        TALENT,
        item("trait", "Fear", WORN, specification=2),
        type="npc",
        effects=[COPY],
        status={"fate": {"value": 1}},
    )
    chance, read_whole = random.Random(4), 0
    for _ in range(1500):
        inner = document = copy.deepcopy(whole)
        while True:
            key = chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
            if not (inner[key] and isinstance(inner[key], dict | list)) or chance.random() < 0.15:
                break
            inner = inner[key]
        inner[key] = chance.choice([None, "", "x", -1, 1.5, 10**30, True, [], [{}], [[]], {}, {"value": []}])
        for reader in (party.read, creatures.read):
            with contextlib.suppress(Refusal):
                read_whole += bool(reader(lines(document)))
    assert read_whole > 500


def test_a_lone_creature_may_be_a_pet_unless_it_frightens():
    found = party.read(lines(creature("Rex")))
    assert found.sheets["The actor"].scores["WP"] == 35 and "/creature import" in found.remarks[0]
    with pytest.raises(Refusal, match="/creature import"):
        party.read(lines(creature("Wail", ("Terror", "2"))))
