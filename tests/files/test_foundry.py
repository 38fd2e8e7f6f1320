import json

import pytest

from bot.errors import Refusal
from bot.files.importing import party
from bot.rules.model.sheet_values import Sheet

FIRST = {
    "characteristics": {
        "m": {"initial": 4, "purchased": 0},
        "s": {"initial": 3, "purchased": 1},
        "i": {"initial": 35, "purchased": 0},
        "cl": {"initial": 32, "purchased": 1, "career": 3},
        "wp": {"initial": 25, "purchased": 2},
    },
    "status": {"insanity": 3, "fate": {"value": 2, "max": 3}},
}
SECOND = {
    "characteristics": {"wp": {"initial": 30, "talents": 5, "career": 20, "advances": 10, "misc": -1}},
    "secondary": {"insanityPoints": {"initial": 0, "misc": 4}, "fatePoints": {"initial": 3, "misc": -1}},
}
FOURTH = {
    "characteristics": {
        "wp": {"initial": 30, "advances": "5", "modifier": 2},
        "i": {"initial": 41, "advances": None},
    },
    "status": {"fate": {"value": 1}},
}
COOL = {"advances": {"value": 10}, "modifier": {"value": 1}}


def read(actor, encoding="utf-8"):
    (sheet,) = party.read(
        json.dumps({"name": "Jörg", **actor}, ensure_ascii=False).encode(encoding)
    ).sheets.values()
    return sheet


@pytest.mark.parametrize("under", ["system", "data"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_system_adds_up_its_parts(under, encoding):
    assert read({under: FIRST}, encoding) == Sheet(
        "Jörg", {"M": 4, "S": 4, "I": 35, "CL": 42, "WP": 45}, None, 3, 2
    )
    assert read({under: SECOND}, encoding) == Sheet("Jörg", {"WP": 44}, None, 4, 2)
    items = [{"name": "Cool", "type": "trait", under: {}}, {"name": "Cool", "type": "skill", under: COOL}]
    assert read({under: FOURTH, "items": items}, encoding) == Sheet(
        "Jörg", {"WP": 37, "I": 41, "CL": 48}, fate=1
    )


@pytest.mark.parametrize(
    ("actor", "cause"),
    [
        ({"system": {"abilities": {}}}, "no Will Power"),
        ({"system": {"characteristics": {"wp": {"initial": 0, "talents": 0}}}}, "blank form"),
        (
            {"system": {"characteristics": {"wp": {"initial": "high", "advances": 0}}}},
            "characteristics.wp.initial",
        ),
        ({"system": {"characteristics": []}}, r"\$.system.characteristics"),
        ({"format": 1}, "/campaign import"),
    ],
)
def test_other_json_is_refused(actor, cause):
    with pytest.raises(Refusal, match=cause):
        read(actor)


def test_a_truncated_actor_is_refused():
    with pytest.raises(Refusal, match="not a whole Foundry actor"):
        party.read(json.dumps({"name": "Jörg", "system": FIRST}).encode()[:-9])
