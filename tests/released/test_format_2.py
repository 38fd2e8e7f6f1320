"""What is stored in format 2 opens whole: every edition, NPCs, modifiers and a language, in mid-fight."""

import json

import pytest

from bot.cogs.presses import Pressed
from bot.service.records import archive, history
from bot.ui.controls import Press
from tests.released.test_format_1 import exported, holds, service_on
from tests.released.write_format_2 import FOLDER
from tests.table import caller, stored

IDS = json.loads((FOLDER / "ids.json").read_text())
pytestmark = pytest.mark.parametrize("rules", IDS["channels"])


def gm(rules):
    return caller(IDS["gm"], IDS["server"], IDS["channels"][rules])


def written(rules):
    return (FOLDER / f"{rules}-campaign.json").read_bytes()


@pytest.fixture
async def opened(tmp_path):
    async with service_on(FOLDER, tmp_path) as service:
        yield service


async def test_the_database_opens_whole_and_every_change_can_be_undone(opened, rules):
    assert holds(await exported(opened, gm(rules)), json.loads(written(rules)))
    for _ in range((await stored(opened.database, gm(rules).place)).undoable):
        await opened.change(gm(rules), history.take_back)
    bare = await exported(opened, gm(rules))
    assert not (bare["characters"] or bare["npcs"] or bare["sources"] or bare["creatures"])


async def test_the_export_opens_whole(service, rules):
    await archive.import_file(service, caller(), written(rules))
    assert holds(await exported(service, caller()), json.loads(written(rules)))


async def test_its_board_plays_on(opened, rules):
    for label in ("Roll the rest", "Next round"):
        press = Press.read(IDS["buttons"][rules][label])
        await Pressed(opened, gm(rules).but(campaign=press.campaign), press, None).answer()
    assert (await exported(opened, gm(rules)))["campaign"]["round"] == 3
