"""The report's sections, to tick, move and remove."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.project.report import Report
from linreg_gui.ui.kit.controls import button, icon_button
from linreg_gui.ui.kit.dialog import add_ticked, tick_list
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import label, tip
from linreg_gui.wording.report.chapters import Chapter, in_order

_WIDTH = 250
_KEY = Qt.ItemDataRole.UserRole


class ChapterList(QWidget):
    changed = Signal()

    def __init__(self, chapters: Sequence[Chapter], report: Report) -> None:
        super().__init__()
        self.report = report
        """With the user's changes."""
        self.remaining = list(chapters)
        """In their usual order, without those that were removed."""
        self.items = tick_list(tr("Sections"))
        self.items.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.setProperty("role", "roomy")
        for chapter in in_order(chapters, report):
            self._add(chapter)
        self._remove = button(tr("Remove"), self._remove_current)
        up = icon_button("up", tr("Move up"), partial(self._move, -1))
        down = icon_button("down", tr("Move down"), partial(self._move, 1))
        heading = label(tr("Sections"), "heading")
        self.setLayout(column(heading, self.items, row(up, down, STRETCH, self._remove), grow=self.items))
        self.setFixedWidth(_WIDTH)
        self.items.itemChanged.connect(self._tick)
        self.items.model().rowsMoved.connect(self._keep_order)
        self.items.currentRowChanged.connect(self._offer_removal)
        self.items.setCurrentRow(0)

    def _add(self, chapter: Chapter) -> None:
        title = chapter.section.title
        if not chapter.has_answer:
            title = tr("{name} (no answer)", name=title)
        add_ticked(self.items, title, chapter.is_ticked_in(self.report))
        item = self.items.item(self.items.count() - 1)
        item.setData(_KEY, chapter.key)
        item.setToolTip(tip(title))

    def _tick(self, item: QListWidgetItem) -> None:
        ticks = {**self.report.ticks, item.data(_KEY): item.checkState() == Qt.CheckState.Checked}
        self._choose(replace(self.report, ticks=ticks))

    def _move(self, step: int) -> None:
        place = self.items.currentRow()
        if 0 <= place + step < self.items.count():
            self.items.insertItem(place + step, self.items.takeItem(place))
            self.items.setCurrentRow(place + step)
            self._keep_order()

    def _keep_order(self) -> None:
        order = tuple(self.items.item(at).data(_KEY) for at in range(self.items.count()))
        self._choose(replace(self.report, order=order))

    def _offer_removal(self) -> None:
        """A standard section can only be unticked."""
        item = self.items.currentItem()
        self._remove.setEnabled(item is not None and any(asked.key == item.data(_KEY) for asked in self.report.added))

    def _remove_current(self) -> None:
        key = self.items.takeItem(self.items.currentRow()).data(_KEY)
        self.remaining = [chapter for chapter in self.remaining if chapter.key != key]
        self._choose(self.report.without(key))
        self._offer_removal()

    def _choose(self, report: Report) -> None:
        self.report = report
        self.changed.emit()
