from django import template

from elections.paper.numbers import awaits_paper, summary
from elections.paper.on_results import ways_of_voting

register = template.Library()
register.filter("ways_of_voting", ways_of_voting)
register.filter("paper_summary", summary)
register.filter("awaits_paper", awaits_paper)
