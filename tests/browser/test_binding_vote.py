"""A city's whole vote on a real site, from the first sign-in to records that verify offline."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import SLOW, box, click, press, upload
from tests.browser.test_people import PASSWORD, choose_password, invite, set_up
from tests.browser.test_votes import show_extras
from tests.elections.voters.town import codes_in, text_of
from tests.prepared import CMAS, clean_environment
from tests.site_process import running_site

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Needs poppler-utils")

# On paper these are numbers 1 to 6.
OPTIONS = b"""Title;Cost;District
Bus;600;
Tram;700;
Pond;300;North
Path;200;North
Stage;300;South
Bench;200;South
"""
ROLL = b"Name,District\nAnn Ash,North\nBo Birch,north\nCy Cedar,North\nDi Dale,South\n"


def draft_a_vote(page):
    press(page, "Create a vote")
    page.get_by_label("Title").fill("City budget")
    page.get_by_label("Budget", exact=True).fill("1000")
    press(page, "Save and continue")
    checklist = page.url
    show_extras(page)
    for district in ("North", "South"):
        press(page, "Add a district")
        page.get_by_label("Name of the district").fill(district)
        page.get_by_label("Budget", exact=True).fill("400")
        press(page, "Save and continue")
    press(page, "Upload one spreadsheet")
    upload(page, "Spreadsheet", OPTIONS)
    press(page, "Upload")
    page.locator("input[name=rule][value=home]").check()
    click(page.locator("form:has(input[name=rule]) button"))
    page.goto(checklist)
    show_extras(page)
    press(page, "Turn paper voting on")
    press(page, "Upload a roll")
    upload(page, "List of voters", ROLL)
    press(page, "Check the file")
    click(page.get_by_role("button", name="Add these people"))
    click(page.get_by_role("link", name="Continue"))
    return checklist


def open_the_vote(page):
    press(page, "Open the vote")
    press(page, "Yes, open the vote")
    return page.url, page.locator("a.code").first.inner_text()


def try_code(voter, public, code):
    voter.goto(public)
    voter.get_by_label("Your voting code").fill(code)
    press(voter, "Open my ballot")


def vote_online(voter, public, code, *choices):
    try_code(voter, public, code)
    for choice in choices:
        box(voter, choice).check()
    press(voter, "Cast my ballot")
    receipt = voter.locator("[data-receipt]").inner_text()
    press(voter, "Finish")
    return receipt


def look_up(desk, checklist, voter):
    desk.goto(checklist)
    press(desk, "Open the poll desk")
    desk.get_by_label("Find a voter").fill(voter)
    press(desk, "Find")


def vote_on_paper(desk, checklist, voters, marked):
    for voter in voters:
        look_up(desk, checklist, voter)
        click(desk.get_by_role("button", name="Strike off"))
        expect(desk.get_by_role("heading", name="One paper for North")).to_be_visible()
    press(desk, "Papers")
    desk.get_by_label("Name of the pile").fill("Library")
    desk.get_by_label("District printed").select_option(label="North")
    press(desk, "Start typing")
    for entered, _voter in enumerate(voters, 1):
        desk.get_by_label("Numbers marked").fill(marked)
        press(desk, "Enter this paper")
        expect(desk.get_by_text(f"Papers entered: {entered}")).to_be_visible()
    press(desk, "Finish this pile")


def close_and_publish(page, checklist):
    page.goto(checklist)
    for name in ("Close the vote", "Yes, close the vote", "Declare paper complete"):
        press(page, name)
    press(page, "Yes, paper is complete")
    click(page.get_by_role("link", name="Publish the result"))
    press(page, "Yes, publish the result")


def verified_record(visitor, public, part, receipt):
    visitor.goto(public)
    click(visitor.get_by_role("link", name=part).first)
    digest = visitor.locator("[data-record-digest]").inner_text(timeout=SLOW)
    with visitor.expect_download() as download:
        click(visitor.get_by_role("link", name="Download the record"))
    command = [*CMAS, "verify", download.value.path(), "--sha256", digest, "--receipt", "--json"]
    output = subprocess.check_output(command, input=receipt, text=True, env=clean_environment())
    return json.loads(output)


def test_two_districts_go_from_rehearsal_to_verified_records(
    open_page, assert_accessible, tmp_path
):
    owner, desk, voter = open_page(), open_page(**PHONE), open_page(**PHONE)
    with running_site("serve", tmp_path / "data") as site:
        set_up(owner, site)
        draft = draft_a_vote(owner)
        invite(owner, "desk@example.org")
        desk.goto(owner.locator(".copyable").inner_text())
        desk.get_by_label("Your name").fill("Poll Worker")
        choose_password(desk, PASSWORD)
        press(desk, "Make my account and join")

        owner.goto(draft)
        press(owner, "Start a rehearsal")
        test_codes = owner.locator('[data-test-code="North"]').all_inner_texts()
        rehearsal, public = open_the_vote(owner)
        vote_online(voter, public, test_codes[0], "Bus", "Pond")
        vote_on_paper(desk, rehearsal, test_codes[1:2], "1 3")
        close_and_publish(owner, rehearsal)
        press(owner, "Throw the rehearsal away")
        press(owner, "Yes, throw it away")
        expect(owner.get_by_text("Rehearsed from start to finish")).to_be_visible()
        assert_accessible(owner)

        press(owner, "Print codes")
        press(owner, "Make the PDF")
        with owner.expect_download(timeout=SLOW) as download:
            click(owner.get_by_role("link", name="Download the PDF"))
        letters = text_of(download.value.path().read_bytes()).split("\f")
        codes = {re.search("Ann|Bo|Cy|Di", text)[0]: codes_in(text)[0] for text in letters if text}
        owner.goto(draft)
        checklist, public = open_the_vote(owner)

        try_code(voter, public, test_codes[2])
        expect(voter.get_by_text("We do not know this code").first).to_be_visible()
        ann = vote_online(voter, public, codes["Ann"], "Bus", "Pond")
        di = vote_online(voter, public, codes["Di"], "Tram", "Stage")
        vote_on_paper(desk, checklist, ["Bo Birch", "cedar"], "2 4")
        # Nobody votes both ways, whichever comes first.
        look_up(desk, checklist, "Ann Ash")
        expect(desk.get_by_text("This voter has already voted online.")).to_be_visible()
        try_code(voter, public, codes["Bo"])
        expect(voter.get_by_text(re.compile("paper")).first).to_be_visible()
        expect(voter.get_by_role("checkbox")).to_have_count(0)
        close_and_publish(owner, checklist)

        # Online alone, the pond would win in the north. The two papers turn it.
        for part, receipt, voters, winner in [
            ("City-wide", ann, 4, "Tram"),
            ("North", ann, 3, "Path"),
            ("South", di, 1, "Stage"),
        ]:
            record = verified_record(voter, public, part, receipt)
            assert (record["agrees"], record["voters"]) == (True, voters)
            assert [record["titles"][key] for key in record["winners"]] == [winner]
            assert record["ballot"]
        assert_accessible(voter)
    assert not any(secret in site.output for secret in ("Traceback", ann, di, *codes.values()))
