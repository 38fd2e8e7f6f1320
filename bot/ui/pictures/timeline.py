"""A character's lasting points as a staircase, with each affliction numbered where it came.

Each change takes one step, whatever the time between: a group plays for an evening and then waits a week.
"""

import io
from datetime import UTC, datetime

from PIL import Image, ImageDraw

from bot.service.records.points_timeline import Timeline
from bot.ui.pictures import odds_bars
from bot.ui.pictures.odds_bars import INK, PAPER, shade

_WIDTH, _MARGIN, _LINE, _PLOT, _BADGE = 720, 24, 44, 300, 19
_MOST_NAMED = 12  # afflictions; the earlier ones are only marked
_GRID = (214, 208, 194)
Point = tuple[float, float]


def draw(title: str, course: Timeline, threshold: int | None, threshold_name: str) -> bytes:
    """Return the timeline as a PNG. Affliction names must already be translated."""
    moments, levels = course.moments, [course.start, *(moment.points for moment in course.moments)]
    marks = [(step, name) for step, moment in enumerate(moments, 1) for name in moment.afflictions]
    named = list(enumerate(marks, 1))[-_MOST_NAMED:]
    top = _MARGIN + _LINE + 2 * _BADGE + 16
    bottom, font = top + _PLOT, odds_bars.typeface(30)
    image = Image.new(
        "RGB", (_WIDTH, bottom + _LINE * (1 + bool(threshold) + len(named)) + 2 * _MARGIN), PAPER
    )
    pen, ticks = ImageDraw.Draw(image), _ticks(min(0, *levels), max(*levels, threshold or 1))
    left, right = _MARGIN + max(pen.textlength(str(tick), font) for tick in ticks) + 12, _WIDTH - _MARGIN

    def place(step: float, points: int) -> Point:
        height = (points - ticks[0]) / (ticks[-1] - ticks[0])
        return left + (right - left) * step / len(levels), bottom - _PLOT * height

    def write(text: str, x: float, y: float) -> None:
        text = odds_bars.legible(text, font)
        while pen.textlength(text, font) > right - x:
            text = text[:-4] + "..."
        pen.text((x, y), text, INK, font, "lm")

    def badge(number: int, x: float, y: float) -> None:
        pen.circle((x, y), _BADGE, INK, PAPER, 2)
        pen.text((x, y), str(number), PAPER, font, "mm")

    def dashes(start: float, end: float, y: float) -> None:
        for x in range(round(start), round(end), 22):
            pen.line((x, y, min(x + 12, end), y), shade(0.75), 4)

    write(title, _MARGIN, _MARGIN + _LINE / 2)
    for tick in ticks:
        pen.line((place(0, tick), place(len(levels), tick)), _GRID, 2)
        pen.text((left - 12, place(0, tick)[1]), str(tick), INK, font, "rm")
    stairs = [place(step + end, points) for step, points in enumerate(levels) for end in (0, 1)]
    pen.polygon([(left, bottom), *stairs, (right, bottom)], shade(0.25))
    pen.line(stairs, INK, 4 if len(levels) < 100 else 2, "curve")
    for step, _ in marks:
        x, y = place(step, levels[step])
        pen.line((x, top - 8, x, y), INK, 1)
        pen.circle((x, y), 8, INK, PAPER, 2)
    # From the right, so that badges which would overlap stand side by side.
    edge: float = right + _BADGE
    for rank, (number, (step, _)) in reversed(list(enumerate(named))):
        x = place(step, 0)[0]
        edge = max(min(x, edge - 2 * _BADGE), left + rank * 2 * _BADGE)
        pen.line((edge, top - 16, x, top - 8), INK, 1)
        badge(number, edge, top - 16 - _BADGE)
    y = bottom + _LINE * 0.7
    first, middle, last = (_day(moments[step].at) for step in (0, len(moments) // 2, -1))
    pen.text((left, y), first, INK, font, "lm")
    if last != first:
        pen.text((right, y), last, INK, font, "rm")
    if middle not in (first, last):
        pen.text(((left + right) / 2, y), middle, INK, font, "mm")
    y += 12
    if threshold:
        dashes(left, right, place(0, threshold)[1])
        dashes(_MARGIN, _MARGIN + 2 * _BADGE, y := y + _LINE)
        write(threshold_name, _MARGIN + 54, y)
    for number, (step, name) in named:
        badge(number, _MARGIN + _BADGE, y := y + _LINE)
        write(f"{_day(moments[step - 1].at)}  {name}", _MARGIN + 54, y)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _ticks(low: int, high: int) -> range:
    """Return up to about seven round axis values that span `low` to `high`."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 6 * step)
    return range(low // step * step, high + step, step)


def _day(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).date().isoformat()
