"""Text and QR codes on A4, placed in millimetres from the top left."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby

import segno
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PLAIN, BOLD = "Roboto-Regular", "Roboto-Bold"
_WIDTH, _HEIGHT = A4


@cache
def load_fonts() -> frozenset[str]:
    """Returns the characters that they have."""
    for name in (BOLD, PLAIN):
        font = TTFont(name, str(files("font_roboto") / "files" / f"{name}.ttf"))
        pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))


def can_print(text: str) -> bool:
    return load_fonts().issuperset("".join(text.split()))


def write(
    page: Canvas,
    paragraphs: Sequence[str],
    left: float,
    top: float,
    width: float,
    height: float,
    font: str = PLAIN,
    size: float = 11,
) -> None:
    """Fill a box given in millimetres, in smaller type if need be, so that nothing is cut off."""
    while True:
        lines = wrap(paragraphs, font, size, width)
        widest = max((pdfmetrics.stringWidth(line, font, size) for line in lines), default=0)
        if size < 3 or (len(lines) * size * 1.3 <= height * mm and widest <= width * mm):
            break
        size *= 0.93
    text = page.beginText(left * mm, _HEIGHT - top * mm - size)
    text.setFont(font, size, size * 1.3)
    for line in lines:
        text.textLine(line)
    page.drawText(text)


def wrap(paragraphs: Sequence[str], font: str, size: float, width: float) -> list[str]:
    return [
        line for text in paragraphs for line in simpleSplit(text, font, size, width * mm) or [""]
    ]


def qr_code(page: Canvas, address: str, left: float, top: float, side: float) -> None:
    # Trying all eight masks would take most of the job's time.
    matrix = segno.make_qr(address, error="m", mask=2).matrix
    bars = []
    for y, row in enumerate(matrix):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                bars.append(f"{x} {y} {length} 1 re")
            x += length
    module = side * mm / len(matrix)
    page.saveState()
    page.transform(module, 0, 0, -module, left * mm, _HEIGHT - top * mm)
    page.addLiteral(" ".join(bars) + " f")
    page.restoreState()
