"""`{% prose text %}`, in a template that has a `visit`, or else a `study`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from studies.definition.words import AS_WRITTEN, Words
from studies.prose import render

register = template.Library()


@register.simple_tag(takes_context=True)
def prose(
    context: template.Context, text: str, inline: bool = False, words: Words = AS_WRITTEN
) -> SafeString:
    """With `inline=True` it makes no paragraphs, for a label or a heading."""
    if visit := context.get("visit"):
        values, read = visit.shown_values if visit.participant else None, visit.words.named(text)
        html = render(read, values, visit.study, visit.design, inline=inline)
    else:
        read = words.named(text)
        html = render(read, None, context.get("study"), inline=inline)
    if not html or (inline and not read.language):
        return html
    if inline:
        return format_html("<span{}>{}</span>", read.lang, html)
    return format_html('<div class="prose"{}>{}</div>', read.lang, html)
