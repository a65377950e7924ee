"""Lists and plans as spreadsheets."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import BytesIO

from django.http import FileResponse, Http404

from allocations.drawing import drawing_of
from allocations.drawing.parts import Scene
from allocations.engine.sheets import Json, Sheet
from allocations.models import Version
from foundation.tables.writing import Cell, write_csv, write_xlsx


def table_file(
    name: str, suffix: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> FileResponse:
    if suffix not in ("csv", "xlsx"):
        raise Http404
    file = BytesIO()
    (write_csv if suffix == "csv" else write_xlsx)(file, header, rows)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.{suffix}")


def list_file(sheet: Sheet, rows: list[Json], suffix: str) -> FileResponse:
    cells = (
        [Decimal(row[c.name]) if c.numeric else row[c.name] for c in sheet.columns] for row in rows
    )
    return table_file(sheet.name, suffix, [column.name for column in sheet.columns], cells)


def plan_file(version: Version, suffix: str) -> FileResponse:
    drawing = drawing_of(Scene(version.problem, version.plan.chosen, version.plan.chosen))
    return table_file(f"plan-{version.number}", suffix, drawing.header, drawing.rows)
