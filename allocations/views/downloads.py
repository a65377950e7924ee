"""Lists and plans as spreadsheets."""

from decimal import Decimal

from django.http import FileResponse

from allocations.drawing import drawing_of
from allocations.drawing.parts import Scene
from allocations.engine.sheets import Json, Sheet
from allocations.models import Version
from foundation.downloads import table_file


def list_file(sheet: Sheet, rows: list[Json], suffix: str) -> FileResponse:
    cells = (
        [Decimal(row[c.name]) if c.numeric else row[c.name] for c in sheet.columns] for row in rows
    )
    return table_file(f"{sheet.name}.{suffix}", [column.name for column in sheet.columns], cells)


def plan_file(version: Version, suffix: str) -> FileResponse:
    drawing = drawing_of(Scene(version.problem, version.plan.chosen, version.plan.chosen))
    return table_file(f"plan-{version.number}.{suffix}", drawing.header, drawing.rows)
