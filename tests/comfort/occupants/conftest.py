from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.comfort.occupants.office import MONDAY, Office


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=MONDAY)
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def office(db, clock):
    return Office()
