"""Every ballot in the box belongs to someone who voted, and nobody who voted is left out."""

from elections.engine.record.documents import Difference, Document
from foundation.messages import _


def require_matching(turnout: Document) -> None:
    paper = turnout["paper"]
    if not paper["entered"] <= paper["struck_off"] == turnout["voted_on_paper"]:
        raise Difference(
            _(
                "Voters marked as having voted on paper: %(voters)s. The paper return has "
                "%(struck_off)s struck off and %(entered)s papers entered."
            ),
            voters=turnout["voted_on_paper"],
            struck_off=paper["struck_off"],
            entered=paper["entered"],
        )
    expected = turnout["voted_online"] + paper["entered"] - paper["spoilt"]
    if turnout["ballots"] != expected:
        raise Difference(
            _("Ballots in the box: %(found)s. By the list of who voted it should be %(expected)s."),
            found=turnout["ballots"],
            expected=expected,
        )
