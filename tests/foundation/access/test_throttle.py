from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from foundation.access.actions import forget_expired
from foundation.access.models import AttemptCount
from foundation.access.throttle import Limit, address_of

LIMIT = Limit("test", attempts=3, window=timedelta(minutes=10))


def test_attempts_past_the_limit_are_refused_for_that_person_only(db):
    assert [LIMIT.allow("a") for _ in range(5)] == [True, True, True, False, False]
    assert LIMIT.allow("b")


def test_the_count_starts_again_after_the_window(db):
    for _ in range(4):
        LIMIT.allow("a")
    AttemptCount.objects.update(expires_at=timezone.now())
    assert [LIMIT.allow("a") for _ in range(4)] == [True, True, True, False]


def test_simultaneous_attempts_cannot_exceed_the_limit(transactional_db):
    def attempt(_):
        try:
            return LIMIT.allow("a")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(attempt, range(24))) == 3


def test_no_address_is_stored_and_only_expired_counts_are_forgotten(db):
    LIMIT.allow("192.0.2.7")
    assert "192.0.2.7" not in str(list(AttemptCount.objects.values()))
    AttemptCount.objects.update(expires_at=timezone.now())
    LIMIT.allow("192.0.2.8")
    forget_expired()
    assert AttemptCount.objects.get().expires_at > timezone.now()


@pytest.mark.parametrize(
    ("given", "counted"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
    ],
)
def test_one_connection_is_one_address_whatever_its_headers_say(rf, given, counted):
    assert address_of(rf.get("/", REMOTE_ADDR=given, HTTP_X_FORWARDED_FOR="192.0.2.99")) == counted
