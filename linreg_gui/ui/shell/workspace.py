"""The five workspaces over one document. Each is built when it is first shown."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from linreg_gui.state.document import Document
from linreg_gui.state.view import Page
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.clipboard import put_formatted
from linreg_gui.ui.kit.frames import Dimmer
from linreg_gui.ui.kit.layout import column
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.page import ResultPage, tab_stops
from linreg_gui.ui.kit.part_views import TextView
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.stage import Stage
from linreg_gui.ui.overview.page import OverviewPage
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.plots.pictures import picture_of
from linreg_gui.ui.shell.page_copy import copy_page
from linreg_gui.ui.solvers.panel import SolverPanel
from linreg_gui.ui.solvers.timeline import Timeline
from linreg_gui.ui.table.cleaning_dialogs import BlanksDialog
from linreg_gui.ui.table.filter_dialog import FilterDialog
from linreg_gui.ui.table.formula_dialog import FormulaDialog
from linreg_gui.ui.table.sheet import Sheet
from linreg_gui.wording.questions.base import Question

if TYPE_CHECKING:
    from linreg_gui.ui.data.page import DataPage
    from linreg_gui.ui.model.page import ModelPage
    from linreg_gui.ui.predict.page import PredictPage
    from linreg_gui.ui.solvers.page import SolversPage

    _AnyPage = OverviewPage | DataPage | ModelPage | PredictPage | SolversPage


class Workspace(Stage):
    page_shown = Signal(object)
    answer_changed = Signal()
    """That of the `visible_section_page`."""

    def __init__(self, document: Document) -> None:
        super().__init__(lambda: Timeline(self.playback))
        self._document, self.playback = document, Playback(document, self)
        self.sheet, self.solver = Sheet(document), SolverPanel(document)
        for shared in (self.sheet, self.solver):
            shared.setParent(self)
            shared.hide()
        self.pages: dict[Page, _AnyPage] = {}
        self._stack = QStackedWidget()
        self.setLayout(column(self._stack))
        self._dimmer = Dimmer(self.cover)
        follow(document.results_changed, self, self._follow_results)
        follow(document.table_wanted, self, self.visible_sheet)

    def show_page(self, page: Page, part: str = "") -> None:
        self.restore()
        self.sheet.table.finish_typing()
        shown = self._page(page)
        if part and not isinstance(shown, OverviewPage):
            shown.tabs.setCurrentWidget(shown.parts[part])
        self._document.view.page = page
        self._stack.setCurrentIndex(list(self.pages).index(page))
        self.page_shown.emit(page)
        shown.enter()

    def visible_sheet(self) -> Sheet:
        """Nothing is done to a table that can't be seen."""
        self.restore()
        if not self.sheet.isVisible():
            self.show_page(Page.DATA, "table")
        return self.sheet

    def copy(self) -> None:
        """What is selected, or else the page."""
        focused, page = self.focusWidget(), self.visible_section_page()
        if isinstance(focused, Plot):
            QGuiApplication.clipboard().setImage(picture_of(focused))
        elif isinstance(focused, ListingView | TextView) and (focused.has_selection or page is None):
            focused.copy()
        elif page:
            copy_page(page, formatted=False)
        else:
            self.visible_sheet().commands.copy()

    def copy_formatted(self) -> None:
        if isinstance(focused := self.focusWidget(), ListingView):
            put_formatted(focused.listing)
        elif page := self.visible_section_page():
            copy_page(page, formatted=True)
        else:
            self.visible_sheet().commands.copy_formatted()

    def ask(self, name: str) -> None:
        {"formula": FormulaDialog, "filter": FilterDialog, "blanks": BlanksDialog}[name](self._document, self).open()

    def find_better(self) -> None:
        self.show_page(Page.MODEL, "models")
        cast("ModelPage", self.pages[Page.MODEL]).models.finder.start()

    def show_question(self, question: Question) -> None:
        self.show_page(Page.SOLVERS, "questions")
        cast("SolversPage", self.pages[Page.SOLVERS]).questions.ask(question)

    def select_all(self) -> None:
        focused = self.focusWidget()
        (focused if isinstance(focused, QAbstractItemView) else self.visible_sheet().table).selectAll()

    def show_comparison(self) -> None:
        if not self.solver.isVisible():
            self.show_page(Page.SOLVERS, "compare")

    def focus_next_area(self, first: QWidget) -> None:
        """Tab stays inside the table, as in a spreadsheet, so another key moves between the window's parts."""
        others = [self.cover] if self.enlarged else self.pages[self._document.view.page].areas
        areas, focused = [first, *others], self.window().focusWidget()
        place = next((at for at, area in enumerate(areas) if focused and area.isAncestorOf(focused)), -1)
        in_turn = (widget for area in areas[place + 1 :] + areas for widget in (area, *area.findChildren(QWidget)))
        next(tab_stops(in_turn)).setFocus(Qt.FocusReason.TabFocusReason)

    def build_ahead(self, pages: Iterable[Page]) -> Iterator[None]:
        """One short step at a time, so that the first visit to a page does not hold up the window."""
        for page in pages:
            made = self._page(page)
            yield
            for part in made.findChildren(ResultPage):
                yield from part.preparing
                content = part.content()
                yield
                content.ensurePolished()
                yield
            made.ensurePolished()
            yield

    def _new_page(self, page: Page) -> "_AnyPage":
        """The first result does not wait for the code of the other pages to load."""
        document, playback = self._document, self.playback
        match page:
            case Page.OVERVIEW:
                return OverviewPage(document, playback, self.sheet, self.solver)
            case Page.DATA:
                from linreg_gui.ui.data.page import DataPage

                return DataPage(document, self.sheet, playback)
            case Page.MODEL:
                from linreg_gui.ui.model.page import ModelPage

                return ModelPage(document, playback)
            case Page.PREDICT:
                from linreg_gui.ui.predict.page import PredictPage

                return PredictPage(document, playback)
            case Page.SOLVERS:
                from linreg_gui.ui.solvers.page import SolversPage

                return SolversPage(document, playback, self.solver)

    def _page(self, page: Page) -> "_AnyPage":
        if page not in self.pages:
            self.pages[page] = self._new_page(page)
            self._stack.addWidget(self.pages[page])
            for part in self.pages[page].findChildren(SectionPage):
                part.copies.text_wanted.connect(partial(copy_page, part, formatted=False))
                part.copies.formatted_wanted.connect(partial(copy_page, part, formatted=True))
                part.copies.changed.connect(self.answer_changed)
        return self.pages[page]

    def visible_section_page(self) -> SectionPage | None:
        return next((part for part in self.findChildren(SectionPage) if part.isVisible()), None)

    def _follow_results(self) -> None:
        self._dimmer.set_current(self._document.fresh is not None)
        if self._document.results is None:
            self.restore()
