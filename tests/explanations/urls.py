from foundation.access.permissions import Permission
from tests.elections.factories import Vote
from tests.explanations import overview_urls, policy_urls
from tests.url_walk import ANYONE, Url


def declare(organisation):
    closed = Vote(organisation).open().cast("Pool").close()
    published = Vote(organisation).open().cast("Pool").close().publish()
    public = {"key": published.election.key, "contest": published.contest.pk}
    inside = {"org": organisation.slug, "key": closed.election.key, "contest": closed.contest.pk}
    option = public | {"option": published.contest.options.first().pk}
    names = ("options", "compare", "my_ballot", "made_up_ballot", "progress")
    return [
        *(Url(f"explanations:{name}", ANYONE, public, status=200) for name in names),
        Url("explanations:option", ANYONE, option, status=200),
        Url("explanations:restart", Permission.MANAGE_VOTES, inside, method="post"),
        Url("teams:summary", ANYONE, status=200),
        Url("teams:why_not", ANYONE, status=200),
        *overview_urls.declare(organisation),
        *policy_urls.declare(),
    ]
