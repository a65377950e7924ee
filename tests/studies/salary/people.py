"""Bots' answers, made without going through the pages."""

import numpy as np

from studies import ready_made
from studies.bots.bot import Bot
from studies.definition import scales
from studies.definition.design import Design
from studies.engine.salary import Sample
from studies.salary import made_up

CAUTIOUS = [{"variable": "risk_aversion", "test": "above", "value": -35}]
PLANTED = [
    {"variable": "risk_aversion", "when": [{"variable": "gender", "value": "woman"}], "shift": 1},
    {"variable": "offer_salary_toughness", "when": CAUTIOUS, "shift": -3},
    {
        "variable": "offer_stock_weight__five_years",
        "when": [{"variable": "standing", "test": "above", "value": 5}],
        "shift": 1.5,
    },
]


def salary(effects=(), **changes):
    design = ready_made.load("salary").model_dump() | changes
    design["bots"] |= {"effects": effects, "careless": 0, "dropout": 0}
    return Design.model_validate(design)


def sample(design, size, seed=0):
    steps = {step.name: step for step in design.steps}
    profiles, answers = {"one_year": [], "five_years": []}, []
    for number in range(size):
        bot = Bot(design, f"{seed}/{number}")
        bot.values = values = {}
        for question in (*steps["about_you"].questions, *steps["chances"].questions):
            values |= question.as_bot(bot)
        values |= scales.scores(design, values)
        answers.append(values)
        for bot.condition, people in profiles.items():
            people.append(made_up.of_bot(bot, steps["offer"]))
    return Sample(
        ["salary", "vacation", "stock"],
        profiles,
        np.array([values["risk_aversion"] for values in answers], float),
        np.array([values["standing"] for values in answers], float),
        {"gender": [values["gender"] for values in answers]},
    )
