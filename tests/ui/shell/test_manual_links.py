"""The links of the docs lead somewhere, in the manual's window too."""

import re

import pytest
from PySide6.QtCore import QPoint, QUrl

from linreg_gui.base.i18n import set_language
from linreg_gui.ui.shell.manual import ManualDialog, anchor_of
from tests.catalogue import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_file_and_heading(page):
    for name, fragment in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        linked = page.parent / name if name else page
        assert linked.is_file()
        if fragment:
            assert fragment in map(anchor_of, re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.MULTILINE))


@pytest.mark.parametrize(
    ("language", "link", "heading"),
    [("en", "#keys", "Keys"), ("en", "files.md#units", "Units"), ("ja", "#キー操作", "キー操作")],
)
def test_a_link_scrolls_to_its_heading(qtbot, language, link, heading):
    set_language(language)
    dialog = ManualDialog(None)
    qtbot.addWidget(dialog)
    dialog.resize(860, 300)
    dialog.show()
    dialog.pages.setSource(QUrl(link))
    assert dialog.pages.cursorForPosition(QPoint(30, 8)).block().text() == heading
    qtbot.waitUntil(lambda: is_laid_out(dialog.pages.document()))


def is_laid_out(document):
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return all(block.layout().lineCount() for block in blocks if block.text())
