"""Settings that have no effect, given the others."""

import pytest

from foundation.messages import InputError
from foundation.parameters import parameters_of
from lab.engine.catalogue import model_named
from lab.engine.data import read_data
from lab.engine.experiment import plan, run


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("delegation", {"jobs": 20}),
        ("teams", {"task": "abstract", "attempts": 10}),
        ("teams", {"task": "hex", "attempts": 10, "side": 3}),
        ("teams", {"task": "recorded"}),
    ],
)
def test_what_a_model_calls_unused_changes_nothing(name, settings):
    model = model_named(name)
    data, usual = read_data(model, model.example()), plan(model, settings)
    changed = {
        key: list(each.choices)[-1] if each.choices else each.least
        for key, each in parameters_of(model.settings).items()
        if key in usual.unused()
    }
    assert changed
    other = plan(model, settings | changed)
    assert run(other, data) == run(usual, data)
    assert {note.values["name"] for note in other.notes()} == changed.keys()
    assert not usual.notes()


def test_a_setting_is_swept_only_if_some_case_uses_it():
    model = model_named("teams")
    with pytest.raises(InputError, match=r"side of the board” \(side\) has no effect"):
        plan(model, sweeps={"side": [5, 7]})
    assert not plan(model, sweeps={"side": [5, 7], "task": ["abstract", "hex"]}).notes()
