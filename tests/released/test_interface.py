"""Every public name of each release imports from its old module, and takes the arguments that it took."""

import ast

import pytest

from tests.released.compare import breakages, broken
from tests.released.surface import RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_every_module_keeps_its_names(release):
    assert list(breakages(release)) == []


class Today:
    def __init__(self, who, source, roll=None, *, hidden=False):
        self.who = who

    class Part: ...

    class Other: ...


@pytest.mark.parametrize(
    ("stub", "faults"),
    [
        ("def __init__(self, who, source): ...", 0),
        ("def __init__(self, who, source, roll=None, *, hidden=False): ...", 0),
        ("def __init__(self, source, who): ...", 1),
        ("def __init__(self, who, creature): ...", 1),
        ("def __init__(self, who, source=None): ...", 1),
        ("def __init__(self, who, source, roll=None, hidden=False): ...", 1),
        ("def __init__(self, who, source, **more): ...", 1),
        ("def face(self): ...\nclass Inner: ...\nLIMIT = ...", 3),
        ("def __init__(self, who, source, roll=1): ...", 1),
        ("who: ...\nclass Part: ...", 0),
        ("source: ...\nclass Part(Other): ...\nPart = gone = ...", 3),
    ],
)
def test_a_break_is_found(stub, faults):
    assert len(list(broken(ast.parse(stub).body, Today, "Today"))) == faults
