"""Parties and bestiaries as GMs keep them."""

import contextlib
import random

import pytest

from bot.errors import Refusal
from bot.files.importing import creatures, party
from bot.rules.model.bestiary import Listing
from tests.files.test_tables import ods, xlsx

PARTY = [("Hans", {"CL": 42, "WP": 35}, 2, "Anna"), ("Otto, the Elder", {"CL": 30, "WP": 29}, 0, None)]
UPRIGHT = 'Name,CL,WP,Fate,Player\nHans,42,35,2,Anna\n"Otto, the Elder",30,29,0,\n'
SIDEWAYS = 'Name,Hans,"Otto, the Elder"\nCL,42,30\nWP,35,29\nFate,2,0\nPlayer,Anna,\n'
SIDEWAYS_ROWS = [
    [None, "Hans", "Otto, the Elder"],
    ["CL", 42, 30],
    ["WP", 35, 29],
    ["FP", 2, 0],
    ["Player", "Anna"],
]
MARKDOWN = """| Name | CL | WP | Fate | Player |
|:--|--:|:-:|---|---|
| **Hans** | 42 | 35 | 2/3 | Anna |
| [[Otto, the Elder]] | 30 | 29 | 0 | |
"""


def read(file, **more):
    return party.read(file.encode() if isinstance(file, str) else file, **more)


def said(found):
    return "\n".join([*found.ignored, *found.remarks])


def only(file):
    (sheet,) = read(file).sheets.values()
    return sheet


SHAPES = {
    "upright": lambda: UPRIGHT,
    "no heading over the names": lambda: UPRIGHT.removeprefix("Name"),
    "no heading, with semicolons": lambda: ";CL;WP;FP;Player\nHans;42;35;2;Anna\nOtto, the Elder;30;29;0;\n",
    "on its side": lambda: SIDEWAYS,
    "on its side, with a title": lambda: "Our party\n\n" + SIDEWAYS.replace("Name", "Stat"),
    "on its side, under Party": lambda: SIDEWAYS.replace("Name", "Party"),
    "under PC Name": lambda: UPRIGHT.replace("Name", "PC Name"),
    "beside a column for the party": lambda: UPRIGHT.replace("Player", "Player,Party,Party WP"),
    "with bonuses in brackets": lambda: UPRIGHT.replace("42", "42 (4)").replace("35", "35% (3)"),
    "on its side, with no corner": lambda: SIDEWAYS.removeprefix("Name").strip(),
    "on its side in a workbook": lambda: xlsx([[], *([None, *row] for row in SIDEWAYS_ROWS)]),
    "on its side in ods": lambda: ods(SIDEWAYS_ROWS),
    "markdown": lambda: MARKDOWN,
    "markdown in a quote": lambda: "> " + MARKDOWN.replace("\n", "\n> "),
    "ruled all round": lambda: "+--+--+\n" + MARKDOWN.replace("|:--|--:|:-:|---|---|", "+--+--+") + "+--+\n",
    "markdown in a page": lambda: f"# Party\n\nWho we are, in short.\n\n{MARKDOWN}".replace("\n", "\r\n"),
    "markdown with open sides": lambda: (
        MARKDOWN.replace("| Name", "Name").replace("\n| ", "\n").replace("Anna |", "Anna")
    ),
    "markdown in two tables": lambda: MARKDOWN.replace(
        "| [[", "\n## Away\n\nName|WP|CL|FP|Player\n-|-|-|-|-\n|[["
    ).replace("30 | 29", "29 | 30"),
    "markdown on its side": lambda: (
        "| | Hans | Otto, the Elder |\n|-|-|-|\n|**CL**|42|30|\n|WP|35|29|\n|FP|2|0|\n|Player|Anna||"
    ),
    "current and maximum": lambda: UPRIGHT.replace(",2,", ",2 / 3,").replace(",0,", ",0 of 1,"),
    "a book's marks": lambda: (
        UPRIGHT.replace("42", "42*").replace("35", "25% (35%)").replace(",2,", ",2 (3),")
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_as_the_plain_one(shape):
    sheets = read(SHAPES[shape]()).sheets.values()
    assert [(s.name, s.scores, s.fate, s.player_name) for s in sheets] == PARTY


@pytest.mark.parametrize(
    "headings",
    [
        "WP (starting),Current WP",
        "Starting WP,WP",
        "WP,WP (current)",
        "wp_initial,wp_current",
        "BaseWP,TotalWP",
        "Will Power [start],Will Power - now",
        "WP (advances),WP",
        "WP (bonus),WP (%)",
        "Max WP,WP",
    ],
)
def test_the_current_score_wins_wherever_it_stands(headings):
    first, second = headings.split(",")
    for file in (
        f"Name,{first},{second}\nHans,30,45\n",
        f"Name,{second},{first}\nHans,45,30\n",
        f",Hans\n{first},30\n{second},45\n",
    ):
        assert only(file).scores == {"WP": 45} and first in said(read(file))


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("de", "Name;WK;Aktueller WK"),
        ("de", "Name;WK (Grundwert);WK ges."),
        ("pl", "Imię;SW;Bieżąca SW"),
        ("pl", "IMIĘ;SW;BIEŻĄCA SW"),
        ("pl", "Imię;SW (pocz.);SW (akt.)"),
        ("fr", "Nom;FM;FM totale"),
        ("fr", "Nom;FM de départ;Force Mentale"),
        ("es", "Nombre;V;V (act.)"),
    ],
)
def test_the_current_score_wins_in_translation(language, headings):
    assert read(f"{headings}\nHans;30;45\n", language=language).sheets["Row 2"].scores == {"WP": 45}


