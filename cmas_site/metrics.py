"""Figures for Prometheus at /metrics, for whoever has the token.

Requests are counted by status alone. A count for each page would tell when each ballot came.
"""

import asyncio
import hmac
import logging
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from cmas_site.responses import Application, Event, Receive, send_text
from foundation.jobs.models import Job
from foundation.jobs.queues import Queue

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3.0
_CONTENT_TYPE = b"text/plain; version=0.0.4; charset=utf-8"
_PROBES = ("/healthz", "/readyz")
_BUCKETS = (0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)


def with_metrics(inner: Application) -> Application:
    return _Measured(inner) if settings.METRICS_TOKEN else inner


class _Measured:
    """Outside the web threads: the wait for one is counted, and a scrape needs none."""

    def __init__(self, inner: Application) -> None:
        self.inner = inner
        self.reader = ThreadPoolExecutor(1)
        self.registry = ours = CollectorRegistry()
        ProcessCollector(registry=ours)
        self.responses = Counter(
            "cmas_responses", "Responses of this process.", ["status"], registry=ours
        )
        for hundreds in "2345":  # A series that starts at 1 hides its first rise from rate().
            self.responses.labels(f"{hundreds}xx")
        self.seconds = Histogram(
            "cmas_response_seconds",
            "From the arrival of a request's head to the start of its response.",
            buckets=_BUCKETS,
            registry=ours,
        )
        self.in_hand = Gauge("cmas_requests_in_hand", "Requests not yet ended.", registry=ours)

    async def __call__(self, scope: Event, receive: Receive, send: Any) -> None:
        if scope["path"] == "/metrics":
            return await self._report(scope, send)
        if scope["path"] in _PROBES:
            return await self.inner(scope, receive, send)
        began = time.monotonic()

        async def counting(event: Event) -> None:
            if event["type"] == "http.response.start":
                self.responses.labels(f"{event['status'] // 100}xx").inc()
                self.seconds.observe(time.monotonic() - began)
            await send(event)

        with self.in_hand.track_inprogress():
            return await self.inner(scope, receive, counting)

    async def _report(self, scope: Event, send: Any) -> None:
        given = dict(scope["headers"]).get(b"authorization", b"")
        if not hmac.compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
            return await send_text(send, 403, b"Send CMAS_METRICS_TOKEN as a bearer token.\n")
        reading = asyncio.get_running_loop().run_in_executor(self.reader, _site_figures)
        whole_site = CollectorRegistry()
        up = Gauge("cmas_site_up", "1 if the database and folder answered.", registry=whole_site)
        figures = b""
        try:
            figures = await asyncio.wait_for(reading, PATIENCE_SECONDS)
            up.set(1)
        except (Error, OSError) as error:  # TimeoutError is an OSError.
            logger.warning("The metrics lack the site's figures: %s", error)
        body = generate_latest(self.registry) + generate_latest(whole_site) + figures
        return await send_text(send, 200, body, _CONTENT_TYPE)


def _site_figures() -> bytes:
    """Read from what the processes share, so each gives the same and the workers need no port."""
    registry = CollectorRegistry()
    free = Gauge("cmas_disk_free_bytes", "Room left for the data folder.", registry=registry)
    free.set(shutil.disk_usage(settings.DATA_DIR).free)
    jobs = Gauge("cmas_jobs", "Jobs now on record.", ["queue", "state"], registry=registry)
    waited = Gauge(
        "cmas_job_wait_seconds", "Age of the oldest waiting job.", ["queue"], registry=registry
    )
    for queue in Queue:
        waited.labels(queue)
        for state in ("waiting", Job.State.RUNNING, Job.State.FAILED):
            jobs.labels(queue, state)
    groups = Job.objects.exclude(state=Job.State.DONE).values_list("queue", "state")
    try:
        for name, state, count, oldest in groups.annotate(Count("pk"), Min("created_at")):
            is_waiting = state in Job.WAITING
            jobs.labels(name, "waiting" if is_waiting else state).inc(count)
            if is_waiting:
                waited.labels(name).set((timezone.now() - oldest).total_seconds())
    finally:
        connection.close()
    return generate_latest(registry)
