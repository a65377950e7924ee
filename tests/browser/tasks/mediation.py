"""Stating preferences, and making and answering offers."""

import re

from playwright.sync_api import expect

from tests.browser.keyboard import Inspector
from tests.browser.test_keyboard import printed


def enter(site, open_page, key):
    party = Inspector(open_page, printed(site, f"mediations/{key}/"))
    party.send("Open my private page")
    return party


def state_preferences(party):
    for issue, points in {"Salary": "50", "Vacation": "30", "Stock": "20"}.items():
        party.write(issue, points)
    party.send("Continue")
    for _issue in range(3):
        points = party.page.get_by_role("slider")
        party.reach(points.first)  # Tab stops once on a curve, and the arrows move along it.
        party.keys(*["ArrowRight"] * (points.count() - 1), "End")
        expect(points.last).to_have_attribute("aria-valuenow", "100")
        party.send("Continue")
    party.choose(party.named("radio", "No, any deal is better than none"))
    party.send("Continue")
    for offer in party.named("radio", "Offer A").all():
        party.choose(offer)
    party.send("Continue")
    party.send("Confirm my answers")


def test_questioning_a_mediator_offering_and_accepting(site, open_page):
    party = enter(site, open_page, "de0000000700")
    state_preferences(party)
    party.unfold("Why the mediator chose its deal")
    party.reach(party.named("combobox", "Stock"))
    party.keys("End")
    party.send("Why not this instead?")
    party.send("Offer it anyway")
    party.send("Send this offer")
    party.unfold("Earlier offers")
    party.send(re.compile("Accept this deal|Go back to offer 1"))
    party.send(re.compile("Yes, I accept|Send this offer"))
    party.send("See the agreement to print")
    party.reach(party.named("button", "Print the agreement"))


def test_bargaining(site, open_page):
    party = enter(site, open_page, "de0000000701")
    state_preferences(party)
    total = party.page.locator("[data-total] output")
    before = total.inner_text()
    party.reach(party.named("combobox", "Vacation"))
    party.keys("ArrowUp")
    expect(total).not_to_have_text(before)
    party.send("Send this offer")
    party.sees("has made you an offer")
    party.send("Accept this offer")
    party.sees("You have a deal")
    party.send("Privacy")
    party.send("Forget me on this device")


def test_choosing_a_place_with_a_counter_proposal(site, open_page):
    party = enter(site, open_page, "de0000000702")
    for place, points in {"library": "90", "health": "5", "Mill": "40", "school": "0"}.items():
        party.write(place, points)
    party.send("Check my answers")
    party.send("Send my answers")
    party.select("Why not this option?")
    party.send("Ask the mediator")
    party.unfold("Make a counter-proposal")
    party.select("I propose", steps=2)
    party.send("Propose and accept this")
    party.sees("Counter-proposal 1")


def test_sharing_out_an_inheritance(site, open_page):
    heir = enter(site, open_page, "de0000000703")
    for thing in ("piano", "The car", "albums", "clock", "boat", "rings"):
        heir.write(thing, "10")
    heir.send("Check my answers")
    heir.send(re.compile("Confirm|Send my answers"))
    heir.unfold("Why this, in your own numbers")
    heir.send("Accept this proposal")
    heir.sees("See and print the agreement")
