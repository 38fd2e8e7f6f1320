"""What users stored with a release opens whole in every later one."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.cogs.presses import Pressed
from bot.rules.base import limits
from bot.rules.chart import file as chart_file
from bot.service.core.rules_service import RulesService
from bot.service.records import archive, history
from bot.storage.database import Database
from bot.storage.maintenance.migrate import migrate
from bot.ui.controls import Press
from tests.conftest import sqlite_url
from tests.table import LoadedDice, caller

FORMAT_1 = Path(__file__).parents[1] / "stored" / "format-1"
IDS = json.loads((FORMAT_1 / "ids.json").read_text())


def holds(now, then):
    """A later release may add keys, and may lose nothing."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def exported(service, by):
    (data,) = (await archive.export_here(service, by, limits.UPLOAD)).files.values()
    return json.loads(data)


def gm(rules):
    return caller(IDS["gm"], IDS["server"], IDS["channels"][rules])


@asynccontextmanager
async def service_on(folder, tmp_path):
    url = sqlite_url(shutil.copy(folder / "fearbot.sqlite", tmp_path / "old.db"))
    await migrate(url)
    database = Database(url)
    yield RulesService(database, LoadedDice())
    await database.close()


@pytest.fixture
async def released(tmp_path):
    async with service_on(FORMAT_1, tmp_path) as service:
        yield service


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_the_database_opens_whole_and_its_changes_can_be_undone(released, rules):
    then = json.loads((FORMAT_1 / f"{rules}-campaign.json").read_bytes())
    assert holds(await exported(released, gm(rules)), then)
    await released.change(gm(rules), history.take_back)
    assert (await exported(released, gm(rules)))["characters"][1]["fate_points"] == then["characters"][1][
        "fate_points"
    ] + 1


@pytest.mark.parametrize("rules", ["chart", "2e"])
async def test_the_export_opens_whole(service, rules):
    data = (FORMAT_1 / f"{rules}-campaign.json").read_bytes()
    await archive.import_file(service, caller(), data)
    assert holds(await exported(service, caller()), json.loads(data.replace(b'"Default"', b'"Default 2"')))


async def test_its_buttons_still_work(released):
    for label, title in (("Roll the rest", "Dragon"), ("Next round", "Round 2")):
        press = Press.read(IDS["buttons"][label])
        (card,) = await Pressed(released, gm("chart").but(campaign=press.campaign), press, None).answer()
        assert card.title.startswith(title)


def test_the_chart_file_opens():
    chart = chart_file.parse((FORMAT_1 / "chart.toml").read_text("utf-8"))
    assert (
        len(chart.rows) == 11
        and chart.row_for(145).name == "Minor Fear"
        and str(chart.rows[-1].engaged) == "D6+1"
    )
