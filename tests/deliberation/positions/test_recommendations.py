from fractions import Fraction

import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from deliberation.actions.merging import merge, put_on_ballot, reword, undo
from deliberation.actions.recommending import amend, back, draft, take_stance
from deliberation.actions.withdrawing import erase_positions
from deliberation.engine.wordings import alike, changes
from deliberation.models import Amendment, Proposal, Recommendation
from deliberation.positions.standings import standings
from foundation.messages import InputError
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db


def standing():
    [found] = standings(Recommendation.objects.all())
    return found.recommendation.text, found.agree, found.disagree, found.voices, found.is_adopted


def report(talk):
    context = {"deliberation": talk.deliberation}
    return render_to_string("deliberation/positions/adopted.html", context)


def test_adoption_takes_more_than_half_of_those_who_came_and_stayed():
    talk = Talk(people=5)
    talk.round()
    talk.people[4].seats.update(attended=False)
    trees = draft(talk.seat(0), "Plant trees.")
    assert draft(talk.seat(0), " Plant\ntrees. ") == trees
    take_stance(talk.seat(1), trees.pk, 1, True)
    take_stance(talk.seat(2), trees.pk, 1, False, "Roots lift the pavement.")
    assert standing() == ("Plant trees.", 2, 1, 4, False)
    talk.people[2].seats.update(given_up=True)
    assert standing() == ("Plant trees.", 2, 1, 4, False)
    talk.people[3].seats.update(given_up=True)
    assert standing() == ("Plant trees.", 2, 1, 3, True)
    text = report(talk)
    assert "Adopted by a group" in text
    assert "Roots lift the pavement." in text
    assert "Person" not in text

    erase_positions(talk.people[2])
    erase_positions(talk.people[0])
    talk.people[2].delete()
    assert standing() == ("Plant trees.", 2, 1, 3, True)
    assert "Roots" not in report(talk)
    assert Recommendation.objects.get().author is None


def test_one_person_alone_adopts_nothing_and_can_erase_their_draft():
    talk = Talk(people=1)
    talk.round()
    draft(talk.seat(0), "Plant trees.")
    assert standing() == ("Plant trees.", 1, 0, 1, False)
    erase_positions(talk.people[0])
    assert not Recommendation.objects.exists()


def test_amendments_made_at_once_are_all_kept_and_agreement_is_to_one_wording():
    talk = Talk(people=5)
    [room] = talk.round()
    seats = [talk.seat(person) for person in range(5)]
    trees = draft(seats[0], "Plant trees.").pk
    take_stance(seats[4], trees, 1, False, "Too vague.")
    oaks = amend(seats[1], trees, 1, "Plant oaks.")
    limes = amend(seats[2], trees, 1, "Plant limes.")
    back(seats[3], trees, 1, limes.pk)
    back(seats[2], trees, 1, oaks.pk)
    assert standing() == ("Plant trees.", 1, 1, 5, False)
    for _ in range(2):
        back(seats[3], trees, 1, oaks.pk)
    assert standing() == ("Plant oaks.", 3, 0, 5, True)

    amend(seats[0], trees, 1, "Plant many trees.")
    assert Amendment.objects.filter(carried=False).count() == 2
    with pytest.raises(InputError, match="wording has just changed"):
        back(seats[4], trees, 1, limes.pk)
    back(seats[4], trees, 2, limes.pk)  # The third to back it, but one backed it before the oaks.
    assert standing() == ("Plant oaks.", 3, 0, 5, True)

    late = {"do": "disagree", "recommendation": trees, "version": 1, "text": "My reason"}
    page = talk.browser(0).post(talk.url("room_recommendations", room.pk), late)
    assert page.status_code == 422
    for expected in ("wording has just changed", ">My reason</textarea>", " limes</ins>"):
        assert expected in page.text
    assert 'Too vague. <span class="muted">(about an earlier wording)' in report(talk)


