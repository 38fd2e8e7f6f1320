"""A long change is played without SQLite's one writer, and comes to the same as a quick one."""

import asyncio
import random

import pytest

from bot.errors import Refusal
from bot.pacing import paced, pause
from bot.rules.engine import sheet
from bot.rules.model import Sheet
from bot.service.core import RulesService
from tests.conftest import POSTGRES
from tests.table import caller, stored

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL has a writer for each campaign")


def add(turn, name, cool=30):
    sheet.add(turn.play, Sheet(name, {"CL": cool}), None)


async def cool_of(service, server):
    state = (await stored(service.database, caller(server=server).place)).state
    return {character.name: character.profile["CL"] for character in state.roster}


async def begun(service, change):
    """Start a change on server 1 that works until it is let go. Return its task, and the way to let it go."""
    await service.change(caller(server=1), add, "Hans")
    working, let_go = asyncio.Event(), asyncio.Event()

    def long(turn):
        cool = turn.play.dice.face(100)
        while not let_go.is_set():
            pause()
            working.set()
        change(turn, cool)

    task = asyncio.create_task(paced(service.change(caller(server=1), long)))
    await working.wait()
    return task, let_go.set


async def test_another_server_commits_meanwhile_and_no_die_is_thrown_twice(service, all_long):
    all_long()
    service.dice.load(17, 99)
    task, let_go = await begun(service, lambda turn, cool: add(turn, "Greta", cool))
    try:
        async with asyncio.timeout(20):  # only so that a failure ends
            await service.change(caller(server=2), add, "Otto")
        assert await cool_of(service, 2) == {"Otto": 30}
        assert await cool_of(service, 1) == {"Hans": 30}
    finally:
        let_go()
        await task
    assert await cool_of(service, 1) == {"Hans": 30, "Greta": 17}
    assert service.dice.thrown == [100]


async def test_what_another_process_changes_meanwhile_is_kept(service, all_long):
    all_long()
    service.dice.load(17, 99)
    task, let_go = await begun(service, lambda turn, cool: add(turn, "Greta", cool))
    await RulesService(service.database, service.dice).change(caller(server=1), add, "Otto")
    let_go()
    await task
    assert await cool_of(service, 1) == {"Hans": 30, "Otto": 30, "Greta": 17}


async def test_a_long_change_that_is_refused_stores_nothing(service, all_long):
    def refused(turn, _):
        add(turn, "Greta")
        raise Refusal("No.")

    all_long()
    task, let_go = await begun(service, refused)
    let_go()
    with pytest.raises(Refusal):
        await task
    assert await cool_of(service, 1) == {"Hans": 30}


async def evening(table):
    """Return all that is shown by changes that write besides the campaign: offers, undo and bindings."""
    table.dice.source, gm = random.Random(7), table.gm
    await gm("campaign claim")
    shown = [await gm("campaign settings", rules="2e")]
    shown += [await gm("character add", name=name, wp=25, cl=25) for name in ("Hans", "Greta")]
    shown += [await gm("fear", source="dragon"), asked := await gm("fear", source="dragon")]
    shown += [await gm.press(asked, "Another dragon"), await gm.press(asked, "Another dragon")]
    shown += [await gm("round"), board := await gm("round")]
    shown += [undone := await gm.press(board, "Undo"), await gm.press(undone, "Undo")]
    shown += [await gm(command) for command in ("status", "undo", "scene end", "undo", "insanity")]
    state = await table.state()
    shown += [await gm("campaign new", name="Fresh"), await gm("campaign unbind"), await gm("status")]
    return [each.text.split("<t:")[0] for each in shown], state


async def test_an_evening_of_long_changes_is_the_same_as_one_of_quick_ones(table, all_long):
    quick = await evening(table)
    all_long()
    texts, state = await evening(table.elsewhere())
    for long, usual in zip(texts, quick[0], strict=True):
        assert long == usual
    assert state == quick[1]
