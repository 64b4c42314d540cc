"""The project's models side by side."""

import re
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLayout, QListWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.names import distinct_names
from linreg_gui.data.words import tidy
from linreg_gui.fitting.estimators.contest import compare_models
from linreg_gui.fitting.results import Results
from linreg_gui.project.project import Project
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow
from linreg_gui.ui.kit.controls import button
from linreg_gui.ui.kit.layout import boxed, column, row
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.part_views import TextLabel
from linreg_gui.ui.kit.playback import Playback
from linreg_gui.ui.kit.section_page import SectionPage
from linreg_gui.ui.kit.text import describe
from linreg_gui.ui.model.finder import Finder
from linreg_gui.wording.searches import model_name
from linreg_gui.wording.sections.models import models_section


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
        buttons = row(button(tr("Rename…"), self._rename), button(tr("Duplicate"), self._duplicate), self._delete)
        side = boxed(column(self.names, buttons, margin=10))
        side.setFixedWidth(300)
        self.set_frame(side, self.finder)
        follow(document.project_changed, self, self._list)
        self._list()

    def build(self) -> QLayout:
        self.listing, self.about = ListingView(tr("Models side by side")), TextLabel("muted")
        self.listing.widest_names = 400
        self.place(listing=self.listing, method=self.about)
        return column(self.listing, self.about, margin=10, grow=self.listing)

    def subject(self, results: Results) -> object:
        return results.sample, [(model.name, model.spec) for model in results.project.models]

    def show_results(self, results: Results) -> None:
        self.in_background(lambda: models_section(*compare_models(results.project, results.exact)), self.show_section)

    def _list(self) -> None:
        project = self.document.project
        names = [model_name(model) for model in project.models]
        with QSignalBlocker(self.names):
            if names != [self.names.item(at).text() for at in range(self.names.count())]:
                self.names.clear()
                self.names.addItems(names)
            self.names.setCurrentRow([model.id for model in project.models].index(project.active))
        self._delete.setEnabled(len(names) > 1)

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
