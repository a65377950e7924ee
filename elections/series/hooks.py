"""Where members' personal models join a series."""

from collections.abc import Callable

from django.http import HttpRequest

from elections.models import Series, SeriesMember, SeriesRound
from foundation.slots import Slot

on_member_page = Slot[[HttpRequest, SeriesMember]]()
on_open_round = Slot[[HttpRequest, SeriesMember, SeriesRound]]()
on_overview = Slot[[HttpRequest, Series]]()

before_deciding: list[Callable[[SeriesRound], object]] = []
"""Called under the series' lock. May add approvals for members who gave none."""
on_forgetting: list[Callable[[SeriesMember], object]] = []
"""Called when a member is erased, or their link is replaced: drop what is private to them."""
exports: list[Callable[[SeriesMember], dict[str, object]]] = []
"""More for the copy that a member downloads from their own page."""
