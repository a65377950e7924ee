from dataclasses import asdict

import pytest
from django.urls import reverse

from deliberation.actions import simulating
from deliberation.engine.simulation.running import simulate
from deliberation.engine.simulation.settings import Settings
from deliberation.models import Simulation
from deliberation.simulations.polls import read
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db

SMALL = Settings(voters=20, candidates=12, seats=2, groups=5, rounds=2, runs=3)


def url(talk, name, *further):
    return reverse(f"deliberation:{name}", args=[talk.organisation.slug, *further])


def filled(**changes):
    return asdict(SMALL) | {"key": "0123456789ab"} | changes


def test_a_form_sent_twice_runs_once_and_shows_the_engines_figures():
    talk = Talk(people=0)
    staff = talk.staff()
    for _click in range(2):
        page = staff.post(url(talk, "new_simulation"), filled(title="<b>Hall"), follow=True)
    simulation, expected = Simulation.objects.get(), simulate(SMALL)
    assert f"{100 * expected['results']['golfer']['av']['uragg']:.1f}" in page.text
    assert "&lt;b&gt;Hall" in page.text
    assert simulation.get_absolute_url() in staff.get(url(talk, "simulations")).text

    as_json = staff.get(url(talk, "simulation_json", simulation.key)).json()
    assert as_json["results"] == expected["results"]
    table = staff.get(url(talk, "simulation_csv", simulation.key)).getvalue().decode()
    assert f'"large","pav","ur",{expected["results"]["large"]["pav"]["ur"]},' in table
    again = staff.get(url(talk, "new_simulation"), {"like": simulation.key})
    assert again.context["form"].initial["candidates"] == 12

    staff.post(url(talk, "delete_simulation", simulation.key))
    assert not Simulation.objects.exists()


def test_bad_or_too_large_settings_are_refused_and_kept():
    talk = Talk(people=0)
    staff = talk.staff()
    for changes, cause in (
        ({"groups": 11}, "at most 10 groups"),
        ({"rules": []}, "Tick at least one"),
        ({"voters": 2000, "candidates": 200, "runs": 251}, "at most 250 runs"),
    ):
        page = staff.post(url(talk, "new_simulation"), filled(phi=0.37, **changes))
        assert page.status_code == 422
        assert cause in page.text
        assert 'value="0.37"' in page.text
    assert not Simulation.objects.exists()


def test_only_a_finished_poll_of_ones_own_can_be_the_start():
    talk = Talk(people=12)
    staff, (first, second, *_rest) = talk.staff(), talk.vote.contest.options.all()
    talk.poll("opening_poll", *[first.key] * 7, *[second.key] * 5)
    address = url(talk, "new_simulation") + f"?poll={talk.deliberation.key}"
    assert "must have ended" in staff.get(address, follow=True).text

    talk.round()  # The poll is over, but who will drop out is not yet known.
    assert "must have ended" in staff.get(address, follow=True).text

    talk.finish()
    stranger = Talk(people=0)
    theirs = url(stranger, "new_simulation") + f"?poll={talk.deliberation.key}"
    assert stranger.staff().get(theirs).status_code == 302
    assert address in staff.get(url(talk, "simulations")).text
    page = staff.post(address, filled(groups=2), follow=True)
    assert "two sides, of 7 and 5 people" in page.text


def test_deleting_a_simulation_stops_it_and_the_time_limit_does_too(monkeypatch):
    organisation, settings = Talk(people=0).organisation, asdict(SMALL) | {"runs": 50}
    reached = []

    def delete_at_once(done, _total):
        reached.append(done)
        Simulation.objects.all().delete()

    simulating.run(delete_at_once, organisation.simulations.create(settings=settings).pk)
    assert reached == [0]

    monkeypatch.setattr(simulating, "MOST_MINUTES", -1)
    with pytest.raises(simulating.InputError, match="Ask for fewer"):
        simulating.run(delete_at_once, organisation.simulations.create(settings=settings).pk)


def test_a_simulation_less_the_exported_polls_is_not_a_dropouts_answer():
    talk = Talk(people=12)
    opening = talk.poll("opening_poll", *["Pool"] * 11, "Park")
    talk.poll("closing_poll", *["Pool"] * 11)
    talk.finish()
    approvals = read(opening).approvals
    assert (len(approvals), approvals[:, opening.option_keys.index("Park")].sum()) == (11, 0)
