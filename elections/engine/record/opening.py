"""Checking a contest, as it was counted, against the document fixed at opening."""

import hashlib
from collections.abc import Iterable
from fractions import Fraction

from elections.engine.profile import Option
from elections.engine.record.documents import Difference, Document, first_difference
from foundation.messages import _

WITHDRAWAL = "option_withdrawn"

TIE_PROCEDURE = (
    "A tie goes to the lower cost (the higher, if dearer_first), then to more votes, then by lot. "
    "In the lot, the option with the lowest SHA-256 of SEED:ID comes first. The seed is published "
    "with the result, and its SHA-256 is seed_sha256."
)


def sealed(contest: Document) -> Document:
    """Without the seed, which is still secret, and the withdrawals, which come later."""
    method = {key: value for key, value in contest["method"].items() if key != "withdrawn"}
    method["ties"] = {key: value for key, value in method["ties"].items() if key != "seed"}
    return contest | {"method": method}


def options_of(contest: Document) -> tuple[Option, ...]:
    return tuple(
        Option(o["id"], Fraction(o["cost"]), o["title"], tuple(o["categories"]), o["district"])
        for o in contest["options"]
    )


def require_as_opened(opening: Document, contest: Document, log: Iterable[Document]) -> None:
    fixed = next((entry for entry in opening["contests"] if entry["id"] == contest["id"]), None)
    if found := first_difference(sealed(contest), fixed, "contest"):
        raise Difference(
            _("The count used %(one)s for “%(place)s”, but %(other)s was fixed at the opening."),
            line=None,
            **found,
        )
    method = contest["method"]
    if hashlib.sha256(method["ties"]["seed"].encode()).hexdigest() != opening["seed_sha256"]:
        raise Difference(_("The seed of the lot is not the one that was sealed at the opening."))
    announced = {
        act["details"]["option"]
        for act in log
        if act["kind"] == WITHDRAWAL and act["details"]["contest"] == contest["id"]
    }
    for option in sorted(announced ^ set(method["withdrawn"])):
        raise Difference(
            _("The count and the public log differ on whether “%(id)s” was withdrawn."), id=option
        )
