"""The steps of every change: lock, load, authorise, apply the rules, save, record in history, commit."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

from bot import pacing
from bot.errors import Refusal
from bot.rules.base import Dice, Recalling, limits
from bot.rules.model import Entry, Event, LastTest
from bot.service.core import campaign_language, job_size
from bot.service.core.caller import Caller
from bot.service.core.caller_context import CallerContext
from bot.service.core.change_context import ChangeContext, Outcome
from bot.service.core.server_queues import ServerQueues
from bot.storage import campaigns, journal, undo
from bot.storage.campaigns import DEFAULT, Campaigns, Place, Record
from bot.storage.database import Database, NeedsWriter, Transaction, is_sqlite

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[Concatenate[ChangeContext, P], Awaitable[None] | None]
_Played = tuple[ChangeContext, Record]  # with the campaign as it was saved
_Play = Callable[[Transaction, Record], Awaitable[_Played]]
_LIGHT_AT_ONCE = 3  # with the heavy job, fewer than asyncio's threads on one core


class RulesService:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice, self.campaigns = database, dice, Campaigns()
        # Each is given the events of every committed change, and the change that it undid, if any.
        self.watchers: list[Callable[[Record, list[Event], Entry | None], None]] = []
        self._writers, self._readers, self._filers = ServerQueues(), ServerQueues(), ServerQueues()
        self._heavy, self._light = asyncio.Lock(), asyncio.Semaphore(_LIGHT_AT_ONCE)
        self.use_noted: LRUCache[int, int] = LRUCache(100_000)  # when each server's use was last written down
        # By server and user: their characters' latest tests when they last used `/roll`.
        self.rolled_after: LRUCache[tuple[int, int], dict[int, LastTest]] = LRUCache(5000)
        self._secretive: set[int] | None = None
        # Where each channel's commands last led: a hint for queueing and deferring, never for a change.
        self._routes: LRUCache[Place, tuple[int, bool]] = LRUCache(10_000)

    async def change(self, caller: Caller, change: Change[P], *args: P.args, **kwargs: P.kwargs) -> Outcome:
        """Returns only once the change is on disk. A long one may be played twice, with the same dice."""
        dice = Recalling(self.dice, ())

        async def play(connection: Transaction, record: Record) -> _Played:
            nonlocal dice
            dice = dice.again()
            turn = ChangeContext(caller, record, dice, connection)
            if inspect.isawaitable(pending := change(turn, *args, **kwargs)):
                await pending
            await turn.note_last_roll()
            return turn, await self.store(turn, record)

        async with self._lane(self._writers, caller):
            played = None
            if is_sqlite(self.database.url):
                played = await self._if_quick(caller, play) or await self._drafted(caller, play)
            turn, saved = played or await self._locked(caller, play)
        self.campaigns.remember(saved)
        for watch in self.watchers if turn.play.events else ():
            watch(saved, turn.play.events, turn.undone)
        if not turn.moves_channel:
            campaign_language.switch_to(saved.state)
        return turn.outcome(saved.last_entry)

    async def _locked(self, caller: Caller, play: _Play) -> _Played:
        async with self.database.write_together() as connection:
            return await play(connection, await self._lock(connection, caller))

    async def _if_quick(self, caller: Caller, play: _Play) -> _Played | None:
        """Play it while holding SQLite's one writer, but roll it back as soon as it turns out long."""
        if job_size.quick_change(self.remembered(caller)):
            with suppress(pacing.TooLong), pacing.brief():
                return await self._locked(caller, play)
        return None

    async def _drafted(self, caller: Caller, play: _Play) -> _Played | None:
        """Play it on a snapshot, and take the writer only to store its rows. Return None if that fails."""
        with suppress(NeedsWriter):
            async with self.database.draft() as (connection, writes):
                if not (before := await self._find(connection, caller, lock=True)):
                    return None
                played = await play(connection, before)
            async with self.database.write_together() as connection:
                now = await self._lock(connection, caller)
                if (now.id, now.version) == (before.id, before.version):  # or another process came between
                    for statement, rows in writes:
                        await statement.write(connection, rows)
                    return played
        return None

    async def _lock(self, connection: Transaction, caller: Caller) -> Record:
        record = await self._find(connection, caller, lock=True)
        if record is None:  # another process may make the default campaign at the same moment
            await campaigns.create(connection, caller.place.server, DEFAULT, caller.language)
            record = await self._find(connection, caller, lock=True)
        assert record is not None
        if self._secretive is not None:
            self._secretive.add(caller.place.server)  # the change may make one
        return record

    async def look(
        self,
        caller: Caller,
        look: Callable[Concatenate[CallerContext, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        async with self.reading(caller) as turn:
            return look(turn, *args, **kwargs)

    @asynccontextmanager
    async def writing(self, caller: Caller) -> AsyncIterator[ChangeContext]:
        # The lane is held until the commit, so a server never meets its own uncommitted change.
        async with self._lane(self._writers, caller), self.database.write_together() as connection:
            yield ChangeContext(caller, await self._lock(connection, caller), self.dice, connection)

    @asynccontextmanager
    async def reading(self, caller: Caller) -> AsyncIterator[ChangeContext]:
        """A turn on a snapshot; whatever is played on it is never stored."""
        async with self._lane(self._readers, caller), self.database.read() as connection:
            record = await self._find(connection, caller, lock=False) or campaigns.blank(caller.language)
            yield ChangeContext(caller, record, self.dice, connection)

    @asynccontextmanager
    async def filing(self, caller: Caller, *, light: bool = False) -> AsyncIterator[None]:
        """A turn at files and pictures. One heavy job at a time bounds memory, and light ones pass it by."""
        async with self._lane(self._filers, caller), self._light if light else self._heavy:
            yield

    async def store(self, turn: ChangeContext, before: Record) -> Record:
        """Save the whole campaign, and leave the turn with the view of the caller's scene."""
        connection, caller, scope = turn.connection, turn.caller, turn.scope()
        after = turn.record.but(state=turn.state.whole())
        if before.state.elsewhere:
            before = before.but(state=before.state.whole())
        turn.play.campaign = caller.view_of(after).state
        if after.state.here.id not in (0, before.state.here.id) or turn.merges:
            after = after.but(channel=caller.place.channel)
        if not turn.play.events:
            return await campaigns.save(connection, before, after)
        number = before.last_entry + 1
        if turn.undoable:
            after = after.but(undoable=min(after.undoable + 1, limits.UNDO))
            await undo.keep(connection, after.id, number, before.state, after.state, scope)
        entry, snapshots = turn.as_entry(number)
        await journal.append(connection, after.id, [entry], caller.interaction, snapshots)
        return await campaigns.save(connection, before, after.but(last_entry=number))

    def remembered(self, caller: Caller) -> Record | None:
        """The campaign last played here, as this process saw it: a hint, and never for a change."""
        record = self.campaigns.remembered(self._routes.get(caller.place, (0, False))[0])
        return record and caller.view_of(record)

    def may_hold_secrets(self, caller: Caller) -> bool:
        """Without waiting for the database. In doubt, yes."""
        record = self.remembered(caller)
        if record is None:
            return self._secretive is None or caller.place.server in self._secretive
        if record.state.settings.ledgers == "private":
            return True
        return bool(record.state.secrets or (record.state.creatures and not record.open))

    async def learn_who_holds_secrets(self) -> None:
        """Note the servers that hold any, so that the others' first commands can be deferred in public."""
        async with self.database.read() as connection:
            self._secretive = await campaigns.servers_with_secrets(connection)

    async def _find(self, connection: Transaction, caller: Caller, *, lock: bool) -> Record | None:
        interaction = caller.interaction if lock else None
        record = await self.campaigns.find(connection, caller.place, lock=lock, interaction=interaction)
        if record:
            campaign_language.switch_to(record.state)
        if caller.campaign and (record is None or record.id != caller.campaign):
            raise Refusal(
                "That card is from a campaign that is not played here now, so it no longer applies."
            )
        if record:
            self._routes[caller.place] = record.id, record.is_default
        return record and caller.view_of(record)

    def _lane(self, lanes: ServerQueues, caller: Caller) -> AbstractAsyncContextManager[None]:
        campaign, is_default = self._routes.get(caller.place, (0, True))
        return lanes.turn(caller.place.server, None if is_default else campaign)
