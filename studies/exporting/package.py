"""The Frictionless data package that describes an export's CSV files."""

from collections.abc import Iterable
from typing import Any

from studies.datasets import Dataset
from studies.definition.variables import Variable
from studies.exporting.tables import Table, explain_values
from studies.models import Mode


def describe(dataset: Dataset, tables: Iterable[Table]) -> dict[str, Any]:
    is_real = dataset.mode == Mode.REAL
    return {
        "profile": "tabular-data-package",
        "name": "study" if is_real else f"{dataset.mode}-study",
        "title": dataset.design.title,
        "description": "Participants’ answers." if is_real else "Made-up data, from no person.",
        "resources": [_resource(table) for table in tables],
    }


def _resource(table: Table) -> dict[str, Any]:
    schema: dict[str, Any] = {
        "fields": [_field(name, v, name in table.times) for name, v in table.variables.items()],
        "primaryKey": list(table.key),
    }
    if table.key[0] == "participant" and len(table.key) > 1:
        reference = {"resource": "participants", "fields": ["participant"]}
        schema["foreignKeys"] = [{"fields": ["participant"], "reference": reference}]
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "title": table.title,
        "path": f"{table.name}.csv",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "header": True},
        "rows": table.size,
        "schema": schema,
    }


def _field(name: str, variable: Variable, is_time: bool) -> dict[str, Any]:
    kind = "datetime" if is_time else variable.kind if variable.is_numeric else "string"
    field: dict[str, Any] = {"name": name, "type": kind, "title": variable.label or name}
    if description := " ".join(filter(None, [explain_values(variable), variable.note])):
        field["description"] = description
    if kind == "integer":
        bounds = {"minimum": variable.least, "maximum": variable.most}
        if constraints := {end: int(value) for end, value in bounds.items() if value is not None}:
            field["constraints"] = constraints
    return field
