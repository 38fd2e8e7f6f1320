"""Whole stat blocks, with invented figures."""

import contextlib
import random

import pytest

from bot import languages
from bot.errors import Refusal
from bot.parsing import block, pasted
from bot.rules.model import Sheet

HEADINGS, NUMBERS = "M WS BS S T I Ag Dex Int WP Fel W", "4 41 32 33 34 35 36 37 38 39 30 13"
SCORES = pasted.read(NUMBERS).scores
WHOLE = f"""Odo Brack – Toll Keeper (Silver 1)
{HEADINGS}
{NUMBERS}
Skills: Cool 54, Dodge 41, Lore (Law 48, Rivers 43), Melee (Basic, Polearm) 51, Haggle
Talents: Hatred (Orcs and Goblins), Iron Will, Read/Write, Stout-hearted 2
Traits: Weapon (Halberd) +7, Size (Large), Prejudice (Elves)
Trappings: Lantern, 12 shillings
Optional: Frenzy"""


@pytest.mark.parametrize(
    "text",
    [WHOLE, WHOLE.replace("\n", " "), WHOLE.replace("\n", "\r\n"), WHOLE.replace("Skills:", "**SKILLS:**")],
)
def test_a_whole_block(text):
    read = block.read(text)
    assert read.sheet == Sheet(
        "Odo Brack",
        SCORES,
        ("stout-hearted 2", "hatred (goblins)", "hatred (orcs)", "prejudice (elves)", "iron-will"),
        size="large",
        skills={"Cool": 54, "Dodge": 41, "Lore (Law)": 48, "Lore (Rivers)": 43}
        | {"Melee (Basic)": 51, "Melee (Polearm)": 51},
    )
    assert read.ignored == [
        "Toll Keeper (Silver 1)",
        "Haggle",
        "Trappings: Lantern, 12 shillings",
        "Optional: Frenzy",
        "Read",
        "Write",
        "Weapon (Halberd) +7",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Guard 2 {HEADINGS} {NUMBERS} Skills: Cool 54", "Guard 2"),
        (f"Odo {NUMBERS} Skills: Cool: 54 Talents: Traits:", "Odo"),
        (f"{HEADINGS} {NUMBERS} Skills: Cool (54).", None),
        (f"Name: Odo Skills: Cool 54 {HEADINGS} {NUMBERS}", "Odo"),
        (f"## Odo | {HEADINGS.replace(' ', ' | ')} | |---|---| | {NUMBERS} | Skills: Cool 54", "Odo"),
    ],
)
def test_other_layouts(text, name):
    assert block.read(text) == block.Block(Sheet(name, SCORES, skills={"Cool": 54}))


def test_a_second_edition_block_s_skills_stand_on_its_profile():
    read = block.read(
        "Odo Career: Ferryman Race: Halfling — Main Profile — WS BS S T Ag Int WP Fel "
        "31% 25% 30% 41% 28% 33% 35% 29% Secondary Profile A W SB TB M Mag IP FP 1 11 3 4 4 0 2 3 "
        "Skills: Gossip +10%, Row, Perception (+20%), Juggling Talents: Frenzy Armour Points: Head 0"
    )
    assert read.sheet.skills == {"Gossip": 39, "Perception": 53, "Row": 30}
    assert (read.sheet.species, read.sheet.traits, read.sheet.fate) == ("halfling", ("frenzy",), 3)
    assert read.ignored == ["Career: Ferryman", "Juggling", "Armour Points: Head 0"]


def test_an_advance_is_no_total_under_fourth_edition():
    read = block.read(f"{NUMBERS} Skills: Perception +10, Cool 54 Dodge 41 Wounds: 12")
    assert (read.sheet.skills, read.ignored) == ({"Cool": 54, "Dodge": 41}, ["Perception +10", "Wounds: 12"])


def test_nothing_doubtful_is_taken():
    read = block.read("Skills: Dodge 4.5, Swim 40/45, Row -5 Traits: Iron, Size: Large, Frenzy")
    assert read.sheet == Sheet(traits=("frenzy",), size="large")
    assert read.ignored == ["Dodge 4.5", "Swim 40/45", "Row -5", "Iron"]


def test_lists_need_no_profile():
    assert block.read("Talents: Hatred: Orcs").sheet == Sheet(traits=("hatred (orcs)",))


@pytest.mark.parametrize(
    "line", [NUMBERS, f"{HEADINGS} {NUMBERS}", "WS: 41, Will Power: 35, I: —", "WP 35 (45)"]
)
def test_a_lone_line_reads_as_ever(line):
    alone = pasted.read(line)
    assert block.read(line) == block.Block(Sheet(scores=alone.scores), [], alone.remarks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wil 35 WS 40", "“Wil” in the profile"),
        ("Odo WS 40 WPP 35 Skills: Cool 54", "“WPP” in the profile"),
        (f"Odo {HEADINGS} {NUMBERS[2:]} Skills: Cool 54", "has 11 numbers"),
        (f"Odo {HEADINGS} {NUMBERS.replace('36', '3b')} Skills: Cool 54", "has 6 numbers"),
        (f"Odo {HEADINGS.replace('Dex', 'Dx')} {NUMBERS}", "in the profile"),
        (f"Odo {HEADINGS.replace('WS', 'WX')} {NUMBERS}", "has 12 numbers"),
        (f"{NUMBERS} Skills: Cool 900", "Cool must be from 0 to 200"),
        (f"{NUMBERS} Skills: Cool 54, Cool 44", "Cool is listed twice"),
        (WHOLE.replace("Fel W", "Fel Wnds"), "“Wnds” in the profile"),
        (f"{WHOLE} {WHOLE}", "more than one profile"),
        ("Skills: " + "Dodge, " * 101, "the limit is 100"),
        ("Talents: " + "Luck, " * 101, "can have 100"),
    ],
)
def test_a_faulty_block_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        block.read(text)


def test_any_text_gives_a_block_or_a_refusal():
    chance, read = random.Random(1986), 0
    pieces = [*WHOLE.split(), *"():,.\n-+|", "Skills:", "Traits:", "Name:", NUMBERS, HEADINGS]
    for _ in range(1500):
        with contextlib.suppress(Refusal):
            text = chance.choice(["", "Skills:", "Traits:"]) + " ".join(chance.choices(pieces, k=8))
            read += bool(block.read(text).ignored)
    assert read > 300


@pytest.mark.parametrize("campaign", ["own", "en"])
@pytest.mark.parametrize(
    ("language", "lists"),
    [
        ("de", "Fähigkeiten: Besonnenheit 54, Ausweichen 41 Talente: Hass (Untote), Eiserner Wille"),
        ("fr", "Compétences : Calme 54, Esquive 41 Talents : Haine (Morts-vivants), Volonté de fer"),
        ("es", "Habilidades: Frialdad 54, Esquivar 41 Talentos: Odio (No muertos), Voluntad de hierro"),
        ("pl", "Umiejętności: Opanowanie 54, Unik 41 Talenty: Nienawiść (Nieumarli), Żelazna Wola"),
    ],
)
def test_a_block_in_any_language(language, lists, campaign):
    code = language if campaign == "own" else campaign
    with languages.speaking(languages.translation(code)):
        read = block.read(f"Odo {NUMBERS} {lists}", code)
    assert read == block.Block(
        Sheet("Odo", SCORES, ("hatred (undead)", "iron-will"), skills={"Cool": 54, "Dodge": 41})
    )
