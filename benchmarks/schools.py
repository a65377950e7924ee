"""Adding 25 links to Amsterdam, against trying each candidate with networkx; and ten Amsterdams."""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx

from benchmarks.measuring import Inputs, Row, run_python, timed
from lab.schools.engine.model import MODEL
from lab.schools.engine.settings import Settings

COPIES = 10


def run(inputs: Inputs) -> Iterator[Row]:
    folder = inputs.elections.parents[1] / "schools"
    city = MODEL.read({path.name: path.read_bytes() for path in folder.glob("*.csv")})
    graph = nx.Graph(edge[:2] for edge in city.edges)
    ours, _ = timed(partial(MODEL.run, Settings(), city, 0, lambda _done, _all: None), 3)
    schools = {school.node for school in city.schools}
    theirs, _ = timed(partial(_add_links, graph, schools, Settings().links), 1)
    yield Row("A whole closeness run", ours, "networkx, for its links alone", theirs)
    with tempfile.TemporaryDirectory() as larger:
        write_copies(folder, Path(larger))
        (seconds, memory), one = _command(Path(larger)), _command(folder)
    yield Row("`cmas lab run` on ten Amsterdams", seconds, "On one", one[0])
    yield Row("Its memory", memory, "On one", one[1], "MB")


def _command(tables: Path) -> tuple[float, float]:
    arguments = "lab", "run", "schools", "--set", f"data={tables}"
    return run_python("-m", "cmas_site", *arguments, repeats=1)


def write_copies(source: Path, target: Path) -> None:
    """Cities in a row from west to east, each with one link to the next."""
    for path in source.glob("*.csv"):
        rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
        with (target / path.name).open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            for copy in range(COPIES):
                table.writerows(_moved(row, copy) for row in rows)
                if copy and path.stem == "edges":
                    table.writerow({"source": f"{copy - 1}-0", "target": f"{copy}-0"})


def _moved(row: dict[str, str], copy: int) -> dict[str, str]:
    ids = {key: f"{copy}-{row[key]}" for key in row.keys() & {"node", "source", "target"}}
    return row | ids | ({"lon": f"{float(row['lon']) + 0.3 * copy:.6f}"} if "lon" in row else {})


def _add_links(graph: Any, schools: set[int], links: int) -> None:
    def closeness_with(node: int, other: int) -> float:
        graph.add_edge(node, other)
        closeness = float(nx.closeness_centrality(graph, node))
        graph.remove_edge(node, other)
        return closeness

    for _ in range(links):
        worst = min(schools, key=partial(nx.closeness_centrality, graph))
        candidates = list(nx.non_neighbors(graph, worst))
        graph.add_edge(worst, max(candidates, key=partial(closeness_with, worst)))