def test_a_score_that_may_not_be_current_is_said_to_be():
    found = read("Name,WP (starting),WP advances\nHans,30,10\n")
    assert "Nothing gives the current WP, so “WP (starting)” is read" in said(found)
    found = read("Name,Starting WP,Current WP\nHans,30,\nGreta,30,40\n")
    assert [sheet.scores["WP"] for sheet in found.sheets.values()] == [30, 40]
    assert found.remarks == ["Hans: “Current WP” is blank, so “Starting WP” is read."]
    assert "“35 (45)” is read as 45" in said(read("Name,WP\nHans,35 (45)\n"))


def test_a_name_that_is_also_a_heading_stays_a_name():
    found = read(",Fel,Max\nCL,42,30\nWP,35,29\n")
    assert [(sheet.name, sheet.scores["CL"]) for sheet in found.sheets.values()] == [("Fel", 42), ("Max", 30)]
    assert (
        len(read("Name,CL\nMax,42\nMod,30\nHans,9\nAfter the sewer job, all are in debt, to a man\n").sheets)
        == 3
    )


def test_headings_on_two_rows_and_totals_of_points():
    sheet = only("Name,WP,,,IP,Total IP\n,Start,Adv,Current,,\nHans,30,10,40,2,9\n")
    assert (sheet.scores, sheet.insanity) == ({"WP": 40}, 2)


@pytest.mark.parametrize(
    "note",
    [
        "Updated after the sewer job",
        "Updated after the sewer job,,,,\n",
        "\nGreta left us\n",
        "* with the amulet",
        "Note that after the job, all are in debt",
        "Note: ask Anna, not the GM\n",
        "Nobody has rested since Bögenhafen,,,,\n",
        "x" * 300 + "\n",
        "Greta owes Hans 5 GC,,,,\n",
    ],
)
def test_a_note_is_skipped_and_said_to_be(note):
    for table in (UPRIGHT, SIDEWAYS, MARKDOWN):
        if table == SIDEWAYS and note.startswith("Note"):
            continue  # there it is a row with a heading of its own
        found = read(table + note)
        assert [sheet.name for sheet in found.sheets.values()] == ["Hans", "Otto, the Elder"]
        assert note.strip()[:14] in said(found)


@pytest.mark.parametrize(
    "row",
    ["NPCs,,", "The rest:,,", "-- Left in Altdorf --,,", "Notes:,ill,", ",Hans is ill,", "Hans is ill,,"],
)
def test_a_heading_or_note_between_rows_is_skipped_and_said_to_be(row):
    found = read(f"Name,CL,WP\nHans,42,35\n{row}\nOtto,30,29\n")
    assert list(found.sheets) == ["Row 2", "Row 4"] and "the note in row 3" in said(found)


