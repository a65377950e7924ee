import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from cmas_site.cli import app
from foundation.messages import InputError
from negotiation.engine import genius
from negotiation.engine.scenario import Domain, Issue, Preferences
from tests.shared_data import ELECTIONS, needs_shared_data

SCENARIOS = ELECTIONS.parent / "negotiation"
DOMAIN = Domain((Issue("Café", ("tea", "green tea")), Issue("Hours", ("2", "3", "4"), True)))
PROFILE = """<utility_space><objective index="0">
<issue index="1" name="Café" type="discrete">
<item value="tea" evaluation="1"/><item value="green tea" evaluation="4"/></issue>
<issue index="2" name="Hours" type="integer" lowerbound="2" upperbound="4">
<evaluator ftype="linear" offset="1.0" slope="-0.6"/></issue>
<weight index="2" value="0.3"/><weight index="1" value="0.1"/>
</objective><reservation value="0.2"/></utility_space>"""
WORTH = ((Fraction(1, 16), Fraction(1, 4)), (Fraction(3, 4), Fraction(3, 10), 0))
TEA, GREEN = '<item value="tea" evaluation="1"/>', '<item value="green tea" evaluation="4"/>'


def edited(old, new):
    assert old in PROFILE
    return PROFILE.replace(old, new).encode()


@pytest.mark.parametrize(
    "data",
    [
        PROFILE.encode(),
        PROFILE.encode("utf-8-sig"),
        PROFILE.encode("utf-16"),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>{PROFILE}'.encode("latin-1"),
        f'<?xml version="1.0" encoding="UTF-8"?>{PROFILE}'.encode("utf-16"),
        f'<?xml version="1.0" encoding="UTF-16"?>{PROFILE}'.encode(),
        f'<?xml version="1.0" encoding="UTF-16"?>{PROFILE}'.encode("utf-16-be"),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>{PROFILE}'.encode("utf-8-sig"),
        PROFILE.replace("0.", "0,").encode(),
        edited('"0.3"', '"0,300"'),
        PROFILE.upper().encode(),
        edited("Café", "Cafe\N{COMBINING ACUTE ACCENT}"),
        edited("green tea", " green  tea"),
        edited(TEA + GREEN, GREEN + TEA),
        edited(' type="discrete"', ""),
        edited("<utility_space>", '<utility_space xmlns="urn:example">'),
        edited('"0.3"', '" 3.0E-1"'),
        edited('"0.3"', '"0.3" fraction="1/3"'),
        edited("</objective>", '<weight index="0" value="1"/></objective>'),
        edited('offset="1.0" slope="-0.6"', 'parameter0="2.2" parameter1="-0.6"'),
        edited(' lowerbound="2" upperbound="4">', '><range lowerbound="2" upperbound="4"/>'),
    ],
    ids=lambda data: "",
)
def test_every_spelling_of_a_profile_is_read_alike(data):
    profile = genius.read_profile(data, DOMAIN)
    assert (profile.worth, profile.reservation) == (WORTH, Fraction(1, 5))


def test_issues_are_matched_by_name_rather_than_place():
    assert genius.read_domain(PROFILE.encode()) == DOMAIN
    assert genius.read_profile(PROFILE.encode(), Domain(DOMAIN.issues[::-1])).worth == WORTH[::-1]


