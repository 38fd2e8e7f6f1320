"""A workbook in, its visible sheets out as JSON: null if it is unreadable, a failing exit if too big."""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 200 * 1024 * 1024
OUTPUT = 8 * 1024 * 1024


def read(data: bytes, rows: int, columns: int) -> dict[str, list[list[object]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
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


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        output = json.dumps(read(sys.stdin.buffer.read(), int(sys.argv[1]), int(sys.argv[2])))
    except CalamineError as error:
        if "limit" in str(error):
            sys.exit(1)
        output = "null"
    if len(output) > OUTPUT:
        sys.exit(1)
    sys.stdout.write(output)