@pytest.mark.parametrize(
    ("language", "rows"),
    [
        ("en", "Party average;36;32"),
        ("en", "Avg. WP;;32.5"),
        ("en", "Group total;73;65\nAverage of the party;37;33"),
        ("pl", "Średnia drużyny;36,5;32,5"),
        ("fr", "Moyenne du groupe;36;32"),
    ],
)
def test_totals_and_averages_are_nobody(language, rows):
    found = read(f"Name;CL;WP\nHans;42;35\nGreta;31;30\n{rows}\n", language=language)
    assert len(found.sheets) == 2 and "the totals in row 4" in said(found)


def test_a_name_like_a_total_stays_a_name():
    assert not said(read("Name,CL\nHans,42\nGreta,30\nAverage Joe,36\n"))
    found = read("Name,CL\nHans,42\nGreta,30\nParty average,50\n")
    assert len(found.sheets) == 3 and "“Party average” is read as a name" in said(found)


def test_points_beyond_their_pool_are_said_to_be_left_out():
    header = "Name,WP,Fate,Fortune,Resilience,Resolve,Talents\n"
    first, second = read(header + "Zed,35,2,3,1,2,\n").remarks
    assert "Fortune 3, and any above Fate plus luck" in first and "Resolve 2" in second
    assert not read(header + "Zed,35,2,3,1,2,Luck; Strong-minded\n").remarks


SECOND_EDITION = "Name,WS,WP,A,W,IP,FP,Talents\n"
BESTIARIES = [
    "Name,WP,Fear,Terror\nLurker,35,2,\nGoose,10,,\n",
    "Name,CL,Causes\nLurker,35,terror\n",
    "Name,WP,Traits\nLurker,35,Fear 2\n",
    SECOND_EDITION + 'Wight,35,30,1,12,0,0,"Frightening, Undead"\n',
    SECOND_EDITION + "Wraith,35,30,1,12,0,0,Terrifying\nGoose,20,10,1,4,0,0,\n",
]
PARTIES = [
    "Name,WP,Player,Talents\nHans,35,Anna,Terrifying\n",
    SECOND_EDITION + "Hans,35,30,1,12,0,2,Frightening\nGreta,35,30,1,12,3,0,\n",
    "Name,WP,IP,FP,Size\nOx,35,0,0,large\n",
]


@pytest.mark.parametrize("file", BESTIARIES)
def test_a_bestiary_with_profiles_is_no_party(file):
    assert creatures.read(file.encode())[0]
    with pytest.raises(Refusal, match=r"/creature import.*add a column called Player"):
        read(file)
    with pytest.raises(Refusal, match="Each name may stand once"):
        creatures.read((file + file.splitlines()[1] + "\n").encode())


@pytest.mark.parametrize("file", PARTIES)
def test_a_party_that_frightens_is_no_bestiary(file):
    assert read(file).sheets
    with pytest.raises(Refusal, match="/character import"):
        creatures.read(file.encode())


@pytest.mark.parametrize("file", ["Name,WP,Fear\nHans,35,spiders\n", "Name,WP,Fate,Fear\nHans,35,2,1\n"])
def test_a_party_may_keep_its_fears_in_a_column(file):
    assert read(file).ignored == ["column Fear"]


@pytest.mark.parametrize(
    "name", ["Greta", "Greta von der Weide", "Giant cave spider", "The Thing in the Well"]
)
def test_a_name_with_nothing_beside_it_is_no_note(name):
    assert list(read(f"Name,CL\nHans,42\n{name},\n").sheets.values())[-1].name == name


