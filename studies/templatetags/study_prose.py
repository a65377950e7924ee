"""`{% prose text %}`, in a template that has a `visit`, or else a `study`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from studies.prose import render

register = template.Library()


@register.simple_tag(takes_context=True)
def prose(context: template.Context, text: str, inline: bool = False) -> SafeString:
    """With `inline=True` it makes no paragraphs, for a label or a heading."""
    if visit := context.get("visit"):
        values = visit.shown_values if visit.participant else None
        html = render(text, values, visit.study, visit.design, inline=inline)
    else:
        html = render(text, None, context.get("study"), inline=inline)
    return html if inline or not html else format_html('<div class="prose">{}</div>', html)
