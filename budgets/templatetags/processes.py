from django import template

from budgets.models import Process
from budgets.staff_tabs import TABS
from foundation.access.models import Membership

register = template.Library()


@register.simple_tag
def staff_tabs(process: Process, membership: Membership) -> list[tuple[str, str]]:
    return [
        (str(text), process.url(name))
        for text, name, permission in TABS
        if permission in membership.permissions
    ]