@pytest.mark.parametrize(
    ("cell", "traits", "others"),
    [
        ("Stout-hearted, Night Vision", ("stout-hearted",), ["Night Vision"]),
        ("Strong Back; Strong minded and Fear 2", ("strong-minded",), ["Strong Back", "Fear 2"]),
        ("Luck, Luck, Fearless (Undead, Daemons)", ("fearless (daemons)", "fearless (undead)", "luck 2"), []),
        ("stout fearless (undead) luck 2", ("stout-hearted", "fearless (undead)", "luck 2"), []),
        ("Luck x3, Fearless (Everything), Immunity (Poison)", ("fearless", "luck 3"), ["Immunity (Poison)"]),
        ("Read/Write, " * 30 + "Immunity to Psychology", ("immune",), ["Read", "Write"] * 30),
        ("Nieustraszony (Nieumarli, Smoki)", ("fearless (dragon)", "fearless (undead)"), []),
        ("Sans peur (Peaux-vertes). Valeureux", ("stout-hearted", "fearless (greenskin)"), []),
        ("Бесстрашие (Нежить) • Fearless (Outlaws)", ("fearless (outlaws)", "fearless (undead)"), []),
        ("Night Vision", None, ["Night Vision"]),
        ("none", (), []),
    ],
)
def test_our_traits_are_taken_from_among_others(cell, traits, others):
    for heading in ("Traits", "Talents"):
        found = read(f'Name,CL,{heading}\nHans,42,"{cell}"\n')
        assert (found.sheets["Row 2"].traits, found.ignored) == (traits, others)


def test_fourth_edition_has_its_columns():
    found = read(
        "Name,WP,Endurance,Race,Fate,Fortune,Resilience,Resolve,Corruption\n"
        "Ulla,40,45,Wood Elf,2,1/2,3,0,4\nGlim,30,,Gnome,,,,,\n"
    )
    ulla, glim = found.sheets.values()
    assert (
        ulla.scores["End"],
        ulla.species,
        ulla.fortune,
        ulla.resilience,
        ulla.resolve,
        ulla.corruption,
    ) == (45, "elf", 1, 3, 0, 4)
    assert glim.species is None and "“Gnome” is left out" in said(found)


