FRUIT = ["Apple", "Blood orange", "Cherry"]
NONE = {"label": "None of these", "name": "none", "alone": True, "stays": True}
KINDS = {
    "likert": {"kind": "likert", "points": 7, "labels": ["Not at all", "Very"]},
    "ladder": {"kind": "ladder"},
    "matrix": {"kind": "matrix", "rows": ["Parks", "Roads"], "points": 3, "start": 0},
    "one": {"kind": "choice", "options": FRUIT},
    "several": {"kind": "choice", "options": [*FRUIT, NONE], "multiple": True, "most": 2},
    "whole": {"kind": "number", "least": 18, "most": 50_000, "unit": "years"},
    "decimal": {"kind": "number", "decimals": True},
    "slider": {"kind": "slider", "least": -1, "most": 1, "step": 0.1},
    "text": {"kind": "text", "most_characters": 18},
    "points": {"kind": "points", "options": FRUIT, "total": 10},
    "ranking": {"kind": "ranking", "options": FRUIT},
    "top": {"kind": "ranking", "options": FRUIT, "top": 1},
}


def asked(example, name="q", **more):
    return KINDS[example] | {"name": name, "text": f"About {name}?"} | more


def page(*questions, name="ask", **more):
    return {"kind": "questionnaire", "name": name, "questions": questions} | more
