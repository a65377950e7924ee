import pytest

pytestmark = pytest.mark.django_db


def test_a_nul_is_dropped_from_a_form_and_a_query(client):
    sent = client.post("/sign-in/?a%00=b%00c", {"username": ["x\0y", "z"]}).wsgi_request
    assert (sent.GET["a"], sent.POST.getlist("username")) == ("bc", ["xy", "z"])


def test_an_address_with_a_nul_is_not_looked_up(client):
    assert client.get("/manage/a%00b/").status_code == 404


def test_a_charset_cannot_bring_in_half_a_surrogate_pair(client):
    assert b"+2AA-".decode("utf-7") == "\ud800"
    page = client.get("/sign-in/?next=/%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert page.wsgi_request.GET["next"] == "/+2AA-"


def test_a_number_too_large_for_an_id_is_not_looked_up(client):
    assert client.get(f"/votes/9c0970ebf70a/results/{2**63}/why/").status_code == 404
