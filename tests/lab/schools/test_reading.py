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
        ({"edges": EDGES + "x,y\n"}, "No route joins “x” to “a”"),
        ({"edges": "source,target\na,a\n"}, "links between different neighbourhoods"),
        ({"edges": "source,target,time\na,b,1\nb,a,2\n"}, "Line 3: This link is listed earlier"),
        ({"edges": "source,target,time\na,b,1\nb,c,\n"}, "Line 3: “time” is missing"),
        ({"edges": EDGES + "".join(f"a,{n}\n" for n in range(2000))}, "2000 neighbourhoods"),
        ({"nodes": NODES + "f,Isle,1,1,\n"}, "No route joins “f”"),
        ({"nodes": NODES.replace("0.02,0", ",")}, "nodes.csv: Line 4: “lon” is missing"),
        ({"nodes": NODES.replace("0.02,0,", "0.02,0,80")}, "nodes.csv: Line 4"),
    ],
)
def test_a_refusal_names_the_cause(tables, message):
    with pytest.raises(InputError, match=message):
        read_city(road(**tables))
