import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.parsing import pasted
from bot.rules.base import limits
from bot.rules.model import profile
from bot.rules.text import names


@given(st.text())
def test_a_name_that_is_accepted_can_be_found_again(text):
    try:
        name = names.clean_name(text)
    except Refusal:
        return
    assert names.clean_name(name) == name
    assert names.find(f" {text} ", {name: 1, name + "x": 2}, "name", "") == 1


@given(st.text("ab 12", min_size=60, max_size=64), st.integers(1, 12))
def test_numbered_names_stay_distinct_and_within_the_limit(name, count):
    taken = []
    for _ in range(count):
        taken.append(names.numbered(name, taken))
    assert len(set(map(names.key, taken))) == count and max(map(len, taken)) <= limits.NAME


@pytest.mark.parametrize(
    "line",
    [
        "31 25 30 41 28 33 35 29",
        "31%\t25%\t30%\t41%\t28%\t33%\t35%\t29%",
        "WS BS S T Ag Int WP Fel 31 25 30 41 28 33 35 29",
        "| 31 | 25 | 30 | 41 | 28 | 33 | 35 | 29 |",
        "fel: 29, ws:31, BS=25, S30 T41 Agility 28 Int 33 WP 35",
    ],
)
def test_profiles_as_people_paste_them(line):
    assert pasted.scores_in(line) == dict(
        zip(profile.SECOND_EDITION, (31, 25, 30, 41, 28, 33, 35, 29), strict=True)
    )


@pytest.mark.parametrize("line", ["31 25", "WS 31 WS 32", "Luck 3", "WS 3.5", "WS -4", "WS BS 31", "I"])
def test_unclear_profiles_are_refused(line):
    with pytest.raises(Refusal):
        pasted.scores_in(line)
