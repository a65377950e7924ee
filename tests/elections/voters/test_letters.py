import io
import shutil
import zipfile
from datetime import timedelta

import pytest
import zxingcpp
from django.utils import timezone
from PIL import Image

from elections.actions import printing_codes
from elections.actions.codes import new_batch_secret
from elections.electorate import rows
from elections.models import Voter
from elections.roll import voter_with
from foundation.access.models import AuditEntry
from foundation.files.models import StoredFile
from foundation.jobs.models import Job
from tests.elections.voters.town import ROLL, Town, by_code, codes_in, is_ballot, poppler, text_of

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="Needs poppler-utils"),
]


def scanned(pdf):
    picture = poppler("pdftoppm", "-r", "100", "-l", "1", "-gray", "-", pdf=pdf)
    return {found.text for found in zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))}


@pytest.mark.parametrize(("layout", "left"), [("left", 20), ("right", 110)])
def test_a_window_shows_the_name_and_address_and_nothing_else(layout, left):
    pdf = Town().enrol().print_codes(layout)
    # The window is 90 by 45 mm, and 45 mm from the top. At 254 dots an inch, a dot is 0.1 mm.
    window = ["-r", "254", "-x", str(left * 10), "-y", "450", "-W", "900", "-H", "450"]
    pages = poppler("pdftotext", *window, "-", "-", pdf=pdf).decode().split("\f")
    assert [" ".join(page.split()) for page in pages[:3]] == [
        "Żaneta Łęcka ul. Świętokrzyska 1 00-950 Łódź",
        "Νίκος Παππάς Οδός Ερμού 2 105 63 Αθήνα",
        "Ольга Щукина 3 Mill Lane AB1 2CD Exampleton",
    ]


def test_each_letter_has_its_own_person_s_code_which_its_qr_code_puts_in_the_fragment(settings):
    town = Town().enrol()
    pdf = town.print_codes(text="Dear {name}, {0} <b>%s")
    codes = codes_in(text_of(pdf))
    assert [voter_with(code).name for code in codes] == town.names()
    assert scanned(pdf) == {f"{settings.SITE_URL}/vote/#{codes[0]}"}
    assert "Dear Żaneta Łęcka, {0} <b>%s" in text_of(pdf)


def test_loose_codes_come_as_cards():
    town = Town()
    data = {"size": 8, "secret": new_batch_secret(), "pdf": ""}
    pdf = town.download(town.client.post(town.manage("codes"), data, follow=True))
    codes = {address.partition("#")[2] for address in scanned(pdf)}
    assert codes == set(codes_in(text_of(pdf)))
    assert len({voter_with(code).pk for code in codes}) == 8
    assert data["secret"] not in str(list(Job.objects.values()))


def test_codes_are_readable_only_in_a_file_that_goes_within_the_hour():
    town = Town().enrol()
    codes = codes_in(text_of(town.print_codes()))
    assert not codes_in(str([list(m.objects.values()) for m in (Voter, Job, AuditEntry)]))
    file = StoredFile.objects.get()
    assert file.expires_at <= timezone.now() + timedelta(hours=1)
    town.client.post(town.batch_url(), {"forget": ""})
    assert not file.path.exists()
    assert voter_with(codes[0])


def test_a_large_batch_comes_in_parts_and_a_job_run_again_keeps_its_codes(monkeypatch):
    for module in (printing_codes, rows):
        monkeypatch.setattr(module, "CHUNK", 2)
    town = Town().enrol()
    archive = zipfile.ZipFile(io.BytesIO(town.print_codes()))
    printing_codes.make_pdf(lambda *_: None, **town.election.code_batches.get().job.arguments)
    parts = [codes_in(text_of(archive.read(name))) for name in archive.namelist()]
    assert [len(part) for part in parts] == [2, 1]
    assert [voter_with(code).name for part in parts for code in part] == town.names()


def test_a_cancelled_batch_ends_open_ballots_and_its_people_get_new_codes():
    town = Town(identity=True).enrol().open()
    old = codes_in(text_of(town.print_codes()))
    town.finish(by_code(old[2]))
    stolen = by_code(old[0])
    town.client.post(town.batch_url(), {"revoke": ""})
    town.finish(stolen)
    assert town.election.ballots.count() == 1
    assert not is_ballot(by_code(old[1]))
    assert is_ballot(town.by_identity())
    new = codes_in(text_of(town.print_codes()))
    assert [voter_with(code).name for code in new] == town.names()[:2]


def test_what_cannot_be_printed_is_said_beforehand():
    town = Town().enrol(ROLL + "王芳,,,,,,")
    assert "would have gaps: 1" in town.client.get(town.manage("codes")).text
    data = {"layout": "left", "text": "word " * 290 + "\n." * 9, "secret": new_batch_secret()}
    assert "too long for one page" in town.client.post(town.manage("codes"), data).text
