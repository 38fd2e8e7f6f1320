import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from bot.errors import Refusal
from bot.files.importing import creatures, party
from bot.rules.base import limits
from bot.rules.model.character import Character
from bot.rules.model.sheet_values import Sheet
from bot.rules.text import names

CLEAN = "Name,CL,WP,IP,FP,Traits\nJörg,42,35,1,2,stout-hearted\nD’Arcy,30,,0,,\n"
ROWS = [
    ["Name", "CL", "WP", "IP", "FP", "Traits"],
    ["Jörg", 42, 35, 1, 2, "stout-hearted"],
    ["D’Arcy", 30, None, 0],
]
SHEETS = [Sheet("Jörg", {"CL": 42, "WP": 35}, ("stout-hearted",), 1, 2), Sheet("D’Arcy", {"CL": 30}, None, 0)]


def xlsx(*sheets, far=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        if far:
            sheet[far] = "x"
    book.save(file)
    return file.getvalue()


def ods(rows):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Party"), io.BytesIO()
    for row in rows:
        line = table.TableRow()
        for value in row:
            number = (
                {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            )
            cell = table.TableCell(**number)
            cell.addElement(text.P(text="" if value is None else value))
            line.addElement(cell)
        sheet.addElement(line)
    sheet.addElement(table.TableRow(numberrowsrepeated=1_000_000))  # as LibreOffice pads a sheet
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


def ods_with_error():
    """As LibreOffice saves a formula that failed."""
    error = b'office:value-type="string" office:string-value="" calcext:value-type="error"'
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ods(ROWS))) as book, zipfile.ZipFile(file, "w") as copy:
        for name in book.namelist():
            copy.writestr(
                name, book.read(name).replace(b'office:value-type="float" office:value="42"', error)
            )
    return file.getvalue()


def zipped(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * size)
    return file.getvalue()


VARIANTS = {
    "clean": lambda: CLEAN.encode(),
    "semicolons": lambda: CLEAN.replace(",", ";").encode(),
    "tabs": lambda: CLEAN.replace(",", "\t").encode(),
    "bom and crlf": lambda: CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac lines": lambda: CLEAN.replace("\n", "\r").encode(),
    "windows": lambda: CLEAN.encode("cp1252"),
    "unicode text": lambda: CLEAN.replace(",", "\t").encode("utf-16"),
    "title and empty rows": lambda: (
        "sep=,\nOur party; 2512\n,,,\n" + CLEAN.replace("\n", "\n\n,,,,,\n")
    ).encode(),
    "spaces": lambda: CLEAN.replace(",", " , ").replace("Jörg", ' "Jörg"').encode(),
    "numbers": lambda: CLEAN.replace("42", "42%").replace("35", "35.0").replace("30,", "30,-").encode(),
    "headings": lambda: CLEAN.replace(
        "Name,CL,WP,IP,FP", "CHARACTER,Cool (%),will power,Insanity Points,Fate"
    ).encode(),
    "ruled off": lambda: f"```\n{CLEAN}-----\n```\n".encode(),
    "totals": lambda: (CLEAN + "Total,72,35,1,2,\n").encode(),
    "averages": lambda: xlsx([*ROWS, ["Average:", 36, None, 0.5]]),
    "no last newline": lambda: CLEAN.strip().encode(),
    "xlsx": lambda: xlsx([["Notes"]], [["Our party"], [], *ROWS]),
    "xlsx percentages": lambda: xlsx([ROWS[0], ["Jörg", 0.42, 0.35, 1, 2, "stout-hearted"], ROWS[2]]),
    "ods": lambda: ods(ROWS),
}

