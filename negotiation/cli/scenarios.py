"""Reading a scenario's three files, so that an error names the file at fault."""

from pathlib import Path

from foundation.tables.text import read_file
from foundation.terminal import refusing_bad_input
from negotiation.engine import genius
from negotiation.engine.scenario import Domain, Preferences


def read_scenario(domain_file: Path, a: Path, b: Path) -> tuple[Domain, Preferences, Preferences]:
    with refusing_bad_input(domain_file):
        domain = genius.read_domain(read_file(domain_file, genius.MAX_BYTES))

    def profile(file: Path) -> Preferences:
        with refusing_bad_input(file):
            return genius.read_profile(read_file(file, genius.MAX_BYTES), domain)

    return domain, profile(a), profile(b)
