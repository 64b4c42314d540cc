"""A read-only table of results."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from linreg_gui.base import digits
from linreg_gui.base.i18n import tr
from linreg_gui.data.short_names import ShortNames
from linreg_gui.data.words import text_width
from linreg_gui.export.delimited import as_cells
from linreg_gui.ui.kit import more_digits
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.clipboard import put_formatted
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.kit.page_menu import add_page_copies
from linreg_gui.ui.kit.text import describe, fitted_name, tip
from linreg_gui.ui.kit.theme import theme
from linreg_gui.wording.glossary import GLOSSARY
from linreg_gui.wording.listing import Agreeing, Listing, Measured, Value, decimal_tail, shown

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _TOOLTIP = map(int, (_ROLE.DisplayRole, _ROLE.TextAlignmentRole, _ROLE.ToolTipRole))
# A column's width is that of its longest few texts among the first rows. Later rows may hold any number.
_MEASURED_ROWS, _MEASURED_TEXTS, _LONG_NUMBER = 200, 5, "−0.0000888888"
_COMPARED_ROWS = 2000
# Writing a number out is slow, so beyond these rows only the extremes of a column are.
_ROWS_WRITTEN_OUT = 50
# In pixels. Long words give way before the names are narrower than the first, and never below the second.
_ROOM_FOR_NAMES, _NARROWEST_NAMES = 170, 110
_NARROWEST_WORDS, _WIDEST_HEADING, _PADDING = 130, 220, 14
# Rows that were not measured may have longer names.
_ROOM_FOR_UNSEEN_NAMES = 320
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_BRACKETED_END = re.compile(r"(?<=\S) ?[(（][^()（）]*[)）]$")


class _Written(NamedTuple):
    text: str
    width: int
    tail_width: int | None
    """From a number's decimal mark on."""


class _ListingModel(QAbstractTableModel):
    def __init__(self, parent: "ListingView") -> None:
        super().__init__(parent)
        self.listing = Listing("", (), ())
        self.remark: Callable[[int, int], str] | None = None
        self.first_editable: int | None = None
        self._view = parent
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
            value = self.listing.rows[index.row()][index.column()]
            text = shown(float(value) if isinstance(value, Agreeing) else value)
            remark = self.remark(index.row(), index.column()) if self.remark else ""
            return tip(remark or self._glossary.get(text, text))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT, _TOOLTIP) or orientation != Qt.Orientation.Horizontal:
            return None
        text = self.listing.headings[section] if section < len(self.listing.headings) else ""
        if role == _ALIGNMENT:
            return _RIGHT if section else _LEFT
        return self._view.drawn_heading(section, text) if role == _DISPLAY else tip(self._glossary.get(text, text))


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
        if row == self._model.listing.footer:
            painter.fillRect(rect.x(), rect.y(), rect.width(), 1, QColor(colours.muted))
        inner = rect.adjusted(4, 0, -4 - self._view.indent(row, place), 0)
        text = self._view.drawn_text(row, place)
        painter.setPen(QColor(colours.text if self._view.isEnabled() else colours.muted))
        painter.drawText(inner, int(_RIGHT if place else _LEFT), text)


