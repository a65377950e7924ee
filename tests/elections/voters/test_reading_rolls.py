import io
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from elections.electorate.fingerprints import plain_number
from elections.engine.rolls import UnclearDatesError, read_roll
from elections.engine.rolls.dates import read_dates
from foundation.messages import InputError

TODAY = date(2026, 6, 1)
ANN = ("Ann Lee", "ann@example.org", "123456", date(1958, 3, 27))


def people(data, name="roll.csv", **options):
    return list(read_roll(data.encode() if isinstance(data, str) else data, name, TODAY, **options))


def facts(person):
    return person.name, person.email, plain_number(person.number), person.born


def dates(*texts, order=""):
    found = read_dates({text: line for line, text in enumerate(texts, 2)}, TODAY, order)
    return [found.get(text) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,Identity number,Date of birth\nAnn Lee,ann@example.org,00123456,1958-03-27",
        "SURNAME;FirstName;E-MAIL;ID No.;D.O.B.\nLee;Ann;Ann@Example.ORG;00-123 456;27.03.58",
        "Voters 2026\n\nImię,Nazwisko,Adres e-mail,PESEL,Data urodzenia\n,,,,\n"
        "Ann,Lee,ann@example.org,123456.0,27 marca 1958 r.\n\n",
        'Email\tMember no\tBorn (m/d/y)\n"Ann  Lee <ANN@example.org>"\t123456\t3/27/1958 0:00',
        "Name,Surname,Mail,National ID,Birthday\nAnn,Lee,mailto:ann@example.org,'0123456,21271",
        "Vorname,Name,E-Mail,Mitgliedsnummer,Geburtsdatum\nAnn,Lee,ann@example.org,123456,19580327",
    ],
)
def test_a_roll_as_people_save_it_reads_as_a_clean_one(text):
    assert [(facts(person), person.faults) for person in people(text)] == [(ANN, ())]


def test_a_workbook_gives_its_dates_and_names_a_number_that_it_has_rounded():
    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "mm/dd/yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Name", "Email", "PESEL", "DOB"])
        sheet.write_row(3, 1, [*ANN[:2], 123456, ANN[3]])
        sheet.write_row(4, 1, ["Bo", "", 123456789012345678, date(1985, 4, 3)])
    ann, bo = people(data.getvalue(), "roll.xlsx")
    assert (facts(ann), bo.born) == (ANN, date(1985, 4, 3))
    assert "rounded" in str(bo.faults[0])


SPELLINGS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y/%m/%d", "%Y%m%d"]
SPELLINGS += ["%d%m%Y", "%y%m%d", "%d %B %Y", "%b %d, %Y", "%d-%b-%y", "%A, %B %d, %Y"]


@given(st.lists(st.dates(date(1927, 1, 1), TODAY), max_size=6), st.sampled_from(SPELLINGS))
def test_a_column_with_one_telling_date_is_read_rightly_in_any_spelling(born, spelling):
    born = [*born, ANN[3]]
    assert dates(*(day.strftime(spelling) for day in born)) == born


@pytest.mark.parametrize("texts", [["03/04/1985", "1990-01-31"], ["27/03/1958", "03/27/1958"]])
def test_an_order_that_the_column_does_not_settle_is_asked_for(texts):
    with pytest.raises(UnclearDatesError):
        dates(*texts)


def test_a_given_order_settles_it():
    assert dates("03/04/1985", "27/03/1958", order="mdy") == [date(1985, 3, 4), None]


@pytest.mark.parametrize("text", ["31/02/1980", "2030-01-01", "1958", "soon", "1/1/1"])
def test_what_is_no_birth_date_is_not_made_into_one(text):
    assert dates(text, "27/03/1958")[0] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann Lee,ann@example.org\nBo,bo@example.org", "Add headings"),
        ("Name,Email,E-mail\nAnn,a@example.org,b@example.org", "mean the same"),
        ("Name,Email\n", "no people"),
    ],
)
def test_a_table_that_is_no_roll_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        people(text)


def test_a_bare_id_is_an_identity_number_only_where_one_is_needed():
    text = "ID,Name\n1,Ann"
    assert (people(text)[0].number, people(text, needs_numbers=True)[0].number) == ("", "1")
