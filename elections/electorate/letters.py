"""Letters and cards on A4, each with a code and a QR code."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import batched
from typing import BinaryIO, NamedTuple

from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from foundation.printing import BOLD, PLAIN, load_fonts, qr_code, wrap, write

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
    load_fonts()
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


def fits_a_letter(text: str) -> bool:
    load_fonts()
    return len(wrap(text.splitlines(), PLAIN, 12, 165)) <= 14


def _letter(page: Canvas, design: Design, slip: Slip) -> None:
    write(page, [design.sender], 25, 20, 165, 16, BOLD, 16)
    write(page, [slip.name, *slip.address.splitlines()], WINDOWS[design.layout], 60, 72, 28)
    page.setLineWidth(0.3)
    for fold in (105, 210):
        page.line(5 * mm, _HEIGHT - fold * mm, 10 * mm, _HEIGHT - fold * mm)
    write(page, [design.title], 25, 108, 165, 14, BOLD, 16)
    write(page, design.text.replace("{name}", slip.name).splitlines(), 25, 124, 165, 82, size=12)
    # In the bottom third, which is folded away from the window.
    page.setLineWidth(1)
    page.roundRect(25 * mm, _HEIGHT - 272 * mm, 165 * mm, 54 * mm, 2 * mm)
    write(page, [_("Your voting code")], 32, 224, 105, 7, BOLD, 12)
    write(page, [slip.code], 32, 232, 105, 12, BOLD, 23)
    write(page, [*_instructions(design), _district(slip)], 32, 246, 105, 23, size=12)
    qr_code(page, f"{design.door}#{slip.code}", 146, 227, 36)


def _card(page: Canvas, design: Design, slip: Slip, left: float, top: float) -> None:
    page.setLineWidth(0.3)
    page.rect(left * mm, _HEIGHT - (top + 68) * mm, 95 * mm, 68 * mm)
    write(page, [design.title], left + 5, top + 5, 85, 11, BOLD, 12)
    who = [slip.name, ", ".join(slip.address.splitlines()), _district(slip)]
    write(page, who, left + 5, top + 17, 52, 16, size=10)
    write(page, _instructions(design), left + 5, top + 34, 52, 18, size=9)
    qr_code(page, f"{design.door}#{slip.code}", left + 62, top + 20, 28)
    write(page, [slip.code], left + 5, top + 55, 85, 9, BOLD, 18)


def _district(slip: Slip) -> str:
    return slip.district and _("District: %(name)s") % {"name": slip.district}


def _instructions(design: Design) -> list[str]:
    return [_("Scan the square with your phone, or type the code at:"), design.door]
