"""The kept runs: select, show, hide, rename, delete, or load their settings."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.model.run import Run, Status
from linreg_gui.project.model import EXACT_RUN, KeptRun
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.listing_view import Index
from linreg_gui.ui.kit.menus import add_item, popup_menu
from linreg_gui.ui.kit.text import describe, label, shortened, tip
from linreg_gui.ui.kit.theme import icon, theme
from linreg_gui.ui.kit.wrapping import wrapped
from linreg_gui.wording.run_names import JOINT, telling_names
from linreg_gui.wording.runs import STATUS_NAMES, run_name, settings_text, solver_name, steps_text, time_text, verdict

_BOX_WIDTH = 26
_NAME_LEFT, _RIGHT_MARGIN = _BOX_WIDTH + 26, 4
_TELLING_NAME = Qt.ItemDataRole.UserRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class RunList(QListWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.entries: list[tuple[KeptRun, Run | None]] = []
        describe(self, tr("Runs"))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_RunPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer)
        self.currentRowChanged.connect(self._select)
        self.itemDoubleClicked.connect(self.rename)
        follow(document.results_changed, self, self._refresh)
        self._refresh()

    @property
    def _selected(self) -> KeptRun:
        return self._document.project.model.selected_run

    def toggle(self, kept: KeptRun) -> None:
        if not kept.settings.is_exact:
            self._change_run(replace(kept, visible=not kept.visible))

    def rename(self) -> None:
        kept = self._selected
        name = run_name(kept, self._document.project.spec)
        typed = prompts.ask_text(self, tr("Rename run"), tr("New name:"), name)
        if typed is not None:
            self._change_run(replace(kept, name=" ".join(typed.split())))

    def delete(self) -> None:
        self._document.edit_runs(self._document.project.model.without_run(self._selected.id))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.indexAt(event.position().toPoint()).row()
        if place >= 0 and event.position().x() < _BOX_WIDTH and event.button() == Qt.MouseButton.LeftButton:
            self.toggle(self.entries[place][0])
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggle(self._selected)
        elif event.key() == Qt.Key.Key_F2:
            self.rename()
        elif event.key() == Qt.Key.Key_Delete:
            self.delete()
        else:
            super().keyPressEvent(event)

    def offer_menu(self, where: QPoint) -> None:
        kept = self._selected
        menu = popup_menu(self)
        show = add_item(menu, tr("Show in the plots"), lambda: self.toggle(kept), kept.visible)
        show.setEnabled(not kept.settings.is_exact)
        add_item(menu, tr("Load its settings"), lambda: self._document.settings_recalled.emit(kept.settings))
        add_item(menu, tr("Rename…"), self.rename)
        delete = add_item(menu, tr("Delete"), self.delete)
        delete.setEnabled(kept.id != EXACT_RUN)
        clear = add_item(menu, tr("Clear all runs"), lambda: self._document.command_wanted.emit("clear_runs"))
        clear.setEnabled(len(self.entries) > 1)
        menu.popup(where)

    def _change_run(self, changed: KeptRun) -> None:
        self._document.set_runs(self._document.project.model.with_changed_run(changed))

    def _offer(self, where: QPoint) -> None:
        self.offer_menu(self.viewport().mapToGlobal(where))

    def _select(self, place: int) -> None:
        if place >= 0:
            self._document.set_runs(replace(self._document.project.model, selected=self.entries[place][0].id))

    def _refresh(self) -> None:
        model, results = self._document.project.model, self._document.fresh
        runs = results.lab.by_settings if results else {}
        self.entries = [(kept, runs.get(kept.settings)) for kept in model.runs]
        names = telling_names(model.runs, model.spec)
        self.blockSignals(True)
        while self.count() > len(self.entries):
            self.takeItem(self.count() - 1)
        for place, (kept, run) in enumerate(self.entries):
            if place == self.count():
                self.addItem(QListWidgetItem())
            facts = [JOINT.join(_details(run)), verdict(results.lab, run)] if run and results else []
            name = run_name(kept, model.spec)
            self.item(place).setText(name)
            self.item(place).setData(_TELLING_NAME, names[kept.id])
            self.item(place).setToolTip(tip("\n".join([name, *facts])))
        self.doItemsLayout()
        self.setCurrentRow([kept.id for kept in model.runs].index(model.selected))
        self.blockSignals(False)
        self.viewport().update()


def run_pane(document: Document) -> QWidget:
    runs = RunList(document)
    manage = button(tr("Manage"), lambda: runs.offer_menu(manage.mapToGlobal(QPoint(0, manage.height()))), "link")
    describe(manage, tr("Manage"), tr("Rename, hide or delete the selected run, or clear all runs."))
    runs.setFrameShape(QFrame.Shape.NoFrame)
    runs.setMinimumHeight(40)
    return boxed(column(row(label(tr("Runs"), "heading"), STRETCH, manage), runs, spacing=2, grow=runs))


def _details(run: Run) -> list[str]:
    steps = [steps_text(run)] if run.history else []
    cost = "J " + (numerals.rounded(run.cost, 3) if run.status != Status.DIVERGED else "∞")
    return [*steps, time_text(run.seconds), cost, settings_text(run)]


class _RunPainter(QStyledItemDelegate):
    def __init__(self, runs: RunList) -> None:
        super().__init__(runs)
        self._runs = runs
        self._small = QFont(runs.font())
        self._small.setPointSizeF(0.85 * self._small.pointSizeF())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._name_height(index, option.fontMetrics) + option.fontMetrics.height() + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Above, a tick box, the run's line and its name; below, its status and details."""
        kept, run = self._runs.entries[index.row()]
        colours, rect = theme(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.selected))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        left, line_height = rect.left() + _BOX_WIDTH, option.fontMetrics.height()
        name_height = self._name_height(index, option.fontMetrics)
        upper = QRect(rect.left() + _NAME_LEFT, rect.top() + 2, self._name_width, name_height)
        lower = QRect(left, upper.bottom(), rect.width() - _BOX_WIDTH - _RIGHT_MARGIN, line_height)
        middle = upper.top() + line_height // 2 + 1
        if not kept.settings.is_exact:
            _paint_tick_box(painter, QRect(rect.left() + 6, middle - 7, 13, 13), kept.visible)
        colour_id = EXACT_RUN if kept.settings.is_exact else kept.id
        painter.setPen(QPen(QColor(colours.run_colour(colour_id)), 2, colours.run_line(colour_id)))
        painter.drawLine(left, middle, upper.left() - 6, middle)
        painter.setFont(option.font)
        self._paint_name(painter, upper, kept, index.data(_TELLING_NAME))
        painter.setFont(self._small)
        _paint_outcome(painter, lower, run)

    @property
    def _name_width(self) -> int:
        return max(self._runs.viewport().width() - _NAME_LEFT - _RIGHT_MARGIN, _NAME_LEFT)

    def _name_height(self, index: Index, metrics: QFontMetrics) -> int:
        """A long name takes more lines, and is never cut."""
        return len(wrapped(index.data(_TELLING_NAME) or "…", metrics, self._name_width)) * metrics.height()

    def _paint_name(self, painter: QPainter, box: QRect, kept: KeptRun, name: str) -> None:
        """The solver follows where the name doesn't tell it, if there is room."""
        metrics = painter.fontMetrics()
        painter.setPen(QColor(theme().text if kept.visible else theme().muted))
        for place, line in enumerate(wrapped(name, metrics, box.width())):
            painter.drawText(box.left(), box.top() + metrics.ascent() + place * metrics.height(), line)
        solver = solver_name(kept.settings.solver)
        has_room = metrics.horizontalAdvance(name + JOINT + solver) <= box.width()
        if has_room and not (kept.name or kept.settings.is_exact or solver in name):
            painter.setPen(QColor(theme().muted))
            painter.drawText(box.left() + metrics.horizontalAdvance(name), box.top() + metrics.ascent(), JOINT + solver)


def _paint_outcome(painter: QPainter, box: QRect, run: Run | None) -> None:
    status = tr(STATUS_NAMES[run.status]) if run else "…"
    _paint_text(painter, box, status, theme().status_colour(run.status if run else Status.RUNNING))
    if run:
        beside_status = box.adjusted(painter.fontMetrics().horizontalAdvance(status), 0, 0, 0)
        # Details that don't fit whole are left to the tooltip.
        details = wrapped(JOINT + JOINT.join(_details(run)), painter.fontMetrics(), beside_status.width())
        _paint_text(painter, beside_status, details[0], theme().muted)


def _paint_tick_box(painter: QPainter, box: QRect, is_ticked: bool) -> None:
    painter.setPen(QColor(theme().muted))
    painter.drawRect(box)
    if is_ticked:
        icon("check").paint(painter, box.adjusted(0, 0, 1, 1))


def _paint_text(painter: QPainter, box: QRect, text: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, int(_LEFT), shortened(text, painter.fontMetrics(), box.width()))
