"""What a participant brings back from a discussion."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from deliberation.models import PollAnswer, Seat, Stage
from studies.definition.variables import Value, Variable
from studies.models import Speaker
from studies.tasks.decisions import Candidate

_POLLS = {"before": Stage.Kind.OPENING_POLL, "after": Stage.Kind.CLOSING_POLL}
_AGREEMENT = (
    "The mean, over the others in the discussion, of options that both ticked as a share of "
    "options that either ticked (Jaccard). 1 is full agreement."
)


def variables(prefix: str, options: Sequence[Candidate]) -> Iterator[Variable]:
    yield Variable(f"{prefix}_took_part", "Was in a room with somebody else", "boolean")
    yield Variable(f"{prefix}_stayed", "Stayed until the discussion ended", "boolean")
    yield Variable(
        f"{prefix}_group",
        "Discussion",
        "text",
        note="People in the same discussion are not independent: cluster by this.",
    )
    for name, label in (
        ("met", "Other people met in rooms"),
        ("messages", "Messages written"),
        ("words", "Words written in the chat"),
        ("arguments", "Points made for or against"),
        ("changed", "Options ticked in one poll and not in the other"),
    ):
        yield Variable(f"{prefix}_{name}", label, "integer", least=0)
    for when in _POLLS:
        name, label = f"{prefix}_agreement_{when}", f"Agreement with the others {when} talking"
        yield Variable(name, label, "number", least=0, most=1, note=_AGREEMENT)
        for option in options:
            label = f"Ticked {when} talking: {option.title}"
            yield Variable(f"{prefix}_{when}_{option.name}", label, "boolean")


def measure(speaker: Speaker, options: Sequence[Candidate]) -> dict[str, Value]:
    """By the variables' names, without their prefix. An unanswered poll leaves its own out."""
    person = speaker.person
    rooms = person.seats.filter(attended=True).values("room")
    company = Seat.objects.filter(room__in=rooms, attended=True).exclude(participant=person)
    met = len(set(company.values_list("participant", flat=True)))
    said = list(person.messages.values_list("text", flat=True))
    found: dict[str, Value] = {
        "took_part": met > 0,
        "stayed": not person.has_left and _was_in_last_round(speaker),
        "group": f"d{speaker.discussion}",
        "met": met,
        "messages": len(said),
        "words": sum(len(text.split()) for text in said),
        "arguments": person.arguments.count(),
    }
    own = {}
    for when, kind in _POLLS.items():
        answers = PollAnswer.objects.filter(stage__deliberation=person.deliberation_id)
        rows = answers.filter(stage__kind=kind).values_list("pseudonym", "approved")
        ticks = {who: set(keys) for who, keys in rows}
        if person.pseudonym not in ticks:
            continue
        own[when] = mine = ticks.pop(person.pseudonym)
        found |= {f"{when}_{option.name}": option.name in mine for option in options}
        if ticks:
            shares = (len(mine & o) / len(mine | o) if mine | o else 1 for o in ticks.values())
            found[f"agreement_{when}"] = round(fmean(shares), 4)
    if len(own) == len(_POLLS):
        found["changed"] = len(own["before"] ^ own["after"])
    return found


def _was_in_last_round(speaker: Speaker) -> bool:
    last = speaker.person.deliberation.stages.filter(kind=Stage.Kind.ROUND).last()
    return speaker.person.seats.filter(stage=last, attended=True, given_up=False).exists()
