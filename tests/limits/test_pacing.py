"""Long work takes turns with other requests, and is otherwise an ordinary coroutine."""

import asyncio
from contextvars import ContextVar

import pytest

from bot import pacing
from bot.pacing import paced, pause, pausing


async def spell(word, into):
    into.extend(pausing(word))
    return word


async def test_long_requests_take_turns(all_long):
    all_long()
    letters = []
    assert await asyncio.gather(paced(spell("abc", letters)), paced(spell("123", letters))) == ["abc", "123"]
    assert "".join(letters) == "a1b2c3"


async def test_a_request_within_its_allowance_is_never_interrupted(monkeypatch):
    monkeypatch.setattr(pacing, "SLICE", 0)
    monkeypatch.setattr(pacing, "ALLOWANCE", 3600)
    letters = []
    await asyncio.gather(paced(spell("abc", letters)), paced(spell("123", letters)))
    assert "".join(letters) == "abc123"


async def test_a_timeout_reaches_work_that_never_awaits(all_long):
    all_long()
    cleaned = []

    async def endless():
        try:
            while True:
                pause()
        finally:
            cleaned.append(True)

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await paced(endless())
    assert cleaned


async def test_each_request_keeps_its_own_context_and_errors(all_long):
    all_long()
    language = ContextVar("language")

    async def speak(code):
        language.set(code)
        pause()
        with pytest.raises(ZeroDivisionError):
            await asyncio.to_thread(lambda: pause() or 1 / 0)
        raise LookupError(language.get())

    errors = await asyncio.gather(paced(speak("pl")), paced(speak("de")), return_exceptions=True)
    assert [error.args for error in errors] == [("pl",), ("de",)]
