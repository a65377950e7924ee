"""Put a script and a formula into all stored prose, and find where either has come alive."""

import csv
import io
import json
import re
from collections import Counter
from html.parser import HTMLParser

from django.apps import apps
from django.db import connection, models

from tests.hostile.damage import unzipped

FORMULA = "=1+1"
SCRIPT = "' onx=1 \" onx=1 </title></textarea></script><xss>[a](javascript:x)"
_PROSE = re.compile(r"[A-ZÀ-Ž][a-zà-ž][^/]*|[A-Za-z].* .*", re.DOTALL)


def marked(value):
    """Prose has a capital or a space, unlike keys. A name is marked alike wherever it is kept."""
    if isinstance(value, dict):
        return {marked(key): marked(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(marked, value))
    if not isinstance(value, str):
        return value
    if value.startswith(('{"', '["', "[{")):
        return json.dumps(marked(json.loads(value)))
    is_token = len(value) > 15 and " " not in value
    is_prose = _PROSE.fullmatch(value) and not is_token and "%(" not in value
    return FORMULA + value + SCRIPT if is_prose else value


def mark_everything():
    with connection.cursor() as cursor:  # Some tables refuse changes. The test's end undoes this.
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in cursor.fetchall():
            cursor.execute(f'DROP TRIGGER "{name}"')
    for model in apps.get_models():
        if model.__module__.startswith("django"):
            continue
        names = [
            field.name
            for field in model._meta.concrete_fields
            if isinstance(field, models.CharField | models.TextField | models.JSONField)
            and not (field.choices or field.primary_key or field.unique)
        ]
        rows = models.QuerySet(model)
        for row in list(rows.values("pk", *names)):
            if changed := {n: marked(row[n]) for n in names if marked(row[n]) != row[n]}:
                rows.filter(pk=row["pk"]).update(**changed)


class _Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.alive = []

    def handle_starttag(self, tag, attrs):
        links = [value or "" for name, value in attrs if name in ("href", "src", "action")]
        if tag == "xss" or "onx" in dict(attrs) or any(x.startswith("javascript:") for x in links):
            self.alive.append(f"line {self.getpos()[0]}: {self.get_starttag_text():.80}")


def alive_in(data, kind, shown: Counter):
    """`kind` is a media type or a file's name. Counts in `shown` what holds the mark at all."""
    if data.startswith(b"PK"):
        for name, member in unzipped(data).items():
            yield from alive_in(member, name, shown)
        return
    text = data.decode("utf-8-sig", errors="replace")
    if "worksheets/" in kind:
        shown["XLSX"] += FORMULA in text
        yield from re.findall(r"<f[ >].{0,30}", text)
    elif "csv" in kind:
        shown["CSV"] += FORMULA in text
        cells = (cell for row in csv.reader(io.StringIO(text)) for cell in row)
        yield from (f"cell {cell:.30}" for cell in cells if cell.lstrip().startswith(FORMULA))
    elif "pdf" in kind:
        shown["PDF"] += 1
        yield from re.findall(r"/JavaScript|/URI ?\(javascript", text)
    elif "html" in kind or "svg" in kind:
        shown["pages"] += "onx" in text
        (markup := _Markup()).feed(text)
        yield from markup.alive
