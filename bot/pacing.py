"""Lets long work take turns with other servers' requests, without a thread or an `await` in the rules.

Each request runs `paced`, in a greenlet. A loop whose length goes by the campaign calls `pause`, which does
nothing in a quick request. In a long one it hands the event loop a turn about every millisecond, just as
`await asyncio.sleep(0)` would. So never pause halfway through a change to something that requests share.
"""

import types
from collections.abc import Coroutine, Generator, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter, thread_time
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

T = TypeVar("T")

ALLOWANCE = 0.015  # seconds of CPU that a request may use before it counts as long
SLICE = 0.001  # seconds that a long one works between turns


class TooLong(BaseException):
    """The request became long where it must not pause. Like a cancellation, nothing may swallow it."""


class _Request(greenlet):  # type: ignore[misc]
    used = 0.0  # seconds of CPU, up to its latest turn
    resumed = 0.0  # the thread's CPU time at that turn
    look_at = 0.0  # when `pause` next looks, by a clock that is much cheaper to read
    is_brief = False


def pause() -> None:
    """Give other requests a turn, if this one is long and has worked for a slice."""
    request = getcurrent()
    if type(request) is _Request and (now := perf_counter()) >= request.look_at:
        request.look_at = now + SLICE
        if request.used + thread_time() - request.resumed >= ALLOWANCE:
            if request.is_brief:
                raise TooLong
            _hand_over(None)


def pausing(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, with a `pause` before each."""
    for item in items:
        pause()
        yield item


@contextmanager
def brief() -> Iterator[None]:
    """Raise `TooLong` in place of a pause, for work that holds something which other servers need."""
    request = getcurrent()
    request.is_brief = True
    try:
        yield
    finally:
        request.is_brief = False


@types.coroutine
def paced(work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
    """Await the work, and let it `pause`."""
    request = _Request(lambda _: _run(work))
    request.gr_context = getcurrent().gr_context
    error: BaseException | None = None
    while True:
        request.resumed, request.look_at = thread_time(), perf_counter() + SLICE
        awaited: T = request.throw(error) if error else request.switch(None)
        if request.dead:
            return awaited
        request.used += thread_time() - request.resumed
        try:
            error = yield awaited
        except BaseException as thrown:
            error = thrown


def _run(work: Coroutine[Any, Any, T]) -> T:
    """Drive the coroutine, and pass whatever it waits for out to the task."""
    error: BaseException | None = None
    while True:
        try:
            awaited = work.throw(error) if error else work.send(None)
        except StopIteration as done:
            result: T = done.value
            return result
        try:
            _hand_over(awaited)
            error = None
        except BaseException as thrown:
            error = thrown


def _hand_over(awaited: object) -> None:
    getcurrent().parent.switch(awaited)
