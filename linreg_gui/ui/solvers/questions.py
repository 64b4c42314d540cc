"""The lab's questions, each one click, with its answer over the picture that shows it."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLayout, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.results import Results
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.part_views import MessageList, TextLabel
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.cost import CostPlot
from linreg_gui.ui.plots.landscape import LandscapePlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.rate_sweep import RateSweepPlot
from linreg_gui.ui.plots.timings import TimingPlot
from linreg_gui.wording.questions import QUESTIONS
from linreg_gui.wording.questions.base import Answer, Question
from linreg_gui.wording.sections.question import question_section
from linreg_gui.wording.topics.model import LAB_QUESTION

_QUESTIONS_IN_A_ROW = 4
_PICTURES: dict[str, type[Plot]] = {
    "race": CostPlot,
    "walks": LandscapePlot,
    "sweep": RateSweepPlot,
    "timings": TimingPlot,
}
_PICTURES_BESIDE: dict[str, type[Plot]] = {"race beside": CostPlot, "walks beside": LandscapePlot}
_ARROW_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class QuestionsPage(SectionPage):
    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        self._bench: Bench | None = None
        self._on_show: Question | None = None
        self._buttons = QButtonGroup(self)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for place, question in enumerate(QUESTIONS):
            choice = button(tr(question.title), role="question")
            choice.setCheckable(True)
            choice.installEventFilter(self)
            self._buttons.addButton(choice, place)
            grid.addWidget(choice, *divmod(place, _QUESTIONS_IN_A_ROW))
        self._buttons.button(0).setChecked(True)
        keep(document, "question", self._buttons)
        self._buttons.idClicked.connect(self._follow)
        self.set_frame(QWidget(), boxed(grid))

    @property
    def chosen(self) -> Question:
        return QUESTIONS[self._buttons.checkedId()]

    def ask(self, question: Question) -> None:
        self._buttons.button(QUESTIONS.index(question)).click()
        self.enter()

    def enter(self) -> None:
        self._buttons.button(self._buttons.checkedId()).setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Left and Right go on into the next line of questions, where Qt would stop at the end of this one."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ARROW_STEPS:
            step = _ARROW_STEPS[event.key()]
            self.ask(QUESTIONS[(self._buttons.checkedId() + step) % len(QUESTIONS)])
            return True
        return False

    def make_plots(self) -> Iterator[None]:
        self._plots: dict[str, Plot] = {}
        for name, kind in (_PICTURES | _PICTURES_BESIDE).items():
            self._plots[name] = kind()
            yield

    def build(self) -> QLayout:
        cast(RateSweepPlot, self._plots["sweep"]).run_wanted.connect(self._run)
        attach(self.document, **self._plots)
        headline, reasons = TextLabel("answer"), MessageList(self.document, stacked=False)
        picture = PictureView(*(self._plots[name] for name in _PICTURES))
        beside = PictureView(*(self._plots[name] for name in _PICTURES_BESIDE))
        self.place(headline=headline, picture=picture, beside=beside, reasons=reasons)
        pictures = boxed(row(picture, beside, grow=(picture, beside)))
        return column(headline, pictures, reasons, margin=10, spacing=4, grow=pictures)

    def subject(self, results: Results) -> object:
        """The user's runs decide which colours are free, and are marked among the step sizes."""
        lab = results.lab
        return self.chosen, lab.sample, lab.model.runs, lab.model.selected, lab.is_complete

    def question(self) -> Asked | None:
        return Asked(LAB_QUESTION.name, {"name": self.chosen.name})

    def show_results(self, results: Results) -> None:
        question, bench = self.chosen, Bench(results.lab, self._bench)
        self._bench = bench
        if question != self._on_show:
            self._on_show = question
            self._show(question, Answer(tr("Running the solvers…"), [], None))
        self.in_background(partial(question.answer, bench), partial(self._show, question))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.lane.is_awaited:
            self.lane.drop()
            self.forget()

    def _show(self, question: Question, answer: Answer) -> None:
        self.show_section(question_section(question, answer))

    def _run(self, settings: SolverSettings) -> None:
        self.document.settings_recalled.emit(settings)
        self.document.run(settings)
