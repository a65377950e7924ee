"""All that an ethics board needs to read, made from the design that people will go through."""

from typing import Any

from django.utils.translation import gettext

from foundation.languages import OFFERED
from studies import prose, visits
from studies.actions.designing import fingerprint
from studies.builder.sections import ABOUT, sections
from studies.definition.design import Design, Page
from studies.definition.shapes import fields_of, parts_of
from studies.definition.spec import Spec
from studies.describing import kind_title, label_of, settings_of
from studies.models import Recruitment, Study
from studies.steps import Step

_SHOWN_ON_THE_PAGE = {"name", "title", "label"}


def protocol_of(study: Study, design: Design) -> dict[str, Any]:
    """For a design without problems. A repeated step is printed once, and says that it repeats."""
    first_pages: dict[str, Page] = {}
    for page in design.pages():
        first_pages.setdefault(page.step.name, page)
    return {
        "fingerprint": fingerprint(design),
        "recruitment": Recruitment.of(study),
        "plans": [
            _plan(design, name) for name in sections() if name not in (ABOUT, "steps", "bots")
        ],
        "pages": [_page(study, design, page) for page in first_pages.values()],
        "translations": [
            (code, OFFERED[code].name, [(text, known.get(text)) for text in design.words.names()])
            for code, known in design.words.in_use().items()
        ],
        "columns": [
            *(
                (name, c.variable.label, c.variable.kind == "text")
                for name, c in design.columns.items()
            ),
            *((name, score.variable.label, False) for name, score in design.scores.items()),
        ],
    }


def _plan(design: Design, name: str) -> dict[str, Any]:
    value = getattr(design, name)
    parts = value if isinstance(value, tuple) else (value,)
    return {
        "title": gettext(sections()[name].title),
        "name": name,
        "parts": [
            (label_of(vars(part)), settings_of(part, {"label"}, usual_too=True)) for part in parts
        ],
    }


def _page(study: Study, design: Design, page: Page) -> dict[str, Any]:
    step = page.step
    logic = _logic(step)
    for place, part in parts_of(step):
        if place and kind_title(type(part)):
            name = getattr(part, "name", "")
            logic += [(f"{name} › {label}", lines) for label, lines in _logic(part)]
    return {
        "heading": prose.filled(step.title) or step.name,
        "name": step.name,
        "kind": kind_title(type(step)),
        "logic": logic,
        "html": visits.render_page(visits.Visit(None, study, design, page, {})),
    }


def _logic(part: Spec) -> list[tuple[str, list[str]]]:
    """Every setting but the main text and the questions, which the page itself shows."""
    fields = fields_of(type(part))
    shown = {name for name, (_info, s) in fields.items() if s.item and s.item.kinds}
    if not isinstance(part, Step):
        shown |= {"options", "rows"}
    return settings_of(
        part,
        shown | _SHOWN_ON_THE_PAGE | {"text", "labels", "statements"},
        usual_too=isinstance(part, Step),
    )
