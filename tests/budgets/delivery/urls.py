from urllib.parse import urlsplit

from django.urls import resolve

from budgets.notice_wording import stop_link
from foundation.access.permissions import Permission
from tests.budgets.delivery.year import make_project
from tests.budgets.factories import make_citizen, make_process
from tests.url_walk import ANYONE, Url

MANAGE = Permission.MANAGE_VOTES


def declare(organisation):
    project = make_project(make_process(organisation), origin="decidim-project:1")
    inside = {"org": organisation.slug, "process": project.process.slug}
    one = inside | {"number": project.pk}
    follower = {"key": project.followers.create(email="reader@example.org").key}
    stop = resolve(urlsplit(stop_link(make_citizen(organisation))).path).kwargs
    return [
        Url("budgets:projects", ANYONE, inside),
        Url("budgets:project", ANYONE, one),
        Url("budgets:stop_mail", ANYONE, stop),
        Url("budgets:confirm_following", ANYONE, follower),
        Url("budgets:unfollow", ANYONE, follower),
        Url("budgets:deliver", MANAGE, inside),
        Url("budgets:deliver_project", MANAGE, one),
        Url("budgets:project_budget", MANAGE, one),
        Url("budgets:remove_update", MANAGE, one, method="post"),
        Url("budgets:remove_project", MANAGE, one, method="post"),
    ]
