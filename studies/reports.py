"""Report pages that suit some studies only. The analysis page links to those that apply."""

from collections.abc import Callable
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from studies.definition.design import Design


@dataclass(frozen=True)
class Report:
    title: StrOrPromise
    url_name: str
    """Of a team page. It gets the analysis page's `data` and `version` in its query string."""
    applies_to: Callable[[Design], bool]


REPORTS: list[Report] = []
