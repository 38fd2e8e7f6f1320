"""Backups, shards and stopping, as a host meets them."""

import asyncio
import signal
import sys

import pytest

from bot import config
from bot.errors import SetupError
from tests.process.test_faults import POINT, insanity, while_locked
from tests.process.test_running import fearbot

OWN = {"DATABASE_URL": "sqlite:///own.db"}
# The runner's Windows branch, with a signal that this system has in the place of Ctrl+Break.
AS_ON_WINDOWS = """
import signal, types
from bot import cli, runner
signal.SIGBREAK = signal.SIGTERM
runner.sys = types.SimpleNamespace(**vars(runner.sys) | {"platform": "win32"})
cli.main()
"""


async def test_the_daily_backup_is_restored_once_the_bot_has_stopped(wire):
    await wire.start(**OWN, BACKUP_DAYS="0")
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    await wire.stop()
    assert not list(wire.folder.glob("*.bak"))
    await wire.start(**OWN)
    await wire.until(lambda: "Backed up" in wire.log.read_text())
    (daily,) = wire.folder.glob("own.db.daily-*.bak")
    await wire.slash("ip add", POINT)
    code, output = await fearbot(wire, "restore", daily.name, **OWN)
    assert code == 1 and "Stop it" in output and await insanity(wire) == 1
    await wire.stop(kill=True)
    code, output = await fearbot(wire, "restore", daily.name, **OWN)
    (kept,) = wire.folder.glob("own.db.before-restore.*")
    assert code == 0 and kept.name in output
    await wire.start(**OWN)
    await wire.slash("ip add", {**POINT, "points": "5"})
    assert await insanity(wire) == 5


async def test_a_backup_that_fails_is_logged_and_play_goes_on(wire):
    (wire.folder / "own.db.daily-2001-01-01.bak").mkdir()
    await wire.start(**OWN, BACKUP_DAYS="1")
    await wire.until(lambda: "daily backup will be tried again" in wire.log.read_text())
    assert "Hans" in (await wire.slash("character add", {"name": "Hans", "cl": 42})).text


async def test_the_shard_processes_of_the_compose_file_take_a_transfer_after_a_start(wire):
    await wire.start(**OWN)
    await wire.slash("character add", {"name": "Hans", "cl": 42})
    await wire.stop()
    await wire.start(SHARD_COUNT="1", SHARD_IDS="even")
    await wire.slash("help")
    await wire.stop()
    code, output = await fearbot(wire, "transfer", wire.env["DATABASE_URL"], **OWN)
    assert code == 0, output
    await wire.start(SHARD_COUNT="1", SHARD_IDS="even")
    assert await insanity(wire) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("argv", [("-m", "bot"), ("-c", AS_ON_WINDOWS)], ids=["here", "windows"])
async def test_ctrl_c_lets_a_command_under_way_finish(wire, empty_url, argv):
    wire.argv = (sys.executable, *argv)
    process = await wire.start()
    await wire.slash("character add", {"name": "Hans", "cl": 42})

    async def press_ctrl_c():
        await wire.until(lambda: any(reply.loading for reply in wire._replies.values()))
        process.send_signal(signal.SIGINT)

    reply, _ = await while_locked(empty_url, 4, wire.slash("ip add", POINT), press_ctrl_c())
    assert "gains 1 Insanity Point" in reply.text and await asyncio.wait_for(process.wait(), 30) == 0
    assert "Stopped" in wire.log.read_text()


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(**settings):
        for name in ("SHARD_COUNT", "SHARD_IDS", "BACKUP_DAYS"):
            monkeypatch.setenv(name, settings.get(name, ""))
        return config.load()

    monkeypatch.chdir(tmp_path)
    return load


@pytest.mark.parametrize("count", [2, 3, 16])
def test_even_and_odd_run_every_shard_once(load, count):
    even, odd = (load(SHARD_COUNT=str(count), SHARD_IDS=half).shard_ids for half in ("even", "odd"))
    assert sorted(even + odd) == list(range(count)) and 0 in even


def test_seven_backups_unless_told(load):
    assert [load(BACKUP_DAYS=days).backup_days for days in ("", "0", "30")] == [7, 0, 30]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"SHARD_IDS": "even"}, "SHARD_COUNT of 1 or more"),
        ({"SHARD_IDS": "odd", "SHARD_COUNT": "1"}, "SHARD_COUNT of 2 or more"),
        ({"BACKUP_DAYS": "-1"}, "BACKUP_DAYS"),
        ({"BACKUP_DAYS": "week"}, "BACKUP_DAYS"),
    ],
)
def test_a_bad_setting_is_named(load, settings, advice):
    with pytest.raises(SetupError, match=advice):
        load(**settings)
