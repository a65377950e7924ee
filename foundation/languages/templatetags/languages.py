from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest, QueryDict
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme

from foundation.languages import OFFERED, readers_language
from foundation.languages.choosing import PARAMETER
from foundation.languages.models import Translated, Wording

register = template.Library()


@register.inclusion_tag("languages/chooser.html", takes_context=True)
def language_chooser(context: template.Context, form: str = "") -> dict[str, object]:
    """Links or, given a form's id, buttons that send that form with `do=language`."""
    request, chosen = context.get("request"), OFFERED[readers_language()]
    address = _address(request, sends_form=bool(form)) if request else ""
    return {
        "offered": OFFERED.items() if address else (),
        "chosen": chosen,
        "address": address,
        "form": form,
        "is_staff_page": getattr(request, "is_staff_page", False),
    }


def _address(request: HttpRequest, *, sends_form: bool) -> str:
    """Lacks only the language's code. The answer to a form may not be there to GET again."""
    here = request.get_full_path()
    if request.method == "POST" and not sends_form:
        before = request.headers.get("Referer", "")
        here = before if url_has_allowed_host_and_scheme(before, request.get_host()) else "/"
    parts = urlsplit(escape_leading_slashes(here))
    query = QueryDict(parts.query, mutable=True)
    query.pop(PARAMETER, None)
    query[PARAMETER] = ""
    return f"{escape_leading_slashes(parts.path)}?{query.urlencode()}"


@register.filter
def shown(subject: object, field: str = "") -> object:
    """An organiser's words in the reader's language: `option|shown:"title"`, `contest|shown`."""
    if isinstance(subject, Translated):
        return subject.shown(field) if field else subject.shown_name()
    if not field:
        return subject
    return subject.get(field, "") if isinstance(subject, dict) else getattr(subject, field, "")


@register.filter
def lang(subject: object, field: str = "") -> str:
    """The attribute for the element around what `shown` gives."""
    return getattr(shown(subject, field), "lang", "")


@register.filter
def named_in(name: object, owner: Translated) -> Wording | list[Wording]:
    """One of the owner's names, or a list of them: `option.district|named_in:election`."""
    if isinstance(name, list):
        return [owner.named(str(each)) for each in name]
    return owner.named(str(name or ""))


@register.simple_tag
def named(owner: Translated, name: object) -> str:
    """The same for one name, with `lang` if it stays in another language."""
    return owner.named(str(name or "")).marked if name else ""


@register.filter
def marked(text: object) -> object:
    """What `shown` or `named_in` gave, with `lang` if it stays in another language."""
    return text.marked if isinstance(text, Wording) else text
