import gc
import re
import shutil
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models.signals import post_save
from django.utils import translation
from hypothesis import HealthCheck, settings

from cmas_site.mail_settings import mail_settings
from foundation.access import audit
from foundation.access.models import AuditEntry
from tests.mail_server import running_mail_server
from tests.on_postgresql import uses_database
from tests.prepared import empty_database

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
gc.set_threshold(50_000)  # As in the `cmas` command: most objects here last.


@pytest.fixture(scope="module", autouse=True)
def lasting_objects_are_swept_once():
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, start from a copy of a migrated database."""
    if connection.vendor != "sqlite":
        return False
    shutil.copyfile(empty_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def commit_hooks_run(monkeypatch):
    """Run on-commit hooks, and so jobs, where the code under test would really have committed.

    A database test is wrapped in a transaction that never commits, which would hold them back.
    """
    leave = transaction.Atomic.__exit__

    def leave_and_run_hooks(self, *error):
        leave(self, *error)
        blocks = connection.atomic_blocks
        if blocks and not self._from_testcase and all(block._from_testcase for block in blocks):
            hooks, connection.run_on_commit = connection.run_on_commit, []
            for _, hook, _ in hooks:
                hook()

    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_and_run_hooks)


@pytest.fixture(autouse=True)
def slow_jobs_send_no_heartbeat(request, monkeypatch):
    """Its thread would wait for the test's transaction, and so outlive the test."""
    if uses_database(request.node):
        monkeypatch.setattr("foundation.jobs.running.HEARTBEAT", timedelta(hours=1))


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active, which must not reach the next test."""
    yield
    translation.deactivate()


@pytest.fixture
def smtp_server(settings):
    """The site's mail goes to a real local server: `.messages`, `.link()`, `.refused`, `.url`."""
    with running_mail_server() as mailbox:
        settings.MAILERS, settings.DEFAULT_FROM_EMAIL = mail_settings(mailbox.url)
        yield mailbox


@pytest.fixture
def outbox(settings, mailoutbox):
    """The site's mail is kept in this list."""
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    return mailoutbox


@pytest.fixture(autouse=True)
def audit_entries_are_readable():
    """Whatever a test makes the site record has a sentence, and every detail that it names."""
    unreadable = []

    def check(instance, **_):
        given = {"subject", "actor", "changes", *instance.details}
        sentence = str(audit.SENTENCES.get(instance.action, "%(sentence)s"))
        if missing := set(re.findall(r"%\((\w+)\)", sentence)) - given:
            unreadable.append(f"{instance.action} lacks its {', '.join(missing)}")

    post_save.connect(check, AuditEntry)
    yield
    post_save.disconnect(check, AuditEntry)
    assert not unreadable
