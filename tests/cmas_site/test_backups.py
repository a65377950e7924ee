"""`cmas backup` and `cmas restore` as real processes, beside a real server."""

import hashlib
import json
import re
import shutil
import socket
import threading
import zipfile
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from cmas_site import folder_locks
from cmas_site.data_folder import DataFolder
from foundation.jobs.actions import start_job
from foundation.messages import InputError
from tests.foundation.jobs.examples import write
from tests.site_process import acting_on, cmas, fetch, running_site, sql, succeed, wait_for

FILL = """
import os
from foundation.access.actions import create_organisation
from foundation.access.models import User
from foundation.access.people import invite
from foundation.access.permissions import Permission
from foundation.files.actions import store
from tests.elections.factories import Vote
owner = User.objects.create_user("owner@example.org", "plum kettle harbour")
town = create_organisation(owner, name="Old Town", timezone="UTC", currency="EUR")
Vote(town).open()
write = lambda file: file.write(os.urandom(1000) * 30_000)
print(store(town, "big", "big.csv", write, permission=Permission.VIEW_VOTES).get_absolute_url())
print("/invitation/" + invite(town, owner, "new@example.org", "observer") + "/")
"""


def signed_in(site):
    cookies = HTTPCookieProcessor()
    browser = build_opener(ProxyHandler({}), cookies)
    page = browser.open(f"{site.url}/sign-in/").read().decode()
    form = {"email": "owner@example.org", "password": "plum kettle harbour"}
    form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]
    browser.open(f"{site.url}/sign-in/", urlencode(form).encode()).close()
    return browser, "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies.cookiejar)


@contextmanager
def repeating(action):
    """Yields the list of its results, which holds any exception too."""
    results, done = [], threading.Event()

    def repeat():
        while not done.wait(0.05):
            try:
                results.append(action())
            except Exception as error:
                results.append(error)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        wait_for(lambda: results)
        yield results
    finally:
        done.set()
        thread.join()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_site("serve", tmp_path_factory.mktemp("real") / "data") as site:
        output = succeed("manage", "--data", site.data, "shell", "-v0", "-c", FILL)
        site.download, site.invitation = output.split()
        site.browser, site.cookies = signed_in(site)
        yield site


@pytest.fixture(scope="module")
def backup(site):
    """Taken while visitors make the server write an organisation, its owner and its log entry."""
    token = re.search(r"csrftoken=(\w+)", site.cookies)[1]

    def create():
        form = {"name": f"Club {len(sql(site.data, 'SELECT 1 FROM access_organisation'))}"}
        form |= {"timezone": "UTC", "currency": "EUR", "csrfmiddlewaretoken": token}
        with site.browser.open(
            f"{site.url}/account/new-organisation/", urlencode(form).encode()
        ) as page:
            return page.status

    file = site.data.parent / "site.backup"
    with repeating(create) as statuses:
        site.backup_output = succeed("backup", file, "--data", site.data)
    assert set(statuses) == {200}
    return file


