"""`cmas serve` and `cmas demo` as real processes, each on its own folder and loopback port."""

import os
import signal
import socket
import stat
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request

import pytest

from foundation.access import password_reset
from foundation.jobs.actions import Queue, start_job
from tests.foundation.jobs.examples import hang_the_first_time
from tests.site_process import acting_on, cmas, fetch, running_site, sql, wait_for


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("real") / "data"
    with running_site(
        "serve", data, "--url", "https://vote.example.org", from_nothing=True
    ) as site:
        yield site


@pytest.fixture
def start_slow_job(django_db_blocker):
    def start(site, file, queue="default"):
        """Returns the id of the worker process, once it is in the middle of the job."""
        with acting_on(site, django_db_blocker):
            start_job(None, hang_the_first_time, "Waiting", Queue(queue), path=str(file))
        return int(wait_for(lambda: file.exists() and file.read_text()))

    return start


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_a_new_site_has_no_account_and_prints_a_link_to_make_one(site):
    assert sql(site.data, "SELECT * FROM access_user") == []
    assert site.setup_link.startswith("https://vote.example.org/set-up/")
    assert fetch(site.url + urlsplit(site.setup_link).path).status == 200


def test_the_key_and_database_are_private(site):
    for name in ("secret-key", "cmas.sqlite3"):
        assert stat.S_IMODE((site.data / name).stat().st_mode) == 0o600


def test_a_public_address_gets_secure_cookies_and_strict_transport(site):
    headers = fetch(Request(f"{site.url}/sign-in/", headers={"Host": "vote.example.org"})).headers
    assert "Secure" in headers["Set-Cookie"]
    assert headers["Strict-Transport-Security"]


def test_forwarded_headers_are_not_believed_by_default(site):
    claim = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
    headers = fetch(Request(f"{site.url}/sign-in/", headers=claim)).headers
    assert "Strict-Transport-Security" not in headers  # Sent for whatever is taken to be HTTPS.


def test_requests_leave_no_trace_in_the_log(site):
    before = site.output
    fetch(f"{site.url}/sign-in/?code=7KDM")
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{site.url}/7KDM/7KDM/7KDM/7KDM/7KDM/")
    assert site.output == before


def test_slow_uploads_do_not_hold_up_other_people_and_huge_ones_are_refused_unread(site):
    def begin_upload(length):
        upload = HTTPConnection(urlsplit(site.url).netloc, timeout=20)
        headers = {
            "Content-Length": length,
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "csrftoken=" + "a" * 32,
        }
        upload.request("POST", "/sign-in/", b"email=", headers)
        return upload

    slow = [begin_upload(1000) for _ in range(6)]
    with closing(begin_upload(10**9)) as huge:
        answer = huge.getresponse()
        assert answer.status == 413
        assert "100 MB" in answer.read().decode()
    for upload in slow:
        upload.close()


@pytest.mark.parametrize("queue", ["default", "bulk"])
def test_a_killed_worker_is_replaced_and_its_job_is_finished(site, tmp_path, queue, start_slow_job):
    os.kill(start_slow_job(site, tmp_path / "runs", queue), signal.SIGKILL)
    # Skip the wait for the heartbeat to grow old.
    sql(site.data, "UPDATE jobs_job SET heartbeat_at = '2000-01-01 00:00:00'")
    job = f"SELECT state, attempts FROM jobs_job WHERE queue = '{queue}'"
    wait_for(lambda: sql(site.data, job) == [("done", 2)])
    _killed, second = map(int, (tmp_path / "runs").read_text().split())
    if queue != "default":  # With nothing left to do, it gives its memory back.
        wait_for(lambda: not is_alive(second))


def test_no_queue_waits_for_another_and_ctrl_c_puts_every_job_back(
    tmp_path, start_slow_job, django_db_blocker
):
    with running_site("serve", tmp_path / "data") as site:
        workers = {start_slow_job(site, tmp_path / q, q) for q in ("bulk", "default")}
        with acting_on(site, django_db_blocker):
            password_reset.ask("nobody@example.org")
        mails = "SELECT status FROM django_tasks_database_dbtaskresult WHERE queue_name = 'mail'"
        wait_for(lambda: sql(site.data, mails) == [("SUCCESSFUL",)])
        assert sql(site.data, "SELECT state FROM jobs_job") == [("running",)] * 2
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(60) == 0
    jobs = sql(site.data, "SELECT state, attempts FROM jobs_job ORDER BY state")
    assert jobs == [("elsewhere", 0), ("queued", 0)]
    assert not any(map(is_alive, workers))
    assert "Traceback" not in site.output


def test_the_worker_of_a_killed_server_stops_and_puts_its_job_back(tmp_path, start_slow_job):
    with running_site("serve", tmp_path / "data") as site:
        start_slow_job(site, tmp_path / "runs")
        site.process.kill()
        wait_for(lambda: sql(site.data, "SELECT state, attempts FROM jobs_job") == [("queued", 0)])
    assert "Traceback" not in site.output


def test_the_demo_refuses_a_real_folder(site):
    assert_refused(cmas("demo", "--port", 0, "--data", site.data), "holds a real site")


@pytest.mark.parametrize("command", ["demo", "serve"])
def test_a_busy_port_or_an_unusable_folder_is_one_message(tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(cmas(command, "--port", port, "--data", tmp_path / "new"), "already in use")
    assert not (tmp_path / "new").exists()
    (tmp_path / "file").touch()
    assert_refused(cmas(command, "--port", 0, "--data", tmp_path / "file/data"), "Cannot write")


def test_a_lost_key_is_not_silently_replaced_and_a_damaged_database_is_named(tmp_path):
    (tmp_path / "cmas.sqlite3").write_text("This is not a database. " * 10)
    assert_refused(cmas("serve", "--port", 0, "--data", tmp_path), "secret-key is missing")
    result = cmas("serve", "--port", 0, "--data", tmp_path, CMAS_SECRET_KEY="k" * 50)
    assert_refused(result, "file is not a database")


def test_help_and_counting_import_no_django(tmp_path):
    election = tmp_path / "ballots.csv"
    election.write_text("voter,a,b\n1,1,0\n2,1,1\n")
    for arguments in (["--help"], ["count", election, "--rule", "av", "--seats", 1]):
        result = cmas(*arguments, PYTHONPROFILEIMPORTTIME="1")
        imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
        assert result.returncode == 0
        assert "typer" in imported
        assert "django" not in imported
