"""The Solvers workspace: the solver panel and the runs, beside the questions and the views of the runs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.binding import follow, keep
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import Slot, boxed, column, row
from linreg_gui.ui.kit.page import MovingPage, ResultPage
from linreg_gui.ui.kit.pages import PARTS, tabs_of
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.solvers.coefficients import CoefficientsPage
from linreg_gui.ui.solvers.compare import ComparePage
from linreg_gui.ui.solvers.how_it_works import HowItWorksPage
from linreg_gui.ui.solvers.landscape import LandscapePage
from linreg_gui.ui.solvers.pair import PairPage
from linreg_gui.ui.solvers.panel import SolverPanel
from linreg_gui.ui.solvers.questions import QuestionsPage
from linreg_gui.ui.solvers.runs import run_pane
from linreg_gui.ui.solvers.status import RunStatus
from linreg_gui.ui.solvers.timeline import Timeline


class SolversPage(QWidget):
    def __init__(self, document: Document, playback: Playback, solver: SolverPanel) -> None:
        super().__init__()
        self._solver = solver
        self.questions = QuestionsPage(document, playback)
        self.parts: dict[str, ResultPage] = {
            "questions": self.questions,
            "compare": ComparePage(document, playback),
            "landscape": LandscapePage(document, playback),
            "paths": CoefficientsPage(document, playback),
            "pair": PairPage(document, playback),
            "how_it_works": HowItWorksPage(document, playback),
        }
        self.tabs = tabs_of(tr("Views of the solvers"), self.parts, PARTS[Page.SOLVERS])
        self._hand_in = button(
            tr("Export this comparison…"), lambda: document.command_wanted.emit("comparison"), "link"
        )
        self.tabs.setCornerWidget(self._hand_in)
        self._runs = run_pane(document)
        self._timeline = Timeline(playback)
        runs = Card(column(self._runs, margin=8))
        self._side = boxed(column(Slot(solver, partial(solver.set_compact, False)), runs, grow=runs))
        self._side.setFixedWidth(270)
        self._below = boxed(column(self._timeline, RunStatus(document), spacing=2))
        views = column(self.tabs, self._below, spacing=2, grow=self.tabs)
        self.setLayout(row(self._side, views, grow=views))
        keep(document, "solvers tab", self.tabs)
        self.tabs.currentChanged.connect(self._arrange)
        follow(document.results_changed, self, lambda: self._hand_in.setEnabled(document.finished is not None))
        self._hand_in.setEnabled(document.finished is not None)
        solver.started.connect(self.show_own_runs)
        self._arrange()

    @property
    def areas(self) -> list[QWidget]:
        return [self._solver, self._runs, self.tabs, self._timeline]

    def enter(self) -> None:
        if self.questions.isVisible():
            self.questions.enter()
        elif self._side.isVisible():
            self._solver.solver.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.parts["how_it_works"].enter()

    def show_own_runs(self) -> None:
        """The answers to the questions don't show them."""
        if self.questions.isVisible():
            self.tabs.setCurrentWidget(self.parts["compare"])

    def _arrange(self) -> None:
        """The lesson gets the full page."""
        current = self.tabs.currentWidget()
        self._side.setVisible(not isinstance(current, HowItWorksPage))
        self._below.setVisible(isinstance(current, MovingPage))
        self._hand_in.setVisible(current is not self.questions)
