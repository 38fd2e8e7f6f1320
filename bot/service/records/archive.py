"""Whole campaigns out, in and away. The long work goes a piece at a time, so other tables get their turns."""

import asyncio

from bot.errors import AlreadyDone, Forbidden, Refusal
from bot.files.exports import export_reader, export_writer
from bot.files.exports.compression import Packed
from bot.rules.base import Value
from bot.rules.model import Entry
from bot.rules.text import names
from bot.service.admin import campaigns as admin
from bot.service.characters.party import language_here
from bot.service.core import Caller, CallerContext, ChangeContext, RulesService, job_size
from bot.service.records.history import NEWEST
from bot.storage import campaigns, erasure, journal
from bot.storage.campaigns import Record
from bot.words import Words

_PIECES_TO_A_COMMIT = 8  # of 256 kB


class Archive(Value, frozen=True):
    campaign: int
    name: str
    version: int
    files: dict[str, bytes]


class Imported(Value, frozen=True):
    name: str
    characters: int
    entries: int


async def export_here(service: RulesService, caller: Caller, upload_limit: int) -> Archive:
    async with service.reading(caller) as turn:
        turn.require_gm(Words("Only a GM can export it."))
    return await _export(service, caller, turn.record, upload_limit)


async def export_for_deletion(service: RulesService, caller: Caller, name: str, upload_limit: int) -> Archive:
    async with service.reading(caller) as turn:
        ids = await admin.ids_by_name(turn)
        if names.tidy(name) not in ids:
            raise Refusal("To delete a campaign, type its name exactly as `/campaign list` shows it.")
        id = ids[names.tidy(name)]
        record = await service.campaigns.find(turn.connection, caller.place, id) if id else None
    _may_delete(CallerContext(caller, record or Record()))
    if record is None:
        raise Refusal("The default campaign is empty, so there is nothing to delete.")
    return await _export(service, caller, record, upload_limit)


async def delete(service: RulesService, caller: Caller, archive: Archive) -> None:
    """To be called once the archive has reached the caller."""
    async with service.database.write() as connection:
        record = await service.campaigns.find(connection, caller.place, archive.campaign, lock=True)
        # Its GMs are part of its version, so the caller's power to delete it stands too.
        if record is None or record.version != archive.version:
            raise Refusal(
                "{name} changed while it was being exported, so it has not been deleted. Try again.",
                name=archive.name,
            )
        await campaigns.detach(connection, archive.campaign)
    await erasure.purge(service.database, archive.campaign)


async def import_file(service: RulesService, caller: Caller, data: bytes) -> Imported:
    language = await language_here(service, caller)
    async with service.filing(caller, light=job_size.light_upload(data)):
        history = _History()
        name, state = await asyncio.to_thread(export_reader.read_in_pieces, data, language, history.take)
        async with service.writing(caller) as turn:
            await _may_import(turn)
            # It belongs to no server until it is whole.
            blank = await campaigns.create(turn.connection, None, name)
            assert blank is not None
            whole = blank.but(
                open=False, gms={caller.user: False}, last_entry=history.last_entry, state=state
            )
            await campaigns.save(turn.connection, blank, whole)
        try:
            await history.write(service, whole.id)
            async with service.writing(caller) as turn:
                await _may_import(turn)
                name = names.numbered(name, await admin.ids_by_name(turn))
                await campaigns.attach(
                    turn.connection, whole.id, caller.place.server, name, caller.interaction
                )
                await campaigns.bind(turn.connection, caller.place.channel, whole.id)
        except (Refusal, AlreadyDone):
            await erasure.purge(service.database, whole.id)
            raise
        return Imported(name, len(state.roster), history.entries)


async def _may_import(turn: ChangeContext) -> None:
    admin.require_binding(turn)
    await admin.require_room(turn)


def _may_delete(seat: CallerContext) -> None:
    if seat.caller.manages_server:
        return
    if seat.record.is_default:
        raise Forbidden("Deleting the server's default campaign takes Manage Server.")
    seat.require_named_gm(Words("Only a named GM can delete it."))


class _History:
    """Checked and packed, until the whole file has been found good."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []
        self.entries = self.last_entry = 0

    def take(self, _written: object, entries: list[Entry]) -> None:
        self.pieces.append(journal.packed(entries))
        self.entries, self.last_entry = self.entries + len(entries), entries[-1].number

    async def write(self, service: RulesService, campaign: int) -> None:
        for start in range(0, len(self.pieces), _PIECES_TO_A_COMMIT):
            async with service.database.write() as connection:
                for piece in self.pieces[start : start + _PIECES_TO_A_COMMIT]:
                    await journal.append_packed(connection, campaign, piece)


async def _export(service: RulesService, caller: Caller, record: Record, upload_limit: int) -> Archive:
    async with service.filing(caller, light=job_size.light_export(record)):
        history = Packed()
        async with service.database.read() as connection:
            # State and history from one snapshot, however long the wait for a turn was.
            current = (
                await service.campaigns.find(connection, caller.place, record.id) if record.id else record
            )
            if current is None:
                raise Refusal("{name} has just been deleted.", name=record.name)
            before, piece = NEWEST, job_size.changes_at_once(current.state)
            while entries := await journal.page(connection, current.id, before, piece):
                history.extend(list(map(export_writer.entry_json, entries)))
                before = entries[-1].number
        files = await asyncio.to_thread(
            export_writer.write, current.name, current.state, history, upload_limit
        )
    return Archive(current.id, current.name, current.version, files)
