"""A ballot table's columns, and which of them are about the voter rather than the vote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from foundation.tables import plain_words
from foundation.tables.table import heading_key


def _keys(listed: str) -> frozenset[str]:
    return frozenset(key.replace(" ", "") for key in listed.split(","))


IDENTITIES = _keys(
    "id, voter, voter id, voter number, voter no, voter code, response id, respondent, "
    "respondent id, participant, participant id, user id, member id, member number, student id, "
    "ballot id, ballot number, ballot no, submission id, token, access code, username, email, "
    "email address, your email, your email address, recipient email, e mail adresse, "
    "adresse e mail, adres e mail, correo electronico"
)
NAMES = _keys("name, full name, your name, voter name, nom, nombre, naam, imie i nazwisko")
WEIGHTS = _keys("weight, voter weight, count, multiplicity, voters, number of voters, frequency")
PARTICULARS = _keys(
    "timestamp, time, date, date time, start time, completion time, last modified time, "
    "start date, end date, date submitted, submitted, submitted at, created at, first name, "
    "last name, surname, comment, comments, notes, note, remarks, feedback, age, age group, sex, "
    "gender, postcode, zip, zip code, postal code, district, ward, address, phone, ip, "
    "ip address, language, score, total, sum, total points, total score, quiz feedback, "
    "no, nr, number, row, index, consent, zeitstempel, horodateur, marca temporal, "
    "sygnatura czasowa, kommentar, commentaire, comentarios, uwagi"
)
NAMESAKES = _keys("ward, district, language, time, address, phone, no")
ABOUT_THE_VOTER = IDENTITIES | NAMES | WEIGHTS | PARTICULARS

# Words that hint at a side question. An option may have them in its title, so a column that
# holds nothing but marks is judged by `ASKS_THE_VOTER` alone.
ASIDE = re.compile(
    r"\b(comments?|feedback|remarks?|suggestions?|anything else|e ?mail|timestamp|phone"
    r"|(your|first|last|full|family|user) name|your (age|address|postcode|id))\b"
    r"|^(why|other|how old|where do you)\b|\b(id|text|number|code)$"
)
ASKS_THE_VOTER = re.compile(
    r"^((do|did|are|have|would|can|may) (you|we)|i (am|agree|accept|confirm|consent|have|live))\b"
    r"|^(any|other|additional|further|your) (\w+ )?(comments?|feedback|remarks?|suggestions?)\b"
)
ASKS_FOR_A_VOTE = re.compile(
    r"\b(votes?|ballot|choices?|choose|chosen|select\w*|picks?|approv\w*|tick|support\w*"
    r"|candidates?|projects?|options?|proposals?)\b"
)
PERSONAL_VALUE = re.compile(
    r"[^@\s]+@[^@\s]+\.\w+|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}[ T,]+\d{1,2}[:.]\d\d.*"
)
IN_BRACKETS = re.compile(r"(.*?)\[(.+)\]", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    cells: Sequence[str]
    lines: Sequence[int]

    @cached_property
    def values(self) -> list[str]:
        """The differing cells that are not empty, in order of appearance."""
        return [cell for cell in dict.fromkeys(self.cells) if cell]

    @cached_property
    def _parts(self) -> tuple[str | None, str]:
        heading = " ".join(self.heading.split())
        match = IN_BRACKETS.fullmatch(heading) if heading.endswith("]") else None
        return (match[1].strip(), match[2].strip()) if match else (None, heading)

    @property
    def question(self) -> str | None:
        """From a heading such as “Question [Option]”."""
        return self._parts[0]

    @property
    def option(self) -> str:
        return self._parts[1]

    @cached_property
    def words(self) -> str:
        return plain_words(self.option)

    @cached_property
    def key(self) -> str:
        if self.heading == "#":
            return "number"
        return "" if self.question is not None else heading_key(self.heading).replace(" ", "")

    @property
    def is_about_the_voter(self) -> bool:
        personal = sum(bool(PERSONAL_VALUE.fullmatch(value[:100])) for value in self.values[:20])
        return self.key in ABOUT_THE_VOTER or personal * 2 > len(self.values[:20])

    @property
    def is_aside(self) -> bool:
        return bool(ASIDE.search(self.words)) or (
            self.question is not None and self.words.endswith("comment")
        )

    def line_of(self, value: str) -> int:
        return self.lines[self.cells.index(value)]
