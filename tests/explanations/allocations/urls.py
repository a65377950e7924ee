from allocations.engine.problem import Question
from explanations.allocations.actions import ask
from foundation.access.permissions import Permission
from tests.allocations.factories import make_allocation
from tests.url_walk import ANYONE, Url


def declare(organisation):
    allocation = make_allocation(organisation)
    question = Question("with", {"guest": "Ada", "other": "Dev"})
    inquiry = ask(allocation.people.get(name="Ada"), allocation.published, question)
    public, one = {"key": allocation.key}, {"pk": inquiry.pk}
    inside = public | {"org": organisation.slug}
    return [
        Url("why_not:ask", ANYONE, public | {"number": 1}, status=302),
        Url("why_not:answer", ANYONE, public | one, status=302),
        Url("why_not:progress", ANYONE, public | one, status=302),
        Url("why_not:questions", Permission.MANAGE_VOTES, inside, status=200),
        Url("why_not:review", Permission.MANAGE_VOTES, inside | one, status=200),
        Url("why_not:adopt", Permission.MANAGE_VOTES, inside | one, method="post"),
    ]
