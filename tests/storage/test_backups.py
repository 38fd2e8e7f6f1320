"""Daily backups, and putting one back."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.storage.maintenance.backup import draft_of, keep_daily
from bot.storage.maintenance.restore import in_use, restore
from tests.storage.test_migrate import query

STORED = Path(__file__).parents[1] / "stored/format-1/fearbot.sqlite"
NEW_YEAR = datetime(2027, 1, 1, 12, tzinfo=UTC)
NAMES = "SELECT DISTINCT name FROM characters"


@pytest.fixture
def live(tmp_path):
    return Path(shutil.copy(STORED, tmp_path / "fear [1].db"))


@pytest.fixture
def saved(tmp_path):
    return change(Path(shutil.copy(STORED, tmp_path / "saved.db")), "UPDATE characters SET name = 'Saved'")


def change(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)
    return file


def change_and_die(file, statement):
    """Leaves the change in the log, as a killed bot does."""
    script = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1], isolation_level=None); "
        "c.execute('PRAGMA journal_mode=WAL'); c.execute(sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, file, statement], check=True)
    assert Path(f"{file}-wal").stat().st_size


def spoil(file):
    """SQLite still opens it: only a full check finds the index that has lost its rows."""
    ((page,),) = query(file, "SELECT rootpage FROM sqlite_master WHERE name = 'ix_entries_author_id'")
    with open(file, "r+b") as bytes_:
        bytes_.seek((page - 1) * query(file, "PRAGMA page_size")[0][0] + 3)
        bytes_.write(b"\0\0")
    return file


def dailies(live):
    return sorted(file.name[-9:-4] for file in live.parent.glob("*.daily-*-*-*.bak"))


def test_one_a_day_and_the_last_few_are_kept(live):
    bystanders = [
        live.with_name(name) for name in (f"{live.name}.daily-mine.bak", f"{live.name}.schema-1.bak")
    ]
    for file in bystanders:
        file.touch()
    live.chmod(0o600)
    for day in range(5):
        change(live, f"UPDATE characters SET name = 'Day {day}'")
        made = keep_daily(live, 3, NEW_YEAR + timedelta(day))
        change(live, "UPDATE characters SET name = 'Later'")
        assert keep_daily(live, 3, NEW_YEAR + timedelta(day, hours=11)) is None
        assert query(made, NAMES) == [(f"Day {day}",)] and made.stat().st_mode == live.stat().st_mode
    assert dailies(live) == ["01-03", "01-04", "01-05"] and all(file.exists() for file in bystanders)
    keep_daily(live, 3, NEW_YEAR + timedelta(60))
    assert dailies(live) == ["01-04", "01-05", "03-02"]  # a long stop costs only one
    keep_daily(live, 2, NEW_YEAR + timedelta(5))
    assert dailies(live) == ["01-05", "01-06"]  # the clock had been wrong
    assert keep_daily(live, 0, NEW_YEAR + timedelta(6)) is None and dailies(live) == ["01-05", "01-06"]


def test_a_damaged_database_pushes_no_good_backup_out(live):
    keep_daily(live, 1, NEW_YEAR)
    with pytest.raises(SetupError, match="is damaged"):
        keep_daily(spoil(live), 1, NEW_YEAR + timedelta(1))
    assert dailies(live) == ["01-01"]


def test_the_draft_of_a_killed_backup_goes_and_one_under_way_stays(live):
    now = datetime.now(UTC)
    with draft_of(live) as draft:
        draft.touch()
        keep_daily(live, 0, now)
        assert draft.exists()
        keep_daily(live, 0, now + timedelta(hours=2))
        assert not draft.parent.exists()


def test_a_restore_keeps_the_old_database_with_what_was_in_its_log(live, saved):
    change_and_die(live, "UPDATE characters SET name = 'Latest'")
    saved.chmod(0o444)
    before = saved.read_bytes()
    kept = restore(saved, live)
    assert query(live, NAMES) == [("Saved",)] and live.stat().st_mode & 0o200 and saved.read_bytes() == before
    assert kept.parent == live.parent
    restore(Path(shutil.copy(kept, live.with_name("alone.db"))), live)
    assert query(live, NAMES) == [("Latest",)]


@pytest.mark.skipif(not hasattr(os, "chown") or os.getuid(), reason="needs root, to give a file away")
def test_the_restored_database_belongs_to_whoever_restores_it(live, saved):
    os.chown(saved, 12345, 12345)
    restore(saved, live)
    assert live.stat().st_uid == os.getuid()


def test_a_ruined_database_is_replaced_and_kept(live, saved):
    live.write_bytes(b"ruin" * 2000)
    assert restore(saved, live).read_bytes() == b"ruin" * 2000 and query(live, NAMES) == [("Saved",)]


def test_the_log_of_a_lost_database_is_not_played_onto_the_backup(live, saved):
    change_and_die(live, "UPDATE characters SET name = 'Latest'")
    live.unlink()
    assert restore(saved, live) is None and query(live, NAMES) == [("Saved",)]


def test_a_restore_onto_a_new_machine(tmp_path, saved):
    live = tmp_path / "not/yet/fearbot.db"
    assert restore(saved, live) is None and query(live, NAMES) == [("Saved",)]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (Path.unlink, "no file at"),
        (lambda file: file.write_bytes(b""), "not a fearbot database"),
        (lambda file: file.write_text('{"format": 1}' * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:30_000]), "malformed"),
        (spoil, "cannot be restored"),
        (lambda file: change(file, "UPDATE alembic_version SET version_num = '9999'"), "newer fearbot"),
        (lambda file: change(file, "DELETE FROM campaigns"), "without their campaign"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(live, saved, harm, cause):
    harm(saved)
    with pytest.raises(SetupError, match=cause):
        restore(saved, live)
    assert live.read_bytes() == STORED.read_bytes() and not list(live.parent.glob("*.bak"))


def test_the_database_is_no_backup_of_itself(live):
    with pytest.raises(SetupError, match="the database itself"):
        restore(live, live)


def test_a_restore_waits_for_every_bot_even_one_with_no_connection_open(live, saved):
    with in_use(live):
        with in_use(live):
            pass
        with pytest.raises(SetupError, match="Stop it"):
            restore(saved, live)
    assert live.read_bytes() == STORED.read_bytes() and restore(saved, live)


def test_a_restore_waits_for_any_other_program(live, saved):
    with closing(sqlite3.connect(change(live, "PRAGMA journal_mode=WAL"))) as other:
        names = other.execute(NAMES).fetchall()
        with pytest.raises(SetupError, match="Stop it"):
            restore(saved, live)
    assert query(live, NAMES) == names


def test_no_bot_starts_in_the_middle_of_a_restore(live, saved, monkeypatch):
    def start_a_bot(*_):
        with in_use(live):
            pass

    monkeypatch.setattr(os, "replace", start_a_bot)
    with pytest.raises(SetupError, match="is being restored"):
        restore(saved, live)
