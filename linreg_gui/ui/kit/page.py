"""A page shows fresh results only, and does no work while it is hidden."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Fix, Notice
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.results import Results
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import follow, owned_lane
from linreg_gui.ui.kit.controls import fix_buttons
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.layout import STRETCH, boxed, clear_layout, column, row
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.text import label


def tab_stops(widgets: Iterable[QWidget]) -> Iterator[QWidget]:
    """Those that the Tab key can reach now."""
    for widget in widgets:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and widget.isEnabled():
            yield widget


class ResultPage(QWidget):
    why_not = ""
    """Shown where the page doesn't apply to the model."""

    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__()
        self.document, self.playback, self.lane = document, playback, owned_lane(document, self)
        self.results: Results | None = None
        """What is on show; None while that is out of date."""
        self._subject: object = None
        self._placeholder = label(role="muted", wrap=True)
        self._placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages, self._frame = QStackedWidget(), row()
        self._frame.addWidget(self._pages, 1)
        self.setLayout(self._frame)
        self._remedies = row()
        self._instead = boxed(
            column(STRETCH, self._placeholder, row(STRETCH, self._remedies, STRETCH), STRETCH, margin=14)
        )
        self._pages.addWidget(self._instead)
        self._content: QWidget | None = None
        self.preparing = self.make_plots()
        follow(document.results_changed, self, self._follow)
        follow(document.advice_changed, self, self._follow)

    @property
    def is_answered(self) -> bool:
        """Whether what is on show belongs to the data and the controls as they are now."""
        return self.results is not None and self._pages.currentWidget() is self._content and not self.lane.is_awaited

    def set_frame(self, side: QWidget, top: QWidget) -> None:
        """These stay in reach when there is no result."""
        self._frame.removeWidget(self._pages)
        self._frame.addWidget(side)
        top.setContentsMargins(10, 10, 10, 0)
        self._frame.addLayout(column(top, self._pages, grow=self._pages), 1)

    def content(self) -> QWidget:
        if self._content is None:
            for _ in self.preparing:
                pass
            self._pages.addWidget(content := boxed(self.build()))
            self._content, self._dimmer = content, Dimmer(content)
        return self._content

    def make_plots(self) -> Iterator[None]:
        """A page with many makes them here, before `build`, one at a step: together they would hold the window up."""
        yield from ()

    def build(self) -> QLayout:
        """Called once, at the latest when the page first has something to show."""
        raise NotImplementedError

    def show_results(self, results: Results) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """Put the focus where the next keystroke belongs."""
        next(tab_stops(self.findChildren(QWidget)), self).setFocus(Qt.FocusReason.TabFocusReason)

    def applies_to(self, results: Results) -> bool:
        return True

    def subject(self, results: Results) -> object:
        """The page is redrawn when this changes."""
        return results.sample, results.lab.run.settings.scaling

    def forget(self) -> None:
        """So that the page is made afresh when it is next shown."""
        self._subject = None

    def in_background(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        """What was shown before is greyed until `done`, if it was for other data."""

        def finish(outcome: Any) -> None:
            self._set_current(True)
            done(outcome)

        self.lane.replace(Job(work, finish, self._give_up, label=tr("Calculating…")))

    def show_fixes(self, layout: QLayout, fixes: Sequence[Fix], role: str = "") -> None:
        """Their buttons take the place of what the layout held."""
        clear_layout(layout)
        for offer in fix_buttons(fixes, self.document, role):
            layout.addWidget(offer)
            offer.show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        results = self.document.fresh
        if results is None:
            self._await_results()
        elif not self.isVisible():
            return
        elif self.applies_to(results):
            self._show_fresh(results)
        else:
            self.results = self._subject = None
            self._show_placeholder(tr(self.why_not))

    def _await_results(self) -> None:
        self.lane.drop()
        self.results = self._subject = None
        self._set_current(False)
        if self.document.results is not None:
            return
        if refusal := self.document.refusal:
            self._show_placeholder(refusal.text)
            self.show_fixes(self._remedies, refusal.fixes)
        else:
            self._show_placeholder(tr("Calculating…"))

    def _show_fresh(self, results: Results) -> None:
        self._pages.setCurrentWidget(self.content())
        self.results = results
        if (subject := self.subject(results)) != self._subject:
            self._subject = subject
            self.lane.drop()
            self.show_results(results)
            if not self.lane.is_awaited:
                self._set_current(True)

    def _set_current(self, current: bool) -> None:
        if self._content:
            self._dimmer.set_current(current)

    def _give_up(self, refusal: Notice) -> None:
        self._subject = None
        self._show_placeholder(refusal.text)

    def _show_placeholder(self, text: str) -> None:
        self._placeholder.setText(text)
        self._pages.setCurrentWidget(self._instead)
        clear_layout(self._remedies)


class MovingPage(ResultPage):
    """A page of the lab, which follows the timeline too."""

    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        playback.moved.connect(self._move)

    def show_lab(self, lab: Lab) -> None:
        raise NotImplementedError

    def show_moment(self, iteration: float) -> None:
        raise NotImplementedError

    def subject(self, results: Results) -> object:
        view = self.document.view
        return results, view.cost, view.landscape_pair(results.sample.terms)

    def show_results(self, results: Results) -> None:
        self.show_lab(results.lab)
        self.show_moment(self.playback.iteration)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._move()

    def refresh(self) -> None:
        """After a change of the view settings."""
        self._follow()

    def _move(self) -> None:
        if self.results and self.results is self.document.fresh and self.isVisible():
            self.show_moment(self.playback.iteration)
