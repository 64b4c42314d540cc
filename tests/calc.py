"""LibreOffice Calc as the oracle for formulas."""

import shutil
import subprocess

import openpyxl
import pytest

needs_calc = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice Calc is not installed")


def converted(path, *options):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        *options,
        "--convert-to",
        "xlsx",
        "--outdir",
        path.parent / "out",
        path,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return path.parent / "out" / f"{path.stem}.xlsx"


def recalculated(book, folder):
    """openpyxl stores no values for formulas, so whatever comes back was calculated by Calc."""
    book.save(folder / "in.xlsx")
    return openpyxl.load_workbook(converted(folder / "in.xlsx"), data_only=True)


def opened_csv(path):
    """As a spreadsheet in an English region opens it, with dates, times and percentages recognised."""
    return openpyxl.load_workbook(converted(path, "--infilter=CSV:44,34,76,1,,1033,false,true"))
