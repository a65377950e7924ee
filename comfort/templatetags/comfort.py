from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def degrees(celsius: float | str | None, unit: str = "C") -> str:
    """Such as “21.5 °C” or “70.7 °F”, in the reader's locale. A dash where there is no value."""
    if celsius is None or isinstance(celsius, str):
        return "–"
    value = celsius * 9 / 5 + 32 if unit == "F" else celsius
    return f"{floatformat(round(float(value), 1), -1)}\N{NO-BREAK SPACE}°{unit}"
