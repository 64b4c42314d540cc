"""The method, worked through with the user's own numbers."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QTextBrowser

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.fitting import experiment
from linreg_gui.fitting.results import Results
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import STRETCH, boxed, column, row
from linreg_gui.ui.kit.page import Tab
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.kit.theme import theme
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.timings import TimingPlot
from linreg_gui.ui.solvers.timeline import Timeline
from linreg_gui.wording.lesson import Section, lesson, worked_step
from linreg_gui.wording.listing import Listing, Value


class HowItWorksTab(Tab):
    def build(self) -> QLayout:
        self.text, self.step = QTextBrowser(), QTextBrowser()
        for browser, name in ((self.text, tr("How it works")), (self.step, tr("The current step"))):
            describe(browser, name)
            browser.setFrameShape(QFrame.Shape.NoFrame)
        self.timeline, self.timings = Timeline(self.playback), TimingPlot()
        attach(self.document, timings=self.timings)
        self._experiment = owned_lane(self.document, self)
        self.time_button = button(tr("Time both methods"), self._toggle_experiment)
        about = tr("On {rows} made-up rows, with {steps} descent steps.", rows=experiment.ROWS, steps=experiment.STEPS)
        timing = boxed(
            column(
                row(self.time_button, STRETCH),
                label(about, "muted", wrap=True),
                self.timings,
                spacing=3,
                grow=self.timings,
            )
        )
        timing.setFixedWidth(220)
        stepping = boxed(column(self.step, self.timeline, spacing=0))
        stepping.setFixedWidth(370)
        self.playback.moved.connect(self._show_step)
        return row(self.text, stepping, timing, margin=8, spacing=10, grow=self.text)

    def subject(self, results: Results) -> object:
        return results.sample, results.lab.featured

    def show_results(self, results: Results) -> None:
        self.in_background(partial(lesson, results.lab), self._show_lesson)

    def _show_lesson(self, sections: list[Section]) -> None:
        place = self.text.verticalScrollBar().value()
        self.text.setHtml("".join(map(_section_html, sections)))
        self.text.verticalScrollBar().setValue(place)
        self.timeline.refresh()
        self._show_step()

    def _show_step(self) -> None:
        results = self.results
        if results and self.isVisible() and results is self.document.fresh:
            if results.lab.featured:
                self.step.setHtml(
                    _section_html(worked_step(results.lab, results.lab.featured[1], self.playback.iteration))
                )
            else:
                self.step.setPlainText(tr("No descent run is shown. Press Run."))

    def _toggle_experiment(self) -> None:
        if self._experiment.is_busy:
            self._experiment.cancel()
            return
        self.time_button.setText(tr("Cancel"))
        self._experiment.queue(
            Job(
                experiment.time_methods,
                self._finish,
                lambda _: self._finish(()),
                self.timings.show_timings,
                tr("Timing…"),
            )
        )

    def _finish(self, timings: Sequence[experiment.Timing]) -> None:
        self.time_button.setText(tr("Time both methods"))
        if timings:
            self.timings.show_timings(timings)


def _section_html(section: Section) -> str:
    parts = (
        _table_html(part) if isinstance(part, Listing) else f'<p style="margin: 3px 0">{escape(part)}</p>'
        for part in section.parts
    )
    return f'<p style="margin: 8px 0 2px 0; color: {theme().accent}"><b>{escape(section.title)}</b></p>' + "".join(
        parts
    )


def _table_html(listing: Listing) -> str:
    def line(values: Sequence[Value], colour: str) -> str:
        texts = (_short(value) if isinstance(value, str) else numerals.rounded(value, 4) for value in values)
        cells = (f'<td align="right" style="color: {colour}; white-space: pre">{escape(text)}</td>' for text in texts)
        return "<tr>" + "".join(cells) + "</tr>"

    rows = line(listing.headings, theme().muted) + "".join(line(values, theme().text) for values in listing.rows)
    looks = f'width="100%" cellspacing="0" cellpadding="2" bgcolor="{theme().window}" style="font-size: small"'
    return f"<table {looks}>{rows}</table>"


def _short(text: str) -> str:
    return QFontMetrics(QApplication.font()).elidedText(text, Qt.TextElideMode.ElideRight, 105)
