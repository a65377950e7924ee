"""Requests to a sign-in provider, whose address an organiser typed and so is not trusted."""

import ipaddress
import json
import socket
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import urllib3
from django.conf import settings
from urllib3.util import Url, parse_url

from foundation.messages import InputError, _

SECONDS = 5
MAX_BYTES = 1_000_000
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_NO_ANSWER = _("The sign-in service did not answer. Try again later.")


def checked_url(text: object) -> Url:
    """Https, or plain http to this very machine where the site's settings name it."""
    try:
        url = parse_url(str(text))
    except ValueError:
        url = Url()
    is_local = url.host in ("localhost", "127.0.0.1") and _is_trusted(url)
    if (
        not url.host
        or url.auth
        or url.scheme not in (("https", "http") if is_local else ("https",))
    ):
        raise InputError(_("The sign-in service’s addresses must start with https://."))
    return url


def fetch_json(
    address: str, form: Mapping[str, str] | None = None, headers: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """GET, or POST with a form. Redirects are not followed."""
    url = checked_url(address)
    headers = {"Host": url.netloc or "", "Accept": "application/json", **(headers or {})}
    if form is not None:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    try:
        with _pool(url) as pool:
            response = pool.urlopen(
                "GET" if form is None else "POST",
                url.request_uri,
                body=None if form is None else urlencode(form),
                headers=headers,
                redirect=False,
                retries=False,
                timeout=SECONDS,
                preload_content=False,
            )
            with response:
                body = _read(response)
    except (OSError, UnicodeError, urllib3.exceptions.HTTPError) as error:
        raise InputError(_NO_ANSWER) from error
    if response.status != 200:
        raise InputError(_("The sign-in service refused (status %(code)s)."), code=response.status)
    try:
        return dict(json.loads(body).items())
    except (ValueError, AttributeError, RecursionError):
        raise InputError(_("The sign-in service gave an answer that we cannot read.")) from None


def _pool(url: Url) -> urllib3.HTTPConnectionPool:
    """Connects to the very address that was checked, so that a name cannot change in between."""
    host = (url.host or "").strip("[]")
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in sorted(found, key=lambda entry: entry[0])]
    if not _is_trusted(url) and not all(map(_is_public, addresses)):
        raise InputError(
            _(
                "That address is inside a private network. The people who run this site must "
                "allow it first."
            )
        )
    if url.scheme == "http":
        return urllib3.HTTPConnectionPool(addresses[0], url.port or 80)
    return urllib3.HTTPSConnectionPool(
        addresses[0], url.port or 443, server_hostname=host, assert_hostname=host
    )


def _is_trusted(url: Url) -> bool:
    return url.host in settings.INTERNAL_SIGN_IN_HOSTS


def _is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else None
        parsed = parsed.ipv4_mapped or parsed.sixtofour or translated or parsed
    return parsed.is_global and not parsed.is_multicast


def _read(response: urllib3.BaseHTTPResponse) -> bytes:
    deadline, body = time.monotonic() + SECONDS, b""
    while part := response.read1(65536, decode_content=False):
        body += part
        if len(body) > MAX_BYTES or time.monotonic() > deadline:
            raise InputError(_NO_ANSWER)
    return body
