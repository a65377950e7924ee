"""A case as files. Only a party's own profile holds any preferences."""

from copy import copy

from django.http import HttpResponse

from foundation.downloads import json_file, saved_as
from negotiation.engine import genius
from negotiation.kinds import KINDS
from negotiation.models import Case, Party


def domain_file(case: Case) -> HttpResponse:
    content = genius.write_domain(case.domain)
    return saved_as("domain.xml", content, "application/xml")


def profile_file(party: Party) -> HttpResponse:
    content = genius.write_profile(party.preferences, party.case.domain)
    return saved_as("my-profile.xml", content, "application/xml")


def record_file(case: Case) -> HttpResponse:
    kind, case = KINDS[case.kind], copy(case)
    case.translations = {}  # A record is as first written, whoever downloads it.
    record = {
        "title": case.title,
        "kind": case.kind,
        "phase": case.phase,
        "ended_at": case.ended_at,
        "issues": case.issues,
        "terms": case.terms,
        "parties": [{"name": p.name, "answered": p.stated is not None} for p in case.parties.all()],
        "deal": kind.deal(case) if case.phase == Case.Phase.AGREED else None,
        "details": kind.export(case) if case.has_begun and not case.is_erased else {},
    }
    return json_file(f"mediation-{case.key}.json", record)
