"""The job offer of the salary study: three issues of ten levels."""

from collections.abc import Callable

from babel.numbers import format_currency

from foundation.messages import Message, _
from negotiation.engine.scenario import Domain, Issue

SALARIES = range(70_000, 160_001, 10_000)
VACATION_DAYS = range(5, 15)
STOCK = range(50_000, 140_001, 10_000)


def domain(currency: str = "USD", translate: Callable[[str], str] = str) -> Domain:
    """The same amounts, labelled with an ISO 4217 currency. They are not converted."""

    def money(amounts: range) -> tuple[str, ...]:
        return tuple(
            format_currency(amount, currency.upper(), "¤#,##0", "en", currency_digits=False)
            for amount in amounts
        )

    days = (Message(_("%(days)s days"), {"days": count}) for count in VACATION_DAYS)
    return Domain(
        (
            Issue(translate(_("Salary")), money(SALARIES), ordered=True),
            Issue(translate(_("Vacation")), tuple(d.render(translate) for d in days), ordered=True),
            Issue(translate(_("Stock")), money(STOCK), ordered=True),
        )
    )


DOMAIN = domain()
