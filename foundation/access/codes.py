"""One-time codes that people can read from a letter and type on a phone."""

import secrets
import unicodedata
from itertools import batched

from django.utils.crypto import salted_hmac

# No code holds a character on the left, so it can only be a misreading of the one on the right.
_LOOK_ALIKES = {"Z": "2", "S": "5", "B": "8", "U": "V", "O": "D", "0": "D", "I": "J", "1": "J"}
ALPHABET = "23456789ACDEFGHJKMNPRTVWXY"
GROUPS = 4
GROUP_LENGTH = 4

_READ_AS = str.maketrans(_LOOK_ALIKES)


def new_code() -> str:
    """Such as `7KDM-X3PA-9WFE-H6TC`: 75 random bits."""
    return "-".join(
        "".join(secrets.choice(ALPHABET) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS)
    )


def code_from(digest: str) -> str:
    """The code that a `keyed_hash` spells, for one that has to be shown more than once."""
    number, base = int(digest, 16), len(ALPHABET)
    letters = [ALPHABET[number // base**place % base] for place in range(GROUPS * GROUP_LENGTH)]
    return "-".join("".join(group) for group in batched(letters, GROUP_LENGTH))


def hash_code(typed: str) -> str:
    """64 hex digits, the same whatever the case, spacing, dashes or look-alike characters."""
    upper = unicodedata.normalize("NFKC", typed).upper()
    plain = "".join(filter(str.isalnum, upper)).translate(_READ_AS)
    return keyed_hash("code", plain)


def keyed_hash(purpose: str, text: str) -> str:
    """A hash that cannot be tested against guesses without the site's secret key."""
    return salted_hmac(f"cmas.{purpose}", text, algorithm="sha256").hexdigest()
