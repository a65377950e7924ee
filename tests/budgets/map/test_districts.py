import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from budgets.actions import districts
from budgets.forms.place import PlaceForm
from elections.models import Phase
from foundation.access import audit
from foundation.messages import InputError
from tests.budgets.factories import make_process, make_proposal, staff_client
from tests.budgets.map.towns import (
    EAST,
    IN_EAST,
    IN_THE_LAKE,
    IN_WEST,
    TOWN,
    feature,
    file_of,
    outlined,
    square,
)
from tests.elections.factories import Vote

pytestmark = pytest.mark.django_db


def names(process):
    return list(process.districts.values_list("name", flat=True))


def upload(client, process, data):
    return client.post(process.url("districts"), {"file": SimpleUploadedFile("a.geojson", data)})


def test_an_upload_is_checked_then_saved_once():
    process = make_process()
    proposal = make_proposal(process, **IN_EAST)
    client = staff_client(process)
    step = upload(client, process, TOWN).url
    assert "West, East (2 districts" in client.get(step).text
    assert names(process) == []
    pages = [client.post(step, {"name_property": "name"}, follow=True) for _ in range(2)]
    assert "1 proposal moved" in pages[0].text
    assert "That upload is finished" in pages[1].text
    proposal.refresh_from_db()
    assert (names(process), proposal.district.name) == (["East", "West"], "East")
    (line,) = audit.lines(process.organisation, audit.entries_about(process))
    assert "Districts: 2. Proposals that changed district: 1." in line.what


def test_a_refused_file_changes_nothing():
    process = outlined(make_process())
    page = upload(staff_client(process), process, file_of(feature("A", square(5e5, 2e5, 9))))
    assert "projected coordinates" in page.text
    assert names(process) == ["East", "West"]


def test_new_outlines_leave_an_open_ballot_alone_and_keep_districts_in_use():
    vote = Vote(codes=1).set(phase=Phase.OPEN)
    process = outlined(make_process(vote.organisation, election=vote.election))
    west = process.districts.get(name="West")
    option = vote.contest.options.first()
    voted_on = make_proposal(process, district=west, option=option, **IN_WEST)
    waiting = make_proposal(process, district=west, **IN_WEST)
    outlined(process, file_of(feature("All", square(21, 52, 0.2))), remove_others=True)
    voted_on.refresh_from_db()
    waiting.refresh_from_db()
    assert (voted_on.district.name, waiting.district.name) == ("West", "All")
    assert names(process) == ["All", "West"]
    assert names_with_outlines(process) == ["All"]


def names_with_outlines(process):
    return [district.name for district in process.districts.exclude(outline=None)]


def test_districts_are_named_outlined_and_removed():
    process = make_process()
    client = staff_client(process)
    client.post(process.url("districts"), {"names": "east\r\n\r\n Old  Town\r\nEAST"})
    outlined(process, file_of(EAST))
    assert set(names(process)) == {"east", "Old Town"}
    assert names_with_outlines(process) == ["east"]
    make_proposal(process, district=process.districts.get(name="east"))
    for district in process.districts.all():
        client.post(process.url("remove_district", district.pk))
    assert names(process) == ["east"]
    with pytest.raises(InputError, match="501 districts"):
        districts.add_districts(process, client.user, [str(n) for n in range(500)])


def test_the_place_of_a_proposal():
    process = outlined(make_process())
    west, east = (process.districts.get(name=name) for name in ("West", "East"))
    elsewhere = make_process().districts.create(name="Elsewhere")

    def answer(**data):
        form = PlaceForm(data, process=process)
        return form.cleaned_data["district"] if form.is_valid() else form.errors.as_text()

    assert answer() is None
    assert answer(district=west.pk) == west
    assert answer(district=west.pk, **IN_EAST) == east
    assert answer(district=west.pk, **IN_THE_LAKE) == west
    assert answer(latitude="52,05°", longitude=" 21,15") == east
    assert "both" in answer(latitude="52.05")
    assert "wrong way round" in answer(latitude=21.15, longitude=52.05)
    assert "far from" in answer(latitude=0, longitude=0)
    assert "Enter degrees" in answer(latitude="nan", longitude="181")
    assert "no longer there" in answer(district=elsewhere.pk)
