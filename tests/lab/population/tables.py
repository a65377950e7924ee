import json
from collections import Counter

from lab.population.engine.model import MODEL, Settings

PLACES = "neighbourhood,name,count\nN,North,100\nS,South,50\n"
GENDERS = "neighbourhood,gender,count\nN,female,60\nN,male,40\nS,female,20\nS,male,30\n"
AGES = "neighbourhood,age_group,count\nN,0-14,20\nN,15+,80\nS,0-14,10\nS,15+,40\n"


def files(**tables):
    return {f"{name}.csv": text.encode() for name, text in tables.items()}


def made(tables, seed=0, **settings):
    data, chosen = MODEL.read(tables), Settings(**settings)
    MODEL.seconds(chosen, data)
    outcome = MODEL.run(chosen, data, seed, lambda done, steps: None)
    json.dumps(outcome.detail, allow_nan=False)  # As every run that is kept must.
    return outcome


def records(outcome, name="people"):
    sheet = outcome.sheets[name]
    return [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows()]


def tally(people, *names):
    return Counter(tuple(person[name] for name in names) for person in people)


def notes(outcome):
    return " ".join(map(str, outcome.notes))