def test_only_its_own_room_works_on_a_recommendation_and_a_muted_person_only_answers():
    talk = Talk()
    talk.round([0, 1], [2, 3])
    trees = draft(talk.seat(0), "Plant trees.").pk
    with pytest.raises(InputError, match="no longer here"):
        take_stance(talk.seat(2), trees, 1, True)
    talk.deliberation.participants.update(muted=True)
    seat = talk.seat(1)
    for write in (
        lambda: draft(seat, "Words"),
        lambda: amend(seat, trees, 1, "Words"),
        lambda: take_stance(seat, trees, 1, False, "Words"),
    ):
        with pytest.raises(InputError, match="muted"):
            write()
    take_stance(seat, trees, 1, False)
    assert standing() == ("Plant trees.", 1, 1, 2, False)
    [later] = talk.round()
    assert "Plant trees." in talk.browser(2).get(talk.url("room_recommendations", later.pk)).text


def test_merged_recommendations_become_an_option_or_a_motion_once():
    talk = Talk()
    talk.round([0, 1], [2, 3])
    texts = {
        0: "Plant trees on Mill Street.",
        1: "Open on Sundays.",
        2: "More trees in Mill Street",
    }
    one, sundays, two = (draft(talk.seat(person), text) for person, text in texts.items())
    take_stance(talk.seat(3), two.pk, 1, False, "They block the light.")
    staff = talk.staff()
    assert "These 2 use similar words" in staff.get(talk.manage("recommendations")).text
    address = f"{talk.manage('merge')}?source={one.pk}&source={two.pk}"
    assert "Mill Street.\n\nMore trees" in staff.get(address).text
    for _ in range(2):
        staff.post(address, {"title": "Trees", "text": "Twenty trees."})
    assert "just merged" in staff.post(address, {"title": "Other", "text": "Words"}).text
    trees = Proposal.objects.get()
    onto = talk.manage("onto_ballot", trees.pk)
    assert "Enter the cost" in staff.post(onto, {"shape": "option"}).text
    for _ in range(2):
        staff.post(onto, {"shape": "option", "cost": "12.50"})
    added = talk.vote.contest.options.get(title="Trees")
    assert (added.description, added.cost) == ("Twenty trees.", Fraction(25, 2))
    with pytest.raises(InputError, match="on the ballot"):
        undo(trees, talk.organiser)
    added.description = "Thirty trees."
    added.save()
    for expected in ("Thirty trees.", "as an option", texts[0], "They block the light."):
        assert expected in report(talk)

    motion = merge(talk.deliberation, talk.organiser, [sundays.pk], "Sundays", "Open.")
    reword(motion, talk.organiser, "Sundays", "Open the library.")
    put_on_ballot(motion, talk.organiser, as_motion=True)
    part = talk.vote.election.contests.get(title="Sundays")
    assert (part.is_motion, part.description, part.options.count()) == (
        True,
        "Open the library.",
        3,
    )
    assert "as a motion" in staff.get(talk.manage("recommendations")).text
    talk.finish().vote.open()
    with pytest.raises(InputError, match="Voting has opened"):
        merge(talk.deliberation, talk.organiser, [one.pk], "Late", "Words")


def test_texts_on_one_subject_are_grouped():
    texts = [
        "We recommend that the council plants trees along the high street.",
        "We recommend that the library opens on Sundays.",
        "Plant more trees on the High Street",
        "Keep the library open on a Sunday afternoon.",
        "Buses should be free for children.",
        "?",
    ]
    assert alike(texts) == [[0, 2], [1, 3], [4], [5]]
    assert alike([]) == []


@settings(max_examples=40, derandomize=True)
@given(*[st.text("ab é,字", max_size=30).map(str.strip)] * 2)
def test_the_marked_changes_spell_both_wordings(old, new):
    marked = changes(old, new)
    assert "".join(words for change, words in marked if change != "added") == old
    assert "".join(words for change, words in marked if change != "removed") == new
