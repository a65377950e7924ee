from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from budgets.actions.proposing import Upload, add_picture
from budgets.engine.similarity import index_of, most_similar
from budgets.models import Standing
from budgets.proposals import listing
from foundation.access.permissions import Role
from tests.budgets.factories import make_process, make_proposal, staff_client
from tests.budgets.proposing.helpers import citizen_client, photograph, says

TITLES = [
    "Benches along the river path",
    "A playground in Mill Park",
    "Lights in Mill Park",
    "Ścieżka rowerowa w Łodzi",
    "公園に新しいベンチ",
    "A bus stop",
    "Safer cycle lanes",
    "Nowa ławka",
    "Open the lbirary late",
]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("A bench by the river", [0]),
        ("Better lighting for the park", [2]),
        ("sciezki rowerowe", [3]),
        ("ベンチ", [4]),
        ("Buses", [5]),
        ("Cycling", [6]),
        ("Ławki", [7]),
        ("Palyground", [1]),
        ("Bnech", [0]),
        ("Library", [8]),
        ("Busking", []),
        ("The swimming pool", []),
        ("", []),
    ],
)
def test_similar_ignores_endings_accents_slips_and_common_words(typed, first):
    indexes = {key: index_of(title, "") for key, title in enumerate(TITLES)}
    assert most_similar(typed, "", indexes, ["the", "for"])[:1] == first


@settings(max_examples=25)
@given(st.lists(st.text("abcdé", min_size=3, max_size=8), min_size=1, max_size=12), st.text())
def test_the_same_title_is_found_whatever_is_typed_below(words, text):
    title = " ".join(words)
    assert most_similar(title, text, {1: index_of(title, "")}) == [1]


def test_search_filters_and_orders(client, process):
    district = process.districts.create(name="North")
    make_proposal(process, title="Café in ŁÓDŹ", rough_cost=90, cost=1000, support_count=2)
    make_proposal(process, rough_cost=200, district=district, support_count=5)
    make_proposal(process, text="A café.")
    make_proposal(process, standing=Standing.WITHDRAWN)
    make_proposal(make_process(), title="Café elsewhere")

    def listed(**wanted):
        shown = client.get(process.url("proposals"), {"order": "newest"} | wanted)
        return [proposal.number for proposal in shown.context["proposals"]]

    assert listed() == [3, 2, 1]
    assert listed(order="cost") == listed(order="support") == [2, 1, 3]
    assert (listed(q="CAFE"), listed(q="lodz café"), listed(q="4")) == ([3, 1], [1], [4])
    assert (listed(district=district.pk), listed(standing="withdrawn")) == ([2], [4])
    assert listed(district="x") == []
    assert listed(q="CA\0FE") == [3, 1]


def test_the_shuffle_is_even_and_survives_a_new_proposal(process):
    keys = [make_proposal(process, author=None).pk for _ in range(4)]
    firsts = Counter(listing.found(process, {}, str(seed))[0] for seed in range(200))
    assert all(26 <= firsts[key] <= 74 for key in keys)  # 50, give or take four deviations.
    before, new = listing.found(process, {}, "a"), make_proposal(process)
    assert [key for key in listing.found(process, {}, "a") if key != new.pk] == before


def test_lists_take_a_fixed_number_of_queries(client, process):
    upload, district = Upload.of(photograph()), process.districts.create(name="North")

    def queries_with(more):
        for _ in range(more):
            add_picture(make_proposal(process, author=None, district=district), upload, "Grass")
        client.get(process.url("proposals"))
        with CaptureQueriesContext(connection) as made:
            client.get(process.url("proposals"))
            assert says(client.post(process.url("similar"), {"title": "bench"}), "Bench 1")
        return len(made)

    assert queries_with(1) == queries_with(25)


def test_similar_proposals_show_without_javascript(client, process):
    make_proposal(process)
    typed = {"title": "Benches", "step": "similar"}
    assert says(client.post(process.url("propose"), typed, follow=True), "Bench 1")


def test_what_is_hidden_shows_only_to_its_author_and_moderators(client, process):
    hidden = make_proposal(process, is_hidden=True)
    add_picture(hidden, Upload.of(photograph()), "Grass")
    assert not says(client.get(process.url("proposals"), {"q": "1"}), "Bench 1")
    assert not says(client.post(process.url("similar"), {"title": "Bench"}), "Bench 1")
    readers = {
        client: 404,
        staff_client(make_process(), Role.OWNER): 404,
        staff_client(process, Role.MODERATOR): 200,
        citizen_client(hidden.author): 200,
    }
    for reader, status in readers.items():
        for url in (hidden.get_absolute_url(), hidden.pictures.get().small_url):
            assert reader.get(url).status_code == status
