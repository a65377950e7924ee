"""The report of fit on a population's page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest


def context(request: HttpRequest, detail: Mapping[str, Any]) -> dict[str, Any]:
    return dict(detail)
