"""The runs side by side: one of three views, the timeline, and the list of runs."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QStackedWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.binding import keep
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.frames import set_tone
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.page import Tab
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.solvers.runs import RunList
from linreg_gui.ui.solvers.timeline import Timeline
from linreg_gui.ui.solvers.views import CoefficientView, CompareView, LandscapeView, ProgressView
from linreg_gui.wording.comparisons import conclusion

VIEWS: dict[type[CompareView], str] = {
    ProgressView: later("Cost and predictions"),
    LandscapeView: later("Landscape"),
    CoefficientView: later("Coefficients"),
}


class CompareTab(Tab):
    def build(self) -> QLayout:
        self._views: dict[int, CompareView] = {}
        self._stack, self._options = QStackedWidget(), QStackedWidget()
        self.view_buttons = QButtonGroup(self)
        for place, words in enumerate(VIEWS.values()):
            choice = button(tr(words))
            choice.setCheckable(True)
            choice.setChecked(place == 0)
            self.view_buttons.addButton(choice, place)
        keep(self.document, "compare view", self.view_buttons)
        self.view_buttons.idClicked.connect(self._switch)
        self.timeline, self.runs = Timeline(self.playback), RunList(self.document)
        self.conclusion, self._conclusion_box = label(wrap=True), QFrame()
        self._conclusion_box.setLayout(column(self.conclusion, margin=6))
        set_tone(self._conclusion_box, "plain")
        manage = button(
            tr("Selected run"), lambda: self.runs.offer_menu(manage.mapToGlobal(QPoint(0, manage.height()))), "link"
        )
        side = boxed(
            column(
                row(label(tr("Runs"), "heading"), STRETCH, manage),
                self.runs,
                self._conclusion_box,
                spacing=4,
                grow=self.runs,
            )
        )
        side.setMinimumWidth(200)
        side.setMaximumWidth(330)
        top = row(row(*self.view_buttons.buttons(), spacing=2), self._options, grow=self._options)
        plots = column(top, self._stack, self.timeline, spacing=2, grow=self._stack)
        self.playback.moved.connect(self._show_moment)
        return row(plots, side, margin=8, spacing=10, grow=(plots, side))

    @property
    def view(self) -> CompareView:
        place = self.view_buttons.checkedId()
        if place not in self._views:
            self._views[place] = view = list(VIEWS)[place](self.document)
            view.changed.connect(self._switch)
            self._stack.addWidget(view)
            self._options.addWidget(view.options)
        return self._views[place]

    def subject(self, results: Results) -> object:
        return results

    def show_results(self, results: Results) -> None:
        view = self.view
        self._stack.setCurrentWidget(view)
        self._options.setCurrentWidget(view.options)
        view.show_lab(results.lab)
        self.conclusion.setText(conclusion(results.lab))
        self._conclusion_box.setVisible(bool(self.conclusion.text()))
        self.timeline.refresh()
        self._show_moment()

    def _switch(self) -> None:
        if self.results:
            self.show_results(self.results)

    def _show_moment(self) -> None:
        if self.results and self.results is self.document.fresh and self.isVisible():
            self.view.show_moment(self.playback.iteration)
