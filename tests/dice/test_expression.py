import contextlib
import random

import pytest

from bot.errors import Refusal
from bot.parsing import expression
from bot.rules.base import dice, limits
from tests.table import LoadedDice

# Each gives the dice thrown, the faces that they show, and the totals.
ROLLS = {
    ("k100", "1W100", "d00", "1d%", "K%", "1T100", "+d100", "1 d 100"): ([100], [57], [57]),
    ("2w10+3", "2k10 + 3", "2d10 [falling] + 3 [armour]"): ([10, 10], [4, 9], [16]),
    ("3д6", "3к6", "3Д6"): ([6, 6, 6], [1, 2, 4], [7]),
    ("4d6k3", "4k6k3", "4d6 kh3", "4w6kh3 keeping my nerve"): ([6] * 4, [1, 6, 3, 3], [12]),
    ("2d10 keeping my nerve", "2d10 klaus"): ([10, 10], [4, 9], [13]),
    ("d10*10", "d10x10", "10 x d10", "10×d10", "10*d10", "2x5*d10"): ([10], [7], [70]),
    ("2d10 x 5", "2d10×5"): ([10, 10], [4, 9], [65]),
    ("(d6+1)*10", "10x(d6+1)"): ([6], [3], [40]),
    ("d6+1*10", "20-d6-4", "-d6+16", "39/d6"): ([6], [3], [13]),
    ("d10/2", "d10 ÷ 2", "d10/4*2"): ([10], [7], [4]),
    ("3#d100", "3x d100", "3xd100", "3 # k100 vs 40 goblins"): ([100] * 3, [5, 50, 99], [5, 50, 99]),
    ("2#2d6+1", "2x2d6+1"): ([6] * 4, [1, 2, 3, 4], [4, 8]),
    ("2+3",): ([], [], [5]),
}


@pytest.mark.parametrize("texts", ROLLS, ids=lambda texts: texts[0])
def test_dice_as_people_write_them(texts):
    sides, faces, totals = ROLLS[texts]
    for text in texts:
        loaded = LoadedDice()
        loaded.load(*faces)
        throws = expression.parse(text).throw(loaded)
        assert (text, [throw.total for throw in throws], loaded.thrown) == (text, totals, sides)


@pytest.mark.parametrize(
    ("text", "target", "label"),
    [
        ("d100 # nerve", None, "nerve"),
        ("d100#nerve +10 vs 3", None, "nerve +10 vs 3"),
        ("d100 keeping my Nerve", None, "keeping my Nerve"),
        ("d100 [falling]", None, "falling"),
        ("d100[cool vs 3]", None, "cool vs 3"),
        ("d100, x-ray", None, "x-ray"),
        ("d100 - nerve", None, "nerve"),
        ("d100 vs skeleton", None, "vs skeleton"),
        ("d100 for round 2", None, "for round 2"),
        ("d100 for <@123>", None, "for @someone"),
        ("d100 vs 42", "≤42", ""),
        ("d100vs42", "≤42", ""),
        ("d100<=42", "≤42", ""),
        ("d100 VS. 42% # nerve", "≤42", "nerve"),
        ("d100 ≤ 42+20 nerve", "≤62", "nerve"),
        ("d100 nerve vs 42 − 50", "≤-8", "nerve"),
        ("d100 vs Cool 42", "≤42", "Cool"),
        ("Cool: d100 against 42", "≤42", "Cool"),
        ("d100 vs WP35", "≤35", "WP"),
        ("d100 vs SW: 35", "≤35", "SW"),
        ("d100 vs my Will Power 15 nerve", "≤15", "my Will Power nerve"),
        ("d100 vs 2 # trolls", "≤2", "trolls"),
        ("d100 vs 42 troll", "≤42", "troll"),
        ("d100 vs 15+20 nerve", "≤35", "nerve"),
        ("d100 vs the troll in round 2", None, "vs the troll in round 2"),
        ("d100 vs 42/2 [axe] hex", "≤21", "axe hex"),
        ("d100 vs 4*10", "≤40", ""),
        ("d100<42", "<42", ""),
        ("d100 >= 42", "≥42", ""),
    ],
)
def test_a_target_and_a_label(text, target, label):
    read = expression.parse(text)
    assert read.is_d100 and read.label == label
    assert (read.target and f"{read.target.comparison}{read.target.number}") == target


@pytest.mark.parametrize(("sign", "passes"), [("<", [6]), ("<=", [6, 7]), (">=", [7, 8]), (">", [8])])
def test_each_comparison_has_its_edge(sign, passes):
    assert expression.parse("2d6 vs 7 morale").target.number == 7
    assert list(filter(expression.parse(f"2d6{sign}7").target.met_by, (6, 7, 8))) == passes


REFUSED = {
    "Did you mean `d100`": ["100", "100 vs 42", "3#100", "0"],
    "Did you mean `d20`": ["20 # luck"],
    "is not dice": [
        "",
        "nerve",
        "d",
        "d6+",
        "d6 +",
        "(d6",
        "d6)",
        "d6!",
        "4d6dl1",
        "d10*1.5",
        "d10*1,5",
        "2(d6)",
        "d100 vs 42 x3",
        "d100 vs 42/45 nerve",
    ],
    "part of the roll or a label": [
        "d100 42",
        "d6 d8",
        "d100, d10",
        "d10 fire +3",
        "4d6 drop lowest",
        "d6 + a",
        "d100 fear vs 2 trolls",
        "d100 vs Troll 2",
        "d100 vs 12 guards",
        "d10+3 vs 2 trolls",
        "d100 vs d10",
        "d100 vs W100",
    ],
    "A target is a number": ["d100 vs 2d10"],
    "divides by 0": ["d10/0", "d10/(d1-1)"],
    "the limit is 100": ["51#2d6", "60d6*41d6"],
    "repeats must be": ["0#d6", "101x d6"],
    "60 characters": ["(" * 100 + "d6" + ")" * 100, "d6" + "+1" * 30, "9" * 200],
    "A total must be": ["d6*100000*100000"],
    "characters at most": ["d6 " + "a" * 201, "9" * 6000],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_unclear_or_too_much_is_refused(cause):
    for text in REFUSED[cause]:
        with pytest.raises(Refusal, match=cause):
            expression.parse(text).throw(LoadedDice())


PIECES = [*"0123456789dkWдx×*/+-−()#[]%<>=:,. İß\0", "d100", "2d10", "4d6kh3", " vs ", "99", " nerve", "<@1>"]


def test_any_text_gives_a_result_or_a_refusal_after_bounded_work():
    chance, rolled = random.Random(1986), 0
    for _ in range(20_000):
        text = "".join(chance.choices(PIECES + PIECES[-7:] * 3, k=chance.choice([2, 3, 4, 6, 12, 80])))
        loaded = LoadedDice()
        with contextlib.suppress(Refusal):
            throws = expression.parse(text).throw(loaded)
            assert all(abs(throw.total) <= limits.TALLY for throw in throws)
            rolled += 1
        assert len(loaded.thrown) <= limits.DICE
    assert rolled > 500


def test_plain_notation_totals_what_it_always_did():
    chance, compared = random.Random(1), 0
    for _ in range(5000):
        text = "".join(chance.choices([*"123d%khl+- ", "d6", "4d6"], k=chance.randint(1, 7)))
        try:
            notation = dice.parse(text)
        except Refusal:
            continue
        if notation.terms:
            (throw,) = expression.parse(text).throw(LoadedDice())
            assert (text, throw.total) == (text, LoadedDice().roll(notation).total)
            compared += 1
    assert compared > 300
