"""Whatever follows `cmas`, the answer is a result or a refusal, and never a traceback."""

import os
import signal
import socket
from contextlib import contextmanager, suppress
from random import Random
from unittest import mock

import django
import pytest
from django.db import transaction

from tests.hostile import commands
from tests.hostile.awkward import EFFORT, SEED, noting_faults, report
from tests.hostile.commands import USES, check, every_command, lay_out_files, line, values_for

COMMANDS = dict(every_command())
QUICK = ("count", "decide", "labels", "negotiate solve", "backup", "restore", "study check")


class SiteWouldStart(BaseException):
    """The arguments have passed. A site's own life is tested in real processes."""


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def confined(tmp_path, monkeypatch):
    """Deep enough for "../..", with no name looked up and no address but loopback."""
    look_up = socket.getaddrinfo

    def only_loopback(host, _port, *rest, **options):
        if host.encode("idna") != b"127.0.0.1":  # The real one encodes it too, and may fail there.
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, 0, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(django, "setup", mock.Mock(side_effect=SiteWouldStart))
    monkeypatch.setattr(os, "umask", lambda _mask: 0)
    monkeypatch.setattr("cmas_site.throwaway.throwaway_site", undone)
    lay_out_files(tmp_path / "a/b/c")
    monkeypatch.chdir(tmp_path / "a/b/c")
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    with mock.patch.dict(os.environ):
        os.environ.pop("DATABASE_URL", None)
        yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


def faults_of(name, changes):
    faults = {}
    for changed in changes:
        with noting_faults(faults, f"{changed!a:.90}"), suppress(SiteWouldStart):
            check(line(name, changed))
    return faults


def test_every_command_has_a_use():
    assert USES.keys() == COMMANDS.keys()


@pytest.mark.django_db
@pytest.mark.parametrize("name", USES if EFFORT > 1 else QUICK)
def test_each_option_and_argument(name):
    with suppress(SiteWouldStart):
        status, _out, errors = commands.run(line(name, {}))
        assert status == 0 or "--data" in USES[name] or name == "verify", errors
    random, parameters = Random(f"{SEED} {name}"), COMMANDS[name].params
    flags = [one.opts[0] for one in parameters if one.type_descriptor.annotation is bool]
    changes = []
    for parameter in (one for one in parameters if one.opts[0] not in flags):
        values = values_for(parameter)
        for value in random.sample(values, min(len(values), 3 * EFFORT)):
            chosen = {flag: True for flag in flags if flag != "--receipt" and random.random() < 0.5}
            changes.append(chosen | {parameter.opts[0]: value})
    faults = faults_of(name, changes)
    assert not faults, report(faults)


@pytest.mark.parametrize(
    ("name", "changed", "said"),
    [
        ("labels", {"--out": "x" * 70_000}, "File name too long"),
        ("restore", {"--data": "~no such user"}, "home folder"),
        ("team train", {"out": "loop"}, "symbolic links"),
        ("team train", {"--episodes": str(2**63)}, "--episodes"),
        ("count", {"--time-limit": "NaN"}, "--time-limit"),
        ("count", {"--seed": commands.NOT_UTF8}, "--seed"),
    ],
)
def test_values_that_are_rarely_drawn(name, changed, said):
    status, _out, errors = commands.run(line(name, changed))
    assert (status, len(errors) < 2000) == (2, True)
    assert said in errors


def test_a_careless_command_is_noticed(monkeypatch):
    monkeypatch.setattr("elections.cli.flags._amount", lambda _flag, text: text and int(text))
    assert "ValueError" in report(faults_of("count", [{"--budget": "²"}]))
