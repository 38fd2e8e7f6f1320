"""The short form of `python -m benchmarks kills`."""

import sys

import pytest

from tests.conftest import POSTGRES
from tests.process.killing import kill_often

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")


async def test_kills_in_the_middle_of_fights_lose_nothing_shown_and_half_apply_nothing(tmp_path, empty_url):
    seen = await kill_often(tmp_path, empty_url, 15)
    assert seen["presses"] and seen["cut off"] and seen["split at the kill"]


@pytest.mark.skipif(bool(POSTGRES), reason="the faults are planted in SQLite's commits")
@pytest.mark.parametrize(
    ("fault", "finding"), [("answer_before_the_commit", "not stored"), ("commit_half_way", "half applied")]
)
async def test_a_planted_fault_is_caught(tmp_path, empty_url, fault, finding):
    with pytest.raises(AssertionError, match=finding):
        await kill_often(tmp_path, empty_url, 30, fault)