REFUSED = {
    "Column C, row WP: “x” is not": ",Hans,Greta\nCL,42,30\nWP,35,x\n",
    "Hans is in column B too": ",Hans,Hans\nCL,42,30\n",
    "Row 7, column CL": "# Party\n\nText\n\n| Name | CL |\n|-|-|\n| Hans | x |\n",
    "Row 3 has more cells": "| Name | CL |\n|-|-|\n| Hans | 4 | 2 |\n",
    "stray `.`": "x | Name | CL | WP |\n|-|-|-|\n| Hans | 42 | 35 |\n",
    "100 tables": "".join(f"|Name|CL|\n|-|-|\n|N{n}|1|\n\n" for n in range(101)),
    "100 things": 'Name,CL,Traits\nHans,42,"' + "a," * 100 + '"\n',
    "list 100 things": "Name,CL,Traits\nHans,42," + "a. b and " * 50 + "\n",
    "Row 3 stops early": ",Hans,Greta\nCL,42,30\nWP,35",
    "could be either score": "Name,WP\nHans,35/45\n",
    "“35 .5.” could be either": "Name,WP\nHans,35 (5)\n",
    "column CL: “.10” looks like an advance": "Name,WP,Cool\nHans,35,+10\n",
    "turns 2/3 into a date": "Name,WP,Fate\nHans,35,02-Mar\n",
    "both mean WP": "Name,Current WP,WP (now)\nHans,35,45\n",
    "one character's sheet": ",WS,WP\nStarting,30,30\nAdvance,5,10\nCurrent,35,40\n,Head,Body\n",
    "“WK” is German": ",Hans\nWK,35\nWP,2\n",
    "no header row": ",CL,WP\n0,42,35\n",
    "200 columns at most": "Name,Hans\nCL,42\n" + "Skill,1\n" * 200 + "WP,35\n",
    "10,000 rows": MARKDOWN + "|||\n" * 10_000,
    "rows and 200 columns": MARKDOWN + "|" * 300,
    "past the limit of 200 names": "|Name|CL|\n|-|-|\n" + "".join(f"|N{n}|1|\n" for n in range(201)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_fault_in_any_shape_is_named_with_its_place(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


def test_a_sheet_on_its_side_gives_way_to_a_plain_one_and_is_named():
    found = read(xlsx(SIDEWAYS_ROWS, [["Name", "CL"], ["Greta", 30]]))
    assert [sheet.name for sheet in found.sheets.values()] == ["Greta"] and found.ignored == [
        "the sheet Sheet1"
    ]


@pytest.mark.parametrize(
    ("language", "code_page", "name"), [("pl", "cp1250", "Błażej"), ("fr", "cp1252", "Noël")]
)
def test_the_language_names_the_code_page(language, code_page, name):
    for encoding in (code_page, "utf-8"):
        assert read(f"Name;CL\n{name};42\n".encode(encoding), language=language).sheets["Row 2"].name == name
        assert creatures.read(f"Name;Fear\n{name};2\n".encode(encoding), language)[0]["Row 2"].name == name


def beast(name, fear=0, terror=0, **more):
    return Listing(name, fear=fear, terror=terror, **more)


NUMBERED = [beast("Bones", 2), beast("Wail", 0, 3), beast("Goose")]
TICKED = [beast("Bones", causes="fear"), beast("Wail", causes="terror"), beast("Goose")]


@pytest.mark.parametrize(
    ("file", "listings"),
    [
        ("Name,Fear,Terror\nBones,2,\nWail,-,3\nGoose,,\n", NUMBERED),
        (",Bones,Wail,Goose\nFear,2,0,no\nTerror,,Terror 3,\n", NUMBERED),
        ("Monster,Fear?,Terror?\nBones,✓,\nWail,x,✔️\nGoose,FALSE,✗\n", TICKED),
        ("Name,Causes Fear,Causes Terror\nBones,yes,no\nWail,False,True\nGoose,n,\n", TICKED),
        (
            'Name,WP,Traits\nBones,,"Fear 2, Undead"\nWail,9,Terror (3); Fearless\n'
            'Goose,5,"Bite, Optional: Big, Fear 1"\n',
            [beast("Bones", 2, kin=("undead",)), *NUMBERED[1:]],
        ),
        (
            "Name,Special Rules\nBones,Causes fear in the living\nWail,Terrifying\nGoose,Immune to Fear\n",
            TICKED,
        ),
        ("Name,Causes\nBones,Fear 2\nWail,terror: 3\n", NUMBERED[:2]),
        ("Name,Fear/Terror\nBones,Fear 2\nWail,Terror 3\n", NUMBERED[:2]),
        (
            'Name,Traits\nOx,"Size (Large), Corruption (Minor), Mental Corruption"\n',
            [beast("Ox", size="large", corruption="minor")],
        ),
        ("Name,Size,Corruption\nOx,Enormous,major\n", [Listing("Ox", size="enormous", corruption="major")]),
        ("Name,Fear,Terror\nWyrm,,80\n", [Listing("Wyrm", 80, "terror")]),
        ("Name,Rating,Causes\nWyrm,5,none\nOx,,-\n", [Listing("Wyrm", 5, "neither"), Listing("Ox")]),
    ],
)
def test_a_bestiary_as_it_is_kept(file, listings):
    assert list(creatures.read(file.encode())[0].values()) == listings


def creature_with(rules, language="en"):
    found = creatures.read_with_remarks(f'Name,Special Rules\nOx,"{rules}"\n'.encode(), language)
    return found.listings["Row 2"], said(found)


@pytest.mark.parametrize(
    "rules",
    [
        "Armour 2. Fear 2. Undead.",
        "Weapon+7 • Fear 2 • Undead",
        "Immune to poison. Causes Fear (2).Undead",
        "Immune to poison, Fear: 2, Undead, +10 vs. Terror",
        "Fear (Rating 2), Terror 3 (optional), Undead",
        "Fear 2, Undead. Immune to poison, fear and terror. Does not cause terror.",
        "Strach 2, Ożywieniec. Opcjonalne: Pancerz 2, Groza 2",
        "Peur 2 et Mort-vivant. Traits facultatifs : Armure 2, Terreur 2",
        "Miedo 2, No muerto, Opcional: Armadura 2, Terror 2",
        "Angst 2, Untot. Optionale Merkmale: Rüstung 2, Entsetzen 2",
    ],
)
def test_special_rules_in_any_punctuation_and_without_the_optional_ones(rules):
    assert creature_with(rules)[0] == beast("Ox", 2, kin=("undead",))


def test_optional_traits_end_with_their_cell():
    listings, _ = creatures.read(b"Name,Traits,Talents\nOx,Optional: Terror 2,Frightening\n")
    assert listings["Row 2"] == beast("Ox", 1)


@pytest.mark.parametrize(
    "rules",
    [
        "Causes fear in creatures under 10 feet tall",
        "Causes fear 10 yards around it",
        "Fear (10 yards)",
        "Oxen cause fear in 2 kinds of people.",
        "Provoque la peur à 3 mètres",
    ],
)
def test_a_number_in_prose_is_no_rating_and_the_reading_is_said(rules):
    listing, remarks = creature_with(rules)
    assert listing == beast("Ox", causes="fear") and "is read as fear, whoever faces it" in remarks


@pytest.mark.parametrize(
    ("dread", "talents"),
    [
        ("terror", "Przerażający Terrifiant Schreckenerregend Terrorífico"),
        ("fear", "Straszny Effrayante Furchteinflößend Temible"),
        ("unsettling", "Niepokojący Troublant Beunruhigend Inquietante"),
    ],
)
def test_second_edition_s_talents_in_translation(dread, talents):
    assert {creature_with(talent)[0].dread for talent in talents.split()} == {dread}


@pytest.mark.parametrize("pair", ["WAHR;FALSCH", "PRAWDA;FAŁSZ", "VRAI;FAUX", "VERDADERO;FALSO", "☑;☐"])
def test_a_checkbox_in_any_spreadsheet_s_language(pair):
    listings, _ = creatures.read(f"Name;Fear;Terror\nOx;{pair}\n".encode())
    assert listings["Row 2"] == beast("Ox", causes="fear")
    assert [only(f"Name;CL;Retired\nHans;9;{box}\n").retired for box in pair.split(";")] == [True, False]


def test_a_bestiary_s_section_is_no_creature():
    listings, ignored = creatures.read(b"Name,Fear,Terror\nUndead,,\nBones,2,\nWolf,,\n")
    assert [one.name for one in listings.values()] == ["Bones", "Wolf"] and "Undead" in ignored[0]


def test_a_creature_s_other_traits_are_named():
    assert creatures.read(b'Name,Traits\nOx,"Fear 2, Undead, Bite, Large, Luck"\n')[1] == ["Bite", "Luck"]


@pytest.mark.parametrize("files", [300, pytest.param(1500, marks=pytest.mark.slow)])
def test_any_damaged_shape_is_read_or_refused(files):
    chance, read_whole = random.Random(2512), 0
    pieces = [*',;|\n"-*(/ ', "", "Name", "Fear", "WP", "Current", "Traits", "\n\n", "|-|", "é"]
    for _ in range(files):
        text = chance.choice([UPRIGHT, SIDEWAYS, MARKDOWN, "Name,Fear,Traits\nBones,2,Luck (2)\n"])
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 6) :]
        for reader in (party.read, creatures.read):
            with contextlib.suppress(Refusal):
                read_whole += bool(reader(text.encode()))
    assert read_whole > 300 * files / 1500


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Special Rules", "Drinks blood"),
        ("Terror", "no"),
        ("Fear,Terror", "-,"),
        ("Fear", "living creatures"),
        ("Fear/Terror", "F"),
        ("Family", "x" * 100),
    ],
)
def test_a_rated_creature_keeps_what_it_causes_unless_the_file_says(headings, cells):
    listings, _ = creatures.read(f"Name,Rating,{headings}\nVampire,30,{cells}\n".encode())
    assert listings["Row 2"] == Listing("Vampire", 30)


