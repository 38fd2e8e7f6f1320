"""What an event's text says of the test that made it."""

import pytest

from tests.steps import told


@pytest.mark.parametrize("rules", ["chart", "2e", "4e"])
async def test_a_telling_has_the_d100_of_its_test(game, rules):
    await game.gm("campaign settings", rules=rules)
    await game.gm("fear", source="troll", roll=87)
    assert [telling.roll for telling in await told(game) if telling.result] == [87]


async def test_losing_broken_with_no_die_is_no_test(fourth):
    await fourth.gm("effect set", who="Hans", effect="broken", stacks=4)
    await fourth.gm("source out-of-sight")
    await fourth.round(90)
    assert [(t.tested, t.roll) for t in await told(fourth.table)][-2:] == [(False, 0), (True, 90)]
    await fourth.anna("resolve spend", who="Hans", use="broken")
    assert not any(telling.tested for telling in await told(fourth.table))
    await fourth.gm("scene end")
    assert not any(telling.tested for telling in await told(fourth.table))
