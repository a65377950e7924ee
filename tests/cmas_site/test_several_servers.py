"""Two web processes and a worker, on one PostgreSQL, one Redis and one data folder."""

import json
import queue
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Barrier
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest
from django.conf import settings
from websockets.sync.client import connect

from elections.actions.phases import close_election
from elections.models import Result
from elections.passes import Pass
from elections.receipts import new_receipt
from elections.roll import voter_with
from foundation.access.throttle import WRONG_CODES
from foundation.live.relay import Relay
from tests.deliberation.factories import Talk
from tests.elections.factories import Vote
from tests.services import new_database, running_redis
from tests.site_process import cmas, running_site, sharing_the_test_database, wait_for

pytestmark = [pytest.mark.postgresql_only, pytest.mark.django_db(transaction=True)]
CSRF = "a" * 32
WEB = ("serve", "--no-workers")


def start_together(stack, data, commands, **shared):
    def start(command):
        site = running_site(command[0], data, *command[1:], from_nothing=True, **shared)
        return stack.enter_context(site)

    with ThreadPoolExecutor() as pool:
        return list(pool.map(start, commands))


@pytest.fixture(scope="module")
def redis():
    with running_redis() as server:
        yield server


@pytest.fixture(scope="module")
def city(django_db_setup, tmp_path_factory, redis):
    shared = sharing_the_test_database() | {"REDIS_URL": redis.url}
    data = tmp_path_factory.mktemp("city") / "data"
    with ExitStack() as stack:
        webs = start_together(stack, data, [WEB, WEB], **shared)
        yield SimpleNamespace(webs=webs, data=data, shared=shared)
    assert not any('"ERROR"' in web.output.upper() for web in webs), [w.output for w in webs]


def post(web, path, fields, before=lambda: None):
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"{settings.CSRF_COOKIE_NAME}={CSRF}",
    }
    with closing(HTTPConnection(urlsplit(web.url).netloc, timeout=60)) as link:
        before()
        link.request("POST", path, urlencode(fields | {"csrfmiddlewaretoken": CSRF}), headers)
        return link.getresponse().status


def test_a_room_is_spread_over_two_processes_with_redis_and_without(city, redis):
    talk = Talk()
    room, _ = talk.round([0, 1], [2, 3])
    with ExitStack() as stack:
        sockets = []
        for person, web in enumerate(city.webs):
            cookie = talk.browser(person).cookies.output(attrs=[], header="")
            address = f"ws{web.url[4:]}{room.get_absolute_url()}socket/"
            headers = {"Cookie": cookie.strip()}
            socket = connect(address, origin=web.url, additional_headers=headers, proxy=None)
            sockets.append(stack.enter_context(socket))
            socket.send(json.dumps({"revision": "0", "digests": ""}))
        heard, said = ["", ""], 0
        for event in (lambda: None, redis.kill, redis.start):
            event()
            for socket in sockets:
                said += 1
                socket.send(json.dumps({"text": f"Point {said}", "form_key": "key"}))
                for person, listener in enumerate(sockets):
                    while f"Point {said}" not in heard[person]:
                        heard[person] += listener.recv(30)
    assert [re.findall(r"Point (\d)", frames) for frames in heard] == [list("123456")] * 2


def test_redis_alone_carries_news_and_does_so_again_after_a_restart(redis):
    sender, listener, heard = Relay(redis.url), Relay(redis.url), queue.Queue()
    listener.listen(heard.put)
    for stamp in (1, 2):
        wait_for(lambda: listener.is_listening)
        listener.send({"its own": stamp})
        sender.send({"room": stamp})
        assert heard.get(timeout=30) == {"room": stamp}
        redis.kill()
        wait_for(lambda: not listener.is_listening)
        redis.start()


def test_a_code_votes_once_at_both_and_a_worker_elsewhere_counts(city, settings):
    settings.TASKS = {
        "default": settings.TASKS["default"] | {"BACKEND": "django_tasks_db.DatabaseBackend"}
    }
    vote = Vote(codes=4).open()
    passes = [Pass(voter_with(code), new_receipt()) for code in vote.codes for _ in range(4)]
    barrier, choice = Barrier(len(passes), timeout=60), f"choice-{vote.contest.pk}"

    def send(number):
        fields = {"do": "cast", choice: "Pool", "pass": passes[number].sign()}
        return post(city.webs[number % 2], vote.url("ballot"), fields, barrier.wait)

    with ThreadPoolExecutor(len(passes)) as pool:
        assert sorted(pool.map(send, range(len(passes)))) == [302] * 4 + [409] * 12
    assert vote.election.ballots.count() == 4

    close_election(vote.election, vote.organiser, reason="Everyone has voted.")
    with running_site("work", city.data, "--url", city.webs[0].url, **city.shared):
        wait_for(Result.objects.exists)


def test_a_limit_counts_attempts_at_both(city):
    def guess(number):
        return post(city.webs[number % 2], "/vote/", {"code": "BCDF-BCDF-BCDF-BCDF"})

    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(guess, range(WRONG_CODES.attempts + 10)))
    assert statuses.count(429) == 10


def test_processes_that_start_together_migrate_once_and_a_stranger_is_refused(tmp_path):
    url, data = new_database(), tmp_path / "data"
    with ExitStack() as stack:
        start_together(stack, data, [WEB, WEB], DATABASE_URL=url)
    with psycopg.connect(url) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert len(applied) == len(set(applied))

    for folder, variables, cause in [
        (tmp_path / "other", {"DATABASE_URL": url}, "not the data folder of this database"),
        (data, {"DATABASE_URL": url, "CMAS_SECRET_KEY": "x" * 60}, "not the secret key"),
        (data, {}, "Set DATABASE_URL"),
    ]:
        refusal = cmas("serve", "--port", "0", "--data", folder, **variables)
        assert (refusal.returncode, cause in refusal.stderr) == (2, True), refusal.stderr
