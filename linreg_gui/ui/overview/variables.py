"""Choosing what to predict, from what, and with which terms."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit

from linreg_gui.base.i18n import tr
from linreg_gui.data.levels import can_be_target
from linreg_gui.data.table import Column
from linreg_gui.project.defaults import is_free_text, with_chosen_target
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow, keep, keep_current, keep_scroll
from linreg_gui.ui.kit.controls import button, combo, menu_button, searchable
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.overview.feature_list import FeatureList, FeatureListModel
from linreg_gui.ui.overview.terms_menu import TermsMenu

_SEARCH_FROM = 12


class VariablesPanel(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self._targets: list[tuple[int, str]] = []
        self.target = combo(
            tr("Predict (target)"), explanation=tr("The column that the model should predict."), letters=10
        )
        self._target_names = QStringListModel(self)
        self.target.setModel(self._target_names)
        self.target.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
        self.target.activated.connect(self._choose_target)

        searchable(self.target)

        self._rivals = label(role="warning", wrap=True)
        self.feature_model = FeatureListModel(document, self)
        self.features = FeatureList(self.feature_model)
        self.features.setUniformItemSizes(True)
        self.features.setMinimumHeight(50)
        self.features.setSpacing(2)
        self.features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.features.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.features.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.features.customContextMenuRequested.connect(self._offer_terms)
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Search the columns"))
        self.search.setClearButtonEnabled(True)
        describe(self.search, tr("Search the columns"))
        self.search.textChanged.connect(self._search)

        self.terms_menu = TermsMenu(document, lambda: self.features.selected_entries, self)
        terms = menu_button(tr("Add terms"), self.terms_menu)
        describe(terms, tr("Add terms"), tr("Add powers, a logarithm or a product, or treat a column as categories."))
        every, none = (
            button(tr("All"), partial(self._tick_all, True), "link"),
            button(tr("None"), partial(self._tick_all, False), "link"),
        )
        describe(
            every, tr("Tick all"), tr("Tick the selected columns, or else all that are listed but names and free text.")
        )
        describe(none, tr("Tick none"), tr("Untick the selected columns, or else all that are listed."))
        self.intercept = QCheckBox(tr("Intercept"))
        describe(
            self.intercept,
            tr("Intercept"),
            tr("The prediction when every feature is 0. Without it, the fit must pass through zero."),
        )
        self.intercept.clicked.connect(self._choose_intercept)
        headings = label(tr("Predict (target)"), "heading"), label(tr("From (features)"), "heading")
        describe(headings[1], headings[1].text(), tr("The columns that the prediction is made from."))
        self.setLayout(
            column(
                headings[0],
                self.target,
                self._rivals,
                row(headings[1], STRETCH, every, none, spacing=0),
                self.search,
                self.features,
                row(self.intercept, STRETCH, terms),
                margin=10,
                spacing=5,
                grow=self.features,
            )
        )
        for before, after in pairwise([self.target, self.search, self.features, every, none, self.intercept, terms]):
            self.setTabOrder(before, after)
        follow(document.opened, self, self.search.clear)
        follow(document.project_changed, self, self._refresh)
        self._refresh()
        keep(document, "feature search", self.search)
        keep_scroll(document, "features", self.features)
        keep_current(document, "feature", self.features)

    def _refresh(self) -> None:
        table, spec = self._document.table, self._document.project.spec
        if (shown := (spec, [(one.key, one.name, one.kind) for one in table.columns])) == self._shown:
            return
        self._shown = shown
        targets = [(one.key, one.name) for one in table.columns if can_be_target(one) or one.key == spec.target]
        if targets != self._targets:
            self._targets = targets
            self._target_names.setStringList([name for _, name in targets])
        self.target.setCurrentIndex(next((at for at, (key, _) in enumerate(targets) if key == spec.target), -1))
        self.target.setEditText(self.target.itemText(self.target.currentIndex()))
        if field := self.target.lineEdit():
            field.setCursorPosition(0)
            field.setToolTip(tip(field.text()))
        rivals = [table.names[key][:24] for key in self._document.project.model.rivals if key in table.positions]
        self._rivals.setText(tr("A guess: it could be {columns}.", columns=rivals))
        self._rivals.setVisible(bool(rivals))
        self.intercept.setChecked(spec.intercept)
        self.search.setVisible(len(table.columns) > _SEARCH_FROM or bool(self.search.text()))
        self.feature_model.refresh()
        self.features.viewport().update()

    def _search(self, text: str) -> None:
        self.feature_model.search(text)
        self.features.viewport().update()

    def _choose_target(self, index: int) -> None:
        spec, key = self._document.project.spec, self._targets[index][0]
        self._document.choose(with_chosen_target(spec, self._document.table, key))
        # The choice is refused while a long edit is under way.
        self._shown = None
        self._refresh()

    def _choose_intercept(self, wanted: bool) -> None:
        self._document.choose(replace(self._document.project.spec, intercept=wanted))
        self.intercept.setChecked(self._document.project.spec.intercept)

    def _offer_terms(self, where: QPoint) -> None:
        self.terms_menu.popup(self.features.viewport().mapToGlobal(where))

    def _tick_all(self, ticked: bool) -> None:
        """Of the selected columns if there are several, and otherwise of all that are listed."""
        chosen = self.features.selected_entries
        if len(chosen) < 2:
            chosen = self.feature_model.entries
            # Names and free text would each bring a term for nearly every row.
            chosen = [one for one in chosen if not (ticked and isinstance(one, Column) and is_free_text(one))]
        self.feature_model.tick(chosen, ticked)
