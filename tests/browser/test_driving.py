"""Crossings in a real browser. Its clock is driven by the test, so none takes its real time."""

import json
import random

from playwright.sync_api import expect

from driving.engine import episodes, street
from driving.engine.levels import ALL_LEVELS, Levels
from driving.engine.policies import policy
from tests.browser.steps import click

# Ten pictures a second, as on a very slow phone. The test gives each its time.
FRAMES_BY_HAND = """
let waiting = [], now = 0;
window.requestAnimationFrame = (draw) => waiting.push(draw);
window.cancelAnimationFrame = () => (waiting = []);
window.pass = (seconds) => {
  for (let frame = 0; frame < 10 * seconds; frame++) {
    now += 100;
    waiting.splice(0).forEach((draw) => draw(now));
  }
};
"""
TO_THE_END = f"pass({street.MAX_TICKS // street.TICKS_PER_SECOND + 3})"
PLAY = """async (cases) => {
  const { advance, isOver, written } = await import("/static/js/street-model.js");
  return JSON.stringify(JSON.parse(cases).map(({ game, walks }) => {
    const states = [game.start];
    while (!isOver(game, states.at(-1))) {
      states.push(advance(game, states.at(-1), walks[states.length - 1]));
    }
    return states.map(written);
  }));
}"""


def begin(page, how):
    page.add_init_script(FRAMES_BY_HAND)
    page.goto("/driving/")
    page.get_by_label(how).check()
    page.get_by_role("button", name="Go to the street").press("Enter")


def enter_on(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def start(page, number):
    expect(page.get_by_role("heading", name=f"Crossing {number} of 5")).to_be_visible()
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    page.wait_for_load_state()
    enter_on(page, "Start")


def rate(page, *answers):
    page.get_by_role("button", name="Send my ratings").wait_for()
    page.wait_for_load_state()
    for question, answer in zip(
        page.get_by_role("main").get_by_role("group").all(), answers, strict=True
    ):
        question.get_by_label(answer, exact=True).check()
    enter_on(page, "Send my ratings")


def test_three_crossings_and_the_ratings_change_the_car(page, assert_accessible):
    begin(page, "Walk across")
    cars = []
    for number, answers in enumerate(
        [
            ("Much too fast", "Pressed on too much", "A little too jerky"),
            ("Much too slow", "Just right", "Much too stiff"),
            ("Just right", "Just right", "Just right"),
        ],
        1,
    ):
        start(page, number)
        cars.append(json.loads(page.locator("#street-game").text_content())["policy"])
        page.context.set_offline(True)
        page.keyboard.down("ArrowDown")
        page.evaluate("pass(5)")
        page.context.set_offline(False)
        page.evaluate(TO_THE_END)
        page.keyboard.up("ArrowDown")
        rate(page, *answers)
    levels = [Levels(0, 0, 0), Levels(-2, -2, 1), Levels(0, -2, -1)]
    assert cars == [policy(each).for_browser() for each in levels]
    assert cars[0] != cars[1] != cars[2]

    click(page.get_by_role("link", name="See how your ratings changed the car"))
    expect(page.locator("td.number")).to_have_text([str(n) for each in levels for n in each])
    click(page.get_by_role("link", name="Replay crossing 2"))
    page.get_by_label("Moment").fill("30")
    expect(page.locator("[data-caption]")).to_contain_text("3.0 s: The pedestrian is on the road")
    enter_on(page, "Play")
    page.evaluate("pass(1.1)")
    expect(page.get_by_label("Moment")).to_have_value("40")
    assert_accessible(page)


def test_a_phone_walks_by_touch_and_repeats_a_crossing_broken_off(phone_page, assert_accessible):
    page = phone_page
    begin(page, "Walk across")
    start(page, 1)
    page.evaluate("pass(3)")
    first = page.locator("[name=trial]").input_value()
    with page.expect_response(lambda answer: "do=break_off" in (answer.request.post_data or "")):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    enter_on(page, "Do it again")
    expect(page.locator("[name=trial]")).not_to_have_value(first)

    start(page, 1)
    pad = page.locator("[data-pad]").bounding_box()
    thumb = {"x": pad["x"] + 0.9 * pad["width"], "y": pad["y"] + 0.55 * pad["height"]}
    touch = {"type": "touchStart", "touchPoints": [thumb]}
    page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
    page.evaluate("pass(5)")
    assert_accessible(page)
    # The connection drops just as the crossing is sent, and a reload still has it.
    page.evaluate("document.forms[0].requestSubmit = () => {}")
    page.evaluate(TO_THE_END)
    page.reload()
    expect(page.get_by_text("finished, but not yet saved")).to_be_visible()
    assert set(page.locator("[name=walks]").input_value()) == {str(street.CROSS)}
    enter_on(page, "Rate the car")
    expect(page.get_by_role("button", name="Send my ratings")).to_be_visible()


def test_watching_and_crossing_in_words(page, open_page):
    begin(page, "Only watch")
    start(page, 1)
    page.evaluate(TO_THE_END)
    expect(page.get_by_role("button", name="Send my ratings")).to_be_visible()

    plain = open_page(java_script_enabled=False)
    begin(plain, "Walk across")
    enter_on(plain, "Cross in words instead")
    enter_on(plain, "Walk forward")
    expect(plain.get_by_text("You are on the road")).to_be_focused()
    enter_on(plain, "Stay here until the end")
    expect(plain.get_by_role("button", name="Send my ratings")).to_be_visible()


def test_the_browser_and_the_server_agree_on_every_step(page):
    """Every policy, against simulated walkers and ones who wander in all directions."""
    cases, expected = [], []
    for seed, levels in enumerate(ALL_LEVELS):
        chance = random.Random(seed)
        ways = chance.choices([*range(len(street.WALKS)), 3, 3, 3, 3], k=street.MAX_TICKS)
        wandering = [ways[tick // 7] for tick in range(street.MAX_TICKS)]
        walks = wandering if seed % 2 else episodes.simulate(levels, seed).walks
        cases.append({"game": game_of(policy(levels).for_browser(), seed), "walks": walks})
        expected.append(episodes.play(levels, seed, walks).states)
    # A learned car seldom scrapes a kerb or stands for ever. These, which hold one action, do.
    for action in range(len(street.ACTIONS)):
        layer = {"weights": [[]] * 9, "biases": [int(each == action) for each in range(9)]}
        walks = [street.CROSS] * 50 + [action] * (street.MAX_TICKS - 50)
        for walked in (walks, walks[:50] + [street.STAND] * street.MAX_TICKS):
            cases.append({"game": game_of({"layers": [layer]}, action), "walks": walked})
            states = [street.start(action)]
            while street.outcome(states[-1]) is street.Outcome.RUNNING:
                states.append(street.step(states[-1], action, walked[len(states) - 1]))
            expected.append(states)
    assert {street.outcome(states[-1]) for states in expected} == {
        "arrived",
        "collided",
        "timed_out",
    }
    page.goto("/driving/")
    played = json.loads(page.evaluate(PLAY, json.dumps(cases)))
    for seen, states in zip(played, expected, strict=True):
        assert seen == [" ".join(map(str, state)) for state in states]


def game_of(car, seed):
    return {"street": street.for_browser(), "start": street.start(seed)._asdict(), "policy": car}
