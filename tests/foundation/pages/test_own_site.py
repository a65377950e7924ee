import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from PIL import Image

from foundation.access.permissions import Role
from foundation.pages import actions
from foundation.pages.markdown import to_html
from tests.elections.factories import Booth, Vote
from tests.foundation.access.factories import make_member, make_organisation, signed_in

pytestmark = pytest.mark.django_db
STANDARD = ["Privacy notice", "Accessibility statement", "Contact"]


@pytest.fixture
def town():
    return make_organisation(slug="town")


@pytest.fixture
def owner(town):
    return signed_in(make_member(town, Role.OWNER))


def footer_of(html):
    links = re.findall(r'<a href="([^"]*)">([^<]*)</a>', html.split("<footer")[1])
    return {text: address for address, text in links}


@pytest.mark.parametrize("organisations", [0, 1, 2])
def test_every_footer_leads_a_stranger_to_the_three_pages(
    client, organisations, django_assert_num_queries
):
    for _ in range(organisations):
        make_organisation()
    with django_assert_num_queries(0):
        broken = render_to_string("500.html")
    for html in broken, client.get("/no/such/page/").text:
        for title in STANDARD:
            page = client.get(footer_of(html)[title], follow=True)
            assert f"<h1>{title}</h1>" in page.text
            assert ("Several organisations" in page.text) == (organisations == 2)
            assert ("has not yet checked" in page.text) == (organisations == 1)


def test_links_in_the_drafts_lead_somewhere(client, town):
    pages = [client.get(f"/about/town/{slug}/") for slug in ("privacy", "accessibility", "contact")]
    texts = "".join(page.text.split("<main")[1].split("</main")[0] for page in pages)
    links = set(re.findall('href="([^"]*)"', texts))
    assert "/about/town/contact/" in links
    assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_a_ballot_has_its_own_towns_look_and_pages(client, town, owner):
    other = make_organisation()
    owner.post("/manage/town/site/", {"masthead": "FC0", "accent": "#7a1f3d"})
    owner.post("/manage/town/site/new-page/", {"title": "Help", "text": "Hi", "in_footer": "on"})
    ballot = Booth(Vote(town).open()).page.text
    assert footer_of(ballot)["Help"] == "/about/town/help/"
    assert footer_of(ballot)["Contact"] == "/about/town/contact/"
    sheet = client.get(re.search('/colours/[^"]*', ballot)[0])
    assert "--brand: #ffcc00; --on-brand: #000000" in sheet.text
    assert "/colours/" not in client.get(f"/about/{other.slug}/contact/").text
    assert client.get(f"/about/{other.slug}/help/").status_code == 404


def test_an_edited_notice_follows_the_settings_and_can_be_put_back(client, town, owner, settings):
    editor = "/manage/town/site/pages/privacy/"
    assert "<h3>Ours</h3>" in owner.post(editor, {"text": "# Ours", "preview": "1"}).text
    assert not town.pages.exists()
    owner.post(editor, {"text": "# Ours"})
    town.retention_days, settings.MAP_TILES = 30, {"origin": "https://tiles.example"}
    town.save(update_fields=["retention_days"])
    page = client.get("/about/town/privacy/").text
    assert all(words in page for words in ("<h2>Ours</h2>", "30 days", "https://tiles.example"))
    assert "has not yet checked" not in page
    owner.post(editor + "delete/")
    assert "has not yet checked" in client.get("/about/town/privacy/").text


def test_pages_are_not_doubled_and_a_full_footer_saves_nothing(client, town, owner, monkeypatch):
    monkeypatch.setattr(actions, "MAX_IN_FOOTER", 1)
    form = {"title": "Privacy", "text": "More", "in_footer": "on"}
    for _ in range(2):
        owner.post("/manage/town/site/new-page/", form)
    refused = owner.post("/manage/town/site/new-page/", form | {"text": "Typed with care"})
    assert refused.status_code == 422
    assert "Typed with care" in refused.text
    assert [page.slug for page in town.pages.all()] == ["privacy-2"]
    assert "Privacy" in footer_of(client.get("/").text)
    owner.post("/manage/town/site/pages/privacy-2/delete/")
    assert "Privacy" not in footer_of(client.get("/").text)


def test_a_logo_is_drawn_afresh_and_a_bad_one_changes_nothing(client, owner):
    photograph, exif = BytesIO(), Image.Exif()
    exif[0x010F] = "Secret camera"
    Image.new("RGB", (720, 240), "red").save(photograph, "jpeg", exif=exif)
    for content, status in (photograph.getvalue(), 302), (b"<svg/>", 422):
        upload = {"logo": SimpleUploadedFile("logo.jpg", content)}
        assert owner.post("/manage/town/site/logo/", upload).status_code == status
    address = re.search('/logos/[^"]*', client.get("/").text)[0]
    served = client.get(address).content
    assert Image.open(BytesIO(served)).size == (360, 120)
    assert b"Secret camera" not in served
    owner.post("/manage/town/site/logo/remove/")
    assert client.get(address).status_code == 404


def test_markdown_holds_no_html_script_picture_or_style():
    html = to_html(
        "<b>x</b> [a](javascript:alert(1)) ![b](https://else.example/b.png)\n\n|a|\n|-:|\n|1|"
    )
    assert "<table>" in html
    assert not re.search('<b>|href="javascript|<img|style=', html)


def test_headings_skip_no_level():
    html = to_html("### a\n##### b\n### c\n# d")
    assert re.findall(r"<(h\d)>", html) == ["h2", "h3", "h2", "h2"]
    assert re.findall(r"</(h\d)>", html) == ["h2", "h3", "h2", "h2"]
