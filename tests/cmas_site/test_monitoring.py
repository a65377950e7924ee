import asyncio
import runpy
import threading
from datetime import timedelta

import pytest
from django.core import checks
from django.db import OperationalError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from cmas_site import metrics
from cmas_site.health import with_liveness
from cmas_site.responses import send_text
from foundation.jobs.models import Job
from tests.prepared import ROOT


async def pages(scope, receive, send):
    await send_text(send, {"/": 200, "/healthz": 200, "/broken/": 500}.get(scope["path"], 404), b"")


def get(application, path, token=None):
    events = []

    async def send(event):
        events.append(event)

    headers = [(b"authorization", f"Bearer {token}".encode())] if token is not None else []
    asyncio.run(application({"type": "http", "path": path, "headers": headers}, None, send))
    return events[0]["status"], events[1]["body"].decode()


def scrape(application):
    families = text_string_to_metric_families(get(application, "/metrics", "right")[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.fixture
def measured(settings):
    settings.METRICS_TOKEN = "right"
    return metrics.with_metrics(pages)


def test_liveness_needs_neither_a_web_thread_nor_the_database():
    assert get(with_liveness(None), "/livez") == (200, "ok\n")
    assert get(with_liveness(pages), "/other/")[0] == 404


@pytest.mark.django_db
def test_a_process_without_its_data_folder_is_not_ready(client, settings, tmp_path):
    assert client.get("/readyz", HTTP_HOST="192.0.2.7").status_code == 200
    settings.DATA_DIR = tmp_path / "gone"
    answer = client.get("/readyz")
    assert (answer.status_code, answer.text) == (503, "data folder unavailable\n")


@pytest.mark.parametrize("token", [None, "", "wrong", "ríght"])
def test_metrics_are_off_by_default_and_then_need_the_token(settings, token):
    assert get(metrics.with_metrics(pages), "/metrics", token)[0] == 404
    settings.METRICS_TOKEN = "right"
    assert get(metrics.with_metrics(pages), "/metrics", token)[0] == 403


@pytest.mark.django_db(transaction=True)
def test_metrics_count_responses_and_jobs_and_name_no_page(measured):
    for path in ("/", "/", "/broken/", "/votes/abc/ballot/", "/healthz"):
        get(measured, path)
    for state in ("elsewhere", "elsewhere", "failed", "done"):
        Job.objects.create(queue="bulk", state=state)
    Job.objects.update(created_at=timezone.now() - timedelta(hours=1))
    seen = scrape(measured)
    assert [seen["cmas_responses_total", f"{n}xx"] for n in "2345"] == [2, 0, 1, 1]
    assert seen["cmas_response_seconds_count",] == 4
    assert [seen["cmas_jobs", "bulk", s] for s in ("waiting", "running", "failed")] == [2, 0, 1]
    assert 3600 <= seen["cmas_job_wait_seconds", "bulk"] < 3700
    assert (seen["cmas_site_up",], seen["cmas_job_wait_seconds", "default"]) == (1, 0)
    assert "ballot" not in str(seen)


@pytest.mark.parametrize("hangs", [False, True])
def test_metrics_still_come_when_the_database_fails_or_hangs(measured, monkeypatch, hangs):
    done = threading.Event()

    def away():
        done.wait(60 * hangs)
        raise OperationalError

    monkeypatch.setattr(metrics, "_site_figures", away)
    monkeypatch.setattr(metrics, "PATIENCE_SECONDS", 0.05)
    seen = scrape(measured)
    done.set()
    assert (seen["cmas_site_up",], seen["cmas_requests_in_hand",]) == (0, 0)


@pytest.mark.parametrize(
    ("url", "warnings"),
    [("https://vote.example.org", []), ("http://vote.example.org", ["W004", "W012", "W016"])],
)
def test_djangos_deployment_check_passes_on_https(settings, monkeypatch, tmp_path, url, warnings):
    monkeypatch.setenv("CMAS_URL", url)
    monkeypatch.setenv("CMAS_DATA", str(tmp_path))
    real = runpy.run_path(ROOT / "cmas_site/settings.py")
    for name in real:
        if name.startswith(("SECRET_", "SECURE_", "SESSION_", "CSRF_", "ALLOWED_", "DEBUG")):
            setattr(settings, name, real[name])
    found = checks.run_checks(include_deployment_checks=True, tags=["security"])
    assert sorted(m.id.removeprefix("security.") for m in found if not m.is_silenced()) == warnings
    silenced = {name for name in real["SILENCED_SYSTEM_CHECKS"] if name.startswith("security.")}
    assert silenced == {"security.W005", "security.W008", "security.W021"}
