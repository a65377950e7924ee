"""Whether each row of a roll is a new person who could vote."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Q, QuerySet

from elections.electorate.districts import home_districts
from elections.electorate.fingerprints import Fingerprints
from elections.electorate.ways import needs_of
from elections.engine.rolls import Person, Roll
from elections.models import Election, Voter, WaysIn
from foundation.messages import Message, _
from foundation.tables import plain_words
from foundation.tables.text import excerpt

# Bounds the work on a row when thousands share a name or a stand-in address.
MAX_COMPARED = 12

_LACKS = {
    "name_hash": _("There is no name, so no letter can be printed."),
    "email_hash": _("There is no email address."),
    "identity_hash": _("There is no identity number."),
    "birth_hash": _("There is no date of birth."),
}
_ALIKE = {
    "email": (
        _("Has the same email address as line %(line)s."),
        _("Has the same email address as someone on the roll."),
    ),
    "name": (
        _("May be the same person as line %(line)s."),
        _("May be the same person as someone on the roll."),
    ),
    "number": (
        _("Has the same identity number as line %(line)s, with other details."),
        _("Has the same identity number as someone on the roll, with other details."),
    ),
    "all": (_("Repeats line %(line)s."), _("Is on the roll already.")),
}
_CORRECTED = _("Is on the roll already, with details that have been corrected since.")
_ERASED = _("May be someone whose data was erased after they voted.")


class Fate(StrEnum):
    NEW = auto()
    NOTED = auto()
    """Added, with something that the organiser should know."""
    UNSURE = auto()
    """Added only if the organiser says that this is another person."""
    REPEAT = auto()
    FAULTY = auto()


class Marks(NamedTuple):
    """What a person is recognised by. Line 0 is someone on the roll."""

    line: int
    identity_hash: str
    birth_hash: str
    email_hash: str
    name_hash: str
    address: str
    erased: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    person: Person
    marks: Marks
    district: str
    fate: Fate
    reasons: list[Message]


def screen(election: Election, roll: Roll) -> Iterator[Finding]:
    prints, seen = Fingerprints(election.key), _Seen(election.voters.all())
    ways = WaysIn.of(election)
    needs, by_post = list(needs_of(ways).values()), ways.codes and "street" in roll.columns
    districts = {plain_words(district): district for district in home_districts(election)}
    for person in roll:
        name = prints.name(person.name)
        marks = Marks(
            person.line,
            prints.identity(person.number),
            prints.birth(name, person.born),
            prints.email(person.email),
            name,
            _plain_address(person.address),
        )
        district = districts.get(plain_words(person.district), "") if districts else person.district
        faults = list(person.faults)
        if districts and not district:
            faults.append(_no_district(person))
        lacking = [[field for field in fields if not getattr(marks, field)] for fields in needs]
        lacks = [
            Message(text) for field, text in _LACKS.items() if any(field in f for f in lacking)
        ]
        if faults or all(lacking):
            yield Finding(person, marks, district, Fate.FAULTY, faults or lacks)
            continue
        fate, reasons = seen.compare(marks)
        if fate not in (Fate.REPEAT, Fate.FAULTY):
            seen.add(marks)
            reasons += lacks
            if by_post and not person.address:
                reasons.append(Message(_("There is no postal address.")))
        fate = Fate.NOTED if fate is Fate.NEW and reasons else fate
        yield Finding(person, marks, district, fate, reasons)


def screen_correction(voter: Voter) -> tuple[Fate, list[Message]]:
    """Whether a voter, with details not yet saved, would be somebody else on the roll."""
    alike = Q(pk__in=[])
    for field in ("identity_hash", "email_hash", "name_hash"):
        if value := getattr(voter, field):
            alike |= Q(**{field: value}) | Q(former_hashes__contains=value)
    seen = _Seen(voter.election.voters.filter(alike).exclude(pk=voter.pk))
    hashes = hashes_of(voter).split(":")
    return seen.compare(Marks._make([0, *hashes, _plain_address(voter.address), False]))


def hashes_of(voter: Voter) -> str:
    """As a line of `Voter.former_hashes`."""
    return ":".join(getattr(voter, field) for field in Marks._fields[1:5])


class _Seen:
    """Those on the roll, and those above in the file."""

    def __init__(self, voters: QuerySet[Voter]) -> None:
        self.by_number: dict[str, Marks] = {}
        self.whole: dict[str, Marks] = {}
        self.alike: dict[str, tuple[Marks, ...]] = {}
        self.corrected: set[str] = set()
        people = voters.filter(source=Voter.Source.ROLL)
        rows = people.values_list(*Marks._fields[1:], "former_hashes").iterator(5000)
        for *hashes, address, erased, former in rows:
            rest = [_plain_address(address), erased]
            self.add(Marks._make([0, *hashes, *rest]))
            for line in former.split():
                # Not by number: a mistyped one may be somebody else's real one.
                self._add_alike(Marks._make([0, *line.split(":"), *rest]))
                self.corrected.add(line)

    def add(self, marks: Marks) -> None:
        if marks.identity_hash:
            self.by_number[marks.identity_hash] = marks
        else:
            self.whole[_whole(marks)] = marks
        self._add_alike(marks)

    def _add_alike(self, marks: Marks) -> None:
        for key in _keys(marks):
            earlier = self.alike.get(key, ())
            # Those who can least be told from a namesake are the ones to keep.
            if len(earlier) < MAX_COMPARED:
                self.alike[key] = (*earlier, marks)
            else:
                self.alike[key] = tuple(sorted((*earlier, marks), key=_detail)[:MAX_COMPARED])

    def compare(self, marks: Marks) -> tuple[Fate, list[Message]]:
        same = self.by_number.get(marks.identity_hash) or self.whole.get(_whole(marks))
        if same and same.erased:
            return Fate.FAULTY, [Message(_ERASED)]
        if same and _whole(same) == _whole(marks):
            return Fate.REPEAT, [_like("all", same)]
        if same and marks.identity_hash:
            return Fate.FAULTY, [_like("number", same)]
        # A name alone may be a namesake's, which is for the organiser to say.
        if any(marks[1:4]) and ":".join(marks[1:5]) in self.corrected:
            return Fate.REPEAT, [Message(_CORRECTED)]
        alike = [other for key in _keys(marks) for other in self.alike.get(key, ())]
        doubles = [other for other in alike if not _are_two(marks, other)]
        if any(other.erased for other in doubles):
            return Fate.FAULTY, [Message(_ERASED)]
        if doubles:
            kind = "email" if _share("email_hash", marks, doubles[0]) else "name"
            return Fate.UNSURE, [_like(kind, doubles[0])]
        sharing = [other for other in alike if _share("email_hash", marks, other)]
        if sharing:
            return Fate.NEW, [_like("email", sharing[0])]
        # Told apart by no more than an address.
        vague = [] if marks.identity_hash or marks.birth_hash else alike[:1]
        return Fate.NEW, [_like("name", other) for other in vague]


def _keys(marks: Marks) -> list[str]:
    name = marks.name_hash
    keys = [marks.email_hash, name and marks.birth_hash, name]
    if name and marks.address:
        keys.append(name + marks.address)
    return [key for key in keys if key]


def _are_two(one: Marks, other: Marks) -> bool:
    """Whether two rows with one name or one email address can be taken for two people.

    One detail that differs while the rest agree is likelier a typing slip that has been mended.
    """
    namesakes = _share("name_hash", one, other)
    if _differ("identity_hash", one, other):
        agree = _share("birth_hash", one, other) or _share("email_hash", one, other)
        return not (namesakes and agree) or _differ("address", one, other)
    if _share("email_hash", one, other):
        return False
    if one.birth_hash and other.birth_hash:
        return _differ("birth_hash", one, other)
    # From one file to the next, a person can move house or change their email address.
    if not other.line or _share("address", one, other):
        return False
    return _differ("email_hash", one, other) or _differ("address", one, other)


def _differ(field: str, one: Marks, other: Marks) -> bool:
    return bool(getattr(one, field) and getattr(other, field)) and not _share(field, one, other)


def _share(field: str, one: Marks, other: Marks) -> bool:
    return bool(getattr(one, field)) and getattr(one, field) == getattr(other, field)


def _detail(marks: Marks) -> tuple[bool, ...]:
    return not marks.erased, *map(bool, marks[1:6])


def _whole(marks: Marks) -> str:
    return ":".join(marks[1:6])


def _plain_address(address: str) -> str:
    return plain_words(address).replace(" ", "") if address else ""


def _like(kind: str, other: Marks) -> Message:
    in_file, on_roll = _ALIKE[kind]
    return Message(in_file, {"line": other.line}) if other.line else Message(on_roll)


def _no_district(person: Person) -> Message:
    if not person.district:
        return Message(_("There is no district."))
    return Message(_("This vote has no district “%(name)s”."), {"name": excerpt(person.district)})
