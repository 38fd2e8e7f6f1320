"""Keep an export's history compressed, or read it in blocks, so that it is never all in memory."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator

import msgspec

from bot.errors import Refusal
from bot.files.exports.export_format import EntryOut, Export
from bot.rules.base import limits

GZIP = b"\x1f\x8b"
# An export ends with its history, an entry to a line.
OPENS, BETWEEN, CLOSES = b',\n"history":[\n', b",\n", b"]}\n"
BLOCK = 256 * 1024
_LINE = 8 * limits.MB
_DAMAGED = (OSError, EOFError, zlib.error)


class Packed:
    """History entries as JSON, newest first, held in compressed pieces."""

    def __init__(self, entries: Iterable[bytes] = ()) -> None:
        self.sizes: list[int] = []
        self._pieces: list[tuple[int, bytes]] = []  # each with the place of its first entry
        self.extend(list(entries))

    def extend(self, older: list[bytes]) -> None:
        self._pieces.append((len(self.sizes), zlib.compress(msgspec.msgpack.encode(older), 1)))
        self.sizes += map(len, older)

    def oldest_first(self, start: int, stop: int) -> Iterator[list[bytes]]:
        for first, piece in reversed(self._pieces):
            if first < stop:
                entries: list[bytes] = msgspec.msgpack.decode(zlib.decompress(piece))
                if wanted := entries[max(start - first, 0) : stop - first]:
                    yield wanted[::-1]


def whole(data: bytes) -> bytes:
    """Return the whole of a gzipped file, within the size limit."""
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_EXPORT + 1)
    except _DAMAGED:
        raise Refusal("That file is cut short or damaged: it does not unpack.") from None
    if len(data) > limits.UNPACKED_EXPORT:
        raise Refusal(
            "That file unpacks to over the limit of {most} MB.", most=limits.UNPACKED_EXPORT // limits.MB
        )
    return data


def in_blocks(data: bytes) -> tuple[bytes, Iterator[list[EntryOut]]] | None:
    """Return a gzipped export without its history, and that history in blocks.

    Return None unless it is sound and laid out as we write it. Reading it whole then names any fault.
    """
    try:
        blocks = _blocks(data)
        head = next(blocks)
        msgspec.json.decode(head, type=Export)  # or else it was cut inside some other value
        if not all(map(_entries, blocks)):
            return None
    except (*_DAMAGED, ValueError, RecursionError):
        return None
    blocks = _blocks(data)
    return next(blocks), map(_entries, blocks)


def _entries(block: bytes) -> list[EntryOut]:
    return msgspec.json.decode(block, type=list[EntryOut])


def _blocks(data: bytes) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:

        def line() -> bytes:
            return file.readline(_LINE)

        head = line() + file.read(len(OPENS) - len(BETWEEN))
        if not head.endswith(OPENS):
            raise ValueError("history does not start on the second line")
        yield head + CLOSES
        while (block := file.read(BLOCK) + line()).endswith(BETWEEN):
            if file.tell() > limits.UNPACKED_EXPORT:
                break
            yield b"[%b]" % block.removesuffix(BETWEEN)
        if file.tell() > limits.UNPACKED_EXPORT or not block.endswith(CLOSES) or file.read(1):
            raise ValueError("history does not end the file, within the limit")
        yield b"[%b]" % block.removesuffix(CLOSES)
