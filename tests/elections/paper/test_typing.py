from functools import partial

import pytest

from elections.actions import paper_entry
from elections.actions.interventions import withdraw_option
from elections.models import Option, Paper
from elections.models.paper import new_paper_key
from elections.paper import Summary, summary
from elections.paper.entries import Entry
from elections.paper.layout import Layout
from elections.paper.shorthand import read_typed
from foundation.access.permissions import Role
from foundation.messages import InputError
from tests.elections.factories import hidden
from tests.elections.paper.polling import Worker, city, race, stored, strike, town

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("district", "typed", "written"),
    [
        ("East", " 1, 3;10 ", {1: 1, 3: 1, 10: 1}),
        ("East", "1.10+５", {1: 1, 10: 1, 5: 1}),
        ("East", "0", {}),
        ("North", "2 11=3, 12 : 2 13x0", {2: 1, 11: 3, 12: 2}),
        ("South", "16 1 14", {16: 1, 1: 1, 14: 2}),
        ("South", "14=2 16*1", {16: 1, 14: 2}),
    ],
)
def test_a_paper_is_read_as_people_type_it(district, typed, written):
    assert read_typed(Layout(city().election).sheet(district), typed) == written


@pytest.mark.parametrize(
    ("district", "typed", "cause"),
    [
        ("East", "", "or 0 for a blank paper"),
        ("East", "1 1", "number 1 twice"),
        ("East", "11", "no number 11 on this paper"),
        ("East", "0 1", "no number 0"),
        ("East", "1-3", "“1-3” is not"),
        ("East", "9" * 5000, "is not an option"),
        ("East", "1=2", "takes a cross"),
        ("North", "11", "needs its points"),
        ("North", "11=1.5", "“11=1.5” is not"),
        ("South", "14 15=1", "not both"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_of_the_fingers_is_named(district, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_typed(Layout(city().election).sheet(district), typed)


def test_a_form_sent_twice_enters_one_paper_but_two_like_papers_are_two():
    vote = town(struck_off=5)
    worker = Worker(vote).start()
    key = hidden(worker.page, "key")
    worker.type("1 4")
    assert "entered once" in worker.type("1 4", key=key).text
    assert stored(vote) == ["Bench Pool"]
    worker.type("4 1")
    assert stored(vote) == ["Bench Pool", "Bench Pool"]


def test_another_paper_typed_into_a_used_form_is_not_lost():
    vote = town(struck_off=5)
    worker = Worker(vote).start()
    key = hidden(worker.page, "key")
    worker.type("1")
    assert "used for another paper" in worker.type("2", key=key).text
    worker.type("2")
    assert stored(vote) == ["Park", "Pool"]


@pytest.mark.parametrize(
    ("district", "typed", "cause"),
    [
        ("East", "1 2 3", "the most is 2"),
        ("East", "5 6", "one answer"),
        ("East", "8 9", "over the budget"),
        ("East", "0", "Nothing is chosen"),
        ("North", "11=4 12=2", "only 5"),
        ("South", "14=1 15=1", "both have number 1"),
        ("South", "14=1 15=99", "Nothing has number 2"),
    ],
)
def test_a_paper_that_breaks_the_limits_is_spoilt_only_on_the_workers_word(district, typed, cause):
    vote = city().open()
    strike(vote, vote.homes[district][0])
    worker = Worker(vote).start(district)
    refused = worker.type(typed)
    assert (refused.status_code, cause in refused.text) == (422, True)
    assert summary(vote.election) == Summary(1, 0, 0)
    worker.type(typed, do="spoilt")
    assert summary(vote.election) == Summary(1, 1, 1)
    assert Paper.objects.get().marks is None


def test_a_paper_printed_before_a_withdrawal_still_counts():
    vote = town(struck_off=1)
    withdraw_option(Option.objects.get(title="Park"), vote.organiser, "The land was sold.")
    Worker(vote).start().type("2 3")
    assert stored(vote) == ["Café Park"]


def test_the_last_paper_can_be_taken_back_once():
    vote = town(struck_off=2)
    worker = Worker(vote).start()
    worker.type("1")
    key = hidden(worker.page, "key")
    worker.type(do="spoilt")
    for _ in range(2):
        worker.type(key=key, do="take_back")
    assert (stored(vote), summary(vote.election)) == (["Pool"], Summary(2, 1, 0))


@pytest.mark.parametrize(("rule", "entered"), [("home", 1), ("any", 2)])
def test_there_are_never_more_papers_than_voters_struck_off(rule, entered):
    vote = city(rule=rule).open()
    strike(vote, vote.homes["North"][0], vote.homes["South"][0])
    worker = Worker(vote).start("North")
    pages = [worker.type("1") for _ in range(3)]
    assert "than voters struck off" in pages[entered].text
    assert summary(vote.election).entered == Paper.objects.count() == entered


def papers_after_a_race():
    vote = town(struck_off=2)
    layout, entry = Layout(vote.election), Entry("", vote.marks("Pool"))
    start = partial(paper_entry.start_batch, vote.election, vote.organiser, name="Box", district="")
    typed = [
        partial(paper_entry.enter_paper, layout, start(key=str(n)), new_paper_key(), entry)
        for n in range(4)
    ]
    upload = partial(paper_entry.enter_file, layout, vote.organiser, even_if_same=True)
    race(*typed, *(partial(upload, f"file-{n}", "box.csv", [entry]) for n in range(4)))
    return Paper.objects.count()


@pytest.mark.django_db(transaction=True)
def test_racing_workers_cannot_enter_more_papers_than_voters():
    assert papers_after_a_race() == 2


@pytest.mark.django_db(transaction=True)
def test_control_without_the_check_they_all_get_in(monkeypatch):
    monkeypatch.setattr(paper_entry, "require_room", lambda *_: None)
    assert papers_after_a_race() == 8


def test_a_withdrawn_batch_is_erased_and_makes_room_to_enter_it_again():
    vote = town(struck_off=1)
    worker = Worker(vote).start()
    worker.type("1")
    assert Worker(vote).post("paper_withdraw", worker.batch).status_code == 403
    worker.get("paper_withdraw", worker.batch)
    assert stored(vote) == ["Pool"]
    worker.post("paper_withdraw", worker.batch)
    worker.type("3")
    assert (stored(vote), summary(vote.election).entered) == ([], 0)
    worker.start().type("2")
    assert stored(vote) == ["Park"]


def test_no_page_changes_with_what_the_entered_papers_say():
    vote = town(struck_off=1)
    worker, owner = Worker(vote).start(), Worker(vote, Role.OWNER)
    worker.type("1")

    def seen():
        pages = [("checklist",), ("paper_batches",), ("paper_upload",), ("paper_desk",)]
        pages += [(name, worker.batch) for name in ("paper_typing", "paper_withdraw")]
        texts = [who.get(*page).text for who in (worker, owner) for page in pages]
        return [[line for line in text.split("<") if 'type="hidden"' not in line] for text in texts]

    before = seen()
    Paper.objects.update(marks=vote.marks("Park", "Café"))
    assert seen() == before
    assert "someone else’s" in owner.post("paper_typing", worker.batch, marks="1").text
