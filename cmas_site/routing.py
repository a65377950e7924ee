"""Django tries addresses in turn, and there are hundreds. One match rules out a whole app's."""

import re
from functools import cached_property

from django.urls import Resolver404, ResolverMatch, URLPattern, URLResolver, include, path
from django_stubs_ext import StrOrPromise


def app(module: str, under: str = "") -> URLResolver:
    """As `path(under, include(module))`."""
    plain = path(under, include(module))
    return _Screened(plain.pattern, plain.urlconf_name, None, plain.app_name, plain.namespace)


class _Screened(URLResolver):
    def resolve(self, path: StrOrPromise) -> ResolverMatch:
        if not self._any_address.match(str(path)):
            raise Resolver404({"path": path})
        return super().resolve(path)

    @cached_property
    def _any_address(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\(\?P<\w+>", "(?:", _expression(self)))


def _expression(entry: URLPattern | URLResolver) -> str:
    own: str = entry.pattern.regex.pattern.removeprefix("^")
    if isinstance(entry, URLPattern):
        return own
    return f"{own}(?:{'|'.join(map(_expression, entry.url_patterns))})"
