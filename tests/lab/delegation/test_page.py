"""What a case's page draws."""

import re

from django.template.loader import render_to_string

from lab.delegation.engine.model import MODEL
from lab.delegation.engine.network import connect
from lab.delegation.engine.settings import Settings
from lab.delegation.page import context


def page(network, **values):
    outcome = MODEL.run(Settings(jobs=200, **values), network, 1, lambda done, total: None)
    return render_to_string("lab/delegation/detail.html", context(None, outcome.detail))


def test_the_trusted_chain_runs_from_the_top_to_the_good_partner():
    network = connect(
        {"top": 0, "bad": 1, "good": 0, "end": 0},
        {"top": [["bad"], ["good"]], "bad": [["end"]], "good": [["end"]]},
    )
    html = page(network, shifts=0)
    x = {name: at for at, name in re.findall(r'translate\((\d+) \d+\)"><title>(\w+)', html)}
    chain = re.findall(r'd="M(\d+) \d+L(\d+) \d+"[^>]*chains__trusted', html)
    assert chain == [(x["top"], x["good"]), (x["good"], x["end"])]
    assert "Perfect choices would finish 100%" in html
    assert "<bdi>bad</bdi>" in html


def test_names_are_drawn_where_they_fit_and_otherwise_numbered_and_stay_text():
    html = page(connect({"top": 0, "<b>Legal</b>": 0}, {"top": [["<b>Legal</b>"]]}))
    assert html.count(">&lt;b&gt;Legal&lt;/b&gt;</text>") == 4
    names = ["<b>Legal</b>", "Parks", "Roads", "Water"]
    html = page(connect(dict.fromkeys(["top", *names], 0), {"top": [[name] for name in names]}))
    assert "<b>" not in html
    assert "<li><bdi>&lt;b&gt;Legal&lt;/b&gt;</bdi></li>" in html
    assert html.count(">2</text>") == 4
    assert "Who took the blame" not in html


def test_a_wide_network_says_that_only_its_busiest_are_drawn():
    names = [f"a{n}" for n in range(30)]
    failure = {"top": 0} | dict.fromkeys(names, 1) | {"a29": 0}
    html = page(connect(failure, {"top": [[name] for name in names]}), shifts=0)
    assert "9 of 31 agents" in html
    assert ">a29</text>" in html


def test_a_link_that_skips_a_level_goes_round_it():
    network = connect({"top": 0, "mid": 0, "end": 0}, {"top": [["mid", "end"]], "mid": [["end"]]})
    html = page(network, shifts=0)
    [middle] = re.findall(r'translate\((\d+) \d+\)"><title>mid', html)
    [lane] = re.findall(r" (\d+) \d+V", html)
    [box] = set(re.findall(r'<rect x="-(\d+)"', html))
    assert abs(int(lane) - int(middle)) > int(box)
