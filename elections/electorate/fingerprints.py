"""Keyed hashes by which a person is recognised. Each is particular to one vote."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from foundation.access.codes import keyed_hash
from foundation.tables import plain_words


def plain_number(typed: str) -> str:
    """Without spaces, dashes, case, or the leading zeros that a spreadsheet drops."""
    plain = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper())
    return plain.lstrip("0") or plain[:1]


@dataclass(frozen=True)
class Fingerprints:
    """Each method gives "" for an empty value."""

    election_key: str

    def identity(self, number: str) -> str:
        return self._hash("identity", plain_number(number))

    def email(self, address: str) -> str:
        return self._hash("email", address.strip().lower())

    def name(self, name: str) -> str:
        return self._hash("name", " ".join(sorted(plain_words(name).split())))

    def birth(self, name_hash: str, born: date | None) -> str:
        """With the name, so that the table does not show who shares a birthday.

        Without the century, which a roll with two-digit years cannot give.
        """
        return self._hash("birth", f"{name_hash}:{born:%y%m%d}" if born else "")

    def subject(self, subject: str) -> str:
        return self._hash("subject", subject)

    def _hash(self, purpose: str, text: str) -> str:
        return keyed_hash(f"voter.{purpose}", f"{self.election_key}:{text}")[:32] if text else ""
