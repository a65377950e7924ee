import pytest

from foundation.messages import InputError
from lab.schools.engine.reading import read_city
from tests.lab.schools.towns import NODES, ROAD, outcome, road

EDGES, PEOPLE, SCHOOLS = ROAD.values()


def test_tables_as_people_save_them_give_the_same_city():
    saved = {
        "Network.CSV": "Our roads\n\nFrom;To\nE;d\nd;e\nc;D\nc;c\nb;c\nb;a\n",
        "pupils.csv": "Group\tPupils\tNeighbourhood\nblue\t6\te\nBlue\t4\td\nred\t4\tb\n"
        "red\t6\ta\ngreen\t0\ta\nTotal\t20\t\n",
        "schools.csv": "School,Area,Places\r\nEast,e,10\r\n\r\nWest,a,10\r\nTotal,,20\r\n",
        "nodes.csv": NODES.replace(",", ";").replace(".", ","),
        "notes.txt": "Not a table",
    }
    files = {name: text.encode() for name, text in saved.items()}
    assert read_city(files) == read_city(road(nodes=NODES))


def test_pupils_may_have_a_column_for_each_group():
    wide = (
        "Area,Name,red,blue,Total,Remarks\na,1st Ward,6,0,6,checked\nb,,4,0,4,\nd,,0,4,4,\n"
        "e,,0,6,6,\nTotal,,10,10,20,\n"
    )
    city = read_city(road(population=wide))
    assert city == read_city(road())
    assert [str(note) for note in city.notes] == [
        "These columns of population.csv were read as groups of pupils: red, blue."
    ]


def test_times_and_positions_under_other_headings_are_not_passed_over_in_silence():
    edges = "source,target,weight\na,b,9\nb,c,1\nc,d,1\nd,e,1\n"
    times, places = read_city(road(edges=edges, nodes=NODES.replace("lon,lat", "x,y"))).notes
    assert str(times).endswith("gives no “time”. These columns were not read: weight.")
    assert str(places).endswith("These columns were not read: x, y.")
    assert not read_city(road(edges=edges.replace("weight", "time"), nodes=NODES)).notes


def test_neighbourhoods_of_one_name_are_told_apart():
    city = read_city(road(nodes=NODES.replace("Bton", "ATON").replace("Cton", "")))
    names = [place.name for place in city.neighbourhoods]
    assert names == ["Aton (a)", "Aton (b)", "c", "Dton", "Eton"]


def test_too_many_rankings_are_refused(monkeypatch):
    monkeypatch.setattr("lab.schools.engine.reading.MOST_RANKINGS", 7)
    with pytest.raises(InputError, match="there can be 1 schools at most"):
        read_city(road())


def test_a_missing_tolerance_is_the_largest_groups_share():
    people = "node,group,count\na,red,8\na,blue,2\ne,red,3\ne,blue,7\n"
    common = {"strategy": "none", "alpha": 1.0, "rounds": 6}

    def enrolled(at_a, at_e):
        nodes = f"node,tolerance\na,{at_a}\nb,\nc,\nd,\ne,{at_e}\n"
        return outcome(road(population=people, nodes=nodes), **common).detail["schools"]

    assert outcome(road(population=people), **common).detail["schools"] == enrolled(0.8, 0.7)
    assert enrolled("", "") == enrolled(0.8, 0.7) != enrolled(0.2, 0.2)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"schools": None}, "“schools” is missing"),
        ({"schools": SCHOOLS.replace("10\nE", "9\nE")}, "schools.csv: There are 19 places for 20"),
        ({"schools": SCHOOLS + "west,a,3\n"}, "Line 4: “West” is listed twice"),
        ({"schools": SCHOOLS + "Far,z,3\n"}, "Line 4: “z” is not in the list “edges.csv”"),
        ({"population": PEOPLE + "a,Red,1\n"}, "Line 6: “red” is listed twice for “a”"),
        ({"population": PEOPLE.replace("blue", "red")}, "2 to 8 groups. This table has 1"),
        ({"population": PEOPLE + "c,red,-1\n"}, "population.csv: Line 6"),
        ({"population": PEOPLE + "c,red,400000\n"}, "300000 pupils at most"),
        ({"population": "node,red,blue\na,6,\ne,0,6\n"}, "Line 2: “blue” is missing"),
        ({"population": "node,kind,year,count\na,red,2020,1\n"}, "no column “group”"),
        ({"edges": EDGES + "x,y\n"}, "No route joins “x” to “a”"),
        ({"edges": "source,target\na,a\n"}, "links between different neighbourhoods"),
        ({"edges": "source,target,time\na,b,1\nb,a,2\n"}, "Line 3: This link is listed earlier"),
        ({"edges": "source,target,time\na,b,1\nb,c,\n"}, "Line 3: “time” is missing"),
        ({"edges": EDGES + "".join(f"a,{n}\n" for n in range(6000))}, "6000 neighbourhoods"),
        ({"nodes": NODES + "f,Isle,1,1,\n"}, "No route joins “f”"),
        ({"nodes": NODES.replace("0.02,0", ",")}, "nodes.csv: Line 4: “lon” is missing"),
        ({"nodes": NODES.replace("0.02,0,", "0.02,0,80")}, "nodes.csv: Line 4"),
    ],
)
def test_a_refusal_names_the_cause(tables, message):
    with pytest.raises(InputError, match=message):
        read_city(road(**tables))
