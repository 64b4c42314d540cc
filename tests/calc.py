"""LibreOffice Calc as the oracle for formulas."""

import shutil
import subprocess

import openpyxl
import pytest

HAS_CALC = shutil.which("soffice") is not None
needs_calc = pytest.mark.skipif(not HAS_CALC, reason="LibreOffice Calc is not installed")


def converted(path, *options):
    return converted_together([path], *options)[0]


def converted_together(paths, *options):
    """Files of one folder, with one start of Calc."""
    folder = paths[0].parent
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", "xlsx", "--outdir", folder / "out", *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=120 * len(paths))
    return [folder / "out" / f"{path.stem}.xlsx" for path in paths]


def recalculated(book, folder):
    """openpyxl stores no values for formulas, so whatever comes back was calculated by Calc."""
    book.save(folder / "in.xlsx")
    return openpyxl.load_workbook(converted(folder / "in.xlsx"), data_only=True)


def opened_csv(path):
    """As a spreadsheet in an English region opens it, with dates, times and percentages recognised."""
    return openpyxl.load_workbook(converted(path, "--infilter=CSV:44,34,76,1,,1033,false,true"))
