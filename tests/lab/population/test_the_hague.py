"""Zuid-West in The Hague, from Statistics Netherlands. The errors are counted here afresh."""

import numpy as np
import pandas as pd
import pytest

from foundation.messages import InputError
from tests.lab.population.tables import made, records
from tests.shared_data import ELECTIONS, needs_shared_data

pytestmark = needs_shared_data
FOLDER = ELECTIONS.parent / "population"


def tables():
    return {path.name: path.read_bytes() for path in FOLDER.glob("*.csv")}


def published(name):
    table = pd.read_csv(FOLDER / f"{name}.csv")
    return table.set_index(list(table.columns[:-1]))["count"].astype(float)


def test_the_errors_are_within_the_authors():
    outcome = made(tables())
    people = pd.DataFrame(records(outcome))

    def error(table):
        return people.groupby(table.index.names).size().sub(table, fill_value=0).abs().sum() / 84880

    assert len(people) == 84880
    ages = error(published("neighbourhood_age_group"))
    assert ages <= 0.00024
    assert outcome.figures["age_error"] == pytest.approx(ages)
    assert error(published("neighbourhood_migration_background")) == 0

    city = published("city_age_gender_migration")
    names = ("gender", "age_group", "migration_background")
    places = {name: pd.factorize(city.index.get_level_values(name)) for name in names}
    fitted = 0
    for _area, residents in people.groupby("neighbourhood"):
        cells, margins = city.to_numpy(), []
        for name, (codes, levels) in places.items():
            totals = residents[name].value_counts().reindex(levels, fill_value=0).to_numpy()
            margins.append((codes, totals))
        for codes, totals in margins * 50:
            cells = cells * (totals / np.bincount(codes, cells).clip(1e-12))[codes]
        fitted += cells
    joint = error(pd.Series(fitted, city.index))
    assert joint <= 0.0141
    assert outcome.figures["joint_error"] == pytest.approx(joint, abs=1e-5)

    is_child = people.household_position == "child"
    eldest = people[is_child].groupby("household_id").age_in_years.max()
    youngest = people[~is_child].groupby("household_id").age_in_years.min()
    assert youngest.min() >= 18
    assert (youngest.reindex(eldest.index) - eldest >= 16).all()
    assert outcome.figures["households"] == pytest.approx(42290, rel=0.02)
    assert set(people[people.age_in_years < 15].education) == {"not counted"}


@pytest.mark.parametrize(
    "name", ["marginal_distributions_84583NED.csv", "household_gender_age-71488ned.csv"]
)
def test_the_offices_own_exports_are_refused_with_the_cause(name):
    with pytest.raises(InputError, match=f"{name[:20]}.*several columns"):
        made(tables() | {name: (FOLDER / "raw" / name).read_bytes()})
