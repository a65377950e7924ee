"""Responses that a browser saves as a file."""

from collections.abc import Callable, Iterable, Sequence
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, Http404, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header

from foundation.tables.writing import Cell, write_csv, write_xlsx

TABLE_FORMATS: dict[str, tuple[Callable[..., int], str]] = {
    "csv": (write_csv, "text/csv"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def saved_as(name: str, content: str | bytes, content_type: str) -> HttpResponse:
    return _attached(name, HttpResponse(content, content_type))


def json_file(name: str, data: object, indent: int = 2) -> HttpResponse:
    style = {"indent": indent, "ensure_ascii": False}
    return _attached(name, JsonResponse(data, json_dumps_params=style))


def table_file(name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> FileResponse:
    """CSV or XLSX, as the name ends, or 404.

    Written whole before any is sent, so that a fault cannot leave a short file that looks right.
    """
    if (suffix := name.rpartition(".")[2]) not in TABLE_FORMATS:
        raise Http404
    write, content_type = TABLE_FORMATS[suffix]
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(file, header, rows)
    return written_file(name, file, content_type)


def written_file(name: str, file: IO[bytes], content_type: str | None = None) -> FileResponse:
    """From its start. The response closes it."""
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)


def _attached(name: str, response: HttpResponse) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
