"""Answers about a team in sentences. None says that a plan is impossible: only that it was not
seen."""

from collections.abc import Collection
from dataclasses import dataclass, field

from explanations.engine.teams.asking import Answer, Failure, Need
from explanations.engine.teams.plans import Deed, History, Wish
from explanations.engine.teams.team import Fact, Team
from explanations.engine.voice import Voice


@dataclass(frozen=True)
class Wording:
    team: Team
    voice: Voice = field(default_factory=Voice)

    def task(self, name: str) -> str:
        return self.voice.gettext(self.team.tasks[name])

    def crew(self, agents: Collection[str]) -> str:
        say = self.voice.gettext
        names = [say(words) for agent, words in self.team.agents.items() if agent in agents]
        return self.voice.listing(names) or say("nobody")

    def step(self, step: Wish | Deed) -> str:
        say = self.voice.gettext
        template = say("%(task)s, by %(crew)s")
        if step.agents is None:
            template = say("%(task)s, by anyone")
        elif len(step.agents) == 1:
            template = say("%(task)s, by %(crew)s alone")
        return template % {"task": self.task(step.task), "crew": self.crew(step.agents or ())}

    def steps(self, history: History) -> list[str]:
        return ["; ".join(map(self.step, sorted(deeds))) for deeds in history]

    def verdict(self, answer: Answer) -> str:
        say, number = self.voice.gettext, self.voice.number
        if answer.followed:
            template = say("The team did this in %(followed)s of %(watched)s missions.")
        elif answer.is_seen:
            template = say(
                "The team does this, but rarely. It was in none of the first %(watched)s "
                "missions, and turned up in extra try number %(sampled)s."
            )
        elif answer.sampled:
            template = say(
                "We never saw the team do this: not in %(watched)s missions, and not in "
                "%(sampled)s extra tries aimed at this plan."
            )
        else:
            template = say("We never saw the team do this in %(watched)s missions.")
        counts = {"followed": answer.followed, "watched": answer.watched, "sampled": answer.sampled}
        return template % {name: number(count) for name, count in counts.items()}

    def failing_step(self, answer: Answer) -> str:
        if answer.failure is None:
            return ""
        return self.voice.gettext("The plan first fails at step %(number)s: %(step)s.") % {
            "number": self.voice.number(answer.failure.place + 1),
            "step": self.step(answer.plan[answer.failure.place]),
        }

    def reasons(self, answer: Answer) -> list[str]:
        if (failure := answer.failure) is None:
            return []
        say, wish = self.voice.gettext, answer.plan[failure.place]
        values = {"task": self.task(wish.task), "crew": self.crew(wish.agents or ())}
        if not failure.crews:
            return [say("Nobody ever dealt with %(task)s.") % values]
        if failure.is_tied:
            template = say(
                "At this point, the team only ever finished with %(task)s at the same moment as "
                "another task in the plan."
            )
            return [template % values]
        reasons = self._about_crew(failure, wish) if failure.is_wrong_crew else []
        if failure.needs:
            if wish.agents is None or failure.is_wrong_crew:
                template = say("We only saw the team deal with %(task)s when %(needs)s.")
            else:
                template = say("We only saw %(crew)s deal with %(task)s when %(needs)s.")
                if len(wish.agents) == 1:
                    template = say("We only saw %(crew)s deal with %(task)s alone when %(needs)s.")
            needs = say(", or when ").join(map(self._need, failure.needs))
            reasons += [
                template % (values | {"needs": needs}),
                say("That was never so at this point in the plan."),
            ]
        elif failure.is_mistimed:
            template = say(
                "We only saw this happen with %(task)s at other points, and found no short rule "
                "for when."
            )
            reasons.append(template % values)
        return reasons

    def _about_crew(self, failure: Failure, wish: Wish) -> list[str]:
        say, asked = self.voice.gettext, wish.agents or frozenset()
        missing = frozenset.intersection(*failure.crews) - asked
        strangers = asked.difference(*failure.crews)
        fewest, most = min(map(len, failure.crews)), max(map(len, failure.crews))
        found = []
        if missing:
            found.append(say("We never saw the team deal with %(task)s without %(missing)s."))
        elif len(asked) < fewest:
            found.append(say("It always took at least %(fewest)s of them to deal with %(task)s."))
        if strangers:
            found.append(say("We never saw %(strangers)s help with %(task)s."))
        elif len(asked) > most:
            found.append(say("It never took more than %(most)s of them to deal with %(task)s."))
        values = {
            "task": self.task(wish.task),
            "missing": self.crew(missing),
            "strangers": self.crew(strangers),
            "fewest": self.voice.number(fewest),
            "most": self.voice.number(most),
            "crews": say(", or ").join(map(self.crew, failure.crews)),
        }
        return [
            each % values for each in found or [say("Only these dealt with %(task)s: %(crews)s.")]
        ]

    def _need(self, need: Need) -> str:
        return self.voice.listing([self._fact(fact, is_so) for fact, is_so in need.items()])

    def _fact(self, fact: Fact, is_so: bool) -> str:
        say, task = self.voice.gettext, self.task(fact.task)
        if fact.agent is not None:
            helped = say("%(agent)s had helped with %(task)s")
            template = helped if is_so else say("%(agent)s had not helped with %(task)s")
            return template % {"agent": self.crew([fact.agent]), "task": task}
        if fact.later is not None:
            first = say("the team had dealt with %(task)s and then with %(later)s")
            other = say("the team had not dealt with %(task)s and then with %(later)s")
            return (first if is_so else other) % {"task": task, "later": self.task(fact.later)}
        done = say("%(task)s had been dealt with")
        return (done if is_so else say("%(task)s had not been dealt with yet")) % {"task": task}
