"""Skills and the Psychology traits, from Foundry and from tables, through the real commands."""

import pytest

from bot.files.importing import party
from tests.files.actors import actor, change, effect, item, lines
from tests.files.test_import_commands import send


def skill(name, advances, characteristic="wp", modifier=0):
    return item("skill", name, characteristic=characteristic, advances=advances, modifier=modifier)


def translated(document, english):
    return document | {"flags": {"babele": {"originalName": english}}}


def read(data, language="en"):
    found = party.read(data.encode() if isinstance(data, str) else data, language)
    (sheet,) = found.sheets.values()
    return sheet, found.ignored


async def test_a_fourth_edition_skill_is_its_characteristic_plus_advances_and_modifier(fourth):
    ulla = actor(
        "Ulla",
        skill("Cool", 10),
        skill("Charm Animal", 7, modifier=-2),
        skill("Consume Alcohol", 4, "t"),
        skill("Pipe Smoking", 1, "t"),
        skill("Channelling (Dhar)", 0),
        skill("Swim", 5, "s"),
        effects=[effect("Brave", change(5))],
    )
    assert "Ignored: Swim." in await send(fourth, "character", lines(ulla))
    ulla = await fourth.character("Ulla")
    assert ulla.skills == {"Charm Animal": 45, "Consume Alcohol": 37, "Pipe Smoking": 34}
    assert (ulla.profile["WP"], ulla.profile["CL"]) == (40, 50)


@pytest.mark.parametrize(
    ("held", "name"),
    [
        (skill("Nahkampf (Standard)", 5), "Melee (Basic)"),
        (skill("Broń Biała (Podstawowa)", 5), "Melee (Basic)"),
        (skill("Esquive", 5), "Dodge"),
        (skill("Percepción", 5), "Perception"),
        (translated(skill("Schivare", 5), "Dodge"), "Dodge"),
        (translated(skill("Sapere (Fiumi)", 5), "Lore ()"), "Lore (Fiumi)"),
    ],
)
def test_a_skill_in_any_language(held, name):
    assert read(lines(actor("Ulla", held)))[0].skills == {name: 40}


def test_a_second_edition_actor_s_trained_skills():
    listed = [
        {"name": "Gossip", "characteristic": "fel", "trained": True, "advances": 10, "modifier": 5},
        {"name": "Charm", "characteristic": "fel", "trained": False, "advances": 0, "modifier": 0},
        {"name": "Haggle", "characteristic": "fel", "trained": False, "advances": 0, "modifier": 10},
        {"name": "Read and Write", "characteristic": "wp", "trained": True},
    ]
    scores = {"wp": {"initial": 30, "talents": 5}, "fel": {"initial": 28, "talents": 0}}
    sheet, _ = read(lines({"name": "Ulla", "system": {"characteristics": scores, "skills": listed}}))
    assert sheet.skills == {"Gossip": 43, "Haggle": 24, "Read/Write": 35}


PSYCHOLOGY = {
    "en": "Animosity, Hatred, Prejudice, Phobia, Frenzy, Frightening, Iron Will, Target",
    "de": "Feindseligkeit, Hass, Vorurteil, Phobie, Raserei, Beängstigend, Eiserner Wille, Ziel",
    "es": "Animosidad, Odio, Prejuicios, Fobia, Furia, Aterrador, Voluntad de hierro, Objetivo",
    "fr": "Animosité, Haine, Préjugé, Phobie, Frénésie, Effrayant, Volonté de fer, Cible",
    "pl": "Wrogość, Nienawiść, Uprzedzenie, Fobia, Szał Bojowy, Straszny, Żelazna Wola, x",
    "ru": "Враждебность, Ненависть, Предубеждение, Фобия, Ярость, Устрашающий вид, Железная воля, цель",
}
HELD = (
    *("animosity (skaven)", "hatred (undead)", "prejudice (nobles)", "phobia 2 (mirrors)"),
    *("frenzy", "frightening 2", "iron-will"),
)


