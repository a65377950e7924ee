"""How people voted, on the page of a result."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from elections.models import Election, Result
from elections.paper.numbers import awaits_paper, summary


def ways_of_voting(election: Election) -> str:
    if not election.takes_paper or awaits_paper(election):
        return ""
    paper = summary(election)
    online = election.ballots.count() - paper.valid
    return render_to_string("elections/paper/on_results.html", {"paper": paper, "online": online})


def above_a_result(_request: HttpRequest, result: Result) -> str:
    return ways_of_voting(result.contest.election)
