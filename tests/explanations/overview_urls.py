from tests.elections.factories import Vote
from tests.url_walk import ANYONE, Url


def declare(organisation):
    published = Vote(organisation).open().cast("Pool").close().publish()
    pages = {"replay": {}, "replay_step": {"step": 1}, "flow": {}, "fair": {}, "report": {}}
    public = {"key": published.election.key, "contest": published.contest.pk}
    return [
        Url(f"explanations:{n}", ANYONE, public | rest, status=200) for n, rest in pages.items()
    ]
