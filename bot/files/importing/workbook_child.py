"""A child process that prints a workbook's visible sheets as JSON, or null. It fails if they are too big."""

import io
import json
import re
import signal
import sys
import zlib
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 200 * 1024 * 1024
OUTPUT = 8 * 1024 * 1024
_XLSX_ERROR = re.compile(rb'(<c [^<>]*\bt=)"e"')
_ODS_ERROR = b'office:string-value="" calcext:value-type="error"'


def showing_errors(data: bytes) -> io.BytesIO:
    """Return the workbook with errors such as #DIV/0! as text, since calamine would read them as blank."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as book, ZipFile(file, "w") as copy:
        for name in set(book.namelist()):
            part = _XLSX_ERROR.sub(rb'\1"str"', book.read(name))
            copy.writestr(name, part.replace(_ODS_ERROR, b'office:string-value="#ERROR"'))
    file.seek(0)
    return file


def read(data: bytes, rows: int, columns: int) -> dict[str, list[list[object]]]:
    book = CalamineWorkbook.from_filelike(showing_errors(data))
    sheets: dict[str, list[list[object]]] = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end and (sheet.end[0] >= rows or sheet.end[1] >= columns):
                sys.exit(1)
            sheets[about.name] = [
                [cell if type(cell) in (int, float) else str(cell) for cell in row]
                for row in sheet.to_python(skip_empty_area=False)
            ]
    return sheets


def cap_memory() -> None:
    """Limit this process's memory, except on macOS, which has no dependable limit."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    elif sys.platform == "win32":
        import win32api
        import win32job

        job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["ProcessMemoryLimit"] = MEMORY
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # with no dialog on the host's screen
        )
        win32job.SetInformationJobObject(job, kind, limits)
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())  # a job outlives its handle


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C comes here too, and the bot still wants its answer
    cap_memory()
    try:
        output = json.dumps(read(sys.stdin.buffer.read(), int(sys.argv[1]), int(sys.argv[2])))
    except (CalamineError, BadZipFile, RuntimeError, EOFError, zlib.error) as error:
        if "limit" in str(error):
            sys.exit(1)
        output = "null"
    if len(output) > OUTPUT:
        sys.exit(1)
    sys.stdout.write(output)
