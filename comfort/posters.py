"""An A4 poster for each zone, whose QR code opens its feedback page."""

from collections.abc import Iterable
from typing import BinaryIO

from django.urls import reverse
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from comfort.models import Building, Zone
from foundation.links import absolute
from foundation.printing import BOLD, can_print, load_fonts, qr_code, write


def write_posters(output: BinaryIO, building: Building, zones: Iterable[Zone]) -> None:
    load_fonts()
    page = Canvas(output, A4, pageCompression=1)
    page.setTitle(building.name)
    for zone in zones:
        address = absolute(reverse("comfort:zone", args=[building.key, zone.key]))
        write(page, [_("Too warm? Too cold?")], 25, 22, 160, 24, BOLD, 44)
        write(page, [_("Scan the square with your phone, and tell us.")], 25, 46, 160, 12, size=20)
        qr_code(page, address, 45, 70, 120)
        # A name in letters that the font lacks leaves room to write it by hand.
        name, place = building.named(zone.name), building.shown_name()
        write(page, [name if can_print(name) else "_" * 28], 25, 202, 160, 18, BOLD, 30)
        write(page, [place] * can_print(place), 25, 220, 160, 10, size=18)
        promise = _("It takes two taps, and you need no account. Managers never see what you said.")
        write(page, [promise], 25, 238, 160, 18, size=15)
        write(page, [_("Or type this address:"), address], 25, 260, 160, 14, size=12)
        page.showPage()
    page.save()
