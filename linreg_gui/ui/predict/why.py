"""The waterfall of the values in What if, a kept case, or a row."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout

from linreg_gui.base.i18n import tr
from linreg_gui.fitting.predicting.cases import case_at
from linreg_gui.fitting.results import Results
from linreg_gui.project.asked_cases import CASE
from linreg_gui.project.cases import Case, as_kept
from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.state.explaining import EXPLAINED
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import combo
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.plots.charts import PictureView
from linreg_gui.ui.plots.linking import attach
from linreg_gui.ui.plots.waterfall import WaterfallPlot
from linreg_gui.wording.sections.base import Section
from linreg_gui.wording.topics.cases import WHY, ask_why

_LISTING_WIDTH = 420


class WhyPage(SectionPage):
    _asked: Asked | None = None

    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        follow(document.project_changed, self, self._follow_case)

    def build(self) -> QLayout:
        self._choices: list[Asked | None] = []
        self.chooser = combo(tr("Explain the prediction for"), letters=30)
        self.chooser.activated.connect(self._choose)
        answer, remarks, method = TextLabel("heading"), TextLabel("warning"), TextLabel("muted")
        self.plot, self.steps = WaterfallPlot(), ListingView(tr("What each column adds"))
        self.steps.setFixedWidth(_LISTING_WIDTH)
        attach(self.document, why=self.plot)
        waterfall = PictureView(self.plot)
        self.place(answer=answer, remarks=remarks, waterfall=waterfall, steps=self.steps, method=method)
        top = row(label(tr("Explain the prediction for")), self.chooser, STRETCH)
        # The empty column keeps the words at the top where there is nothing to draw.
        middle = row(waterfall, self.steps, column(STRETCH), spacing=12, grow=waterfall)
        return column(top, answer, remarks, middle, method, margin=14, grow=middle)

    def question(self) -> Asked | None:
        return self._asked if self.section and self.section.pictures() else None

    def subject(self, results: Results) -> object:
        return results.sample, results.project.cases, self.document.view.controls.get(EXPLAINED)

    def enter(self) -> None:
        """Something else may have been asked while the page was in sight."""
        self._follow()
        super().enter()

    def hideEvent(self, event: QHideEvent) -> None:
        """What if may change the values."""
        super().hideEvent(event)
        self.forget()

    def show_results(self, results: Results) -> None:
        view = self.document.view
        chosen = view.controls.get(EXPLAINED)
        typed, name = view.typed_point(results.sample), tr("Your values")

        def answer() -> tuple[Asked, Section | None]:
            asked = chosen or ask_why(case_at(results.exact, name, results.sample.typical_point | typed))
            return asked, WHY.answer(results, asked.details)

        self._offer(results.project.cases, chosen)
        self.in_background(answer, lambda answered: self._show(*answered))

    def _follow_case(self) -> None:
        """At every change, even while hidden: a case that has both a new name and new values can't be recognised."""
        controls = self.document.view.controls
        if (chosen := controls.get(EXPLAINED)) and "row" not in chosen.details:
            case = Case.from_details(chosen.details[CASE])
            controls[EXPLAINED] = ask_why(as_kept(case, self.document.project.cases))

    def _show(self, asked: Asked, section: Section | None) -> None:
        self._asked = asked
        self.show_section(section)

    def _offer(self, cases: tuple[Case, ...], chosen: Asked | None) -> None:
        self._choices = [None, *map(ask_why, cases)]
        if chosen not in self._choices:
            self._choices.append(chosen)
        self.chooser.clear()
        for choice in self._choices:
            self.chooser.addItem(choice.details[CASE]["name"] if choice else tr("The values in What if"))
        self.chooser.setCurrentIndex(self._choices.index(chosen))

    def _choose(self, place: int) -> None:
        self.document.view.controls[EXPLAINED] = self._choices[place]
        if self.results:
            self.show_results(self.results)
