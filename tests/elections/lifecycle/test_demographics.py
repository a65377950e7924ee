import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from elections.demographics import QUESTIONS, who_took_part
from elections.models import Ballot, HeadCount
from tests.elections.factories import Booth, receipt_on
from tests.elections.lifecycle.booths import SecondVisit

pytestmark = pytest.mark.django_db
OLDER_WOMAN = {"about-age": "65-", "about-gender": "woman"}


@pytest.fixture
def asking(vote):
    return vote.set(asks_demographics=True).open()


def counts():
    return {(c.question, c.answer): c.people for c in HeadCount.objects.filter(people__gt=0)}


def test_nothing_is_asked_or_kept_unless_the_organiser_chooses(vote):
    booth = Booth(vote.open())
    assert "About you" not in booth.page.text
    booth.send("Pool", **OLDER_WOMAN)
    assert not HeadCount.objects.exists()


def test_a_voter_is_counted_once_whatever_they_resend_or_replace(asking):
    booth = Booth(asking)
    assert 'value="65-" selected' in booth.send(**OLDER_WOMAN).text
    receipt = receipt_on(booth.send("Pool", **OLDER_WOMAN))
    booth.send("Pool", **OLDER_WOMAN)
    again = SecondVisit(asking, booth.code, receipt)
    assert "About you" not in again.page.text
    assert receipt_on(again.send("Park", **OLDER_WOMAN))
    assert counts() == {("age", "65-"): 1, ("gender", "woman"): 1}
    assert Ballot.objects.get().marks == asking.marks("Park")


@pytest.mark.parametrize("answers", [{}, {"about-age": "200", "about-gender": ""}])
def test_a_missing_or_odd_answer_never_holds_up_a_ballot(asking, answers):
    assert receipt_on(Booth(asking).send("Pool", **answers))
    assert counts() == {("age", ""): 1, ("gender", ""): 1}


def test_counts_are_shown_only_after_closing(asking, client):
    for number in range(11):
        Booth(asking).send("Pool", **(OLDER_WOMAN if number < 6 else {}))
    assert who_took_part(asking.election) == []
    tables = [rows for _question, rows in who_took_part(asking.close().election)]
    rest = ("Another answer, or none", 5)
    assert tables == [[("65 or over", 6), rest], [("Woman", 6), rest]]
    assert "65 or over" in client.get(asking.publish().url("results")).text


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([0, 0, 1, 4, 5, 6, 30]), min_size=6, max_size=6))
def test_no_figure_or_difference_of_figures_is_a_group_of_under_five(asking, sizes):
    election = asking.set(phase="closed").election
    for answer, people in zip([*QUESTIONS[0].answers, ""], sizes, strict=True):
        election.head_counts.filter(question="age", answer=answer).update(people=people)
    shown = [people for _label, people in who_took_part(election)[0][1]]
    assert all(people >= 5 for people in shown)
    assert not shown or sum(shown) == sum(sizes)  # So turnout less these leaves nobody.
    assert shown or sorted(sizes[:5])[-2] < 5
