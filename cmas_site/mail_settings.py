"""Django's mail settings, from the one address in CMAS_EMAIL_URL. Imports no Django."""

from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from foundation.messages import InputError

_TIMEOUT_SECONDS = 15
_SCHEMES = {"smtp": {"use_tls": True}, "smtps": {"use_ssl": True}, "smtp+plain": {}}


def mail_settings(url: str, *, demo: bool = False) -> tuple[dict[str, Any], str]:
    """MAILERS and the sender. A message never repeats the address, which can hold a password."""
    if demo:
        return {"default": {"BACKEND": "foundation.mail.showing.Backend"}}, "demo@larkhaven.example"
    if not url:
        return {}, ""
    problem = InputError(
        "CMAS_EMAIL_URL must be like smtp://user:password@mail.example.org?from=vote@example.org "
        "(or start with smtps:// or smtp+plain://). Percent-encode signs in the password."
    )
    try:
        parts = urlsplit(url.strip())
        options = {"host": parts.hostname, "port": parts.port, **_SCHEMES[parts.scheme]}
    except (KeyError, ValueError):
        raise problem from None
    query = dict(parse_qsl(parts.query.replace("+", "%2B")))
    username, password = unquote(parts.username or ""), unquote(parts.password or "")
    sender = query.pop("from", username)
    if not parts.hostname or query or parts.fragment or "@" not in sender:
        raise problem
    if password and parts.scheme == "smtp+plain":
        raise InputError("CMAS_EMAIL_URL would send its password unencrypted. Use smtp://.")
    options |= {"username": username, "password": password, "timeout": _TIMEOUT_SECONDS}
    backend = "django.core.mail.backends.smtp.EmailBackend"
    return {"default": {"BACKEND": backend, "OPTIONS": options}}, sender
