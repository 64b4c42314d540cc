"""The project's models side by side."""

import re
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QListWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.names import distinct_names
from linreg_gui.data.words import tidy
from linreg_gui.fitting.results import Results
from linreg_gui.project.project import Project
from linreg_gui.project.report import Asked
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, keep
from linreg_gui.ui.kit.controls import button, combo
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView, ShortListing
from linreg_gui.ui.kit.part_views import MessageList, TextLabel
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe, label
from linreg_gui.ui.model.finder import Finder
from linreg_gui.ui.model.steps_dialog import StepsDialog
from linreg_gui.wording.method import ERROR_NAMES
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.topics.models import MODELS, TABLE_ERRORS

_NARROWEST_TERMS = 200


class ModelsPage(SectionPage):
    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(document, playback)
        self.finder, self.names = Finder(document), QListWidget()
        describe(self.names, tr("Models"))
        self.names.setProperty("role", "roomy")
        self.names.ensurePolished()
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.currentRowChanged.connect(self._activate)
        self.names.doubleClicked.connect(self._rename)
        self._delete = button(tr("Delete"), self._delete_active)
        buttons = row(button(tr("Duplicate"), self._duplicate), self._delete)
        rename = button(tr("Rename…"), self._rename)
        self._nest = button(tr("Nested models…"), lambda: StepsDialog(document, self).open())
        self.beside = combo(tr("Beside each coefficient"), [(False, tr("Standard error")), (True, tr("95% interval"))])
        kinds = [(kind.value, tr(ERROR_NAMES[kind])) for kind in TABLE_ERRORS]
        self.errors = combo(tr("Standard errors in the table"), kinds, letters=10)
        choices = column(spacing=2)
        for name, box in {"beside each coefficient": self.beside, "errors of the models": self.errors}.items():
            keep(document, name, box)
            box.currentIndexChanged.connect(self._follow)
            choices.addWidget(label(box.accessibleName(), "muted"))
            choices.addWidget(box)
        side = boxed(column(self.names, self._nest, rename, buttons, choices, margin=10))
        side.setFixedWidth(210)
        self.set_frame(side, self.finder)
        follow(document.project_changed, self, self._list)
        self._list()

    def build(self) -> QLayout:
        self.answer, self.different_rows = TextLabel("heading"), MessageList(self.document, stacked=False)
        self.listing, self.notes = ListingView(tr("Models side by side")), TextLabel("muted")
        self.listing.narrowest_names = _NARROWEST_TERMS
        self.contest, self.about = ShortListing(tr("Predicting new rows")), TextLabel("muted")
        self.place(
            answer=self.answer,
            rows=self.different_rows,
            listing=self.listing,
            notes=self.notes,
            contest=self.contest,
            method=self.about,
        )
        parts = self.answer, self.different_rows, self.listing, self.notes, self.contest, self.about
        return column(*parts, margin=10, spacing=4, grow=self.listing)

    def question(self) -> Asked:
        return Asked(MODELS.name, {"intervals": self.beside.currentData(), "errors": self.errors.currentData()})

    def subject(self, results: Results) -> object:
        return results.sample, [(model.name, model.spec) for model in results.project.models], self.question()

    def show_results(self, results: Results) -> None:
        details = self.question().details
        self.in_background(lambda: MODELS.answer(results, details), self.show_section)

    def _list(self) -> None:
        project = self.document.project
        names = [model_name(model) for model in project.models]
        with QSignalBlocker(self.names):
            if names != [self.names.item(at).text() for at in range(self.names.count())]:
                self.names.clear()
                self.names.addItems(names)
            self.names.setCurrentRow([model.id for model in project.models].index(project.active))
        self._delete.setEnabled(len(names) > 1)
        self._nest.setEnabled(project.spec.target is not None)

    def _activate(self, at: int) -> None:
        self.document.activate(self.document.project.models[at].id)

    def _rename(self) -> None:
        active = self.document.project.model
        typed = prompts.ask_text(self, tr("Rename model"), tr("New name:"), model_name(active))
        if typed and tidy(typed):
            project = self.document.project
            taken = [model_name(model) for model in project.models if model is not project.model]
            (name,) = distinct_names([typed], taken)
            self.document.change(lambda project: project.with_model(replace(project.model, name=name)))

    def _delete_active(self) -> None:
        self.document.change(lambda project: project.without_model(project.active))

    def _duplicate(self) -> None:
        self.document.change(lambda project: project.with_new_model(project.spec, _name_for_copy(project)))


def _name_for_copy(project: Project) -> str:
    """Copies are numbered, and the copy of a copy takes the next number."""
    taken, name = [model_name(model) for model in project.models], model_name(project.model)
    original = re.sub(r" \(\d+\)$", "", name)
    return distinct_names([original if original in taken else name], taken)[0]
