"""Moving through the pages, keeping all that is typed."""

import copy
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from negotiation.engine.scenario import Domain, Preferences
from negotiation.instrument import forms
from negotiation.instrument.answers import Answers, digest
from negotiation.instrument.checking import CHECKS
from negotiation.instrument.review import Review

LONGEST_ENTRY = 40


class Instrument:
    """Apply one request to a draft. Store `.draft` after every POST.

    A POST names the page it came from, so a double click or the browser's Back button repeats
    that page and never answers the next. Once committed, a draft no longer changes.
    """

    def __init__(
        self,
        domain: Domain,
        draft: Mapping[str, Any] | None,
        data: Mapping[str, Any] | None = None,
        *,
        seed: int,
        ask_least: bool = False,
        checks: int = CHECKS,
        rule: str = "nash",
        foresees: bool = True,
    ) -> None:
        self.domain, self.seed, self.rule = domain, seed, rule
        self.ask_least, self.checks = ask_least, checks
        self.foresees = foresees
        self.draft: dict[str, Any] = {"typed": {}, "turn": 0} | copy.deepcopy(dict(draft or {}))
        self.is_save = data is not None and data.get("do") == "save"
        self.answers = self._read()
        if data is not None and not self.draft.get("committed"):
            self._apply(data)

    @property
    def page(self) -> str:
        pages = self.answers.open_pages
        wanted: str = self.draft.get("page", self.answers.names[0])
        return wanted if wanted in pages else [*pages][-1]

    @property
    def form(self) -> forms.Page:
        return self.answers.open_pages[self.page]

    @property
    def errors(self) -> list[str]:
        """Why the page was refused. A half-filled page that was only saved has none."""
        if not self.draft.get("refused"):
            return []
        return [str(message) for messages in self.form.errors.values() for message in messages]

    @property
    def preferences(self) -> Preferences | None:
        is_done = self.draft.get("committed") and "review" in self.answers.open_pages
        return self.answers.stated if is_done else None

    @property
    def consistency(self) -> float | None:
        """The share of the check's choices that the numbers predict. None without a check."""
        return self.answers.consistency

    @property
    def first_consistency(self) -> float | None:
        """The same, before the person saw the result and could revise."""
        return self.draft.get("first_consistency")

    @property
    def first_preferences(self) -> Preferences | None:
        """What the person had stated before the review could change their mind."""
        first = self.draft.get("first_preferences")
        return Preferences.from_json(first) if first else None

    @property
    def step(self) -> int:
        return self.answers.names.index(self.page) + 1

    @property
    def template(self) -> str:
        return f"negotiation/instrument/{self.form.template}.html"

    @property
    def showing(self) -> str:
        """Tells a reload of this page from any other page, person or visit."""
        return digest(self.seed, self.domain, self.page, self.draft["turn"])

    @cached_property
    def review(self) -> Review:
        return Review(self.answers, self.rule, self.foresees)

    def _read(self) -> Answers:
        typed = dict(self.draft["typed"])
        return Answers(self.domain, typed, self.seed, self.ask_least, self.checks)

    def _apply(self, data: Mapping[str, Any]) -> None:
        source = str(data.get("instrument_page"))
        # A background save may arrive after its page has been left.
        if source not in self.answers.open_pages or (self.is_save and source != self.page):
            return
        for name in self.answers.open_pages[source].fields:
            if name in data:
                # PostgreSQL cannot keep a NUL in JSON.
                self.draft["typed"][name] = str(data[name])[:LONGEST_ENTRY].replace("\0", "")
        self.answers = self._read()
        self.draft |= {"page": source, "refused": False}
        if not self.is_save:
            self.draft["turn"] += 1
            self._move(source, str(data.get("do", "next")))

    def _move(self, source: str, action: str) -> None:
        names, pages = self.answers.names, self.answers.open_pages
        place = names.index(source)
        if action == "back":
            self.draft |= {"page": names[max(0, place - 1)], "revising": False}
        elif action.startswith("change:"):
            if (wanted := action.removeprefix("change:")) in pages:
                self.draft |= {"page": wanted, "revising": True}
        elif not pages[source].is_valid():
            self.draft["refused"] = True
        elif source == "review":
            self.draft["committed"] = action == "commit"
        else:
            self.draft["page"] = [*pages][-1] if self.draft.get("revising") else names[place + 1]
            if self.page == "review":
                self.draft.setdefault("first_consistency", self.consistency)
                self.draft.setdefault("first_preferences", self.answers.stated.to_json())