def test_a_backup_is_private_and_warns_of_an_open_vote(site, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert re.search(r"Town budget.*how someone voted", site.backup_output, re.S)
    assert not [*site.data.glob(".backup*"), *backup.parent.glob(".site*")]


def test_a_backup_under_writes_restores_whole_into_an_empty_folder(site, backup, tmp_path):
    folder = tmp_path / "new" / "data"
    assert json.loads(succeed("restore", backup, "--data", folder, "--json"))["replaced"] is None
    (counts,) = sql(
        folder,
        "SELECT (SELECT count(*) FROM access_organisation),"
        " (SELECT count(*) FROM access_membership WHERE role = 'owner'),"
        " count(*) FROM access_auditentry WHERE action = 'organisation.created'",
    )
    assert counts[0] == counts[1] == counts[2] > 1
    assert sql(folder, "SELECT kind FROM elections_publicact") == [("restored",)]
    (stored,) = (folder / "files" / "stored").iterdir()
    digest = hashlib.sha256(stored.read_bytes()).hexdigest()
    assert sql(folder, "SELECT sha256 FROM files_storedfile") == [(digest,)]
    assert [path for path in folder.rglob("*") if path.stat().st_mode & 0o077] == []


def test_a_running_server_takes_on_another_sites_data_and_key_without_a_gap(
    site, backup, tmp_path, django_db_blocker
):
    with running_site("serve", tmp_path / "data") as other:
        old_key = (other.data / "secret-key").read_text()
        with repeating(lambda: fetch(f"{other.url}/healthz", timeout=90).status) as statuses:
            succeed("restore", backup, "--data", other.data)
            # The invitation is found by a hash that needs the restored key.
            assert b"Old Town" in fetch(other.url + site.invitation, timeout=90).read()
        assert set(statuses) == {200}
        browser, _ = signed_in(other)
        log = browser.open(f"{other.url}/manage/old-town/audit-log/").read()
        assert b"Went back to a backup" in log
        # Only a worker on the restored database can find this.
        with acting_on(other, django_db_blocker):
            start_job(None, write, "Writing", path=str(tmp_path / "written"), text="")
        wait_for((tmp_path / "written").exists)
        (safety,) = other.data.glob("replaced-*")
        assert (safety / "secret-key").read_text() == old_key
        assert sql(safety, "SELECT count(*) FROM access_setuplink") == [(1,)]

        # A second pause waits for someone who has only connected, and the server stops during it.
        with closing(HTTPConnection(urlsplit(other.url).netloc, timeout=60)) as newcomer:
            newcomer.connect()
            fetch(f"{other.url}/healthz").close()  # So the newcomer has been accepted.
            threading.Timer(0.6, newcomer.request, ["GET", "/healthz"]).start()
            with folder_locks.alone_in(DataFolder(other.data)):
                assert newcomer.getresponse().status == 200
                assert other.stop() == 0
    assert other.output.count("Paused for a restore") == 2
    assert "Traceback" not in other.output


def spoil(backup, target, how):
    data = backup.read_bytes()
    if how in ("cut short", "overwritten"):
        end = data[2100:] if how == "overwritten" else b""
        return target.write_bytes(data[:2000] + bytes(range(100)) + end)
    with zipfile.ZipFile(backup) as source:
        members = {name: source.read(name) for name in ("cmas.sqlite3", "secret-key")}
        manifest = json.loads(source.read("manifest.json"))
    if how == "newer database":
        (target.parent / "cmas.sqlite3").write_bytes(members["cmas.sqlite3"])
        sql(target.parent, "INSERT INTO django_migrations VALUES (999, 'access', '9999', '2099')")
        members["cmas.sqlite3"] = (target.parent / "cmas.sqlite3").read_bytes()
    members |= {
        "no database": {"cmas.sqlite3": b"text" * 99},
        "bad path": {"files/../../outside": b""},
    }.get(how, {})
    manifest["sha256"] = {name: hashlib.sha256(each).hexdigest() for name, each in members.items()}
    manifest |= {
        "newer format": {"version": 2},
        "foreign": {"format": "other"},
        "demo": {"demo": True},
    }.get(how, {})
    if how == "edited":
        members["secret-key"] = b"another"
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("cut short", "damaged"),
        ("overwritten", "damaged"),
        ("edited", "secret-key does not match"),
        ("no database", "not a database"),
        ("bad path", "damaged"),
        ("foreign", "not a CMAS backup"),
        ("newer format", "newer CMAS"),
        ("newer database", "newer CMAS"),
        ("demo", "is the demo"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_touched(site, backup, tmp_path, how, cause):
    spoil(backup, tmp_path / "bad", how)
    before = sorted(site.data.rglob("*"))
    result = cmas("restore", tmp_path / "bad", "--data", site.data)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
    assert sorted(site.data.rglob("*")) == before
    assert "Paused" not in site.output


def test_a_backup_needs_a_site_and_replaces_only_a_backup(site, backup, tmp_path):
    assert "holds no site" in cmas("backup", tmp_path / "a", "--data", tmp_path).stderr
    assert "not replaced" in cmas("backup", site.data / "secret-key", "--data", site.data).stderr


def test_a_restore_waits_for_other_commands_and_a_half_done_one_is_not_served(
    tmp_path, monkeypatch
):
    folder = DataFolder(tmp_path)
    monkeypatch.setattr(folder_locks, "RESTORE_WAIT_SECONDS", 0)
    with folder_locks.using(folder), pytest.raises(InputError, match="still using"):
        folder_locks.alone_in(folder).__enter__()
    with folder_locks.alone_in(folder):
        folder.restore_marker.touch()
    assert "cut short" in cmas("serve", "--port", 0, "--data", tmp_path).stderr


def test_the_demo_keeps_to_its_own_database_is_restored_and_is_never_served_for_real(tmp_path):
    file, elsewhere = tmp_path / "demo.backup", tmp_path / "real.sqlite3"
    tempting = {"DATABASE_URL": f"sqlite:///{elsewhere}"}
    with running_site("demo", tmp_path / "data", from_nothing=True, **tempting) as demo:
        assert b"made up" in fetch(demo.url).read()
        succeed("backup", file, "--data", demo.data)
        sql(demo.data, "UPDATE access_organisation SET name = 'Changed'")
        assert b"Changed" in fetch(demo.url).read()
        succeed("restore", file, "--data", demo.data)
        assert b"Changed" not in fetch(demo.url, timeout=90).read()
        assert demo.stop() == 0
    assert demo.output.count("The CMAS demo is running") == 2
    assert sql(demo.data, "SELECT email FROM access_user") == [(demo.email,)]
    assert not elsewhere.exists()

    succeed("restore", file, "--data", tmp_path / "empty")
    assert DataFolder(tmp_path / "empty").is_demo
    copy = shutil.copytree(demo.data, tmp_path / "copy", ignore=shutil.ignore_patterns("DEMO"))
    for folder in (demo.data, copy):
        result = cmas("serve", "--port", 0, "--data", folder)
        assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
        assert "holds the demo" in result.stderr


def test_stalled_downloads_hold_up_nobody_and_a_read_one_is_whole(site):
    browser, cookies = site.browser, site.cookies
    request = f"GET {site.download} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n"
    address = ("127.0.0.1", urlsplit(site.url).port)
    stalled = [socket.create_connection(address, timeout=30) for _ in range(8)]
    try:
        for reader in stalled:
            reader.sendall(request.encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
        digest = hashlib.sha256(browser.open(site.url + site.download, timeout=30).read())
    finally:
        for reader in stalled:
            reader.close()
    assert sql(site.data, "SELECT sha256 FROM files_storedfile") == [(digest.hexdigest(),)]
