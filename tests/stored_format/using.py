"""Use the site that the first version stored. Run as a program, on a folder that holds it."""

import json
import re
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from django.test import Client

from cmas_site.data_folder import DataFolder
from cmas_site.starting import set_up_django
from tests.stored_format.writing import HERE, run_jobs

THEN = json.loads((HERE / "first.json").read_text())


def holds_all_of(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds_all_of, now, then))
    return now == then


def results_records_and_receipts_are_as_published():
    from elections.engine.record.archive import read_archive
    from elections.engine.record.checking import check_record

    vote, client = THEN["published"], Client()
    assert holds_all_of(client.get(f"/api/v1/votes/{vote['key']}/results/").json(), vote["results"])
    for url, digest in THEN["sha256"].items():
        assert sha256(client.get(url).getvalue()).hexdigest() == digest, url
    check_record(read_archive(BytesIO(client.get(vote["record"]).getvalue())))

    results = f"/votes/{vote['key']}/results/"
    for page in (results, f"{results}{vote['contest']}/why/"):
        assert "Pool" in client.get(page, follow=True).text, page
    for page in (f"/votes/{vote['key']}/find/", f"{results}{vote['contest']}/my-ballot/"):
        assert "Café" in client.post(page, {"receipt": vote["receipt"]}).text, page
        assert "Café" not in client.post(page, {"receipt": THEN["open"]["receipt"]}).text, page


def the_open_vote_goes_on():
    from elections.models import Election

    vote = THEN["open"]
    election, pages = Election.objects.get(key=vote["key"]), f"/votes/{vote['key']}/"

    def cast(client, ballot_page, option):
        signed = re.search(r'name="pass" value="([^"]*)"', ballot_page.text)[1]
        form = {"pass": signed, "do": "cast", f"choice-{election.contests.get().pk}": option}
        assert "data-receipt" in client.post(pages + "ballot/", form, follow=True).text

    new, back = Client(), Client()
    cast(new, new.post("/vote/", {"code": vote["unused_code"]}, follow=True), "Park")
    assert back.post("/vote/", {"code": vote["used_code"]}).url == pages + "change/"
    cast(back, back.post(pages + "change/", {"receipt": vote["receipt"]}, follow=True), "Bench")
    in_the_box = [
        name for b in election.ballots.all() for part in b.marks.values() for name in part
    ]
    assert sorted(in_the_box) == ["Bench", "Park"]


def the_queued_count_runs():
    from elections.models import Result

    results = Result.objects.filter(contest__election__key=THEN["waiting_for_its_count"])
    assert not results.exists()
    run_jobs(most=1)
    assert {result.voters for result in results.all()} == {2}


def the_organiser_signs_in_and_reads_the_audit_log():
    from django.urls import reverse

    from foundation.access.models import Organisation

    client = Client()
    assert client.post("/sign-in/", THEN["sign_in"]).status_code == 302
    log = client.get(reverse("access:audit_log", args=[Organisation.objects.get().slug]))
    assert "Town budget" in log.text


if __name__ == "__main__":
    set_up_django(DataFolder(Path(sys.argv[1])))
    from django.test.utils import setup_test_environment

    setup_test_environment()
    results_records_and_receipts_are_as_published()
    the_open_vote_goes_on()
    the_organiser_signs_in_and_reads_the_audit_log()
    the_queued_count_runs()
