"""Sending a form again and again, with one awkward value at a time. Nothing is kept."""

import re
from collections import Counter
from dataclasses import replace
from random import Random
from urllib.parse import quote, urlencode, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.urls import resolve

from tests.hostile import awkward
from tests.hostile.awkward import EFFORT, SEED, noting_faults
from tests.hostile.damage import damaged
from tests.hostile.readers import READERS
from tests.job_backend import OnCommitBackend

LIKELY = {"number": awkward.NUMBERS, "date": awkward.DATES, "datetime-local": awkward.DATES}
BAD_IDS = ("9" * 19, "9" * 5000, "²")
CHOSEN = ("select", "radio", "checkbox")
UPLOADS = {
    "elections:upload": ("a.pb", "Pabulib"),
    "elections:upload_options": ("a.csv", "options"),
    "elections": ("a.csv", "roll"),
    "comfort": ("a.csv", "sensor log"),
    "negotiation": ("a.xml", "GENIUS"),
    "allocations": ("a.csv", "knapsack list"),
    "studies": ("a.yaml", "driving study"),
    "budgets": ("a.csv", "decidim-proposals"),
}


class Filler:
    """Tries each field of each view once, and notes the `faults`."""

    def __init__(self, monkeypatch):
        self.faults, self.counts = {}, Counter()
        self._random, self._seen, self._asked = Random(SEED), set(), set()
        self._monkeypatch = monkeypatch
        for method in ("__getitem__", "getlist"):
            monkeypatch.setattr(QueryDict, method, self._noting_names(getattr(QueryDict, method)))

    def _noting_names(self, look_up):
        """A view may read fields that no page shows."""

        def noting(query, name, *rest, **options):
            self._asked.add(name)
            return look_up(query, name, *rest, **options)

        return noting

    def _is_new(self, *what):
        key = re.sub(r"\d+", "", str(what))
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def try_form(self, visitor, form):
        view = resolve(urlsplit(form.action).path).view_name
        for name, accepted in form.files.items():
            if self._is_new(view, "file", name):
                self._try_files(visitor, form, view, name, accepted)
        with self._monkeypatch.context() as patch:
            # Some forms start minutes of honest work.
            patch.setattr(OnCommitBackend, "_execute_task", lambda *_: None)
            for button in form.buttons or [{}]:
                if self._is_new(view, form.method, sorted(form.values), button):
                    self._try_fields(visitor, replace(form, values=form.values | button), view)

    def try_address(self, visitor, form, part):
        before, _, after = form.action.rpartition(str(part))
        for value in ("\0", "9" * 19, *self._random.sample(awkward.VALUES, EFFORT // 4)):
            action = before + quote(value, errors="surrogatepass") + after
            self._send(visitor, replace(form, action=action), {})

    def _try_fields(self, visitor, form, view):
        self._asked.clear()
        self._send(visitor, form, {}, follow=False)
        for name in sorted({*self._asked, *form.kinds, *form.values} - {"csrfmiddlewaretoken"}):
            if self._is_new(view, form.method, name):
                self.counts["fields"] += 1
                for value in self._values_for(form.kinds.get(name)):
                    self._send(visitor, form, {name: value})

    def _values_for(self, kind):
        likely = LIKELY.get(kind, awkward.VALUES if kind in (None, "hidden") else awkward.TEXTS)
        most = 1 if kind in CHOSEN else min(EFFORT, len(likely))
        # Hidden fields and buttons often hold an id, which a view reads without a form's help.
        ids = BAD_IDS if kind in (None, "hidden") and EFFORT > 1 else ()
        return [*ids, *self._random.sample(likely, most - 1), self._random.choice(awkward.VALUES)]

    def _try_files(self, visitor, form, view, name, accepted):
        filename, reader = UPLOADS.get(view) or UPLOADS.get(view.split(":")[0], ("a.png", "PNG"))
        if "image" in accepted or "png" in accepted:
            filename, reader = "a.png", "PNG"
        elif "geojson" in accepted:
            filename, reader = "a.geojson", "districts"
        self.counts["fields"] += 1
        for _ in range(EFFORT * 2):
            data = damaged(READERS[reader][1], self._random)
            start = self._random.choice(("", "x" * 300, "=<b>'\u202e"))
            self._send(visitor, form, {name: SimpleUploadedFile((start + filename)[-255:], data)})

    def _send(self, visitor, form, changed, follow=True):
        self.counts["requests"] += 1
        case = f"{form.method} {form.action:.120} {changed!s:.70}"
        with noting_faults(self.faults, case), visitor.undone():
            response = _answer(visitor.client, form, form.values | changed)
            if follow and response.get("Location", "").startswith("/"):
                response = visitor.open(response["Location"])  # What was saved must also show.
            response.getvalue()
            assert response.status_code < 500


def _answer(client, form, values):
    if any(isinstance(value, SimpleUploadedFile) for value in values.values()):
        return client.post(form.action, values)
    encoded = urlencode(values, doseq=True, errors="surrogatepass")
    if form.method == "get":
        return client.get(f"{urlsplit(form.action).path}?{encoded}")
    return client.post(form.action, encoded, "application/x-www-form-urlencoded")
