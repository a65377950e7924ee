from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elections.models import Paper, PaperBatch
from elections.paper import Summary, summary
from elections.paper.layout import Layout
from elections.paper.table import MAX_BYTES, MAX_PAPERS, read_papers
from foundation.messages import InputError
from foundation.tables import read_table
from foundation.tables.writing import write_csv, write_xlsx
from tests.elections.paper.polling import Worker, city, stored, strike, town

pytestmark = pytest.mark.django_db

HEAD = "Paper,Spoilt,1. Pool,2. Park,3. Café,4. Bench\n"
CLEAN = HEAD + "1,,x,,,x\n2,,,x,,\n3,x,,,,\n"
PAPERS = ["Bench Pool", None, "Park"]


def read(vote, text):
    return read_papers(Layout(vote.election), text.encode(), "box.csv")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").upper().encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Library, box 2\n\n" + CLEAN.replace("\n2", "\n,,,,,\n\n2") + "Total,1,1,1,0,1\n",
        CLEAN.replace("\n2", "\n" + HEAD + "2"),
        "bench,CAFE,Park,Pool,spoiled\n1,0,0,1.0,no\nFALSE,,TRUE,-,\n,,,,yes\n",
        "1,2,3,4,Spoilt,Remarks\n✓,,,X\n, x \n,,,,spoilt,torn in half\n",
    ],
    ids=["clean", "semicolons", "utf-16", "title and total", "pasted", "titles", "numbers"],
)
def test_a_table_as_people_save_it_gives_the_same_papers(content):
    vote = town(struck_off=3)
    Worker(vote).upload(content)
    assert (stored(vote), summary(vote.election)) == (PAPERS, Summary(3, 3, 1))


@pytest.mark.parametrize(("suffix", "write"), [("csv", write_csv), ("xlsx", write_xlsx)])
def test_a_districts_template_filled_in_gives_that_districts_papers(suffix, write):
    vote = city().open()
    strike(vote, *vote.homes["South"][:2])
    worker, file = Worker(vote), BytesIO()
    template = worker.get("paper_template", 2, suffix).getvalue()
    headings = read_table(template, f"t.{suffix}").header.cells
    papers = [{"Paper": 1, "14. Well": 2, "16. Mural": 1}, {"Paper": 2, "1. Pool": "x"}]
    write(file, headings, [[paper.get(heading) for heading in headings] for paper in papers])
    worker.confirm(worker.preview(file.getvalue(), f"south.{suffix}"))
    found = list(Paper.objects.values_list("district", "marks"))
    assert len(found) == 2
    assert ("South", {str(vote.parts["South"].pk): {"Mural": 3, "Well": 2}}) in found
    assert ("South", {str(vote.parts[""].pk): {"Pool": 1}}) in found


