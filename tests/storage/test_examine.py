"""What `fearbot check` learns of a database."""

import shutil
from types import SimpleNamespace

import pytest

from bot.errors import SetupError
from bot.storage.maintenance import examine
from bot.storage.maintenance.migrate import known_schemas, migrate
from tests.conftest import administer, needs_postgres, sqlite_url


@pytest.fixture
def file(migrated_file, tmp_path):
    return shutil.copy(migrated_file, tmp_path / "50% of a #name.db")


async def test_the_schema_is_read_and_never_made(empty_url):
    assert [await examine.schema_of(empty_url) for _ in range(2)] == [None, None]
    await migrate(empty_url)
    assert await examine.schema_of(empty_url) == known_schemas()[0]


@pytest.mark.parametrize("start", [0, 4096, 3 * 4096])
async def test_damage_is_found_and_left_alone(file, start):
    url = sqlite_url("x").set(database=str(file))
    assert await examine.schema_of(url)
    damaged = bytearray(file.read_bytes())
    damaged[start : start + 4096] = b"\xff" * 4096
    file.write_bytes(damaged)
    with pytest.raises(SetupError, match=r"(?s)is damaged.*fearbot restore"):
        await examine.schema_of(url)
    assert file.read_bytes() == damaged


@needs_postgres
async def test_a_read_only_postgres_is_a_fault(database_url):
    await administer(f"ALTER DATABASE {database_url.database} SET default_transaction_read_only = on")
    with pytest.raises(SetupError, match="not written"):
        await examine.schema_of(database_url)


def test_the_latest_backup_is_named_while_there_is_room_for_another(file, monkeypatch):
    assert examine.latest_backup(file) is None
    for day in ("2026-01-02", "2026-01-10", "2025-12-31"):
        file.with_name(f"{file.name}.daily-{day}.bak").touch()
    assert "2026-01-10" in examine.latest_backup(file).name
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=file.stat().st_size))
    with pytest.raises(SetupError, match="Free some space"):
        examine.latest_backup(file)
