"""Publishing, from any thread of any process."""

import time
from collections.abc import Iterable
from itertools import batched

from django.db import transaction

from foundation.live import relay
from foundation.live.hub import Hub
from foundation.live.models import Topic

_KEPT_NANOSECONDS = 7 * 24 * 3600 * 10**9
_NAMES_A_QUERY = 5000


def publish(*topics: str) -> None:
    """Wake whoever follows these topics, if and when the current transaction commits."""
    news = dict.fromkeys(sorted(topics), time.time_ns())
    Topic.objects.bulk_create(
        [Topic(name=name, stamp=stamp) for name, stamp in news.items()],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["stamp"],
    )
    transaction.on_commit(lambda: _tell_everyone(news))


def _tell_everyone(news: dict[str, int]) -> None:
    hub.tell(news)
    if others := relay.of_this_process():
        others.send(news)


def hear_other_processes() -> None:
    """For a process that holds sockets."""
    if others := relay.of_this_process():
        others.listen(hub.tell)


def stamps(topics: Iterable[str]) -> dict[str, int]:
    """A number for each topic that changes whenever it has news."""
    found = dict.fromkeys(topics, 0)
    for names in batched(list(found), _NAMES_A_QUERY):
        found.update(Topic.objects.filter(name__in=names).values_list("name", "stamp"))
    return found


def forget_old_news() -> None:
    Topic.objects.filter(stamp__lt=time.time_ns() - _KEPT_NANOSECONDS).delete()


hub = Hub(stamps)
