from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from foundation.files import actions as stored
from tests.lab.site.conftest import Desk


def table(name, *amounts):
    return SimpleUploadedFile(name, "\n".join(["amount", *map(str, amounts)]).encode())


def total(desk):
    return desk.runs.first().cases.get().summary["figures"]["total"]["mean"]


def test_a_form_sent_twice_runs_once(desk):
    form = desk.form()
    for _click in range(2):
        page = desk.send(form, set_times=5, title="<b>Five")
    assert (desk.runs.count(), total(desk)) == (1, 15)
    assert "&lt;b&gt;Five" in page.text
    assert "Made-up tables" in page.text
    assert desk.organisation.audit_entries.filter(action="lab.started").count() == 1


def test_a_preset_fills_the_form_and_an_empty_list_tries_every_choice(desk):
    desk.send(desk.form(preset="three"), vary_2="sign")
    run = desk.runs.get()
    assert (run.title, run.repeats) == ("Three sizes", 2)
    means = [case.summary["figures"]["total"]["mean"] for case in run.cases.all()]
    assert means == [3, 6, 12, -3, -6, -12]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"set_times": 10_001}, "Times: Enter a whole number from 0 to 10,000."),
        ({"set_times": 3601}, "could take 61 minutes"),
        ({"vary_1": "times", "values_1": "1, x"}, "“Times” must be a whole number"),
        ({"vary_1": "times"}, "two or more different values"),
        ({"values_1": "1, 2"}, "Choose the setting"),
        ({"vary_1": "sign", "vary_2": "sign"}, "varies already"),
        ({"vary_1": "times", "values_1": "1 to 40", "vary_2": "sign"}, "80 cases"),
        ({"source": "uploads"}, "Choose your files"),
    ],
)
def test_what_cannot_run_is_refused_before_it_starts(desk, changes, cause):
    page = desk.send(seed=4711, **changes)
    assert page.status_code == 422
    assert cause in page.text
    assert 'value="4711"' in page.text
    assert not desk.runs.exists()
    assert not desk.organisation.stored_files.exists()


def test_uploads_outlast_errors_and_can_be_replaced_or_left_out(desk):
    page = desk.send(uploads=[table("amounts.csv", 10, "ten"), table("spare.csv", 1)])
    assert "amounts.csv: Line 3" in page.text
    page = desk.send(page, uploads=[table("Amounts (1).txt", 10, 20)], set_times=-1)
    held = dict(page.context["form"].fields["held"].widget.choices)
    assert list(held.values()) == ["Amounts (1).txt", "spare.csv"]
    assert page.text.count(" checked") == 3  # With "My own", which nobody had chosen.

    assert "not used: spare.csv" in desk.send(page, set_times=1).text
    assert total(desk) == 30
    assert not desk.runs.get().on_example
    desk.send(page, set_times=1, held=[next(iter(held))])
    assert list(desk.runs.first().files()) == ["Amounts (1).txt"]


def test_held_uploads_are_their_senders_and_expire_while_a_runs_files_stay(desk, monkeypatch):
    page = desk.send(uploads=[table("amounts.csv", 10), SimpleUploadedFile("a.pdf", b"%PDF")])
    assert "“a.pdf” was left out" in page.text
    tokens = page.context["form"]["held"].value()
    assert "Choose them again" in Desk().send(source="uploads", held=tokens).text
    desk.send(page)

    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    stored.delete_expired()
    assert {file.name for file in desk.organisation.stored_files.all()} == {
        "amounts.csv",
        "rows.csv",
    }
    assert desk.runs.get().files() == {"amounts.csv": b"amount\n10"}


def test_a_run_again_starts_from_its_settings_and_owns_its_tables(desk):
    desk.send(uploads=[table("amounts.csv", 7)], vary_1="times", values_1="2, 3", seed=9)
    first = desk.runs.get()
    assert desk.form(like=first.key).context["form"]["values_1"].value() == "2, 3"
    assert first.key in desk.form().text
    desk.send(desk.form(like=first.key, case=2))
    assert (total(desk), desk.runs.first().seed) == (21, 9)
    desk.send(source=first.key, uploads=[table("amounts.tsv", 100)])
    assert total(desk) == 100

    stranger = Desk()
    assert stranger.form(like=first.key).status_code == 404
    assert stranger.send(source=first.key).status_code == 422
    assert desk.form(like=first.key, case=3).status_code == 404

    paths = [file.path for file in first.stored()]
    desk.client.post(desk.url("delete", first.key))
    assert [path.exists() for path in paths] == [False] * 3
    assert desk.runs.last().files() == {"amounts.csv": b"amount\n7"}


def test_the_example_can_be_downloaded_as_a_pattern(desk):
    archive = ZipFile(BytesIO(desk.client.get(desk.url("example_teams")).getvalue()))
    assert archive.read("amounts.csv") == b"amount\n1\n2\n"
