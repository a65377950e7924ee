from collections import Counter

from elections import demo
from elections.models import Ballot, Election, Result
from elections.roll import voter_with
from tests.foundation.access.factories import make_member, make_organisation


def test_the_demo_fills_once_gives_working_codes_and_shows_rules_that_differ(db):
    organisation = make_organisation()
    user = make_member(organisation)
    demo.fill(organisation, user)
    demo.fill(organisation, user)
    [code] = demo.new_codes(demo.open_votes(organisation)[-1], user, 1)
    assert sorted(e.phase for e in Election.objects.all()) == 3 * ["open"] + 3 * ["published"]
    assert voter_with(code).election.takes_ballots
    assert not voter_with(code).has_voted
    for key, majority_rule in ((demo.BUDGET_KEY, "greedy"), (demo.SEATS_KEY, "av")):
        results = {r.rule: r for r in Result.objects.filter(contest__election__key=key)}
        assert results["mes"].voters_with_nothing < results[majority_rule].voters_with_nothing / 2

    loser = demo.popular_loser(organisation)
    ballots = Ballot.objects.filter(election__key=demo.BUDGET_KEY)
    votes = Counter(key for ballot in ballots for key in ballot.marks[str(loser.contest_id)])
    assert votes.most_common(2)[1][0] == loser.key, "The guide says that it came second by votes."
