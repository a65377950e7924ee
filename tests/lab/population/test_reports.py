import pytest

from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.lab.population.tables import GENDERS, PLACES, files
from tests.lab.runs.test_command import lab
from tests.lab.site.making import finished_run

TABLES = files(places=PLACES.replace("North", "<b>North</b>"), genders=GENDERS.replace("60", "65"))


@pytest.mark.django_db
def test_the_page_reports_the_fit_and_keeps_labels_as_text():
    organisation = make_organisation()
    run = finished_run(organisation, "population", files=TABLES)
    page = signed_in(make_member(organisation, Role.ORGANISER)).get(run.case_url(1)).text
    assert "1 total disagreed" in page
    assert "0.03333" in page
    assert "We assume 35% of households" in page
    assert "&lt;b&gt;North" in page
    assert "<b>North" not in page


def test_the_command_says_what_it_reconciled(tmp_path):
    for name, data in TABLES.items():
        (tmp_path / name).write_bytes(data)
    said = lab("run population --set", f"data={tmp_path}").output
    assert "“genders.csv” were scaled" in said
    assert "with 105 for 100" in said
