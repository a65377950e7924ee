"""Workbooks for tests, well made and otherwise."""

import io
import zipfile

import xlsxwriter


def workbook(*rows, **sheets):
    """`rows` go on a first sheet; each keyword adds a sheet of that name."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, content in ({"First": rows} | sheets).items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(content):
                sheet.write_row(line, 0, row)
    return file.getvalue()


def edited(data, *replacements):
    """The workbook with each (old, new) replaced in whichever parts hold it."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()}
    for old, new in replacements:
        assert any(old in xml for xml in parts.values())
        parts = {name: xml.replace(old, new) for name, xml in parts.items()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name, xml in parts.items():
            target.writestr(name, xml)
    return file.getvalue()
