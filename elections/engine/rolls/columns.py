"""Which column of a roll holds what."""

from foundation.messages import InputError, _
from foundation.tables import Row, plain_words
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt

_SYNONYMS = {
    "full": "full name, name and surname, first and last name, voter name, member name, "
    "display name, imię i nazwisko, nazwisko i imię, nombre completo, nom complet, ονοματεπώνυμο, "
    "фио, піб",
    "name": "name, names, voter, member, person, nom, naam, nombre, nome",
    "first": "first name, first names, given name, given names, forename, forenames, first, imię, "
    "imiona, vorname, prénom, voornaam, όνομα, имя",
    "middle": "middle name, middle names, drugie imię, tussenvoegsel, отчество",
    "last": "last name, surname, family name, last, nazwisko, nachname, familienname, "
    "nom de famille, achternaam, apellido, apellidos, cognome, επώνυμο, фамилия",
    "email": "email, email address, mail, mail address, contact email, adres email, email adresse, "
    "adresse email, emailadres, courriel, correo, correo electrónico, электронная почта",
    "number": "identity number, identity, identity no, id number, id no, national id, "
    "national id number, identification number, personal number, personal id, personal code, "
    "member number, member no, member id, membership number, membership no, student number, "
    "student id, employee number, employee id, staff number, voter id, voter number, "
    "elector number, pesel, nr pesel, numer pesel, dni, nif, bsn, personnummer, codice fiscale, "
    "mitgliedsnummer",
    "id": "id, number",
    "born": "date of birth, birth date, birthday, born, born on, dob, birth, data urodzenia, "
    "geburtsdatum, date de naissance, fecha de nacimiento, data di nascita, geboortedatum, "
    "ημερομηνία γέννησης, дата рождения",
    "district": "district, home district, ward, borough, neighbourhood, neighborhood, area, "
    "constituency, dzielnica, osiedle, okręg, bezirk, stadtteil, quartier, distrito, wijk, район",
    "street": "address, postal address, home address, mailing address, street address, street, "
    "address 1, address line 1, adres, ulica, adresse, anschrift, straße, dirección, straat, "
    "διεύθυνση, адрес",
    "house": "house number, house no, nr domu, numer domu, hausnummer, huisnummer",
    "flat": "flat, apartment, nr lokalu, nr mieszkania",
    "second_line": "address 2, address line 2",
    "third_line": "address 3, address line 3",
    "postcode": "postcode, postal code, zip, zip code, kod pocztowy, plz, postleitzahl, "
    "code postal, código postal",
    "town": "town, city, post town, miasto, miejscowość, ort, stadt, ville, ciudad, plaats",
    "country": "country, kraj, land, pays",
}
# Without spaces, so that “E-mail”, “FirstName” and “D.O.B.” need no entries of their own.
_PARTS = {
    plain_words(heading).replace(" ", ""): part
    for part, headings in _SYNONYMS.items()
    for heading in headings.split(",")
}


class _Known(frozenset[str]):
    def __contains__(self, heading: object) -> bool:
        return str(heading).replace(" ", "") in _PARTS


KNOWN = _Known(_PARTS)


def find_columns(header: Row, needs_numbers: bool) -> dict[str, int]:
    """Positions by part. A bare “ID” is often a row number, so it is read only where needed."""
    found: dict[str, int] = {}
    for position, heading in enumerate(header.cells):
        part = _PARTS.get(heading_key(heading).replace(" ", ""))
        if part in found:
            raise InputError(
                _("The columns “%(one)s” and “%(other)s” mean the same to us. Keep only one."),
                one=excerpt(header.cells[found[part]]),
                other=excerpt(heading),
                line=header.line,
            )
        if part:
            found[part] = position
    bare_id = found.pop("id", None)
    if bare_id is not None and needs_numbers:
        found.setdefault("number", bare_id)
    if not found.keys() & {"full", "name", "first", "last", "email", "number"}:
        raise InputError(
            _("We found no column headed “Name”, “Email” or “Identity number”. Add headings."),
            line=header.line,
        )
    return found
