"""The odds as stacked bars.

The picture brings its own background, so the theme does not matter. Worse results are darker,
and each carries a letter, so colour is never needed.
"""

import io
from fractions import Fraction
from importlib import resources
from string import ascii_uppercase

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.ui.text import bare
from bot.words import Figure

MOST_BARS = 12
_WIDTH, _MARGIN, _BAR, _LINE = 720, 24, 56, 44
PAPER, INK = (246, 242, 232), (24, 20, 28)
_RAMP = ((255, 250, 200), (250, 190, 80), (214, 96, 48), (128, 32, 72), (28, 12, 48))
_FONT = resources.files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"
_Colour = tuple[int, int, int]


def shade(severity: float) -> _Colour:
    place = min(int(severity * (len(_RAMP) - 1)), len(_RAMP) - 2)
    part = severity * (len(_RAMP) - 1) - place
    red, green, blue = (
        round(a + (b - a) * part) for a, b in zip(_RAMP[place], _RAMP[place + 1], strict=True)
    )
    return red, green, blue


def typeface(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), size)


def legible(text: str, font: ImageFont.FreeTypeFont) -> str:
    """Return the text with letters that the font lacks transliterated into ASCII."""

    def shape(letter: str) -> bytes:
        return bytes(font.getmask(letter))

    lacking = shape("\uffff")
    return "".join(c if c.isascii() or shape(c) != lacking else anyascii(c) for c in text)


def draw(bars: list[tuple[str, dict[str, Fraction]]], results: list[str]) -> bytes:
    """Return the odds as a PNG. `results` lists the possible outcomes, mildest first."""
    font = typeface(32)
    keys = {name: (ascii_uppercase[n], shade(n / max(len(results) - 1, 1))) for n, name in enumerate(results)}
    height = 2 * _MARGIN + len(bars) * (_LINE + _BAR + 14) + len(results) * _LINE + 8
    image = Image.new("RGB", (_WIDTH, height), PAPER)
    pen = ImageDraw.Draw(image)

    def write(text: str, left: int, top: int) -> None:
        text = legible(text, font)
        while pen.textlength(text, font) > _WIDTH - _MARGIN - left:
            text = text[:-4] + "..."
        pen.text((left, top + _LINE / 2), text, INK, font, "lm")

    def box(left: float, top: int, width: float, tall: int, fill: _Colour, *labels: str) -> None:
        pen.rectangle((left, top, left + width, top + tall), fill, INK, 2)
        label = next((label for label in labels if pen.textlength(label, font) <= width - 4), "")
        light = 0.3 * fill[0] + 0.59 * fill[1] + 0.11 * fill[2] > 115
        pen.text((left + width / 2, top + tall / 2), label, INK if light else "white", font, "mm")

    top = _MARGIN
    for name, chances in bars:
        write(name, _MARGIN, top)
        left = float(_MARGIN)
        for result, chance in chances.items():
            (letter, fill), width = keys[result], float(chance) * (_WIDTH - 2 * _MARGIN)
            box(left, top + _LINE, width, _BAR, fill, bare(Figure(f"{letter} {float(chance):.0%}")), letter)
            left += width
        top += _LINE + _BAR + 14
    for result, (letter, fill) in keys.items():
        box(_MARGIN, top + 12, 44, _LINE - 6, fill, letter)
        write(result, _MARGIN + 58, top + 9)
        top += _LINE
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
