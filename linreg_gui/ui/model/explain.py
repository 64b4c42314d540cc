"""The result in plain words, beside the columns that matter most."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QFrame, QLayout, QTextBrowser

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import Fix
from linreg_gui.export.pages import html_paragraph
from linreg_gui.fitting.conclusions.fitted import Fitted
from linreg_gui.fitting.conclusions.suggestions import suggestions
from linreg_gui.fitting.results import Results
from linreg_gui.ui.kit.layout import boxed, clear_layout, column, row
from linreg_gui.ui.kit.message_line import MessageLine
from linreg_gui.ui.kit.page import ResultPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.plots.bars import BarPlot
from linreg_gui.ui.plots.linking import attach
from linreg_gui.wording.charts.base import Bars
from linreg_gui.wording.charts.effects import EFFECTS
from linreg_gui.wording.explanation import about_the_columns, about_the_fit
from linreg_gui.wording.method import about_the_choices, about_the_errors
from linreg_gui.wording.searches import about_the_search
from linreg_gui.wording.verdict import Doubt, doubts, verdict_sentences


def _words(fitted: Fitted) -> str:
    def bullets(lines: Sequence[str]) -> str:
        items = "".join(f'<li style="margin-bottom: 5px">{escape(line)}</li>' for line in lines)
        return f'<ul style="-qt-list-indent: 0; margin-left: 16px">{items}</ul>'

    parts = [
        f"<p><b>{escape(sentences(verdict_sentences(fitted)))}</b></p>",
        html_paragraph(sentences(about_the_fit(fitted))),
    ]
    parts.append(bullets(about_the_columns(fitted)))
    if added := about_the_search(fitted):
        parts += [f"<p><b>{escape(tr('What the search found'))}</b></p>", bullets(added)]
    return "".join(parts)


def _method(fitted: Fitted) -> str:
    return "".join(map(html_paragraph, [about_the_errors(fitted), *about_the_choices(fitted)]))


class ExplainPage(ResultPage):
    def build(self) -> QLayout:
        self.text, self.method, self.plot = QTextBrowser(), QTextBrowser(), BarPlot(tr("Which columns matter most"))
        for browser, name in ((self.text, tr("In plain words")), (self.method, tr("How far to trust it"))):
            describe(browser, name)
            browser.setFrameShape(QFrame.Shape.NoFrame)
        attach(self.document, effects=self.plot)
        self._messages = column()
        self._plot_room = boxed(column(self.plot))
        side = column(
            label(tr("How far to trust it"), "heading"),
            self._messages,
            self.method,
            self._plot_room,
            grow=(self.method, self._plot_room),
        )
        side.setStretch(3, 2)
        layout = row(self.text, side, margin=10, spacing=16, grow=(self.text, side))
        layout.setStretch(0, 4)
        layout.setStretch(1, 3)
        return layout

    def show_results(self, results: Results) -> None:
        fitted = results.exact
        self.in_background(
            lambda: (_words(fitted), _method(fitted), EFFECTS.make(fitted), doubts(results), suggestions(fitted)),
            lambda found: self._show(*found),
        )

    def _show(self, words: str, method: str, bars: Bars, found: list[Doubt], hints: list[tuple[str, Fix]]) -> None:
        self.text.setHtml(words)
        self.method.setHtml(method)
        self.plot.show_bars(bars)
        self._plot_room.setVisible(len(bars.names) > 1)
        clear_layout(self._messages)
        messages = [(one.headline, "warning", one.fixes) for one in found[:2]]
        messages += [(text, "plain", [fix]) for text, fix in hints[:2]]
        for message in messages:
            self._messages.addWidget(line := MessageLine(self.document, stacked=True))
            line.show_message(*message)
            line.show()
