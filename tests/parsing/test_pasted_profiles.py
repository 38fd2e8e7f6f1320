import pytest

from bot.errors import Refusal
from bot.parsing import pasted
from bot.rules.model import profile

MAIN, SECOND = "31% 25% 30% 41% 28% 33% 35% 29%", "1 11 3 4 4 0 2 3"
MAIN_HEADINGS, SECOND_HEADINGS = "WS BS S T Ag Int WP Fel", "A W SB TB M Mag IP FP"
SCORES = {"WS": 31, "BS": 25, "S": 30, "T": 41, "Ag": 28, "Int": 33, "WP": 35, "Fel": 29}
SMALL = {"A": 1, "W": 11, "M": 4}


@pytest.mark.parametrize("line", [SECOND, f"{SECOND_HEADINGS} {SECOND}", "1* 11 3 (5) 4 4 — 2 3"])
def test_the_second_line_is_not_taken_for_the_first(line):
    read = pasted.read(line)
    assert (read.scores, read.insanity, read.fate) == (SMALL, 2, 3)
    assert "not kept" in read.remarks[-1]


@pytest.mark.parametrize("line", ["15 15 12 10 25 15 20 20", "— — 10 10 40 10 10 —", "25 0 9 9 38 10 10 0"])
def test_the_first_line_of_a_weakling_is_still_the_first(line):
    assert pasted.read(line).scores["WP"] == int(line.split()[6])


@pytest.mark.parametrize(
    "line",
    [
        f"{MAIN} {SECOND}",
        f"{MAIN_HEADINGS} {SECOND_HEADINGS} {MAIN} {SECOND}",
        f"Main Profile {MAIN_HEADINGS} {MAIN} Secondary Profile {SECOND_HEADINGS} {SECOND}",
        f"{MAIN} {SECOND_HEADINGS} {SECOND}",
        f"| {MAIN_HEADINGS} |\n|---|:-:|--:|\n| {MAIN} |\n{SECOND_HEADINGS}\n{SECOND}",
    ],
)
def test_both_lines_are_read_whole(line):
    read = pasted.read(line)
    assert (read.scores, read.insanity, read.fate) == (SCORES | SMALL, 2, 3)


def test_fourth_edition_with_and_without_its_ends():
    scores = dict(zip(profile.FOURTH_EDITION, (4, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 12), strict=True))
    assert list(scores) == ["M", "WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel", "W"]
    assert pasted.read("4 31 32 33 34 35 36 37 38 39 40 12").scores == scores
    assert pasted.read("31 32 33 34 35 36 37 38 39 40").scores | {"M": 4, "W": 12} == scores


def test_a_book_s_marks():
    read = pasted.read("4 41 — 3* 3† 7 35 1 30 33 29 – 35 (45) 31")
    assert [read.scores.get(stat) for stat in ("BS", "S", "T", "CL", "WP", "Fel")] == [
        None,
        3,
        3,
        None,
        45,
        31,
    ]
    assert read.remarks == ["WP “35 (45)” is read as 45, the score in brackets."]


@pytest.mark.parametrize(
    "line",
    [
        "Weapon Skill 31, Will Power 35",
        "weapon skill (WS): 31; will-power=35",
        "Weapon Skill Willpower 31 35",
        "WS 31 WP 35 SB 3 Toughness Bonus 3",
    ],
)
def test_full_names(line):
    assert pasted.read(line).scores == {"WS": 31, "WP": 35}


def test_letters_side_by_side_stay_apart_and_points_are_current():
    read = pasted.read("W S 11 3 Fate Points 2/3")
    assert (read.scores, read.fate) == ({"W": 11, "S": 3}, 2)


@pytest.mark.parametrize(
    "line", ["WP 35 (+10)", "+10% +5% — — — — +5% —", "WP 35 (45", "WP 35/45", f"{MAIN} 1"]
)
def test_what_could_mean_two_things_is_refused(line):
    with pytest.raises(Refusal):
        pasted.read(line)


