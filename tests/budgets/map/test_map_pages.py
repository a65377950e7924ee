import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from budgets.maps.wiring import _from_result
from budgets.models import Proposal, Standing
from cmas_site.tile_settings import tile_settings
from elections import slots
from elections.models import Phase, Result
from foundation.messages import InputError
from tests.budgets.factories import make_process, make_proposal
from tests.budgets.map.towns import IN_EAST, IN_WEST, feature, file_of, outlined, square
from tests.elections.factories import Vote

pytestmark = pytest.mark.django_db
TILES = "https://tiles.example.org/{z}/{x}/{y}.png"
BIG_EAST = square(21.1, 52.0, 0.2)


def shown(client, process, **query):
    """The titles in the list, and on the map."""
    rows = client.get(process.url("map"), query).context["rows"]
    points = client.get(process.url("map_points"), query).json()["points"]
    return [row["title"] for row in rows], [point[3] for point in points]


def test_the_list_and_the_map_show_the_same_public_proposals(client):
    process = outlined(make_process())
    west = process.districts.get(name="West")
    make_proposal(process, title="Pond", address="Mill Lane", district=west, **IN_WEST)
    make_proposal(process, title="<b>Trees", **IN_EAST)
    make_proposal(process, title="Nowhere")
    make_proposal(process, title="Hidden", is_hidden=True, **IN_WEST)
    make_proposal(make_process(), title="Another city's", **IN_WEST)
    for standing in (Standing.DRAFT, Standing.MERGED, Standing.WITHDRAWN):
        make_proposal(process, standing=standing, **IN_WEST)
    assert shown(client, process) == (["Nowhere", "<b>Trees", "Pond"], ["<b>Trees", "Pond"])
    assert shown(client, process, district="West") == (["Pond"], ["Pond"])
    assert shown(client, process, q="lane POND", show="?", page="x") == (["Pond"], ["Pond"])
    page = client.get(process.url("map")).text
    assert "&lt;b&gt;Trees" in page
    assert f'href="{process.url("proposal", 1)}"' in page
    assert "1 has no spot on the map" in page


def test_the_picker_is_told_the_district_by_the_exact_outlines(client):
    # A bulge of one metre into East, which no drawing needs.
    ring = square(21.0, 52.0, 0.1)
    ring[2:2] = [[21.1, 52.0499], [21.100015, 52.05], [21.1, 52.0501]]
    process = outlined(make_process(), file_of(feature("West", ring), feature("East", BIG_EAST)))

    def named(longitude):
        spot = {"latitude": 52.05, "longitude": longitude}
        found = client.post(process.url("map_district"), spot).json()["district"]
        return found and process.districts.get(pk=found["id"], name=found["name"]).name

    assert [named(x) for x in (21.1, 21.10001, 21.10002)] == ["West", "West", "East"]
    assert [named(x) for x in (20.99, 100, "nan", "")] == [None] * 4


def test_a_process_that_is_not_public_has_no_public_map(client):
    process = make_process(is_public=False)
    for name in ("map", "map_points", "map_background"):
        assert client.get(process.url(name)).status_code == 404


def test_every_search_ignores_case_and_accents(client):
    process = make_process()
    for title in ("Ścieżka", "Pond"):
        make_proposal(process, title=title)
        process.projects.create(title=title)
    for layer in ("proposals", "winners"):
        assert shown(client, process, show=layer, q="ścieżka")[0] == ["Ścieżka"]
    listed = client.get(process.url("projects"), {"q": "SCIEZKA"}).context["page"]
    assert [project.title for project in listed] == ["Ścieżka"]


def test_a_hidden_winner_keeps_its_title_and_loses_its_place(client):
    process, option = make_process(), Vote().contest.options.first()
    place = {"address": "Flat 3, Mill Lane", **IN_WEST}
    hidden = make_proposal(process, is_hidden=True, **place)
    process.projects.create(title="Pond", proposal=hidden, option=option, **place)
    process.projects.create(title="Swing", **IN_EAST)
    assert shown(client, process, show="winners") == (["Pond", "Swing"], ["Swing"])
    assert shown(client, process, show="winners", q="Mill") == ([], [])
    assert "Mill Lane" not in client.get(process.url("map")).text


def test_options_and_winners_wait_for_their_day(client, rf):
    vote = Vote(codes=1)
    process = make_process(vote.organisation, "reviewing", election=vote.election)
    options = {option.title: option for option in vote.contest.options.all()}
    for title, is_hidden in (("Pool", False), ("Park", True)):
        fields = {"option": options[title], "is_hidden": is_hidden, "standing": Standing.ADMITTED}
        make_proposal(process, title=title, **fields, **IN_WEST)
    assert shown(client, process, show="ballot") == ([], [])

    vote.set(phase=Phase.OPEN)
    vote.contest.options.filter(title="Café").update(withdrawn=True)
    assert shown(client, process) == (["Bench", "Park", "Pool"], ["Pool"])
    assert "€60" in client.get(process.url("map")).text
    link = slots.ballot_heads.render(rf.get("/"), vote.election)
    assert f'href="{process.url("map")}?show=ballot" target="_blank"' in link
    assert slots.ballot_heads.render(rf.get("/"), Vote(codes=1).election) == ""

    vote.set(phase=Phase.PUBLISHED)
    project = process.projects.create(title="Pool", option=options["Pool"], **IN_WEST)
    assert shown(client, process) == (["Pool"], ["Pool"])
    assert f'href="{project.get_absolute_url()}"' in client.get(process.url("map")).text
    assert "?show=winners" in _from_result(rf.get("/"), Result(contest=vote.contest))
    vote.set(phase=Phase.ANNULLED)
    assert shown(client, process, show="winners") == ([], [])
    assert _from_result(rf.get("/"), Result(contest=vote.contest)) == ""


def test_more_proposals_take_no_more_queries(client):
    process = outlined(make_process())
    west = process.districts.first()

    def queries():
        with CaptureQueriesContext(connection) as made:
            shown(client, process)
        return len(made)

    make_proposal(process, district=west, **IN_WEST)
    queries()  # Whatever the site keeps between requests is now there.
    few = queries()
    Proposal.objects.bulk_create(
        Proposal(process=process, number=n, standing=Standing.SENT, district=west, **IN_WEST)
        for n in range(2, 70)
    )
    assert queries() == few
    assert [len(titles) for titles in shown(client, process)] == [50, 69]


def test_only_a_map_page_may_reach_the_tile_server(client, settings):
    process = outlined(make_process())

    def policy(address):
        return client.get(address)["Content-Security-Policy"]

    strict = policy("/")
    assert policy(process.url("map")) == strict
    assert client.get(process.url("map_background")).json()["tiles"] is None
    settings.MAP_TILES = tile_settings(TILES, "© Makers", https=True)
    assert policy(process.url("map")) == f"{strict}; img-src 'self' https://tiles.example.org"
    assert policy("/") == strict
    assert client.get(process.url("map_background")).json()["tiles"]["url"] == TILES


@pytest.mark.parametrize(
    ("url", "credit", "cause"),
    [
        (TILES.replace("tiles.", "{s}."), "©", "one host"),
        (TILES.replace("{y}", "1"), "©", "must be like"),
        (TILES.replace(".org", ".org;script-src"), "©", "must be like"),
        (TILES.replace("https", "http"), "©", "must start with https"),
        (TILES, " ", "CMAS_TILE_ATTRIBUTION"),
    ],
)
def test_a_wrong_tile_setting_stops_the_start(url, credit, cause):
    with pytest.raises(InputError, match=cause):
        tile_settings(url, credit, https=True)
