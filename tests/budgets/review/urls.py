from foundation.access.permissions import Permission
from tests.budgets.factories import make_process, make_proposal
from tests.url_walk import ANYONE, Url


def declare(organisation):
    process = make_process(organisation)
    year = {"org": organisation.slug, "process": process.slug}
    one = year | {"number": make_proposal(process).number}
    return [
        Url("budgets:review", Permission.MANAGE_VOTES, year),
        Url("budgets:review_one", Permission.MANAGE_VOTES, one),
        Url("budgets:review_task", Permission.MANAGE_VOTES, year | {"name": "admit"}),
        Url("budgets:export_proposals", Permission.MANAGE_VOTES, year | {"suffix": "csv"}),
        Url("budgets:ballot", Permission.MANAGE_VOTES, year),
        Url("budgets:vote_again", Permission.MANAGE_VOTES, year, method="post"),
        Url("budgets:reports", Permission.MODERATE, year),
        Url("budgets:moderate", Permission.MODERATE, one),
        Url("budgets:report_proposal", ANYONE, one),
        Url("budgets:appeal", ANYONE, one),
    ]
