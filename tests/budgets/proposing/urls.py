from datetime import timedelta

from django.utils import timezone

from budgets.actions.proposing import Upload, add_picture
from budgets.models import SignInLink
from foundation.access.codes import keyed_hash
from tests.budgets.factories import make_process, make_proposal
from tests.budgets.proposing.helpers import photograph
from tests.url_walk import ANYONE, Url


def declare(organisation):
    process = make_process(organisation)
    proposal = make_proposal(process)
    add_picture(proposal, Upload.of(photograph()), "Grass")
    SignInLink.objects.create(
        organisation=organisation,
        email="ada@example.org",
        token_hash=keyed_hash("citizen-link", "token"),
        expires_at=timezone.now() + timedelta(hours=1),
    )
    city = {"org": organisation.slug}
    year = city | {"process": process.slug}
    one = year | {"number": proposal.number}
    picture = {"key": proposal.pictures.get().key}
    return [
        Url("budgets:picture", ANYONE, picture),
        Url("budgets:small_picture", ANYONE, picture),
        Url("budgets:sign_in", ANYONE, city),
        Url("budgets:use_link", ANYONE, city | {"token": "token"}),
        Url("budgets:sign_out", ANYONE, city, method="post"),
        Url("budgets:mine", ANYONE, city),
        Url("budgets:proposals", ANYONE, year),
        Url("budgets:propose", ANYONE, year),
        Url("budgets:similar", ANYONE, year, method="post"),
        Url("budgets:confirm_proposal", ANYONE, one),
        Url("budgets:proposal", ANYONE, one),
        Url("budgets:support", ANYONE, one),
        Url("budgets:revise", ANYONE, one, method="post"),
        Url("budgets:withdraw", ANYONE, one),
    ]