def test_one_table_can_hold_several_districts():
    head = "District," + ",".join(map(str, range(1, 14)))
    rows = ["east,x", ",,,,,,,,,,,3", ",x", "East,,,,,,,,,,,3", "West,x", "South,x", ",,,,,,,,,,,x"]
    reading = read(city(), "\n".join([head, *rows]))
    assert [entry.district for entry in reading.entries] == ["East", "North", ""]
    causes = ["mixes the districts East, North", "“West”", "no column for “14. Well”", "number"]
    assert [doubt.line for doubt in reading.unreadable] == [5, 6, 7, 8]
    assert all(cause in d.why for cause, d in zip(causes, reading.unreadable, strict=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEAD, "no papers"),
        ("Name,Age\nAnn,70\n", "No heading names an option"),
        (CLEAN.replace("2. Park", "2. Zoo"), "“2. Zoo”, holds marks"),
        (CLEAN.replace("Spoilt", "Splt"), "“Splt”, holds marks"),
        (CLEAN.replace("3. Café", "Pool"), "two columns"),
        (CLEAN.replace("3. Café", "Remarks"), "no column for “3. Café”"),
        (HEAD + ",,x\n" * (MAX_PAPERS + 1), "more than 10000 papers"),
        (HEAD + " " * MAX_BYTES, "5 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_could_be_misread_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(town(), content)


def test_each_unreadable_row_is_named_and_none_of_the_file_can_be_entered():
    page = Worker(town(struck_off=9)).preview(CLEAN + "4,,maybe\n5,,2\n2,,x\n")
    assert page.status_code == 422
    assert 'name="papers"' not in page.text
    for words in ("Line 5, paper 4", "“maybe”", "Line 6, paper 5", "Line 3 has the same paper"):
        assert words in page.text


def test_a_remark_below_the_table_is_not_taken_for_a_blank_paper():
    vote = town()
    vote.election.contests.update(min_choices=0)
    reading = read(vote, HEAD + "B-1\n2,,0,0,0,0\nTyped on 3 May 2030\n")
    assert [entry.marks for entry in reading.entries] == [{}, {}]
    assert [doubt.line for doubt in reading.unreadable] == [4]


def test_papers_that_break_the_limits_are_named_and_spoilt_only_on_the_workers_word():
    vote = town(struck_off=5)
    worker = Worker(vote)
    with CaptureQueriesContext(connection) as queries:
        preview = worker.preview(CLEAN + "4,,x,x,x,\n5,,,,,\n")
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert [doubt.line for doubt in preview.context["reading"].breaches] == [5, 6]
    assert "Line 5, paper 4" in preview.text
    assert (worker.confirm(preview).status_code, stored(vote)) == (422, [])
    worker.confirm(preview, as_spoilt="on")
    assert summary(vote.election) == Summary(5, 5, 3)


def test_a_file_with_one_paper_too_many_enters_none():
    vote = town(struck_off=2)
    assert "more papers (3) than voters struck off (2)" in Worker(vote).upload(CLEAN).text
    assert not Paper.objects.exists()
    assert not PaperBatch.objects.exists()


def test_confirming_twice_enters_a_file_once():
    vote = town(struck_off=6)
    worker = Worker(vote)
    preview = worker.preview(CLEAN)
    for _ in range(2):
        assert "Papers entered from" in worker.confirm(preview).text
    assert stored(vote) == PAPERS


def test_the_same_file_again_is_noticed_even_if_resaved_or_from_another_worker():
    vote = town(struck_off=6)
    first, second = Worker(vote), Worker(vote)
    first.upload(CLEAN)
    resaved = (HEAD + "".join(CLEAN.splitlines(True)[:0:-1])).replace(",", ";")
    assert "same papers" in first.preview(resaved, "copy.csv").text
    assert "same papers" not in second.preview(resaved).text
    refused = second.upload(resaved)
    assert ("same papers" in refused.text, stored(vote)) == (True, PAPERS)
    second.confirm(refused, even_if_same="on")
    assert summary(vote.election).entered == 6


def test_a_withdrawn_file_can_be_uploaded_again():
    vote = town(struck_off=3)
    worker = Worker(vote)
    worker.upload(CLEAN)
    worker.post("paper_withdraw", PaperBatch.objects.get().key)
    worker.upload(CLEAN)
    assert (stored(vote), summary(vote.election).entered) == (PAPERS, 3)


def test_a_preview_cannot_be_entered_into_another_vote():
    vote = town(struck_off=3)
    other = town(vote.organisation, struck_off=3)
    assert "out of date" in Worker(other).confirm(Worker(vote).preview(CLEAN)).text
    assert not Paper.objects.exists()


def test_reading_makes_no_query_for_any_row(django_assert_num_queries):
    layout = Layout(city().election)
    content = ",".join(map(str, range(1, 17))) + "\nx,x,x\n,,,,,,,x,x\n,,,,,,,,,,,,,1\n"
    with django_assert_num_queries(0):
        assert len(read_papers(layout, content.encode(), "box.csv").entries) == 3
