import re
from fractions import Fraction
from functools import cache

import pytest
from django.forms.models import model_to_dict

from elections.actions.casting import cast_ballot
from elections.actions.paper_completion import complete_paper
from elections.actions.paper_desk import strike_off
from elections.actions.paper_entry import enter_paper, start_batch
from elections.models import Contest, Election, Option, Voter
from elections.models.election import new_key
from elections.paper import summary
from elections.paper.entries import Entry
from elections.paper.layout import Layout
from elections.receipts import new_receipt
from elections.roll import voter_with
from foundation.access.permissions import Role
from tests.elections.factories import Booth, Vote
from tests.elections.lifecycle.walking import addresses
from tests.foundation.access.factories import make_member
from tests.walker import Walker

pytestmark = pytest.mark.django_db


def rehearsal_of(vote):
    vote.staff().post(vote.manage("rehearse"))
    copy = object.__new__(Vote)
    copy.organisation, copy.organiser = vote.organisation, vote.organiser
    copy.election = Election.objects.get(rehearsal_of=vote.election)
    copy.codes = [code for _district, codes in copy.election.test_codes for code in codes]
    return copy


def checklist(vote):
    return vote.staff().get(vote.manage("checklist")).text


def test_a_rehearsal_has_every_setting_and_codes_for_each_district_but_no_real_voter(vote):
    vote.set(
        takes_paper=True, allows_replacing=False, district_rule="any", opens_at="2999-01-01T00:00Z"
    )
    vote.election.voters.update(name="Ada", email="ada@example.org")
    for district in ("North", "South"):
        contest = Contest.objects.create(
            election=vote.election,
            district=district,
            budget=Fraction(19, 2),
            kind="points",
            exclusive=[["a", "b"]],
        )
        for key in "ab":
            Option.objects.create(contest=contest, key=key, title=key, categories=["Green"])
    real, copy = vote.election, rehearsal_of(vote).election

    def ballot(election):
        return [
            [model_to_dict(row, exclude=["id", "election", "contest"]) for row in rows]
            for rows in (election.contests.all(), Option.objects.filter(contest__election=election))
        ]

    assert ballot(copy) == ballot(real)
    differing = {k for k, value in model_to_dict(real).items() if model_to_dict(copy)[k] != value}
    own = {"id", "key", "title", "opens_at", "rehearsal_of", "rehearsed_digest", "test_codes"}
    assert differing == own
    homes = {(name, voter_with(codes[0]).district) for name, codes in copy.test_codes}
    assert homes == {("North", "North"), ("South", "South")}
    assert set(copy.voters.values_list("name", "email")) == {("", "")}


def test_a_rehearsal_runs_to_the_end_says_so_everywhere_and_is_never_listed(vote):
    copy = rehearsal_of(vote.set(takes_paper=True))
    Booth(copy.open()).send("Pool")
    layout = Layout(copy.election)
    strike_off(layout, voter_with(copy.codes.pop()))
    batch = start_batch(copy.election, copy.organiser, new_key(), "Library", "")
    enter_paper(layout, batch, new_key(), Entry("", copy.marks("Park")))

    staff, client = Walker(copy.organiser), Walker()

    def walk():
        for name, address in addresses(copy.election):
            inside = copy.election.key in address
            page = (staff if inside else client).get(address)
            text = page.getvalue().decode(errors="replace")
            if not inside:
                assert copy.election.key not in text, name
            elif "/api/" in address:
                assert page.status_code == 404, name
            elif page.status_code == 200 and "<html" in text:
                assert "Rehearsal" in text.partition("<body")[2], name

    walk()
    complete_paper(copy.close().election, copy.organiser, summary(copy.election))
    assert copy.publish().contest.results.get(official=True).voters == 2
    walk()
    assert vote.set().election.is_editable
    assert not vote.election.voters.filter(has_voted=True).exists()
    vote.staff().post(vote.manage("throw_away"))
    assert list(Election.objects.all()) == [vote.election]
    assert Voter.objects.count() == len(vote.codes)


def test_test_codes_and_real_codes_each_work_in_their_own_vote_alone(vote):
    copy = rehearsal_of(vote).open()
    tester, real = Booth(copy), Booth(vote.open())
    assert "not cast" in real.send("Pool", **{"pass": tester.signed_pass}).text
    assert "not cast" in tester.send("Pool", **{"pass": real.signed_pass}).text
    cast_ballot(voter_with(tester.code), new_receipt(), copy.marks("Pool"))
    assert (copy.election.ballots.count(), vote.election.ballots.count()) == (1, 0)


def test_a_second_click_finds_the_same_rehearsal_and_a_new_one_has_new_codes(vote):
    first = rehearsal_of(vote)
    assert rehearsal_of(vote).codes == first.codes
    first.staff().post(first.manage("rehearse"))
    assert Election.objects.count() == 2
    for _click in range(2):
        vote.staff().post(vote.manage("throw_away"))
    assert not set(rehearsal_of(vote).codes) & set(first.codes)
    assert voter_with(first.codes[0]) is None


def test_the_checklist_says_whether_the_draft_was_rehearsed_and_has_changed(vote):
    assert "Not rehearsed yet" in checklist(vote)
    copy = rehearsal_of(vote)
    assert "A rehearsal has begun" in checklist(vote)
    copy.open().cast("Pool").close().publish()
    assert "has not changed since" in checklist(vote)
    vote.contest.options.filter(key="Pool").update(cost=Fraction(61))
    assert "has changed since its rehearsal was made" in checklist(vote)
    vote.staff().post(vote.manage("throw_away"))
    assert "Rehearsed, but the draft has changed" in checklist(vote)
    vote.contest.options.filter(key="Pool").update(cost=Fraction(60))
    assert "has not changed since" in checklist(vote)


def test_a_draft_that_could_not_open_says_why_and_leaves_no_copy():
    vote = Vote(seats=9)
    assert "more seats" in vote.staff().post(vote.manage("rehearse"), follow=True).text
    assert Election.objects.count() == 1


def test_dashboard_and_checklists_offer_each_role_only_what_it_may_do(vote):
    lesser = [role for role in Role if role != Role.OWNER]
    clients = {role: Walker(make_member(vote.organisation, role)) for role in lesser}
    copy = rehearsal_of(vote.set(takes_paper=True))

    def refused_to(client):
        pages = [
            vote.organisation.get_absolute_url(),
            *(v.manage("checklist") for v in (vote, copy)),
        ]
        fetch = cache(client.get)
        text = "".join(fetch(page).text for page in pages)
        links = set(re.findall('(?:href|action)="(/manage/[^"]*)"', text))
        return {link for link in links if fetch(link).status_code in (403, 404)}

    def refused():
        return {(role, link) for role, client in clients.items() for link in refused_to(client)}

    assert refused() == set()
    vote.open().cast("Pool")
    assert refused() == set()
    vote.close()
    assert refused() == set()
    vote.publish()
    assert refused() == set()


def test_the_dashboard_lists_a_rehearsal_with_its_vote_and_leaves_out_revoked_voters(vote):
    copy = rehearsal_of(vote)
    Voter.objects.filter(pk=voter_with(vote.codes[0]).pk).update(revoked=True)
    page = vote.open().cast("Pool").staff().get(vote.organisation.get_absolute_url()).text
    assert page.count("rows__title") == 1
    assert "1 of 11 voted" in page
    assert copy.manage("checklist") in page
