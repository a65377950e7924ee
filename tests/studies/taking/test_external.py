from urllib.parse import parse_qs, urlsplit

import pytest
from pydantic import ValidationError

from studies.steps.external import External
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, Person, reading

OUT = {"kind": "external", "name": "out", "url": "https://survey.example/s?lang=en&id=old#top"}


def test_people_go_out_with_an_id_of_their_own_and_come_back_only_by_the_signed_address(db):
    trial = Trial(reading("first"), OUT | {"may_skip": False}, reading("last"), arms=ARMS)
    preview, person = Person(trial, "preview"), Person(trial)
    preview.send()
    way_back = urlsplit(preview.response.context["way_back"]).path
    assert way_back in preview.response.text
    person.look(way_back)
    assert person.page == "first"
    assert way_back not in person.send()
    sent = parse_qs(urlsplit(person.response.context["way_out"]).query)
    assert "does not belong" in person.look(trial.url("back", "0" * 24))
    person.send()
    assert person.page == "out"
    for _ in range(2):
        person.look(way_back)
    assert person.page == "last"
    assert sent == {"lang": ["en"], "id": [person.answers["out_id"]]}
    assert person.answers["out_returned"] is True
    preview.send()
    assert preview.answers["out_id"] != person.answers["out_id"] != person.row.key


def test_going_on_without_the_survey_is_recorded(db):
    step = OUT | {"arm_parameter": "arm", "return_parameter": "next"}
    person = Person(Trial(step, arms=ARMS))
    sent = parse_qs(urlsplit(person.response.context["way_out"]).query)
    assert (sent["arm"], sent["next"]) == ([person.row.arm], [person.response.context["way_back"]])
    person.send()
    assert person.answers["out_returned"] is False


@pytest.mark.parametrize("url", ["survey.example", "javascript:void(0)", "https://", ""])
def test_only_a_web_address_is_taken(url):
    with pytest.raises(ValidationError, match="whole web address"):
        External.model_validate(OUT | {"url": url})


def test_a_way_back_that_people_can_read_works_for_nobody_else(db):
    trial = Trial(OUT | {"return_parameter": "next"}, reading("last"))
    first, second = Person(trial), Person(trial)
    way_back = urlsplit(first.response.context["way_back"]).path
    first.look(way_back)
    second.look(way_back)
    assert (first.page, second.page) == ("last", "out")
