import pytest

from bot import pacing


@pytest.fixture
def all_long(monkeypatch):
    """Return a function after which every request counts as long, and yields at every pause."""

    def begin():
        monkeypatch.setattr(pacing, "ALLOWANCE", 0)
        monkeypatch.setattr(pacing, "SLICE", 0)

    return begin
