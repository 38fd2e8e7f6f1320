import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules.base import dice, limits
from tests.table import LoadedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("D100", [100], 100),
        ("d%", [7], 7),
        ("2d10+3", [4, 10], 17),
        (" d6 + 1 ", [6], 7),
        ("4d6kh3", [1, 6, 3, 3], 12),
        ("2D20kl1 − 2 d 4", [15, 9, 1, 2], 6),
        ("5", [], 5),
    ],
)
def test_dice_as_people_type_them(text, faces, total):
    loaded = LoadedDice()
    loaded.load(*faces)
    assert loaded.roll(dice.parse(text)).total == total and len(loaded.thrown) == len(faces)


@pytest.mark.parametrize(
    "text", ["", "d", "1 2", "d6+", "d0", "0d6", "d1001", "60d6+41d6", "2d6kh3", "d٦", "9" * 5000]
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal):
        dice.parse(text)


@settings(max_examples=500)
@given(
    st.text()
    | st.text("0123456789dDkhl%+- ")
    | st.from_regex(r"([+-]\d{0,3}d\d{1,4}(k[hl]\d)?){1,4}", fullmatch=True)
)
def test_any_text_gives_a_result_or_a_refusal_after_bounded_work(text):
    try:
        notation = dice.parse(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    roll = dice.Dice(random.Random(text)).roll(notation)
    assert notation.least <= roll.total <= notation.most and len(roll.faces) <= limits.DICE
    assert len(str(notation)) > 60 or dice.parse(str(notation)) == notation


@pytest.mark.parametrize("text", ["d6+1", "2d4", "2d3-d2+4", "3"])
def test_chances_match_every_throw(text):
    notation, loaded, totals = dice.parse(text), LoadedDice(), Counter()
    for faces in itertools.product(*(range(1, t.sides + 1) for t in notation.terms for _ in range(t.count))):
        loaded.load(*faces)
        totals[loaded.roll(notation).total] += 1
    assert notation.chances() == {total: Fraction(count, totals.total()) for total, count in totals.items()}
    assert notation.mean == sum(total * chance for total, chance in notation.chances().items())
