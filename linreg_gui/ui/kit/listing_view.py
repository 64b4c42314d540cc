"""A read-only table of results."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from linreg_gui.base.i18n import tr
from linreg_gui.export.delimited import as_cells
from linreg_gui.ui.kit.clipboard import put_formatted
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.kit.page_menu import add_page_copies
from linreg_gui.ui.kit.text import describe, tip
from linreg_gui.ui.kit.theme import theme
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.listing import Listing, shown

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _TOOLTIP = map(int, (_ROLE.DisplayRole, _ROLE.TextAlignmentRole, _ROLE.ToolTipRole))
# A column's width is that of its longest few texts among the first rows. Later rows may hold any number.
_MEASURED_ROWS, _MEASURED_TEXTS, _LONG_NUMBER = 200, 5, "−0.0000888888"
# In pixels. Other columns give way before the names are narrower than the first; they never are than the second.
_ROOM_FOR_NAMES, _NARROWEST_NAMES = 170, 110
_NARROWEST_WORDS, _PADDING = 130, 14
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_BRACKETED_END = re.compile(r"(?<=\S) ?[(（][^()（）]*[)）]$")


class _ListingModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.listing = Listing("", (), ())
        self.remark: Callable[[int, int], str] | None = None
        self.first_editable: int | None = None
        self._glossary = {tr(term): tr(meaning) for term, meaning in GLOSSARY.items()}

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.listing.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.listing.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.first_editable is not None and index.column() >= self.first_editable:
            return super().flags(index) | Qt.ItemFlag.ItemIsEditable
        return super().flags(index)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return shown(self.listing.rows[index.row()][index.column()])
        if role == _TOOLTIP:
            text = self.data(index)
            remark = self.remark(index.row(), index.column()) if self.remark else ""
            return tip(remark or self._glossary.get(text, text))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP) or orientation != Qt.Orientation.Horizontal:
            return None
        text = self.listing.headings[section] if section < len(self.listing.headings) else ""
        if role == _ALIGNMENT:
            return _RIGHT if section else _LEFT
        return text if role == _DISPLAY else tip(self._glossary.get(text, text))


class _ValuePainter(QStyledItemDelegate):
    """One call per cell, where Qt's own painter would ask the model seven questions."""

    def __init__(self, model: _ListingModel, view: "ListingView") -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, place = index.row(), index.column()
        colours, rect = theme(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.selected))
        elif self._model.remark and self._model.remark(row, place):
            painter.fillRect(rect, QColor(colours.warning_tint))
        inner = rect.adjusted(4, 0, -4, 0)
        text = self._view.drawn_text(row, place)
        painter.setPen(QColor(colours.text if self._view.isEnabled() else colours.muted))
        painter.drawText(inner, int(_RIGHT if place else _LEFT), text)


