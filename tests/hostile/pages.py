"""The forms on a page, filled in as a person would, so that one odd value gets past the rest."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

USUAL = {
    "email": "someone@example.org",
    "url": "https://example.org/",
    "password": "a long enough secret",
    "date": "2090-06-01",
    "datetime-local": "2090-06-01T12:00",
    "time": "12:00",
}


@dataclass
class Form:
    method: str
    action: str
    values: dict = field(default_factory=dict)
    kinds: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)
    files: dict = field(default_factory=dict)


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.links = address, [], []
        self.form = self.inside = None

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        name, value = given.get("name"), given.get("value", "")
        if tag == "a":
            self.links.append(urljoin(self.address, given.get("href", "")))
        elif tag == "form":
            action = urljoin(self.address, given.get("action", ""))
            self.form = Form(given.get("method", "get").lower(), action)
            self.forms.append(self.form)
        elif tag == "option" and self.inside:
            if "selected" in given or not self.form.values[self.inside]:
                self.form.values[self.inside] = value
        elif self.form and name and name != "csrfmiddlewaretoken":
            if tag == "button":
                self.form.buttons.append({name: value})
            elif tag in ("input", "select", "textarea"):
                self._field(given.get("type", tag), name, value, given)

    def _field(self, kind, name, value, given):
        if kind == "file":
            self.form.files[name] = given.get("accept", "")
            return
        self.form.kinds[name] = kind
        if kind in ("radio", "checkbox"):
            first = name not in self.form.values and (kind == "radio" or "required" in given)
            if "checked" in given or first:
                self.form.values[name] = value or "on"
        elif kind == "select":
            self.form.values[name], self.inside = "", name
        else:
            if kind == "number" or "inputmode" in given:
                self.form.kinds[name] = "number"
            usual = USUAL.get(kind) or given.get("min") or "3"
            self.form.values[name] = value or (usual if "required" in given else "")
            self.inside = name if kind == "textarea" else None

    def handle_data(self, data):
        if self.inside and self.lasttag == "textarea" and data.strip():
            self.form.values[self.inside] = data.strip()

    def handle_endtag(self, tag):
        if tag in ("select", "textarea", "form"):
            self.inside = None
        if tag == "form":
            self.form = None


def forms_and_links(response):
    """Only those that stay on the site."""
    if response.streaming or "html" not in response.get("Content-Type", ""):
        return [], []
    reader = _Reader(response.wsgi_request.get_full_path())
    reader.feed(response.text)

    def is_ours(address):
        return address.startswith("/") and not address.startswith(("//", "/static/"))

    return [f for f in reader.forms if is_ours(f.action)], list(filter(is_ours, reader.links))
