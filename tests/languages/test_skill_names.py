"""Skills in each language: how they are typed, stored and shown."""

import pytest

from bot import languages
from bot.rules.text import skills
from bot.ui.text import bare

SECOND = {*skills.BASIC_2E, *skills.ADVANCED_2E}
FOURTH = {*skills.BASIC_4E, *skills.ADVANCED_4E, *skills.SCORES, *skills.SPECIALISED}


def speaking(code):
    return languages.speaking(languages.translation(code))


@pytest.mark.parametrize("code", languages.codes())
@pytest.mark.parametrize("edition", [SECOND, FOURTH], ids=["2e", "4e"])
def test_every_name_of_a_skill_means_that_skill_and_no_other(code, edition):
    spellings = languages.translation(code).entries.get(languages.SPELLINGS, {})
    with speaking(code):
        for skill in edition:
            assert skills.named(skill.lower()) == skill
            others = [] if skill in skills.SPECIALISED else spellings.get(skill, "").split(", ")
            for typed in filter(None, (bare(skills.term(skill)), *others)):
                assert skills.as_in(skills.named(typed.upper()), edition) == skill, typed
                assert skills.named_anywhere(typed) == skills.named(typed), typed


@pytest.mark.parametrize(
    ("code", "typed", "stored", "shown"),
    [
        ("pl", "bron biala (podstawowa)", "Melee (Basic)", "Broń Biała (Podstawowa)"),
        ("pl", "Spostrzegawczość", "Perception", "Percepcja"),
        ("pl", "Język (Magiczny)", "Language (Magick)", "Język (Magiczny)"),
        ("pl", "Lore (magia)", "Lore (Magick)", "Wiedza (Magia)"),
        ("fr", "Commérage", "Gossip", "Ragot"),
        ("fr", "Corps à corps (Armes d’hast)", "Melee (Polearm)", "Corps à corps (Armes d'hast)"),
        ("de", "Beruf (schmied)", "Trade (Schmied)", "Beruf (Schmied)"),
        ("es", "Cuerpo a cuerpo (esgrima)", "Melee (Fencing)", "Cuerpo a cuerpo (De Esgrima)"),
        ("es", "remos", "Remos", "Remos"),
        ("en", "melee (two handed)", "Melee (Two-Handed)", "Melee (Two-Handed)"),
        ("en", "Zechen", "Zechen", "Zechen"),
    ],
)
def test_a_skill_is_stored_in_english_and_shown_in_the_language(code, typed, stored, shown):
    with speaking(code):
        assert skills.parse(f"{typed} 45") == {stored: 45}
        assert bare(skills.term(stored)) == shown


def test_a_file_may_name_a_skill_in_any_language():
    typed = ["Nahkampf (Standard)", "Résistance", "Mocna Głowa", "Tocar ()", "Read and Write", "Juggling", ""]
    found = ["Melee (Basic)", "Endurance", "Consume Alcohol", "Play", "Read/Write", None, None]
    assert list(map(skills.named_anywhere, typed)) == found


def test_a_renamed_skill_is_found_under_either_name():
    assert skills.as_in("Climb", SECOND) == "Scale Sheer Surface"
    assert skills.as_in("Speak Language (Khazalid)", FOURTH) == "Language (Khazalid)"
    sheet = {"Dodge Blow": 40, "Stealth": 30, "Stealth (Urban)": 50}
    asked = ["Dodge", "Silent Move", "Stealth (Urban)", "Stealth (Rural)", "Climb"]
    assert [skills.total_of(sheet, skill) for skill in asked] == [40, 30, 50, 30, None]