@pytest.mark.parametrize(("cell", "dread"), [("no", "neither"), ("Terror", "terror")])
def test_a_word_under_fear_counts_beside_a_rating(cell, dread):
    assert creatures.read(f"Name,Rating,Fear\nOx,30,{cell}\n".encode())[0]["Row 2"].dread == dread


@pytest.mark.parametrize("file", ["Name,Traits,Fear\nOx,Undead,2x\n", "Name,Rating,Causes\nOx,5,F\n"])
def test_a_fault_in_what_a_bestiary_is_for_refuses_it(file):
    with pytest.raises(Refusal, match="Row 2, column"):
        creatures.read(file.encode())


@pytest.mark.parametrize(("cells", "traits"), [(",-", None), ("-,Night Vision", ()), ("-,Luck", ("luck",))])
def test_a_dash_clears_traits_only_under_traits(cells, traits):
    assert only(f"Name,Traits,Talents\nHans,{cells}\n").traits == traits


@pytest.mark.parametrize("note", ["base + adv", "incl. advances", "with bonus", "without advances"])
def test_a_heading_that_mentions_advances_may_be_a_whole_score(note):
    assert only(f"Name,CL,WP ({note})\nHans,42,45\n").scores["WP"] == 45


def test_a_rating_has_no_parts():
    for file in (b"Name,Rating (modifier)\nOx,10\n", b"Name,Rating (modifier),Rating\nOx,5,10\n"):
        assert creatures.read(file)[0]["Row 2"].rating == 10


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Fear", "yes"),
        ("Rating", "5"),
        ("Fortune", "12 GC"),
        ("Endurance", "+10"),
        ("Endurance", "yes"),
        ("Corruption", "minor"),
        ("End", "2024-05-01"),
        ("Max Wounds", "12+2"),
        ("Discord ID", "1.23457E+17"),
        ("Actual Name", "Johann"),
        ("PC Name", "Johann"),
        ("Talents", "a;" * 100),
    ],
)
def test_a_table_s_own_column_is_left_out_and_said_to_be(heading, cell):
    file = f"Name,CL,WP,{heading}\nHans,42,35,{cell}\n"
    assert only(file) == only("Name,CL,WP\nHans,42,35\n") and "column" in said(read(file))


