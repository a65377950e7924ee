from django import template
from django.utils.translation import gettext, ngettext

from deliberation.forms.planning import in_largest_unit
from deliberation.models import Deliberation, Stage

register = template.Library()


@register.simple_tag
def staff_url(deliberation: Deliberation, name: str = "overview", *further: object) -> str:
    return deliberation.staff_url(name, *further)


@register.filter
def stages(deliberation: Deliberation) -> list[Stage]:
    return list(deliberation.stages.prefetch_related("attachments"))


@register.filter
def how_long(stage: Stage) -> str:
    if not stage.minutes:
        return gettext("No set time")
    number, unit = in_largest_unit(stage.minutes)
    return {
        1: ngettext("%(number)s minute", "%(number)s minutes", number),
        60: ngettext("%(number)s hour", "%(number)s hours", number),
        1440: ngettext("%(number)s day", "%(number)s days", number),
    }[unit] % {"number": number}
