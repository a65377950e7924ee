"""How `first.zip` and `first.json` were made. Everything in them is made up, the key included.

Run once, by the version that they stand for, and never again:

    git archive 1529bbe | tar -x -C OLD
    cd OLD && PYTHONPATH=. python CHECKOUT/tests/stored_format/writing.py
"""

import json
import tempfile
from hashlib import sha256
from pathlib import Path

from django.core.management import call_command
from django.test import Client

from cmas_site.data_folder import DataFolder
from cmas_site.starting import set_up_django

HERE = Path(__file__).parent
BALLOTS = ["Pool Park", "Pool Park", "Pool", "Café Bench", "Café Bench", "Park Bench"]


def run_jobs(most=None):
    quietly = {"startup_delay": False, "verbosity": 0}
    call_command("db_worker", batch=True, queue_name="*", max_tasks=most, **quietly)


def write_site():
    from tests.elections.factories import Booth, Vote, receipt_on
    from tests.foundation.access.factories import PASSWORD

    call_command("migrate", verbosity=0)
    published = Vote().open()
    receipts = [receipt_on(Booth(published).send(*names.split())) for names in BALLOTS]
    published.close()
    run_jobs()
    published.publish()
    run_jobs()
    running = Vote(published.organisation).open()
    booth = Booth(running)
    receipt = receipt_on(booth.send("Café"))
    waiting = Vote(published.organisation).open().cast("Pool", "Pool Park").close()

    key, contest = published.election.key, published.contest.pk
    record = f"/votes/{key}/contests/{contest}/files/record.zip"
    files = [record, f"/votes/{key}/opening.json", f"/votes/{running.election.key}/opening.json"]
    return {
        "sign_in": {"email": published.organiser.email, "password": PASSWORD},
        "published": {
            "key": key,
            "contest": contest,
            "receipt": receipts[3],
            "record": record,
            "results": Client().get(f"/api/v1/votes/{key}/results/").json(),
        },
        "open": {
            "key": running.election.key,
            "unused_code": running.codes.pop(),
            "used_code": booth.code,
            "receipt": receipt,
        },
        "waiting_for_its_count": waiting.election.key,
        "sha256": {url: sha256(Client().get(url).getvalue()).hexdigest() for url in files},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch))
        set_up_django(folder)
        from django.test.utils import setup_test_environment

        from cmas_site.backups.making import back_up

        setup_test_environment()
        (HERE / "first.json").write_text(json.dumps(write_site(), indent=2) + "\n")
        back_up(folder, HERE / "first.zip")