@pytest.mark.parametrize("language", PSYCHOLOGY)
async def test_each_trait_from_foundry_and_from_a_table(fourth, language):
    animosity, hatred, prejudice, phobia, frenzy, frightening, iron, blank = PSYCHOLOGY[language].split(", ")
    if language == "es":  # Furia is another trait in Polish
        await fourth.gm("campaign settings", language="es")
    ulla = actor(
        "Ulla",
        item("trait", animosity, specification="Skaven"),
        item("trait", f"{prejudice} ({blank})", specification="Nobles"),
        item("trait", prejudice, specification="Bakers", disabled=True),
        item("talent", f"{hatred} (Undead)", advances=2),
        item("psychology", f"{hatred} ({blank})"),
        item("psychology", f"{phobia} (Mirrors) 2"),
        item("psychology", frenzy),
        *(item("talent", name, advances=1) for name in (frenzy, frightening, frightening, iron, iron)),
    )
    assert f"{hatred} ({blank})" in await send(fourth, "character", lines(ulla))
    talents = f"{hatred} (Undead), {frenzy}, {frightening} 2, {iron}"
    psychology = f"{animosity} (Skaven), {prejudice} (Nobles), {phobia} 2 (Mirrors)"
    await send(fourth, "character", f"Name;Will Power;Talents;Psychology\nOdo;30;{talents};{psychology}\n")
    assert [(await fourth.character(name)).traits for name in ("Ulla", "Odo")] == [HELD, HELD]


async def test_a_skills_column_changes_those_named_and_keeps_the_rest(fourth):
    await send(fourth, "character", 'Name,Skills\nHans,"Athletics 45, Melee (Basic) 52"\n')
    card = await send(fourth, "character", "Name;Skills\nHans;Athletics 50, Cool 48, Gossip\n")
    hans = await fourth.character()
    assert (hans.skills, hans.profile["CL"]) == ({"Athletics": 50, "Melee (Basic)": 52}, 48)
    assert "Ignored: Gossip." in card
    card = await send(fourth, "character", "Name,WP,Skills\nHans,20,Athletics 900\n")
    assert card.refused("Row 2, column skills: Athletics must be from 0 to 200, not 900")
    assert await fourth.character() == hans


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Name;WP;Basic Skills;Advanced Skills\nUlla;30;Dodge 41;Swim 35\n"),
        ("de", "Name;WK;Fähigkeiten\nUlla;30;Ausweichen 41, Schwimmen 35\n"),
        ("es", "Nombre;Voluntad;Habilidades\nUlla;30;Esquivar 41, Nadar 35\n"),
        ("fr", "Nom;FM;Compétences\nUlla;30;Esquive 41, Natation 35\n"),
        ("pl", "Imię;SW;Umiejętności\nUlla;30;Unik 41, Pływanie 35\n"),
    ],
)
def test_a_skills_column_in_any_language(language, text):
    sheet, ignored = read(text, language)
    assert (sheet.skills, ignored) == ({"Dodge": 41, "Swim": 35}, [])


async def test_the_roster_s_skills_and_traits_read_back(fourth):
    long = ", ".join(f"Lore (Volume {number} of the long chronicle) {number + 1}" for number in range(97))
    await send(
        fourth,
        "character",
        f"Name;Skills;Traits\nHans;=Sums 30, Read/Write 31, Melee (Basic) 52, {long};{', '.join(HELD)}\n",
    )
    hans = await fourth.character()
    assert (len(hans.skills), hans.traits) == (100, HELD)
    _, data = await (await fourth.gm("character list")).file()
    assert b"\"'=Sums 30" in data
    other = fourth.elsewhere()
    await other.gm("campaign claim")
    assert "Ignored" not in await send(other, "character", data)
    copy = await other.character()
    assert (copy.skills, copy.traits) == (hans.skills, HELD)
