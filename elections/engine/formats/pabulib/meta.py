"""The META section, and the escapes that carry text the format has no room for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from urllib.parse import parse_qsl, unquote, urlencode

from elections.engine.formats.checks import read_number, read_whole

ESCAPES_KEY = "cmas_escapes"
SECTIONS = ("meta", "projects", "votes")
OWN_PREFIX = "cmas_"
OWN_COMMENT = re.compile(r"(?:\A| )#\d+: CMAS settings: (\S+)\Z")

# What readers trim or take for a line end, and a per cent sign that looks like an escape.
AWKWARD = r"\A\s|\s\Z|[\x00-\x1f\x85\u2028\u2029]|%(?=[0-9A-Fa-f]{2})"
AWKWARD_IN_TEXT = re.compile(rf"{AWKWARD}|\A(?=(?i:none)\Z).")
AWKWARD_IN_LIST = re.compile(rf"{AWKWARD}|[,|]|\A(?=(?i:none|meta|projects|votes)\Z).")


def escape(text: str, awkward: re.Pattern[str] = AWKWARD_IN_TEXT) -> str:
    return awkward.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)


def escape_id(text: str) -> str:
    return escape(text, AWKWARD_IN_LIST)


def join_ids(ids: Iterable[str]) -> str:
    return ",".join(map(escape_id, ids))


def spell(number: Fraction) -> str:
    """As a decimal where that is exact, otherwise as “1/3”."""
    places = number.denominator.bit_length()
    scaled = number * 10**places
    if scaled.denominator != 1:
        return str(number)
    digits = str(scaled).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def fold_own_keys(values: dict[str, str]) -> dict[str, str]:
    """Pabulib allows no keys but its own, so ours travel as the last numbered comment."""
    own = {key: value for key, value in values.items() if key.startswith(OWN_PREFIX)}
    comment = values.get("comment", "")
    number = len(re.findall(r"#\d+:", comment)) + 1
    ours = f"#{number}: CMAS settings: {urlencode(own, safe=',|/')}"
    standard = {key: value for key, value in values.items() if key not in own}
    return standard | {"comment": f"{comment} {ours}" if comment else ours}


@dataclass
class Meta:
    """Values as the file spells them. An empty value counts as absent."""

    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def unfold_own_keys(self) -> None:
        if not (found := OWN_COMMENT.search(self.raw("comment"))):
            return
        for key, value in parse_qsl(found[1], keep_blank_values=True):
            if key.startswith(OWN_PREFIX):
                self.values[key], self.lines[key] = value, self.lines["comment"]
        self.values["comment"] = self.values["comment"][: found.start()]

    def unescape(self, text: str) -> str:
        return unquote(text) if ESCAPES_KEY in self.values else text

    def split(self, text: str) -> tuple[str, ...]:
        return tuple(self.unescape(item.strip()) for item in text.split(",") if item.strip())

    def raw(self, key: str) -> str:
        return self.values.get(key, "")

    def text(self, key: str) -> str:
        return self.unescape(self.raw(key))

    def number(self, key: str) -> Fraction | None:
        return read_number(self.raw(key), key, self.lines.get(key)) if self.raw(key) else None

    def whole(self, key: str) -> int | None:
        return read_whole(self.raw(key), key, self.lines.get(key)) if self.raw(key) else None