def test_of_race_and_species_the_first_is_read():
    found = read("Name,CL,Race,Species\nHans,42,Dwarf,Human\n")
    assert (found.sheets["Row 2"].species, found.ignored) == ("dwarf", ["column Species"])


@pytest.mark.parametrize("rest", ["Fear\nHans,fearless,spiders", "Rating\nHans,fearless,5"])
def test_an_update_of_traits_is_no_bestiary(rest):
    assert only(f"Name,Traits,{rest}\n").traits == ("fearless",)


@pytest.mark.parametrize("above", ["PCs,,,Fate", "Character,,,Talents\n", "Character,,,Fate"])
def test_group_headings_are_not_the_header(above):
    sheet = only(f"{above}\nName,CL,WP,Notes\nHans,42,35,x\n")
    assert (sheet.name, sheet.scores) == ("Hans", {"CL": 42, "WP": 35})


def test_beside_a_tick_x_is_a_cross():
    listings, _ = creatures.read("Name,Fear,Terror\nBones,✓,x\nWail,x,✓\nGoose,X,x\n".encode())
    assert list(listings.values()) == TICKED
    assert [s.retired for s in read("Name,Retired\nHans,✓\nOtto,x\n").sheets.values()] == [True, False]


def test_a_heading_may_say_which_of_two_numbers_is_current():
    sheet = only("Name,WP current (starting),CL (base/now),Fate (max/current)\nHans,40 (30),35/45,3/2\n")
    assert (sheet.scores, sheet.fate) == ({"WP": 40, "CL": 45}, 2)


def test_a_harmless_creature_is_no_note():
    rows = "Rat,,\nWitch,,\nGiant black forest spider,,\nWitches,,\nBat,2,\n"
    listings, _ = creatures.read(f"Name,Fear,Terror\n{rows}".encode())
    assert [one.name for one in listings.values()] == ["Rat", "Witch", "Giant black forest spider", "Bat"]


@pytest.mark.parametrize(
    "file",
    [
        "Name,CL,WP\nHans,42,35\nNeeds checking,,\n",
        "Name,CL,Species\nHans,42,\n,,Dwarf\n",
        "Stat,Hans,Notes\nCL,42,\nWP,35,\n",
        "Stat,Hans,Comments\nCL,42,ask Anna\nWP,35,\n",
    ],
)
def test_a_short_note_or_a_column_of_notes_is_nobody(file):
    assert only(file).name == "Hans" and "the note in" in said(read(file))