def test_a_bonus_in_brackets_is_no_score():
    read = pasted.read("WP 35 (3) FP 2 (3)")
    assert (read.scores, read.fate, read.remarks[0]) == ({"WP": 35}, 2, "WP “35 (3)” is read as 35.")
    with pytest.raises(Refusal, match="either score"):
        pasted.read("WP 35 (10)")


def test_movement_and_wounds_may_come_last():
    read = pasted.read("31 32 33 34 35 36 37 38 39 40 4 12")
    assert read.scores == pasted.read("4 31 32 33 34 35 36 37 38 39 40 12").scores
    assert "Movement and Wounds last" in read.remarks[0]


@pytest.mark.parametrize("rest", ["12 4", "41 42", "41 42 4 12", "41 42 43 44 45 46"])
def test_an_order_that_the_numbers_belie_is_refused(rest):
    with pytest.raises(Refusal, match=r"would have [MA] .*with its headings"):
        pasted.read(f"31 32 33 34 35 36 37 38 39 40 {rest}")


@pytest.mark.parametrize(
    "line",
    [
        f"— Main Profile — {MAIN_HEADINGS} {MAIN}",
        f"— Main Profile — {MAIN}",
        f"Main Profile - {MAIN_HEADINGS} - {MAIN}",
        MAIN.replace(" ", " - "),
        ", ".join(f"{stat} - {score}" for stat, score in SCORES.items()) + ", I - —",
        " – ".join(f"{stat} {score}" for stat, score in SCORES.items()),
    ],
)
def test_a_dash_may_be_punctuation(line):
    assert pasted.read(line).scores == SCORES


def test_an_accent_tells_polish_agility_from_wounds():
    numbers = "4 31 32 33 34 35 36 37 38 39 40 12"
    read = pasted.read(f"Sz WW US S Wt I Zw Zr Int SW Ogd Żw {numbers}", "pl")
    assert read.scores == pasted.read(numbers).scores


@pytest.mark.parametrize(
    ("language", "line"),
    [("pl", "SW 36 PP 2/3"), ("fr", "FM 36 Points de Destin : 2 / 3"), ("de", "SP 2/3 WK 36")],
)
def test_points_are_current_in_any_language(language, line):
    read = pasted.read(line, language)
    assert (read.scores, read.fate) == ({"WP": 36}, 2)


def test_a_lone_heading_that_collides():
    assert pasted.read("Endurance 40", "fr").scores == {"T": 40}
    assert pasted.read("WP 35", "de").scores == {"WP": 35}
    with pytest.raises(Refusal, match="Will Power or Insanity Points"):
        pasted.read("WP 2", "de")


@pytest.mark.parametrize(("start", "count"), [(0, 12), (0, 10), (1, 10), (4, 10)])
def test_part_of_a_first_edition_line_is_refused(start, count):
    line = "4 41 32 4 3 7 35 1 30 33 29 42 35 31"
    with pytest.raises(Refusal, match="with its headings"):
        pasted.read(" ".join(line.split()[start : start + count]))


@pytest.mark.parametrize(
    ("line", "score"),
    [
        ("4 41 33 34 35 36 38 39 30 13", "WS 4"),  # 4th edition's, less two blank cells
        ("5 45 35 40 35 30 20 13", "WS 5"),  # less four
        ("10 45 35 40 35 30 25 20 20 13", "WS 10"),
        ("4 41 3 3 7 35 1 30 33 29 42 35", "BS 3"),  # 1st edition's, less two
        ("41 32 4 3 7 35 1 30", "S 4"),
        ("4 41 32 33 34 35 36 7 38 39 30 13 2 3", "S 33"),  # 4th edition's, with two more
    ],
)
def test_an_implausible_score_is_never_read_by_position(line, score):
    with pytest.raises(Refusal, match=f"would have {score}. Paste it with its headings"):
        pasted.read(line)


def test_headings_vouch_for_an_implausible_score():
    assert pasted.read("WS 4 BS 3 WP 2").scores == {"WS": 4, "BS": 3, "WP": 2}


def test_a_fourth_edition_weakling_is_read():
    assert pasted.read("4 25 - 5 5 25 35 - 10 10 - 1").scores["WP"] == 10
