import csv
import json
from statistics import mean

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from typer.testing import CliRunner

from negotiation.cli import commands
from negotiation.engine import genius
from negotiation.models import Tournament
from tests.foundation.access.factories import make_member, make_organisation, signed_in
from tests.negotiation.factories import BOSS, JOB, WORKER, prefer

FILES = {
    "domain.xml": genius.write_domain(JOB),
    "worker.xml": genius.write_profile(WORKER, JOB),
    "boss.xml": genius.write_profile(BOSS, JOB),
    "greedy.xml": genius.write_profile(prefer([1, 1], *WORKER.curves, reservation="0.9"), JOB),
    "mean.xml": genius.write_profile(prefer([1, 1], *BOSS.curves, reservation="0.8"), JOB),
    "broken.xml": b"<utility_space>",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    return lambda words: CliRunner().invoke(commands, ["tournament", *words.split()])


def test_the_report_sums_up_the_rows_and_a_seed_repeats_it(run, tmp_path):
    printed = run("--people 4 --seed 2 --out all.csv --json").stdout
    assert printed == run("--people 4 --seed 2 --json").stdout != run("--people 4 --json").stdout
    report = json.loads(printed)
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == report["negotiations"] == 4 * 3 * 16 * 2
    for pairing in report["pairings"]:
        own = [row for row in rows if [row["agent_a"], row["agent_b"]] == pairing["agents"]]
        for column in "offers", "integrativeness":
            assert pairing[column] == pytest.approx(mean(float(row[column]) for row in own))
    tough = [float(r[f"utility_{s}"]) for r in rows for s in "ab" if r[f"agent_{s}"] == "boulware"]
    assert report["agents"]["boulware"] == pytest.approx(mean(tough))
    assert report["agents"]["boulware"] > report["agents"]["conceder"]


def test_with_no_acceptable_deal_each_side_keeps_its_reservation_value(run):
    words = "domain.xml greedy.xml mean.xml --agent linear"
    (pairing,) = json.loads(run(f"{words} --json").stdout)["pairings"]
    assert (pairing["agreed"], pairing["integrativeness"], pairing["offers"]) == (0, None, 20)
    assert pairing["utilities"] == pytest.approx([0.9, 0.8])
    assert "0.0%" in run(words).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("domain.xml worker.xml broken.xml", "broken.xml: Line 1"),
        ("domain.xml worker.xml", "from 2 to 20 profiles"),
        ("domain.xml worker.xml boss.xml --people 3", "not both"),
        ("--people 1", "from 2 to 2000 people"),
        ("--agent bully", "bully"),
        ("--out boss.xml", "boss.xml: It cannot be written"),
    ],
)
def test_bad_input_is_refused_by_name_and_overwrites_nothing(run, tmp_path, words, cause):
    result = run(words)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert (tmp_path / "boss.xml").read_bytes() == FILES["boss.xml"]


@pytest.mark.django_db
def test_staff_run_a_tournament_once_download_it_and_delete_it():
    organisation = make_organisation()
    staff = signed_in(make_member(organisation))
    new = reverse("negotiation:new_tournament", args=[organisation.slug])

    def send(*names, **changes):
        uploads = [SimpleUploadedFile(name, FILES[name]) for name in names]
        data = {"title": "<b>Jobs", "source": "files", "deadline": 8, "seed": 0, "people": 3}
        data |= {"agents": ["linear", "conceder"], "domain": uploads[:1], "profiles": uploads[1:]}
        return staff.post(new, data | changes, follow=True)

    refused = send("domain.xml", "worker.xml", "broken.xml")
    assert refused.status_code == 422
    assert "broken.xml: Line 1" in refused.text
    assert "&lt;b&gt;Jobs" in refused.text
    assert "You chose files" in send("domain.xml", source="salary").text
    assert "Choose the domain file" in send().text
    for _click in range(2):
        page = send("domain.xml", "worker.xml", "boss.xml")
    tournament = Tournament.objects.get()
    assert [0.7, 0.7] in tournament.report["frontier"]
    assert "<b>Jobs" not in page.text
    table = staff.get(page.context["file"].get_absolute_url()).getvalue().decode()
    assert table.count('"worker.xml","boss.xml"') == 8
    listing = staff.post(f"{tournament.get_absolute_url()}delete/", follow=True)
    assert "No tournaments yet" in listing.text
    assert not organisation.stored_files.exists()
    assert "The 3 workers" in send(source="salary").text
