from django import template

from elections import conditions, limits
from elections.models import Contest, Election

register = template.Library()
register.filter("conditions", conditions.conditions)
register.filter("fewest_choices", limits.fewest_choices)


@register.filter
def answer(key: str) -> str:
    return str(conditions.ANSWER_NAMES[key])


@register.filter
def district_count(election: Election) -> int:
    return election.contests.exclude(district="").count()


@register.filter
def is_filled(contest: Contest) -> bool:
    return len(contest.options.all()) > 1
