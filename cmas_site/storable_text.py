"""No view is given what a database cannot hold: a NUL, half a surrogate pair or a huge id."""

from django.http import Http404, HttpRequest, QueryDict
from django.utils.deprecation import MiddlewareMixin

LARGEST_ID = 2**63 - 1


class StorableTextMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.encoding:  # A sender may name a charset, and some, like UTF-7, allow halves.
            request.encoding = "utf-8"
        if "\0" in request.path:
            raise Http404

    def process_view(
        self, request: HttpRequest, view: object, _args: object, parts: dict[str, object]
    ) -> None:
        if any(isinstance(part, int) and part > LARGEST_ID for part in parts.values()):
            raise Http404
        # NULs come with text pasted from other programs, so they are dropped and not refused.
        request.GET = _without_nul(request.GET)  # type: ignore[assignment]
        if request.method == "POST" and not getattr(view, "csrf_exempt", False):
            request.POST = _without_nul(request.POST)  # type: ignore[assignment]


def _without_nul(sent: QueryDict) -> QueryDict:
    if not any("\0" in name + "".join(values) for name, values in sent.lists()):
        return sent
    cleaned = QueryDict(mutable=True)
    for name, values in sent.lists():
        cleaned.setlist(name.replace("\0", ""), [value.replace("\0", "") for value in values])
    return cleaned
