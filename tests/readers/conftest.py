import io
import zipfile

import openpyxl
import pytest


@pytest.fixture(scope="session")
def zipped():
    """Packs a mapping of names to bytes as a zip."""

    def pack(files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(name), data, method)
        return packed.getvalue()

    return pack


@pytest.fixture(scope="session")
def workbook():
    """Writes each keyword's rows as a sheet of an xlsx file."""

    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        saved = io.BytesIO()
        book.save(saved)
        return saved.getvalue()

    return write
