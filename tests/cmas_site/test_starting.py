import pytest

from cmas_site.starting import assumed_url, checked_url
from foundation.messages import InputError


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Vote.Example.org/", "https://vote.example.org"),
        ("https://vote.example.org:443", "https://vote.example.org"),
        ("https://vote.example.org:8443", "https://vote.example.org:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_send_it(typed, origin):
    assert checked_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["vote.example.org", "https://example.org/vote", "https://", "https://a.example:x"]
)
def test_an_unusable_public_address_is_refused(typed):
    with pytest.raises(InputError, match="--url must be like"):
        checked_url(typed)


def test_only_loopback_is_plain_http_by_default():
    assert assumed_url("127.0.0.1") == assumed_url("::1") == ""
    assert assumed_url("192.0.2.7") == "https://192.0.2.7"
    assert assumed_url("0.0.0.0").startswith("https://")
