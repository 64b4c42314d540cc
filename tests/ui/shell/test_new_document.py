"""Opening anything starts a new document. Reading the open source again does not."""

from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from linreg_gui.data.table import LeftOut
from linreg_gui.project.formulas.parsing import parse_formula
from linreg_gui.project.storage.file import load_project
from linreg_gui.ui.kit.clipboard import current_clip
from tests.helpers import as_csv, flats, values

TEXT = as_csv(**flats())


def work_and_save(user):
    user.click_cell(0, 0)
    user.type("77\n")
    user.document.choose(replace(user.document.project.spec, filter=parse_formula("[Age]>5", user.document.table)))
    user.menu("save", path := user.folder / "q.linreg")
    return path


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, buttons, keys))


@pytest.mark.parametrize("way", ["open", "drop", "paste"])
def test_opening_the_source_again_leaves_the_project_alone(user, way):
    QGuiApplication.clipboard().setText(TEXT.replace(",", "\t"))
    source = user.folder / "flats.csv"
    source.write_text(TEXT)
    open_it = {
        "open": lambda: user.menu("open", source),
        "drop": lambda: drop(user, source),
        "paste": lambda: user.window.opener.open_pasted(current_clip()),
    }[way]
    open_it()
    user.settle()
    path = work_and_save(user)
    open_it()
    user.settle()
    assert (user.document.path, user.document.project.spec.filter) == (None, None)
    user.menu("save", user.folder / "other.linreg")
    assert values(load_project(path).table)["Area"][0] == 77


def test_opening_the_open_project_shows_what_has_just_been_saved(user):
    user.open()
    path = work_and_save(user)
    user.click_cell(0, 0)
    user.type("88\n")
    user.menu("open", path, "save")
    assert values(user.document.table)["Area"][0] == 88 and not user.window.isWindowModified()


def test_read_as_keeps_the_file_and_the_work_and_can_be_undone(user):
    user.open("a;y\n1.000;2.500\n3.000;4.100\n7.000;4.900\n8.000;6.900\n")
    user.document.edit(lambda table: replace(table, left_out=table.left_out + (table.row_numbers == 3)))
    user.menu("save", path := user.folder / "p.linreg")
    user.see("Header row").stepUp()
    user.settle()
    assert user.document.path == path and user.document.table.left_out.tolist() == [LeftOut.BY_USER, 0, 0]
    user.menu("undo")
    assert list(values(user.document.table)) == ["a", "y"] and user.see("Header row").value() == 1


def test_read_as_goes_back_when_its_question_is_turned_down(user):
    user.open("a;y\n1.000;2.500\n3.000;4.100\n7.000;4.900\n")
    user.type("5\n")
    user.answers.append(None)
    user.see("Header row").stepUp()
    user.settle()
    assert "1 cell that you changed" in user.asked[-1] and user.see("Header row").value() == 1


@pytest.mark.parametrize(("heading", "keeps_project"), [("y", True), ("other", False)])
def test_another_sheet_belongs_to_the_project_only_if_it_has_its_columns(user, heading, keeps_project):
    book = openpyxl.Workbook()
    for sheet, name, last in ((book.active, "y", 9), (book.create_sheet("Feb"), heading, 8)):
        for row in [["a", name], [1, 2], [3, 5], [4, last]]:
            sheet.append(row)
    book.save(user.folder / "b.xlsx")
    user.menu("open", user.folder / "b.xlsx")
    user.menu("save", path := user.folder / "p.linreg")
    user.choose(user.see("Sheet"), "Feb")
    assert values(user.document.table)[heading] == [2, 5, 8]
    assert user.document.path == (path if keeps_project else None)