class ListingView(QTableView):
    """Numbers stand close to their names, however wide the view, with their decimal marks in line."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.narrowest_names = _NARROWEST_NAMES
        """In pixels. Rather than cut them further, it scrolls."""
        self.scans_every_row = False
        """For the widest cells, so that no room is kept for any that might come. It suits some thousands of rows."""
        describe(self, name)
        self._model = _ListingModel(self)
        self._widths: list[int] = []
        self._tail_widths: list[int] = []
        self._cells: dict[tuple[int, int], _Written] = {}
        self._words_in: dict[int, tuple[dict[str, str], ShortNames]] = {}
        """For each column that has had to cut its words: their briefer forms, and how those differ."""
        follow(more_digits.changed, self, lambda _: self._lay_out())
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
            f"QHeaderView {{ background: {theme().base}; }} "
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
        self._words_in = {}
        # The end of a reset can resize the view, which must then have the new widths.
        self._measure()
        if reshaped:
            self._model.endResetModel()
        self._fit_columns()
        self.viewport().update()

    def show_part(self, listing: Listing) -> None:
        self.show_listing(listing)

    def indent(self, row: int, place: int) -> int:
        """From the right, in pixels. A number that is short of room gives up its alignment."""
        _, width, tail_width = self._written(row, place)
        if tail_width is None or self.listing.is_in_footer(row):
            return 0
        return max(min(self._tail_widths[place] - tail_width, self.columnWidth(place) - 8 - width), 0)

    def _written(self, row: int, place: int) -> _Written:
        """Kept, since writing a number out takes longer than painting it."""
        if (row, place) not in self._cells:
            value, measure = self.listing.rows[row][place], self.fontMetrics().horizontalAdvance
            text, tail = shown(value), decimal_tail(value)
            self._cells[row, place] = _Written(text, measure(text), None if tail is None else measure(tail))
        return self._cells[row, place]

    def drawn_text(self, row: int, place: int) -> str:
        """A number is drawn whole or not at all, also at the edge of the view."""
        (text, width, _), left = self._written(row, place), self.columnViewportPosition(place)
        if isinstance(self.listing.rows[row][place], str):
            return self._fitted_words(text, place)
        right = left + self.columnWidth(place) - 4 - self.indent(row, place)
        start = right - width
        if start < left:
            return "###"
        return text if start >= 0 and right <= self.viewport().width() else ""

    def drawn_heading(self, place: int, heading: str) -> str:
        metrics, room = self.fontMetrics(), self.columnWidth(place) - 10
        lines = heading.split("\n")
        if room <= 0 or max(map(metrics.horizontalAdvance, lines)) <= room:
            return heading
        among = ShortNames(line for other in self.listing.headings[:_COMPARED_ROWS] for line in other.split("\n"))
        return "\n".join(fitted_name(line, among, metrics, room) for line in lines)

    def _fitted_words(self, text: str, place: int) -> str:
        metrics, room = self.fontMetrics(), self.columnWidth(place) - 8
        if metrics.horizontalAdvance(text) <= room:
            return text
        if place not in self._words_in:
            cells = (row[place] for row in self.listing.rows[:_COMPARED_ROWS])
            briefs = _without_idle_brackets({cell for cell in cells if isinstance(cell, str)})
            self._words_in[place] = briefs, ShortNames(briefs.values())
        briefs, among = self._words_in[place]
        return fitted_name(briefs.get(text, text), among, metrics, room)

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
        if any(isinstance(value, Measured) for row in self.listing.rows[:_MEASURED_ROWS] for value in row):
            add_item(menu, tr(more_digits.TITLE), more_digits.toggle, digits.setting.wants_more)
        add_page_copies(menu, self)
        menu.popup(event.globalPos())

    def _lay_out(self) -> None:
        self._measure()
        self._fit_columns()
        self.viewport().update()

    def _measure(self) -> None:
        listing, self._cells = self.listing, {}
        self._widths = [
            min(self._widest(heading.split("\n")), _WIDEST_HEADING) + _PADDING for heading in listing.headings
        ]
        self._tail_widths = [0] * len(listing.headings)
        body, footer = listing.blocks(_ROWS_WRITTEN_OUT)
        if len(body) < len(listing.rows) - len(footer):
            rest = listing.rows[len(body) : _MEASURED_ROWS if self._has_unseen_rows else None]
            body = [*body, *zip(*map(_extremes, zip(*rest, strict=True)), strict=True)]
        for place, values in enumerate(zip(*body, strict=True)):
            words, wholes, self._tail_widths[place] = map(self._widest, _pieces(values))
            self._widths[place] = max(self._widths[place], max(words, wholes + self._tail_widths[place]) + _PADDING)
        for place, values in enumerate(zip(*footer, strict=True)):
            self._widths[place] = max(self._widths[place], self._widest(list(map(shown, values))) + _PADDING)
        if listing.dispensable:
            # Columns give way to any name that would be cut, wherever it stands.
            names = sorted((shown(row[0]) for row in listing.rows), key=len)[-_MEASURED_ROWS:]
            widest = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
            self._widths[0] = max(self._widths[0], widest + _PADDING)
        if self._has_unseen_rows:
            any_number = self._widest([_LONG_NUMBER]) + _PADDING
            self._widths = [max(width, any_number) for width in self._widths]

    @property
    def _has_unseen_rows(self) -> bool:
        rows = len(self.listing.rows)
        return rows > _MEASURED_ROWS and not self.scans_every_row

    def _widest(self, texts: list[str]) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, sorted(texts, key=len)[-_MEASURED_TEXTS:]), default=0)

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
        hidden = set()
        for position in self.listing.dispensable:
            if sum(widths) >= whole:
                hidden.add(position)
                widths[position] = 0
        self._narrow_words(widths, whole - names - 1)
        if self._has_unseen_rows:
            widths[0] = max(widths[0], _ROOM_FOR_UNSEEN_NAMES)
        room = whole - sum(widths[1:]) - 1
        widths[0] = min(widths[0], max(room, self.narrowest_names))
        for position, width in enumerate(widths):
            self.setColumnHidden(position, position in hidden)
            if position not in hidden:
                self.setColumnWidth(position, width)


class ShortListing(ListingView):
    """It needs no scrolling, and has its title in the corner."""

    def show_part(self, listing: Listing) -> None:
        self.show_listing(replace(listing, headings=[listing.title, *listing.headings[1:]]))
        self.fit_height()


def _without_idle_brackets(texts: set[str]) -> dict[str, str]:
    """What stands in brackets at the end, such as the reference level, goes unless it tells two texts apart."""
    briefs = {text: _BRACKETED_END.sub(" …", text) for text in texts}
    counts = Counter(briefs.values())
    return {text: brief if counts[brief] == 1 else text for text, brief in briefs.items()}


def _extremes(values: Sequence[Value]) -> list[Value]:
    """The four of a column that are likely to be the widest: the longest words, and the numbers at its ends."""
    words = max((value for value in values if isinstance(value, str)), key=text_width, default="")
    numbers = [value for value in values if not isinstance(value, str) and value and math.isfinite(value)]
    if not numbers:
        return [words] * 4
    return [words, min(numbers), max(numbers), min(numbers, key=abs)]


def _pieces(values: Sequence[Value]) -> tuple[list[str], list[str], list[str]]:
    """A column's lines of text, and what its numbers have before their decimal marks and from there on."""
    words, wholes, tails = [], [], []
    for value in values:
        text, tail = shown(value), decimal_tail(value)
        if tail is None:
            words += text.split("\n")
        else:
            wholes.append(text.removesuffix(tail))
            tails.append(tail)
    return words, wholes, tails