REFUSED = {
    "nothing under it": lambda: b"Name,CL\n,\n",
    "no header row": lambda: b"Hans,42\n",
    "Row 3, column name: hans is in row 2 too": lambda: b"Name,CL\nHans,42\nhans,30\n",
    "Row 2, column CL: CL must be from 0 to 200, not 420": lambda: b"Name,CL\nHans,420\n",
    "Row 2, column CL: “4.2” is not a whole number": lambda: b"Name,CL\nHans,4.2\n",
    "Row 2, column CL: “1.000” is not": lambda: b"Name,CL\nHans,1.000\n",
    "Row 2, column name: A name cannot be blank": lambda: b"Name,CL\n,42\n",
    "“CL” and “Cool” both mean CL": lambda: b"Name,CL,Cool\nHans,42,30\n",
    "Row 2 has more cells": lambda: b"Name,CL\nHans,Jr,42\n",
    "Row 2 has a stray or unclosed quote": lambda: b'Name,CL,Notes\nHans,42,"tall\nGreta,30,\n',
    "Row 3 stops early": lambda: CLEAN.encode()[:-7],
    "“WK” is German": lambda: b"Name;KG;WK;WP;SP\nHans;31;35;2;3\n",
    "“Nom” is French": lambda: b"Nom;CC;Cl\nHans;31;35\n",
    "past the limit of 200 names": lambda: b"Name,CL\n" + b"".join(b"N%d,1\n" % n for n in range(201)),
    "not a whole XLSX": lambda: xlsx(ROWS)[:-200],
    "another kind of file": lambda: zipped(10),
    "unpacks to over": lambda: zipped(limits.UNPACKED_WORKBOOK + 1),
    "cells past the limit": lambda: xlsx(ROWS, far="XFD1048576"),
    "each hold a table": lambda: xlsx(ROWS, ROWS),
    "Row 2, column CL: “#DIV/0!” is not": lambda: xlsx([ROWS[0], ["Hans", "#DIV/0!", 35]]),
    "Row 2, column CL: “#ERROR” is not": ods_with_error,
    "1 or 100%": lambda: xlsx([["Name", "CL"], ["Hans", 1]]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variants_read_as_the_clean_file(variant):
    assert list(party.read(VARIANTS[variant]()).sheets.values()) == SHEETS


@pytest.mark.parametrize("cause", REFUSED)
def test_a_fault_is_named_with_its_place(cause):
    with pytest.raises(Refusal) as refused:
        party.read(REFUSED[cause]())
    assert cause in str(refused.value)


def test_a_character_may_be_called_total():
    found = party.read(b"Name,CL\nHans,42\nGreta,30\nTotal,50\n")
    assert [sheet.name for sheet in found.sheets.values()] == ["Hans", "Greta", "Total"]


@given(
    st.lists(st.text("ÅÉÜöë-", min_size=1, max_size=5), min_size=1, max_size=3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_short_file_with_accents_is_never_taken_for_another_encoding(words, encoding):
    name = " ".join(words)
    (sheet,) = party.read(f"Name,CL\n{name},42\n".encode(encoding)).sheets.values()
    assert sheet.name == name


def test_a_bestiary_comes_from_the_same_tables():
    rows = [["Causes", "Creature", "Fear Rating"], ["Terror", "Goose", 1], [None, "Swan", 30]]
    expected = [creatures.Listing("Goose", 1, "terror"), creatures.Listing("Swan", 30)]
    assert (
        list(creatures.read(xlsx(rows))[0].values())
        == list(creatures.read(ods(rows))[0].values())
        == expected
    )
    with pytest.raises(Refusal, match="Row 2, column causes"):
        creatures.read(b"name,causes\nGoose,dread\n")


def acceptable(name):
    try:
        return names.clean_name(name) == name
    except Refusal:
        return False


@given(
    st.lists(
        (st.text(min_size=1) | st.text("'\"=;@ a|\\", min_size=1)).filter(acceptable),
        min_size=1,
        unique_by=names.key,
    )
)
def test_any_names_come_back_from_the_csv(typed):
    data = party.write(Character(1, name, {"CL": 42}) for name in typed)
    assert [sheet.name for sheet in party.read(data).sheets.values()] == typed


@settings(max_examples=300)
@given(st.binary(max_size=8), st.integers(0, len(CLEAN)), st.integers(0, 8))
def test_a_damaged_file_is_read_or_refused(noise, place, cut):
    data = CLEAN.encode()
    try:
        assert party.read(data[:place] + noise + data[place + cut :]).sheets
    except Refusal as refusal:
        assert str(refusal)
