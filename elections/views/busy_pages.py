"""The three pages that every voter gets, from stencils. Each is for a plain visit only."""

from types import SimpleNamespace
from typing import Any

from django.http import HttpRequest, HttpResponse

from elections import slots
from elections.forms.ballot import BallotForm
from elections.forms.codes import CodeForm
from elections.models import Election
from elections.passes import Pass
from elections.templatetags.ballots import ballot_notes, lines_of
from foundation.pages.look import only_organisation
from foundation.pages.stencils import Holes, stencilled


def door(request: HttpRequest) -> HttpResponse:
    organisation = only_organisation()
    return stencilled(
        request,
        "elections/voting/enter_code.html",
        lambda _holes: {"form": CodeForm(), "only_organisation": organisation},
        shows=[organisation],
        own={},
    )


def unmarked_ballot(
    request: HttpRequest, election: Election, held: Pass, form: BallotForm
) -> HttpResponse:
    """Of a running vote, whose contests and ways in are frozen."""
    notes, is_replacing = ballot_notes(election), bool(held.replaces)

    def context(holes: Holes) -> dict[str, Any]:
        return _of(election) | {
            "ballot": BallotForm(election, None, str, form.place, form.blank),
            "held": SimpleNamespace(
                sign=holes["pass"], draft_owner=holes["owner"], replaces=is_replacing
            ),
            "holes": holes,
        }

    own = {
        "pass": held.sign(),
        "owner": held.draft_owner,
        "heads": slots.ballot_heads.render(request, election),
        **{part.name: lines_of(form, part, notes) for part in form.parts},
    }
    state = election.takes_ballots, form.blank.withdrawn, form.place, is_replacing
    shows = [election, election.organisation, *state]
    return stencilled(request, "elections/voting/ballot.html", context, shows=shows, own=own)


def receipt(request: HttpRequest, election: Election, number: str, news: str) -> HttpResponse:
    return stencilled(
        request,
        "elections/voting/receipt.html",
        lambda holes: _of(election) | {"receipt": holes["receipt"], "news": news},
        shows=[election, election.organisation, news],
        own={"receipt": number},
    )


def _of(election: Election) -> dict[str, Any]:
    return {"election": election, "organisation": election.organisation}