def test_an_issue_without_weight_may_be_worth_nothing():
    data = edited('offset="1.0"', 'offset="0"').replace(b'"0.3"', b'"0"')
    assert genius.read_profile(data, DOMAIN).worth == ((Fraction(1, 4), 1), (0, 0, 0))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b" " * (genius.MAX_BYTES + 1), "too big"),
        (b"<html/>", "not a GENIUS"),
        (b"<a>" * 50_000 + b"</a>" * 50_000, "not a GENIUS"),
        (b'<?xml version="1.0" encoding="nonsense"?><a/>', "encoding"),
        (b'<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "entities"),
        (edited("</objective>", ""), "Line 7: This is not well-formed XML: mismatched tag"),
        (genius.write_domain(DOMAIN), "no weights"),
        (edited("</objective>", "<ufun/></objective>"), "nonlinear"),
        (edited("integer", "real"), "Hours is of type “real”"),
        (edited('upperbound="4"', 'upperbound="1e30"'), "Hours has too many levels"),
        (edited('upperbound="4"', 'upperbound="4.5"'), "whole numbers"),
        (edited('upperbound="4"', 'upperbound="5"'), "profile has “Hours: 5”"),
        (edited("Hours", "Days"), "domain has “Hours”"),
        (edited(TEA, ""), "domain has “Café: tea”"),
        (edited(TEA, TEA * 2), "level tea twice"),
        (edited(' evaluation="1"', ""), "Café: tea has no evaluation"),
        (edited('evaluation="1"', 'evaluation="-1"'), "Café is worth less than 0"),
        (edited('offset="1.0"', 'offset="0"'), "Every level of issue Hours is worth 0"),
        (edited("linear", "triangular"), "Hours needs a linear"),
        (edited('"0.3"', '"1,500"'), "is “1,500”"),
        (PROFILE.encode("latin-1"), "Line 2: This is not text in the UTF-8 encoding"),
        (edited('"0.3"', '"NaN"'), "is “NaN”"),
        (edited('"0.3"', '"1e999999999"'), "Write a number"),
        (edited('"0.3"', '"-0.3"'), "weight of Hours is less than 0"),
        (edited('<weight index="2" value="0.3"/>', ""), "Hours needs an index"),
        (edited("</objective>", '<weight index="7" value="1"/></objective>'), "index 7"),
        (edited("</objective>", '</objective><reservation value="0"/>'), "given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_profile_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        genius.read_profile(data, DOMAIN)


shares = st.fractions(0, 1, max_denominator=100)


@settings(max_examples=30)
@given(
    st.text("<>&\"' \né日a", max_size=8),
    st.tuples(shares, shares).filter(any),
    st.tuples(st.tuples(shares, shares).filter(any), st.tuples(*[shares] * 3).filter(any)),
    shares,
)
def test_what_is_written_is_read_back_exactly(name, weights, curves, reservation):
    domain = Domain((Issue(f"x{name}", (f"y{name}", "z")), DOMAIN.issues[1]))
    stated = Preferences(weights, curves, reservation)
    assert genius.read_domain(genius.write_domain(domain)) == domain
    read = genius.read_profile(genius.write_profile(stated, domain), domain)
    assert (read.worth, read.reservation) == (stated.worth, reservation)


def solve(folder, *flags):
    files = [str(folder / f"{name}.xml") for name in ("domain", "a", "b")]
    return CliRunner().invoke(app, ["negotiate", "solve", *files, *flags])


@needs_shared_data
def test_the_command_gives_every_answer_for_the_public_scenarios():
    cases = json.loads((SCENARIOS / "expected.json").read_text())
    assert len(cases) >= 6
    for expected in cases:
        found = json.loads(solve(SCENARIOS / expected.pop("scenario"), "--json").stdout)
        assert found["nash"].pop("tied") == 0
        assert {key: found[key] for key in expected} == expected


def test_the_command_tells_of_a_deal_of_no_deal_and_of_a_bad_file(tmp_path):
    (tmp_path / "domain.xml").write_bytes(genius.write_domain(DOMAIN))
    (tmp_path / "a.xml").write_bytes(PROFILE.encode())
    missing = solve(tmp_path)
    assert missing.exit_code == 2
    assert "b.xml: The file cannot be opened" in missing.stderr

    (tmp_path / "b.xml").write_bytes(PROFILE.encode())
    assert "green tea; 2" in solve(tmp_path, "--frontier").stdout
    best = {"utilities": [1, 1], "outcome": {"Café": "green tea", "Hours": "2"}}
    assert json.loads(solve(tmp_path, "--frontier", "--json").stdout)["frontier"] == [best]

    (tmp_path / "b.xml").write_bytes(edited('"0.2"', '"1"'))
    assert "No deal is acceptable" in solve(tmp_path).stdout
    none = solve(tmp_path, "--json")
    assert (none.exit_code, json.loads(none.stdout)["nash"]) == (0, None)
    assert "No deal is acceptable" in none.stderr
