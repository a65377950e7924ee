from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elections.engine.counting import count
from elections.engine.method import Method
from elections.engine.profile import Option, Profile
from explanations.engine.voice import Voice
from explanations.engine.votes.facts import Setting
from explanations.engine.votes.overview.certificate import certify, check
from explanations.engine.votes.overview.commentary import Commentary
from explanations.engine.votes.overview.flows import find_flows
from explanations.engine.votes.overview.groups import check_groups
from explanations.engine.votes.overview.payments import payments_of
from explanations.engine.votes.overview.replay import find_replay
from explanations.engine.votes.overview.spending import by_category, by_district, by_home
from explanations.engine.votes.wording.terms import Terms
from tests.elections.engine.strategies import every_kind

KINDS = every_kind()

# Six voters want a and b, four want c. Each has 10, so a and c win, and b's voters keep 10.
OPTIONS = [
    Option("a", Fraction(50), categories=("parks", "sport"), district="North"),
    Option("b", Fraction(50), categories=("parks",), district="North"),
    Option("c", Fraction(30), district="South"),
]
TOWN = Profile.of(OPTIONS, ["ab", "a", "c"], [5, 1, 4])
SHARES = Method("mes", budget=Fraction(100), completion="none")
MOST_VOTES = Method("greedy", budget=Fraction(100))


def failed(certificate):
    return {name for name, holds in certificate["checks"].items() if not holds}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=50)
@given(data=st.data())
def test_the_overview_of_any_election_holds(kind, data):
    profile, method = data.draw(KINDS[kind])
    counted = count(profile, method)
    every_true_count_passes_its_certificate(profile, counted)
    flows_add_up_to_each_cost_and_to_the_budget(profile, counted)
    a_replay_tells_every_step_once_and_no_rival_is_ahead(profile, counted)


def every_true_count_passes_its_certificate(profile, counted):
    certificate = certify(profile, counted)
    if counted.share is None and counted.method.rule != "phragmen":
        assert certificate is None
        return
    assert not failed(certificate)
    assert sorted(certificate["paid_for"] + certificate["outside"]) == sorted(counted.winners)
    leftover = {s.option for s in counted.steps if s.stage == "leftover" and s.outcome == "won"}
    assert leftover <= set(certificate["outside"])


def test_a_tampered_count_fails_the_certificate():
    true = count(TOWN, SHARES)
    first, second = true.steps
    assert not failed(certify(TOWN, true))

    def after(**changes):
        return failed(certify(TOWN, replace(true, **changes)))

    assert after(steps=(first,)) == {"none_affordable"}
    assert after(steps=(first, replace(second, option="b"))) == {"add_up", "none_affordable"}
    assert after(steps=(replace(first, value=first.value + Fraction(1, 10**30)), second)) == {
        "add_up"
    }
    assert after(share=Fraction(20)) == {"none_affordable"}
    extra = replace(second, option="b", stage="leftover")
    assert after(steps=(first, second, extra)) == {"within_budget"}


def test_tampered_payments_fail_the_certificate():
    true = count(TOWN, SHARES)
    for_a, for_c = payments_of(TOWN, true)
    by_others = replace(for_c, rows=for_a.rows, amount_of=for_a.amount_of * 0, amounts=[5])
    assert failed(check(TOWN, true, [for_a, by_others])) == {"only_chosen", "within_share"}


def flows_add_up_to_each_cost_and_to_the_budget(profile, counted):
    setting, flows = Setting.of(profile, counted), find_flows(profile, counted)
    amounts = np.array(flows["amounts"])
    assert (amounts >= 0).all()
    assert amounts.sum() == pytest.approx(float(setting.budget))
    assert sum(source["voters"] for source in flows["sources"]) == profile.voters
    assert sorted(o for t in flows["targets"] for o in t["options"]) == sorted(counted.winners)
    from_voters = [source["kind"] != "leftover" for source in flows["sources"]]
    for target, column in zip(flows["targets"], amounts.T, strict=True):
        cost = sum(map(setting.cost, target["options"]))
        due = setting.budget - counted.cost if target["kind"] == "unspent" else cost
        assert column.sum() == pytest.approx(float(due))
        if target["kind"] == "from-leftover":
            assert not column[from_voters].any()


def test_flows_show_who_paid_and_who_kept_their_share():
    flows = find_flows(TOWN, count(TOWN, SHARES))
    assert [(s["option"], s["voters"]) for s in flows["sources"]] == [("a", 6), ("c", 4)]
    assert np.allclose(flows["amounts"], [[50, 0, 10], [0, 30, 10]])
    assert not flows["pictured"]
    assert find_flows(TOWN, count(TOWN, MOST_VOTES))["pictured"]


def test_small_winners_are_folded_together():
    ids = list("abcdefghijkl")
    profile = Profile.of(ids, ids)
    flows = find_flows(profile, count(profile, Method("av", seats=12)))
    assert [len(target["options"]) for target in flows["targets"]] == [1] * 8 + [4]
    assert [source["voters"] for source in flows["sources"]] == [1, 1, 1, 1, 8]


