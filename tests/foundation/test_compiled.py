"""Django's own reading and writing of the same query is the reference."""

from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.db.models import Q
from django.forms.models import model_to_dict

from elections.models import Election, Option, Voter
from foundation.compiled import Given, Read, Update
from tests.elections.factories import Vote


def test_a_compiled_read_gives_what_the_query_gives(db):
    awkward = "'; %s --"
    Vote(options={"Pool": "60.5", awkward: 1, "Park": 3}).open()
    rows = Option.objects.select_related("contest__election")
    read = Read(lambda: rows.filter(key=Given("key"), withdrawn=False))

    def whole(option):
        return [model_to_dict(row) for row in (option, option.contest, option.contest.election)]

    for key in ("Pool", awkward):
        assert whole(read.first(key=key)) == whole(rows.get(key=key))
    assert read.first(key="None such") is None

    withdraw = Update(lambda: Option.objects.filter(key=Given("key")), withdrawn=Given("to"))
    assert [withdraw(key=awkward, to=True), withdraw(key="None such", to=True)] == [1, 0]
    assert [option.key for option in rows.filter(withdrawn=True)] == [awkward]
    assert read.first(key=awkward) is None


def test_an_empty_side_of_a_join_is_none_and_a_row_that_was_read_can_be_saved(
    db, django_assert_num_queries
):
    vote = Vote().election
    read = Read(lambda: Election.objects.select_related("rehearsal_of", "process"))
    found = read.first()
    with django_assert_num_queries(0):
        assert (found.rehearsal_of, hasattr(found, "process")) == (None, False)
    found.title = "Changed"
    found.save()
    assert list(Election.objects.values_list("pk", "title")) == [(vote.pk, "Changed")]


def test_a_time_is_compared_to_the_microsecond_in_whatever_zone_it_is_given(db):
    end, tick = datetime(2100, 1, 1, tzinfo=ZoneInfo("Asia/Tokyo")), timedelta(microseconds=1)
    Vote().set(closes_at=end)
    read = Read(lambda: Election.objects.filter(closes_at__gt=Given("now")))
    assert [len(read.all(now=now)) for now in (end - tick, end, end + tick)] == [1, 0, 0]


def test_constants_stay_text_beside_arguments(db):
    awkward = "100% '%s' $1 \\"
    Vote(options={"Pool": 1, awkward: 1, "Park": 3}).open()
    read = Read(lambda: Option.objects.filter(Q(key=awkward) | Q(key=Given("key"))))
    assert {option.key for option in read.all(key="Park")} == {awkward, "Park"}


@pytest.mark.postgresql_only
def test_only_compiled_queries_are_prepared_and_their_plan_can_use_a_partial_index(db):
    read = Read(lambda: Voter.objects.filter(code_hash=Given("hash"), code_hash__gt=""))
    read.all(hash="a")
    Voter.objects.filter(name="Not compiled").count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement, name FROM pg_prepared_statements")
        prepared = dict(cursor.fetchall())
        assert not any("COUNT(*)" in statement for statement in prepared)
        cursor.execute("SET LOCAL plan_cache_mode = force_generic_plan")
        cursor.execute("SET LOCAL enable_seqscan = off")
        name = prepared[read._compiled[1].replace("%s", "$1")]
        cursor.execute(f"EXPLAIN EXECUTE {name}('a')")
        assert "one_voter_per_code_hash" in str(cursor.fetchall())


@pytest.mark.postgresql_only
def test_a_session_that_ends_just_after_a_check_is_replaced_before_the_next_request(db):
    with closing(connection.copy()) as other, connection.cursor() as cursor:
        other.ensure_connection()
        ended = other.connection.info.backend_pid
        assert other.is_usable()
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [ended])
        other.close_if_unusable_or_obsolete()
        with other.preparing_cursor() as again:
            assert again.execute("SELECT pg_backend_pid()").fetchone()[0] != ended
