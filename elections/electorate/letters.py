"""Letters and cards on A4, each with a code and a QR code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import batched, groupby
from typing import BinaryIO, NamedTuple

import segno
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PLAIN, BOLD = "Roboto-Regular", "Roboto-Bold"
# Millimetres from the left edge: DIN 5008 form B, and its mirror image.
WINDOWS = {"left": 25, "right": 118}
_WIDTH, _HEIGHT = A4


class Slip(NamedTuple):
    code: str
    name: str = ""
    address: str = ""
    district: str = ""


@dataclass(frozen=True)
class Design:
    layout: str
    """A key of WINDOWS, or "cards"."""
    sender: str
    title: str
    text: str
    door: str
    """The address of the page that takes codes."""


def write_pdf(output: BinaryIO, design: Design, slips: Iterable[Slip]) -> None:
    _load_fonts()
    page = Canvas(output, A4, pageCompression=1)
    page.setTitle(design.title)
    for sheet in batched(slips, 8 if design.layout == "cards" else 1):
        if design.layout == "cards":
            for place, slip in enumerate(sheet):
                _card(page, design, slip, 10 + place % 2 * 95, 12.5 + place // 2 * 68)
        else:
            _letter(page, design, sheet[0])
        page.showPage()
    page.save()


def can_print(text: str) -> bool:
    return _load_fonts().issuperset("".join(text.split()))


def fits_a_letter(text: str) -> bool:
    _load_fonts()
    return len(_wrap(text.splitlines(), PLAIN, 12, 165)) <= 14


@cache
def _load_fonts() -> frozenset[str]:
    """Returns the characters that they have."""
    for name in (BOLD, PLAIN):
        font = TTFont(name, str(files("font_roboto") / "files" / f"{name}.ttf"))
        pdfmetrics.registerFont(font)
    return frozenset(map(chr, font.face.charToGlyph))


def _letter(page: Canvas, design: Design, slip: Slip) -> None:
    _write(page, [design.sender], 25, 20, 165, 16, BOLD, 16)
    _write(page, [slip.name, *slip.address.splitlines()], WINDOWS[design.layout], 60, 72, 28)
    page.setLineWidth(0.3)
    for fold in (105, 210):
        page.line(5 * mm, _HEIGHT - fold * mm, 10 * mm, _HEIGHT - fold * mm)
    _write(page, [design.title], 25, 108, 165, 14, BOLD, 16)
    _write(page, design.text.replace("{name}", slip.name).splitlines(), 25, 124, 165, 82, size=12)
    # In the bottom third, which is folded away from the window.
    page.setLineWidth(1)
    page.roundRect(25 * mm, _HEIGHT - 272 * mm, 165 * mm, 54 * mm, 2 * mm)
    _write(page, [_("Your voting code")], 32, 224, 105, 7, BOLD, 12)
    _write(page, [slip.code], 32, 232, 105, 12, BOLD, 23)
    _write(page, [*_instructions(design), _district(slip)], 32, 246, 105, 23, size=12)
    _qr_code(page, f"{design.door}#{slip.code}", 146, 227, 36)


def _card(page: Canvas, design: Design, slip: Slip, left: float, top: float) -> None:
    page.setLineWidth(0.3)
    page.rect(left * mm, _HEIGHT - (top + 68) * mm, 95 * mm, 68 * mm)
    _write(page, [design.title], left + 5, top + 5, 85, 11, BOLD, 12)
    who = [slip.name, ", ".join(slip.address.splitlines()), _district(slip)]
    _write(page, who, left + 5, top + 17, 52, 16, size=10)
    _write(page, _instructions(design), left + 5, top + 34, 52, 18, size=9)
    _qr_code(page, f"{design.door}#{slip.code}", left + 62, top + 20, 28)
    _write(page, [slip.code], left + 5, top + 55, 85, 9, BOLD, 18)


def _district(slip: Slip) -> str:
    return slip.district and _("District: %(name)s") % {"name": slip.district}


def _instructions(design: Design) -> list[str]:
    return [_("Scan the square with your phone, or type the code at:"), design.door]


def _write(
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
        lines = _wrap(paragraphs, font, size, width)
        widest = max((pdfmetrics.stringWidth(line, font, size) for line in lines), default=0)
        if size < 3 or (len(lines) * size * 1.3 <= height * mm and widest <= width * mm):
            break
        size *= 0.93
    text = page.beginText(left * mm, _HEIGHT - top * mm - size)
    text.setFont(font, size, size * 1.3)
    for line in lines:
        text.textLine(line)
    page.drawText(text)


def _wrap(paragraphs: Sequence[str], font: str, size: float, width: float) -> list[str]:
    return [
        line for text in paragraphs for line in simpleSplit(text, font, size, width * mm) or [""]
    ]


def _qr_code(page: Canvas, address: str, left: float, top: float, side: float) -> None:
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
