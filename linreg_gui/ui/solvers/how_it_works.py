"""The lesson on a full page, beside a list of its parts."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QFrame, QLayout, QListWidget, QSpinBox, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix
from linreg_gui.base.progress import checkpoint
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.formula import FormulaView, typeset
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row, scrolling
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.row_lines import RowLinesPlot
from linreg_gui.ui.plots.scatter import ScatterPlot
from linreg_gui.wording.charts.base import Scatter
from linreg_gui.wording.lesson import lesson
from linreg_gui.wording.lesson.parts import Chapter, Code, Formula, Part, RowLines, Steps
from linreg_gui.wording.listing import Listing

_TEXT_WIDTH = 820
# The section that is being read is the last to begin within so many pixels of the top.
_READING_DEPTH = 60


class StepView(QWidget):
    """It opens on the first step, which can be checked by hand."""

    def __init__(self, steps: Steps, document: Document) -> None:
        super().__init__()
        self._steps = steps.steps
        self.number = QSpinBox()
        self.table = ListingView(tr("The current step"))
        self.remark = label(wrap=True)
        self.number.setRange(1, len(self._steps))
        describe(self.number, tr("Step"))
        keep(document, "lesson step", self.number)
        self.number.valueChanged.connect(self._show)
        self.setLayout(column(row(label(tr("Step"), "heading"), self.number, STRETCH), self.table, self.remark))
        self._show()

    def _show(self) -> None:
        listing, remark = self._steps[self.number.value() - 1].parts
        assert isinstance(listing, Listing) and isinstance(remark, str)
        self.table.show_listing(listing)
        self.table.fit_height()
        self.remark.setText(remark)


def _prepared(lab: Lab, colour: str) -> tuple[list[Chapter], dict[Formula, bytes]]:
    """The lesson, and each of its formulas as SVG."""
    sections = lesson(lab)
    formulas = {}
    for section in sections:
        for part in section.parts:
            if isinstance(part, Formula):
                checkpoint()
                formulas[part] = typeset(part.latex, colour)
    return sections, formulas


class HowItWorksPage(ResultPage):
    def build(self) -> QLayout:
        self.contents = QListWidget()
        self._body = column(margin=14, spacing=26)
        describe(self.contents, tr("Contents"))
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self.contents.setFixedWidth(250)
        self.contents.setProperty("role", "roomy")
        self.contents.setWordWrap(True)
        self.contents.currentRowChanged.connect(self._go_to)
        self._sections: list[QWidget] = []
        # They outlive the text around them, since they may be enlarged.
        self.curve = ScatterPlot(tr("Your rows, and the curve that predicts them"))
        self._curve_box = boxed(column(self.curve))
        self._curve_box.setFixedHeight(300)
        self.lines = RowLinesPlot()
        self.lines.setMinimumHeight(350)
        attach(self.document, row_lines=self.lines, lesson_curve=self.curve)
        self._lines_box = boxed(column(self.lines))
        self._keep_plot()
        text = boxed(self._body)
        text.setMaximumWidth(_TEXT_WIDTH)
        self.area = scrolling(text)
        describe(self.area, tr("How it works"))
        self.area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.area.verticalScrollBar().actionTriggered.connect(lambda: QTimer.singleShot(0, self, self._note_place))
        return row(self.contents, self.area, margin=8, grow=self.area)

    def subject(self, results: Results) -> object:
        lab = results.lab
        return lab.sample, lab.featured and lab.featured[0].settings, [kept.settings for kept, _ in lab.descents]

    def show_results(self, results: Results) -> None:
        self.in_background(partial(_prepared, results.lab, theme().text), lambda prepared: self._show(*prepared))

    def _keep_plot(self) -> None:
        for box in (self._lines_box, self._curve_box):
            box.setParent(self)
            box.hide()

    def _show(self, sections: list[Chapter], formulas: dict[Formula, bytes]) -> None:
        self._keep_plot()
        clear_layout(self._body)
        self._sections = []
        with QSignalBlocker(self.contents):
            self.contents.clear()
            self.contents.addItems([f"{number}. {section.title}" for number, section in enumerate(sections, 1)])
        self._add_section(sections, formulas)

    def _add_section(self, sections: list[Chapter], formulas: dict[Formula, bytes]) -> None:
        """One at each turn of the event loop, so that the window stays alive."""
        built = self._sections

        def add_next() -> None:
            # Another lesson may have been begun in the meantime.
            if built is self._sections:
                self._add_section(sections, formulas)

        section = sections[len(built)]
        parts = [self._widget(part, formulas) for part in section.parts]
        title = label(f"{len(built) + 1}. {section.title}", "title")
        box = boxed(column(title, *parts, spacing=8))
        built.append(box)
        self._body.addWidget(box)
        for widget in (*parts, box):
            widget.show()
        QTimer.singleShot(0, self, add_next if len(built) < len(sections) else self._return_to_place)

    def _widget(self, part: Part, formulas: dict[Formula, bytes]) -> QWidget:
        match part:
            case Formula():
                return FormulaView(formulas[part], part.spoken)
            case Listing():
                view = ListingView(tr("Your numbers"))
                view.show_listing(part)
                view.fit_height()
                return view
            case RowLines():
                self.lines.show_lines(part)
                return self._lines_box
            case Scatter():
                self.curve.show_scatter(part)
                return self._curve_box
            case Steps():
                return StepView(part, self.document)
            case Fix():
                return boxed(row(*fix_buttons([part], self.document, "link"), STRETCH))
        text = label(part.text if isinstance(part, Code) else part, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if isinstance(part, Code):
            text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            text.setIndent(24)
        return text

    def _go_to(self, place: int) -> None:
        if 0 <= place < len(self._sections):
            self.area.verticalScrollBar().setValue(self._sections[place].y() - 8)
            self.document.view.controls["lesson"] = self.area.verticalScrollBar().value()

    def _note_place(self) -> None:
        top = self.area.verticalScrollBar().value()
        self.document.view.controls["lesson"] = top
        sections_begun = sum(section.y() <= top + _READING_DEPTH for section in self._sections)
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(max(sections_begun - 1, 0))

    def _return_to_place(self) -> None:
        self.area.verticalScrollBar().setValue(self.document.view.controls.get("lesson", 0))
        self._note_place()
