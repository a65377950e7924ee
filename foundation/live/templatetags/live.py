from django import template
from django.core import signing
from django.utils.html import format_html

register = template.Library()

SALT = "foundation.live"


@register.simple_tag
def follow(*topics: str) -> str:
    """An attribute for an element with an id, which `js/live.js` then keeps up to date.

    The socket says only that there is news. The page is fetched again, so its view decides what
    may be seen, and the browser goes wherever that view redirects.
    """
    token = signing.Signer(salt=SALT).sign_object(topics, compress=True)
    return format_html('data-follow="/live/{}/"', token)
