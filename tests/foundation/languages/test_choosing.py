import pytest
from django.urls import reverse

from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation

pytestmark = pytest.mark.django_db
PAGE = "/secret-ballot/"


@pytest.mark.parametrize(
    ("browser", "cookie", "formats", "text"),
    [
        ("", "", "en-gb", "en-GB"),
        ("pl-PL,pl;q=0.9,en;q=0.8", "", "pl", "pl"),
        ("es-MX", "", "es-mx", "es"),
        ("uk,pl;q=0.9", "", "pl", "pl"),
        ("it,en;q=0.9,fr;q=0.8", "", "it", "en-GB"),
        ("xx,*", "", "en-gb", "en-GB"),
        ("de", "nl", "nl", "nl"),
        ("de", "en", "en-gb", "en-GB"),
        ("de", "../fr", "de", "de"),
    ],
)
def test_a_choice_comes_before_the_browsers_list(client, browser, cookie, formats, text):
    client.cookies["django_language"] = cookie
    response = client.get(PAGE, headers={"Accept-Language": browser})
    assert response["Content-Language"] == formats
    assert f'<html lang="{text}"' in response.text
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_a_link_sets_the_language_and_keeps_the_rest_of_the_address(client):
    assert f'href="{PAGE}?a=1&amp;lang=de"' in client.get(f"{PAGE}?a=1").text
    response = client.get(f"{PAGE}?a=1&lang=de", follow=True)
    assert response.redirect_chain == [(f"{PAGE}?a=1", 302)]
    assert '<html lang="de"' in client.get("/").text


def test_the_link_never_leads_to_another_site(client):
    response = client.get("/", {"lang": "de"}, PATH_INFO="//other.example/")
    assert response["Location"] == "/%2Fother.example/"


def test_only_a_machine_translation_says_that_it_is_one(client):
    def notice():
        return client.get(PAGE).text.split('class="languages')[1].split("<details")[0]

    assert "<p>" not in notice()
    client.get("/?lang=fr")
    assert "<p>" in notice()
    assert "Translated by" not in notice()


def test_a_staff_page_is_wholly_english_and_the_next_page_is_not(client):
    organisation = make_organisation()
    client.force_login(make_member(organisation, Role.OWNER))
    client.get("/?lang=pl")
    staff = client.get(reverse("pages:list", args=[organisation.slug])).text
    assert '<html lang="en-GB"' in staff
    assert "Skip to the main content" in staff
    assert "Add a page" in staff
    assert "Skip to the main content" not in client.get(PAGE).text
