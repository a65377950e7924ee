from django import template

from deliberation.engine.wordings import changes
from deliberation.positions.arguments import subject_name
from deliberation.positions.standings import outcome
from foundation.live.templatetags.live import follow

register = template.Library()
register.filter("changes_to", changes)
register.filter(subject_name)
register.simple_tag(outcome, name="recommendations_of")


@register.simple_tag
def follow_all(topics: list[str]) -> str:
    return follow(*topics)
