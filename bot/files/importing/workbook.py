"""XLSX and ODS, read in a child process.

calamine lays a sheet out in full, so one stray cell in a far corner asks for gigabytes and aborts.
The child has a memory limit, and the bot loses nothing when it dies.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from bot.errors import Refusal
from bot.rules.base import limits
from bot.words import figure

Cell = str | float
_CHILD = Path(__file__).with_name("workbook_child.py")
ROWS, COLUMNS = 10_000, 200


def sheets_of(data: bytes) -> dict[str, list[list[Cell]]]:
    damaged = Refusal(
        "That is not a whole XLSX or ODS workbook. It may be cut short, or another kind of file."
    )
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise damaged from None
    if unpacked > limits.UNPACKED_WORKBOOK:
        raise Refusal(
            "That workbook unpacks to over the limit of {megabytes} MB.",
            megabytes=limits.UNPACKED_WORKBOOK // limits.MB,
        )
    command = [sys.executable, "-P", str(_CHILD), str(ROWS), str(COLUMNS)]
    too_big = Refusal(
        "That workbook has cells past the limit of {rows} rows and {columns} columns. "
        "Copy the table into a new one.",
        rows=figure(ROWS),
        columns=COLUMNS,
    )
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=10, check=False)
    except subprocess.TimeoutExpired:
        raise too_big from None
    if child.returncode:
        raise too_big
    sheets: dict[str, list[list[Cell]]] | None = json.loads(child.stdout)
    if sheets is None:
        raise damaged
    return sheets
