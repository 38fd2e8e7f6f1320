"""Every command that a release took is still taken."""

import json

import pytest

from tests.released.surface import HERE, RELEASES, broken_commands, commands_of

TEXT, NUMBER = {"type": 3}, {"type": 4, "min_value": 0, "max_value": 9}


@pytest.mark.parametrize(("release", "count"), list(zip(RELEASES, (54, 63), strict=True)))
async def test_the_released_commands_are_all_there(table, release, count):
    then = json.loads((HERE / release / "commands.json").read_text("utf-8"))
    assert len(then) == count
    assert list(broken_commands(then, commands_of(table))) == []


def tree(option, name="fear", **access):
    return {name: {"access": access, "options": {"who": option} if option else {}}}


@pytest.mark.parametrize(
    ("then", "now", "fault"),
    [
        (tree(TEXT), tree(TEXT, "dread"), "/fear is gone"),
        (tree(TEXT), tree(TEXT, default_member_permissions=8), "other people"),
        (tree(TEXT), tree(None), "who is gone"),
        (tree(NUMBER), tree(TEXT), "another type"),
        (tree(TEXT), tree(TEXT | {"required": True}), "now required"),
        (tree(None), tree(TEXT | {"required": True}), "now required"),
        (tree(TEXT | {"autocomplete": True}), tree(TEXT), "autocomplete"),
        (tree(NUMBER), tree(NUMBER | {"min_value": 1}), "min_value"),
        (tree(NUMBER), tree(NUMBER | {"max_value": 8}), "max_value"),
        (tree(TEXT), tree(TEXT | {"max_length": 80}), "max_length"),
        (tree(TEXT | {"choices": ["a", "b"]}), tree(TEXT | {"choices": ["a", "c"]}), "lost choices"),
        (tree(TEXT), tree(TEXT | {"choices": ["a"]}), "lost choices"),
    ],
)
def test_a_break_is_found(then, now, fault):
    (found,) = broken_commands(then, now)
    assert fault in found


@pytest.mark.parametrize(
    ("then", "now"),
    [
        (tree(TEXT), tree(TEXT) | tree(TEXT | {"required": True}, "dread")),
        (tree(None), tree(NUMBER)),
        (tree(TEXT | {"required": True}), tree(TEXT)),
        (tree(NUMBER), tree(NUMBER | {"min_value": -1, "max_value": 10})),
        (tree(TEXT | {"choices": ["a"]}), tree(TEXT | {"choices": ["b", "a"]})),
        (tree(TEXT | {"choices": ["a"]}), tree(TEXT)),
    ],
)
def test_an_addition_is_no_break(then, now):
    assert list(broken_commands(then, now)) == []