class ListingView(QTableView):
    """The first column takes the room that the others leave."""

    def __init__(self, name: str, essential: int | None = None) -> None:
        """Columns after the first `essential` ones are left out where there is no room for them."""
        super().__init__()
        self._essential, self.widest_names = essential, 10_000
        describe(self, name)
        self._model = _ListingModel(self)
        self._widths: list[int] = []
        self.setModel(self._model)
        self.setItemDelegate(_ValuePainter(self._model, self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setStyleSheet(
            f"QHeaderView::section {{ background: {theme().base}; color: {theme().muted}; border: none; "
            f"border-bottom: 1px solid {theme().border}; padding: 2px 4px; }}"
        )

    @property
    def listing(self) -> Listing:
        return self._model.listing

    @property
    def has_selection(self) -> bool:
        return self.selectionModel().hasSelection()

    def show_listing(self, listing: Listing, remark: Callable[[int, int], str] | None = None) -> None:
        """A cell that has a `remark` is marked, and shows it on hover."""
        reshaped = (len(listing.rows), listing.headings) != (len(self.listing.rows), self.listing.headings)
        if reshaped:
            self._model.beginResetModel()
        self._model.listing, self._model.remark = listing, remark
        if reshaped:
            self._model.endResetModel()
        self._widths = self._measured_widths()
        self._fit_columns()
        self.viewport().update()

    def show_part(self, listing: Listing) -> None:
        self.show_listing(listing)

    def drawn_text(self, row: int, place: int) -> str:
        """A number is drawn whole or not at all, also at the edge of the view."""
        value, metrics, left = self.listing.rows[row][place], self.fontMetrics(), self.columnViewportPosition(place)
        text, right = shown(value), left + self.columnWidth(place) - 4
        if isinstance(value, str):
            if metrics.horizontalAdvance(text) > (room := self.columnWidth(place) - 8):
                # What stands in brackets, such as the reference level, is the same in many rows.
                text = _BRACKETED_END.sub(" …", text)
            return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        start = right - metrics.horizontalAdvance(text)
        if start < left:
            return "###"
        return text if start >= 0 and right <= self.viewport().width() else ""

    def fit_height(self) -> None:
        """For a short listing that should need no scrolling."""
        rows = len(self.listing.rows) * self.verticalHeader().defaultSectionSize()
        self.horizontalHeader().ensurePolished()
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 6)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """The selected cells with every digit, not as rounded for show."""
        if areas := list(self.selectionModel().selection()):  # type: ignore[call-overload]
            rows = self.listing.rows[min(area.top() for area in areas) : max(area.bottom() for area in areas) + 1]
            columns = slice(min(area.left() for area in areas), max(area.right() for area in areas) + 1)
            QGuiApplication.clipboard().setText(as_cells(values[columns] for values in rows))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        add_item(menu, tr("Copy the selection with every digit"), self.copy).setEnabled(self.has_selection)
        add_item(
            menu,
            tr("Copy the table with every digit"),
            lambda: QGuiApplication.clipboard().setText(as_cells([self.listing.headings, *self.listing.rows])),
        )
        add_item(menu, tr("Copy formatted, for Word or PowerPoint"), lambda: put_formatted(self.listing))
        add_page_copies(menu, self)
        menu.popup(event.globalPos())

    def _measured_widths(self) -> list[int]:
        measure, listing = self.fontMetrics().horizontalAdvance, self.listing
        widths = []
        for column in zip(listing.headings, *listing.rows[:_MEASURED_ROWS], strict=True):
            lines = [line for value in column for line in shown(value).split("\n")]
            longest = sorted(lines, key=len)[-_MEASURED_TEXTS:]
            widths.append(max(map(measure, [lines[0], *longest])) + _PADDING)
        if len(listing.rows) > _MEASURED_ROWS:
            widths[1:] = [max(width, measure(_LONG_NUMBER) + _PADDING) for width in widths[1:]]
        return widths

    def _narrow_words(self, widths: list[int], room: int) -> None:
        """Long words give way, so that the numbers beside them stay in view. `room` is for all but the first column."""
        rows = self.listing.rows[:_MEASURED_ROWS]
        for at in sorted(range(1, len(widths)), key=lambda at: -widths[at]):
            if (lacking := sum(widths[1:]) - room) <= 0:
                break
            if widths[at] > _NARROWEST_WORDS and rows and all(isinstance(row[at], str) for row in rows):
                widths[at] = max(widths[at] - lacking, _NARROWEST_WORDS)

    def _fit_columns(self) -> None:
        if not self._widths:
            return
        widths, whole = list(self._widths), self.viewport().width()
        names = min(widths[0], _ROOM_FOR_NAMES)
        while self._essential and len(widths) > self._essential and names + sum(widths[1:]) > whole:
            widths.pop()
        self._narrow_words(widths, whole - names - 1)
        widths[0] = max(min(whole - sum(widths[1:]) - 1, self.widest_names), min(names, _NARROWEST_NAMES))
        for position in range(len(self._widths)):
            self.setColumnHidden(position, position >= len(widths))
            if position < len(widths):
                self.setColumnWidth(position, widths[position])