def a_replay_tells_every_step_once_and_no_rival_is_ahead(profile, counted):
    replay = find_replay(profile, counted)
    if counted.method.rule in ("pav", "cc"):
        have = Counter()
        for marks, weight in profile.ballots:
            have[sum(profile.options[c].id in counted.winners for c in marks)] += weight
        assert +Counter(dict(enumerate(replay["voters_by_winners"]))) == have
        return
    frames = replay["frames"]
    assert [place for f in frames for place in f["steps"]] == list(range(len(counted.steps)))
    commentary = Commentary(Terms(Setting.of(profile, counted), Voice()))
    out = dict(frames[0]["dropped"])
    for frame in frames[1:-1]:
        step = counted.steps[frame["steps"][0]]
        assert "%(" not in commentary.sentence(frame) + commentary.headline(frame)
        assert bool(commentary.tie(frame)) == bool(step.tied and step.outcome == "won")
        if frame["standings"]:
            (own, strength), *rivals = frame["standings"]
            assert own == step.option
            assert all(value <= strength for _rival, value in rivals)
            if step.stage in ("shares", "seq-pav"):
                level = [rival for rival in step.tied if out.get(rival) != "over-budget"]
                assert [rival for rival, value in rivals if value == strength] == level[:4]
        if step.outcome == "won" and step.option in out:
            assert out[step.option] == "cannot-pay"
            assert step.stage != "shares"
        out |= frame["dropped"]


def test_a_replay_names_who_drops_out_and_when():
    _start, first, second, _end = find_replay(TOWN, count(TOWN, SHARES))["frames"]
    assert first["standings"] == [("a", 6), ("b", 5), ("c", 4)]
    assert first["dropped"] == [("b", "cannot-pay")]
    assert second["standings"] == [("c", 4)]


def test_a_failed_check_names_the_group_left_out():
    (found,) = check_groups(TOWN, count(TOWN, MOST_VOTES))
    assert (found["verdict"], found["voters"], found["options"]) == ("fails", 4, ["c"])
    assert found["deserved"] == "40"
    assert check_groups(TOWN, count(TOWN, SHARES))[0]["verdict"] == "holds"


def test_an_option_that_could_not_win_leaves_nobody_out():
    profile = Profile.of("abc", ["ab", "c"], [5, 5])
    method = Method("av", seats=2, ties=replace(SHARES.ties, drawn=("a", "b")))

    def verdicts(method, **limit):
        return [c["verdict"] for c in check_groups(profile, count(profile, method), **limit)]

    assert verdicts(method) == ["fails"] * 4
    assert verdicts(replace(method, withdrawn=("c",))) == ["holds"] * 4
    assert verdicts(method, time_limit=-1) == ["fails", "out-of-time", "out-of-time", "fails"]


def test_the_checks_do_not_apply_to_points():
    profile = Profile.of(OPTIONS, [{"a": 2}])
    assert check_groups(profile, count(profile, SHARES)) == []


def test_spending_is_set_against_votes():
    counted = count(TOWN, SHARES)
    assert [tuple(s.values()) for s in by_district(TOWN, counted)] == [
        ("North", 11 / 15, 50 / 80),
        ("South", 4 / 15, 30 / 80),
    ]
    assert [tuple(s.values()) for s in by_category(TOWN, counted)] == [
        ("parks", 8 / 15, 25 / 80),
        ("sport", 3 / 15, 25 / 80),
        ("", 4 / 15, 30 / 80),
    ]


def homes_shown(districts):
    profile = Profile.of(OPTIONS, [ballot for ballots in districts.values() for ballot in ballots])
    counted = count(profile, MOST_VOTES)
    homes = {name: Profile.of(OPTIONS, ballots).ballots for name, ballots in districts.items()}
    return by_home(profile, counted, homes), set(counted.winners)


def test_a_district_gets_the_part_of_each_winner_that_its_voters_make_up():
    shown, _winners = homes_shown({"East": ["a"] * 300, "West": ["a"] * 100 + ["c"] * 100})
    assert [tuple(s.values()) for s in shown["slices"]] == [
        ("East", 0.6, 0.47),
        ("West", 0.4, 0.53),
    ]


@settings(max_examples=300)
@given(
    st.dictionaries(
        st.sampled_from(["", "East", "West", "Hill"]),
        st.lists(st.sampled_from(["a", "a", "ab", "b", "c", ""]), min_size=5, max_size=12),
        min_size=2,
    )
)
def test_no_figure_by_home_rests_on_fewer_than_five_voters(districts):
    shown, winners = homes_shown(districts)
    if shown is None:
        return
    served = {name: sum(bool(winners & set(b)) for b in bs) for name, bs in districts.items()}
    named = {part["name"] for part in shown["slices"]} - {""}
    assert all(served[name] >= 5 for name in named)
    if rest := served.keys() - named:
        assert sum(served[name] for name in rest) >= 5
    assert shown["rounded_to"] * sum(served.values()) >= 5
    for part in shown["slices"]:
        for figure in (part["asked"], part["got"]):
            steps = figure / shown["rounded_to"]
            assert steps == pytest.approx(round(steps))
