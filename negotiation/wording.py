"""The mediator's reasons in the reader's language, with decimals as they write them."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext

from foundation.messages import Message


def said(reasons: Iterable[Message]) -> list[str]:
    return [
        gettext(reason.template)
        % {
            name: number_format(value) if isinstance(value, Decimal) else value
            for name, value in reason.values.items()
        }
        for reason in reasons
    ]
