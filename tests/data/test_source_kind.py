"""A reading says what it was read from, whatever options were set."""

import openpyxl

from linreg_gui.data.clipboard.clip import Clip
from linreg_gui.data.reading.files import read_file
from linreg_gui.data.reading.source import ReadOptions, SourceKind

TEXT = "x,y\n1,2\n2,5\n4,7\n"
EVERY_OPTION = ReadOptions(sheet="Sheet", encoding="utf-8", separator=",")


def test_the_kind_follows_the_content_and_not_the_options(tmp_path):
    book = openpyxl.Workbook()
    for line in TEXT.splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "book.csv")
    (tmp_path / "text.xlsx").write_text(TEXT)
    assert read_file(tmp_path / "book.csv", EVERY_OPTION).kind == SourceKind.WORKBOOK
    assert read_file(tmp_path / "text.xlsx", EVERY_OPTION).kind == SourceKind.TEXT_FILE
    assert Clip(TEXT).as_table(EVERY_OPTION).kind == SourceKind.PASTED
