import sys

import pytest

import dev


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """Records what dev.py would run, against a .venv of the test's own."""
    ran = []
    monkeypatch.setattr(dev, "run", lambda *command: ran.append(command) or 0)
    monkeypatch.setattr(dev, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(dev, "PYTHON", tmp_path / "python")
    return ran


def test_packages_are_installed_again_only_when_the_pins_change(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(dev, "succeeds", lambda *command: True)
    monkeypatch.setattr(dev, "PINS", tmp_path / "pins")
    dev.PYTHON.touch()
    installs = []
    for pins in ("django==1", "django==1", "django==2"):
        dev.PINS.write_text(pins)
        commands.clear()
        dev.set_up()
        installs.append(bool(commands))
    assert installs == [True, False, True]


def test_a_broken_environment_is_left_alone(commands):
    dev.PYTHON.write_text("not a program")
    with pytest.raises(SystemExit, match="Move it away"):
        dev.set_up()
    assert (dev.PYTHON.read_text(), commands) == ("not a program", [])


def test_an_old_python_is_told_what_is_needed(commands, monkeypatch):
    monkeypatch.setattr(dev, "is_new_enough", lambda python: False)
    with pytest.raises(SystemExit, match=r"needs Python 3\.12"):
        dev.set_up()


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_browser_is_a_failure_only_in_ci(commands, monkeypatch, ci, status):
    monkeypatch.setattr(dev, "find_browser", lambda: None)
    monkeypatch.setattr(dev, "succeeds", lambda *command: True)
    monkeypatch.setattr(dev, "side_by_side", lambda *commands: [0, 0])
    monkeypatch.setenv("CI", ci)
    assert dev.test([]) == status


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_postgresql_is_a_failure_only_in_ci(commands, monkeypatch, ci, status):
    monkeypatch.setattr(dev, "find_browser", lambda: "chromium")
    monkeypatch.setattr(dev, "side_by_side", lambda *commands: [0, 0])
    monkeypatch.setenv("CI", ci)
    assert dev.test([]) == status


@pytest.mark.parametrize(
    ("statuses", "overall"),
    [
        ([0, 0, 0], 0),
        ([1, 0, 0], 1),
        ([0, -9, 0], -9),
        ([0, 0, 1], 1),
        ([5, 0, 5], 0),
        ([5, 5, 5], 5),
    ],
)
def test_a_failure_in_any_test_run_is_reported(commands, monkeypatch, statuses, overall):
    monkeypatch.setattr(dev, "find_browser", lambda: "chromium")
    monkeypatch.setattr(dev, "side_by_side", lambda first, second: statuses[: len(first + second)])
    monkeypatch.setattr(dev, "succeeds", lambda *command: True)
    assert dev.test([]) == overall


def test_runs_side_by_side_each_give_their_status_and_their_output(capfd):
    first = (sys.executable, "-c", "import time; time.sleep(0.1); print('first'); exit(3)")
    second = (sys.executable, "-c", "print('second'); exit(4)")
    third = (sys.executable, "-c", "print('third')")
    assert dev.side_by_side([first, second], [third]) == [3, 4, 0]
    assert capfd.readouterr().out.split() == ["first", "second", "third"]
