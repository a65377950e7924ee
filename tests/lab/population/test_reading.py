import pytest

from foundation.messages import InputError
from lab.population.engine.labels import span_of, spans_of
from tests.lab.population.tables import AGES, GENDERS, PLACES, files, made, notes, records

CARS = "gender,cars,count\nfemale,0,5\nfemale,1,5\nmale,0,2\nmale,1,8\n"
CLEAN = {"places": PLACES, "genders": GENDERS, "ages": AGES, "cars": CARS}


@pytest.mark.parametrize(
    ("label", "span"),
    [
        ("7", (7, 7)),
        ("15 – 24 years", (15, 24)),
        ("65 and over", (65, 120)),
        ("under 18", (0, 17)),
        ("17 and under", (0, 17)),
        ("3+", (3, 120)),
        ("100-500", None),
        ("young", None),
    ],
)
def test_ranges(label, span):
    assert span_of(label) == span


def test_ranges_that_share_their_ends():
    assert spans_of(["0 to 5", "5 to 10", "10+"], "age") == [(0, 4), (5, 9), (10, 120)]


def test_tables_as_people_save_them_give_the_same_people():
    saved = files(
        a="Our town\n\nDistrict;Name;Population\nN;North;100\nS;South;50\nTotal;;150\n",
        b="Count\tSex\tNeighborhood\n60\tFemale\tn\n40\tMALE\tn\n20\tfemale\ts\n30\tmale\ts\n",
        c=AGES.replace("age_group", "Age group").replace("S,0-14", "S,0 to 14"),
        d=CARS,
        shopping="what,where\nmilk,shop\n",
    )
    outcome = made(saved | {"SOURCES.md": b"# Sources", "README.txt": b"Made up"})
    assert str(records(outcome)).lower() == str(records(made(files(**CLEAN)))).lower()
    assert "“shopping.csv” was left out" in notes(outcome)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("cars", CARS.replace("female", "lady"), "cars.csv: Line 2.*“lady” the same as “female”"),
        ("cars", CARS.replace("female,1", "femal,1"), "Line 3.*“femal” the same as “female”"),
        ("genders", GENDERS.replace("S,", "Sx,"), "genders.csv: Line 4.*“Sx” the same as “S”"),
        ("more", "cars,count\n0-1,1\n2+,3\n", "“0-1”, “2\\+”.*different headings"),
        ("genders", GENDERS + "N,male,1\n", "Line 6: An earlier row also counts “N, male”"),
        ("genders", GENDERS.replace("60", "6O"), "genders.csv: Line 2"),
        ("genders", GENDERS.replace("60", "-1"), "genders.csv: Line 2"),
        ("genders", GENDERS.replace("count", "amount"), "no column “count”"),
        ("genders", "neighbourhood,owned,let\nN,60,40\nS,20,30\n", "several columns.*its topic"),
        ("genders", "neighbourhood,f,m\nN,60,40\nS,2O,30\n", "Line 3: “2O” under “f”"),
        ("genders", "neighbourhood,f,m\nN,60%,40%\nS,40%,60%\n", "look like shares"),
        ("genders", GENDERS + "N,anybody,100\nS,anybody,50\n", "300 people.*150.*subtotals"),
        ("more", "area,total,cat,dog\nN,100,95,5\nS,50,49,I\n", "Line 3: “I” under “dog”"),
        ("places", PLACES.replace("50", ".."), "places.csv: Line 3.*size is missing"),
        ("ages", AGES + "N,0-4,5\n", "“0-4” and “0-14” overlap"),
        ("ages", AGES + "N,05-Sep,5\n", "“05-Sep” in “age_group” is not a number"),
        ("more", "age,age_group,count\n30,0-14,1\n31,15+,1\n", "Line 2: The ages in this row"),
        ("more", PLACES, "both list the neighbourhoods"),
        ("cars", "cars,count\n0,0\n", "Every count is 0"),
        ("places", PLACES.replace("100", "3000000"), "Set “people” to between"),
    ],
)
def test_refusals_name_their_cause(name, text, said):
    with pytest.raises(InputError, match=said):
        made(files(**CLEAN | {name: text}))


def test_rows_of_totals_are_not_taken_for_headings_or_people():
    table = "pet,home,count\nTotal,Total,9\ncat,Total,4\ncat,flat,4\ndog,house,5\n"
    assert made(files(pets=table)).figures["people"] == 9


def test_a_fit_too_large_is_refused_before_it_starts():
    places = "neighbourhood,count\n" + "".join(f"P{n},1\n" for n in range(3200))
    joint = "a,b,count\n" + "".join(f"a{n // 60},b{n % 60},1\n" for n in range(3200))
    with pytest.raises(InputError, match=r"joint\.csv.*cells"):
        made(files(places=places, joint=joint))
