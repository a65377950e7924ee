import pytest

from foundation.messages import InputError
from lab.population.engine.electorate.options import Project, projects_of, read_offers

PLACES = {"BU1": "Venen, Oorden", "BU2": "Park", "BU3": "Docks", "BU4": "Docks"}
LEVELS = {
    "age": ["65"],
    "age_group": ["<20", "65+"],
    "education": ["low", "high"],
    "income": ["low", "rent, social"],
}


def read(text, name="options.csv", needs_cost=True, anywhere=False):
    offers = read_offers({name: text.encode(), "people.csv": b""})
    return projects_of(offers, PLACES, LEVELS, needs_cost=needs_cost, anywhere=anywhere)


def test_a_table_as_people_save_it():
    text = (
        "Ideas for 2027;;;\n\nProject;Cost (EUR);District;Appeals to\n"
        "Benches;1.200,50;venen oorden;65+, Education: LOW\n"
        "Lights;300;bu4;rent, social\nFair;0;City-wide;everyone\nTotal;1.500,50;;\n"
    )
    assert read(text, "Options (1).CSV") == [
        Project("Benches", 1200.5, 0, (("age_group", 1), ("education", 0))),
        Project("Lights", 300, 3, (("income", 1),)),
        Project("Fair", 0, None),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("B,1,Prak,", "Line 3: .*no neighbourhood “Prak”, where “B” is. The closest is “Park”"),
        ("B,1,Docks,", "Line 3: Several neighbourhoods are called “Docks”"),
        ("B,1,,hihg", "Line 3: .*“hihg”. The closest label is “high”"),
        ("B,1,,low", "Line 3: .*“education: low”, “income: low”"),
        ("B,,,", "Line 3: “B” has no cost"),
        ("", "A simulated vote takes 2 to 200 options, and this table has 1"),
    ],
)
def test_faults_are_named_with_their_file(row, message):
    with pytest.raises(InputError, match=f"options.csv: {message}"):
        read(f"title,cost,neighbourhood,appeals to\nA,1,,\n{row}\n")


def test_an_unknown_neighbourhood_can_be_the_whole_city():
    found = read("title,cost,ward\nA,1,Elsewhere\nB,1,Park\n", anywhere=True)
    assert [project.place for project in found] == [None, 1]


def test_only_a_budget_needs_costs():
    assert len(read("name\nAda\nBo\n", needs_cost=False)) == 2
    with pytest.raises(InputError, match="needs a column headed “cost”"):
        read("name\nAda\nBo\n")
