import csv
import io
import json
import shlex
import sys
from dataclasses import replace

from django.db import connection
from django.test.utils import CaptureQueriesContext
from typer.testing import CliRunner

from cmas_site.cli import app
from tests.lab.site.conftest import TOY, Desk
from tests.lab.site.making import finished_run


def toy(desk, **asked):
    return finished_run(desk.organisation, "teams", **asked)


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_a_case_shows_its_figures_its_models_part_and_its_sheets(desk):
    run = toy(desk, settings={"times": 3, "sign": "minus"}, repeats=2, seed=3)
    page = desk.client.get(run.get_absolute_url())
    figures = {one["label"]: (one["mean"], one["interval"]) for one in page.context["figures"]}
    assert figures["Total"] == ("−9.0", "")
    # Two values a and b give their mean ± 12.706 × |a − b| / 2, by Student's table.
    other = run.experiment().seeds()[1] % 7
    middle, half = (3 + other) / 2, 12.7062 * abs(3 - other) / 2
    assert half
    assert figures["Noise"][1] == f"{middle - half:.2f} to {middle + half:.2f}".replace("-", "−")
    assert figures["Eighths"][0] == "37.5%"
    assert "Never there" not in page.text
    assert page.context["part"] == "['zebra', 'ant']"  # In the model's order, on either database.
    assert run.cases.get().detail["ant"] == 3
    (sheet,) = page.context["sheets"]
    assert rows_of(desk.client.get(sheet.get_absolute_url()))[2] == {"n": "2", "note": "'=1+1"}


def test_a_number_is_swept_along_lines_and_a_choice_in_bars(desk):
    run = toy(desk, sweeps={"sign": ["plus", "minus"], "times": [4, 1]}, repeats=3)
    page = desk.client.get(run.get_absolute_url())
    chart = page.context["chart"]
    assert chart.positions == [1, 4]
    assert {one.label: one.values for one in chart.series} == {
        "Upwards": [3, 12],
        "Downwards": [-3, -12],
    }
    assert [change["mean"] for *_, change in page.context["changes"]] == [
        "–",
        "−24.0",
        "−9.0",
        "−15.0",
    ]
    assert "Downwards; Times: 1" in desk.client.get(run.case_url(4)).text
    shares = desk.client.get(run.get_absolute_url(), {"figure": "share"})
    assert shares.context["changes"][2][2]["mean"] == "−37.5"

    page = desk.client.get(toy(desk, sweeps={"sign": ["plus", "minus"]}).get_absolute_url())
    assert '<rect width="50.00%" height="14" x="50.00%"' in page.text
    assert '<rect width="50.00%" height="14" x="0.00%"' in page.text


def change_toy(**parts):
    sys.modules["lab.teams.engine.model"].MODEL = replace(TOY, **parts)


def test_a_group_of_measures_shares_a_chart(desk):
    grouped = {key: replace(TOY.measures[key], group="Both") for key in ("total", "noise", "never")}
    change_toy(measures=TOY.measures | grouped)
    run = toy(desk, sweeps={"times": [1, 2]}, seed=5)
    chart = desk.client.get(run.get_absolute_url()).context["chart"]
    assert chart.y.title == "Both"
    assert {one.label: one.values for one in chart.series} == {"Total": [3, 6], "Noise": [5, 5]}

    run = toy(desk, sweeps={"sign": ["plus", "minus"]}, seed=5)
    chart = desk.client.get(run.get_absolute_url(), {"figure": "noise"}).context["chart"]
    assert [(bar.label, bar.value, bar.marked) for bar in chart.bars[2:]] == [
        ("Downwards · Total", -3, False),
        ("Downwards · Noise", 5, True),
    ]


def test_a_page_opens_with_the_settings_that_mattered(desk):
    change_toy(unused=lambda settings: () if settings.times else ["sign"])
    page = desk.client.get(toy(desk, settings={"title": True}).get_absolute_url())
    brief = ["Times: 1", "Direction: Upwards", "Named like a field of the form: Yes"]
    assert page.context["in_brief"] == brief
    page = desk.client.get(toy(desk, settings={"times": 0, "sign": "minus"}).get_absolute_url())
    assert page.context["in_brief"] == ["Times: 0"]
    assert "“Direction” (sign) had no effect" in page.text


def test_runs_are_compared_with_the_settings_that_differ(desk):
    first = toy(desk, sweeps={"times": [1, 3]}, title="Odd")
    second = toy(desk, sweeps={"times": [2, 4]}, files={"amounts.csv": b"amount\n10"})
    page = desk.client.get(desk.url("compare"), {"run": [second.key, first.key]})
    differing = dict(page.context["differing"])
    assert list(differing) == ["Times", "Tables"]
    assert differing["Times"] == [("A", "1; 3"), ("B", "2; 4")]
    chart = page.context["chart"]
    assert [(one.label, one.values) for one in chart.series] == [
        ("A (Odd)", [3, None, 9, None]),
        ("B", [None, 20, None, 40]),
    ]
    # Each is one line of two points, although the other's lie between them.
    assert 'class="plot__line" points="0.00,92.50 66.67,77.50"' in chart.render()

    page = desk.client.get(desk.url("compare"), {"run": [first.key, toy(desk).key]})
    assert [bar.value for bar in page.context["chart"].bars] == [3, 9, 3]


def test_only_ones_own_finished_runs_of_one_model_are_compared(desk):
    ours, theirs, other = toy(desk), toy(Desk()), toy(desk)
    desk.runs.filter(pk=other.pk).update(model_name="delegation", settings={})
    for second, cause in ((theirs, "Tick from 2 to 8"), (other, "runs of one model")):
        asked = {"run": [ours.key, second.key]}
        assert cause in desk.client.get(desk.url("compare"), asked, follow=True).text


def test_the_exports_and_the_printed_command_give_the_same_figures(desk, tmp_path, monkeypatch):
    sweeps = {"title": [True, False], "times": [10, 0]}
    run = toy(desk, settings={"sign": "minus"}, sweeps=sweeps, repeats=2, seed=5)
    repeats = rows_of(desk.client.get(desk.url("table", run.key, "repeats")))
    assert [float(row["total"]) for row in repeats] == [-30] * 4 + [0] * 4
    assert desk.client.get(desk.url("table", run.key, "other")).status_code == 404

    page = desk.client.get(run.get_absolute_url())
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tables").mkdir()
    for file in page.context["tables"]:
        content = desk.client.get(file.get_absolute_url()).getvalue()
        (tmp_path / "tables" / file.name).write_bytes(content)
    printed = CliRunner().invoke(app, [*shlex.split(page.context["command"])[1:], "--json"])
    theirs, ours = json.loads(printed.stdout), desk.client.get(desk.url("report", run.key)).json()
    for part in ("cases", "digests", "seeds", "version"):
        assert ours[part] == theirs[part]


def test_lists_take_no_more_queries_as_they_grow(desk):
    def queries(address):
        with CaptureQueriesContext(connection) as made:
            assert desk.client.get(address).status_code == 200
        return len(made)

    small = toy(desk, sweeps={"times": [1, 2]})
    before = queries(desk.url("home")), queries(small.get_absolute_url())
    large = toy(desk, sweeps={"times": range(10)})
    assert (queries(desk.url("home")), queries(large.get_absolute_url())) == before
