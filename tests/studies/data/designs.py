from datetime import UTC, datetime, timedelta

from studies.definition.design import Design
from studies.models import Version

ARMS = [{"name": "control"}, {"name": "treated", "label": "Treated"}]
# Student's hours of extra sleep of ten patients, under each of two drugs.
FIRST = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
# Shrout and Fleiss's six targets rated by four judges.
RATINGS = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]


def page(name, *questions, **fields):
    return {"kind": "questionnaire", "name": name, "questions": list(questions)} | fields


def ask(name, kind="number", **fields):
    usual = {"decimals": True} if kind == "number" else {}
    return {"kind": kind, "name": name, "text": f"Your {name}?"} | usual | fields


def lasting(seconds):
    start = datetime(2026, 5, 1, 12, tzinfo=UTC)
    return {"started_at": start, "ended_at": start + timedelta(seconds=seconds)}


def revise(trial, **changes):
    trial.design = Design.model_validate(trial.design.model_dump() | changes)
    trial.version = Version.objects.create(
        study=trial.study,
        number=trial.version.number + 1,
        definition=trial.design.model_dump_json(),
    )
