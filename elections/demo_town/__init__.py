"""A made-up town. Its tables are also examples of what an organiser can upload."""

from pathlib import Path

from elections.engine.formats.options import OptionRow, read_options

# The share of voters, in per cent, who live in each district or lean to each group.
DISTRICTS = {"Old Town": 42, "Riverside": 20, "Millfield": 18, "North Heath": 12, "Oakhill": 8}
GROUPS = {
    "Town Centre Forum": 44,
    "Green Streets": 26,
    "Tenants Together": 20,
    "Villages First": 10,
}


def table(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.csv")


def options(name: str, *, needs_cost: bool) -> list[OptionRow]:
    path = table(name)
    return read_options(path.read_bytes(), path.name, needs_cost=needs_cost)
