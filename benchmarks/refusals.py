"""Files past a limit: how soon they are refused, and with how much memory."""

import gzip
from collections.abc import Callable

from benchmarks.rig import fearbot, megabytes
from bot.files.importing.workbook_child import MEMORY
from bot.rules.base.limits import MB, UNPACKED_EXPORT, UPLOAD
from tests.files.test_tables import ROWS, xlsx, zipped


def _export(section: bytes, item: bytes) -> bytes:
    items = item * ((UNPACKED_EXPORT - MB) // len(item))
    start = b'{"format":1,"campaign":{"name":"x"},' + (
        b"" if section == b"characters" else b'"characters":[],'
    )
    return gzip.compress(b'%s"%s":[%s]}' % (start, section, items[:-1]))


FILES: list[tuple[str, str, Callable[[], bytes]]] = [
    ("an upload over 5 MB", "character import", lambda: b"x" * (UPLOAD + 1)),
    ("a CSV of 700,000 rows", "character import", lambda: b"name,cl\n" + b"Hans,4\n" * 700_000),
    ("a CSV of 5,000,000 columns", "creature import", lambda: b"name,rating\n" + b"," * 5_000_000),
    ("a workbook that unpacks to 1 GB", "character import", lambda: zipped(1024 * MB)),
    ("a workbook with a cell at ZZ100000", "character import", lambda: xlsx(ROWS, far="ZZ100000")),
    ("a 5 MB chart", "chart import", lambda: b"# x\n" * 1_300_000),
    ("an export that unpacks to 1 GB", "campaign import", lambda: gzip.compress(b" " * (1024 * MB))),
    (
        "an export of 5,000,000 characters",
        "campaign import",
        lambda: _export(b"characters", b'{"name":"x"},'),
    ),
    (
        "an export of 900,000 entries out of order",
        "campaign import",
        lambda: _export(
            b"history", b'{"number":1,"at":0,"author":null,"action":"","undone":false,"events":[]},'
        ),
    ),
]


async def run() -> None:
    for label, command, make in FILES:
        data = make()
        async with fearbot() as wire:
            reply = await wire.slash(command, {"file": ("file", data)})
            assert "limit" in reply.text or "at most" in reply.text or "out of order" in reply.text, (
                reply.text
            )
            print(f"{label}: refused in {reply.finished:.2f} s, peak {megabytes(wire):.0f} MB")
    print(f"(a workbook's child process is capped at a further {MEMORY // MB} MB)")
