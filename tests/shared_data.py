"""Public data kept beside the checkout. Tests that read it skip where it is absent."""

from pathlib import Path

import pytest

ELECTIONS = Path(__file__).resolve().parents[2] / "shared" / "data" / "elections"

needs_shared_data = pytest.mark.skipif(not ELECTIONS.is_dir(), reason="../shared is absent")
