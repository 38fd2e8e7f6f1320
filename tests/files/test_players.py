import io

import openpyxl
import pytest

from bot.errors import Refusal
from bot.files.importing import party

ID = 123456789012345678


def player(cell):
    found = party.read(f'Name,Player,CL\nHans,"{cell}",42\n'.encode())
    return found.users.get("Row 2") or found.sheets["Row 2"].player_name


def test_a_player_is_a_user_or_a_name():
    for cell in (ID, f"'{ID}", f"<@{ID}>", f" <@!{ID}> ", f"Anna <@{ID}>"):
        assert player(cell) == ID
    assert [player(cell) for cell in ("Anna, of Altdorf", "'@anna", "7", "", "-")] == [
        *("Anna, of Altdorf", "@anna", "7", None, None)
    ]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.23457E+17", "rounded"),
        (f"<@{ID}> <@{ID + 1}>", "several"),
        (f"Anna {ID}", "only one"),
        (f"<@&{ID}>", "only one"),
        ("9" * 19, "no Discord user"),
        ("<@0>", "no Discord user"),
        ("x" * 65, "64 characters"),
    ],
)
def test_a_doubtful_player_is_refused_with_its_place(cell, cause):
    with pytest.raises(Refusal, match=f"Row 2, column Player: .*{cause}"):
        player(cell)


def test_an_id_that_a_workbook_holds_as_a_number_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Player", "CL"])
    book.active.append(["Hans", ID, 42])
    book.save(file)
    with pytest.raises(Refusal, match="rounded"):
        party.read(file.getvalue())


def test_of_two_columns_an_id_wins_over_a_name():
    header = "Name,Player,Discord ID,CL\n"
    found = party.read(f"{header}Hans,Anna,{ID},42\nOtto,Ben,,42\nUte,Cleo,cleo_99,42\n".encode())
    assert found.users == {"Row 2": ID} and not found.ignored
    assert [sheet.player_name for sheet in found.sheets.values()] == [None, "Ben", "Cleo"]
    assert found.remarks == ["Ute: of the names for the player, “Cleo” is kept."]
    with pytest.raises(Refusal, match="several"):
        party.read(f"{header}Hans,<@{ID + 1}>,{ID},42\n".encode())


def test_a_rounded_id_beside_a_name_leaves_the_name():
    found = party.read(b"Name,Player,Discord ID,CL\nHans,Anna,1.23457E+17,42\n")
    assert (found.sheets["Row 2"].player_name, found.users) == ("Anna", {}) and "rounded" in found.remarks[0]
