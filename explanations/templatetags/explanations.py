from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from explanations.queries import Explained

register = template.Library()


@register.simple_tag
def option_groups(explained: Explained, chosen: str, without: str) -> SafeString:
    """The inside of a <select>: winners, then the rest, each in order of title."""

    def group(label: str, keys: list[str]) -> str:
        options = [explained.options[key] for key in keys if key != without]
        rows = [
            (option.pk, " selected" if str(option.pk) == chosen else "", option.shown("title"))
            for option in sorted(options, key=lambda option: option.shown("title").casefold())
        ]
        inside = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html('<optgroup label="{}">{}</optgroup>', label, inside) if rows else ""

    winners = group(gettext("Winners"), explained.winners)
    return format_html("{}{}", winners, group(gettext("Did not win"), explained.losers))
