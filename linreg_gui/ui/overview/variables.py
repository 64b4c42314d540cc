"""Choosing what to predict, from what, and with which terms."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.levels import can_be_target
from linreg_gui.data.table import Column
from linreg_gui.project.defaults import is_free_text, with_chosen_target
from linreg_gui.state.document import Document
from linreg_gui.ui.kit.binding import follow, keep, keep_current, keep_scroll
from linreg_gui.ui.kit.controls import button, combo, menu_button, searchable
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, Flow, boxed, clear_layout, column, row
from linreg_gui.ui.kit.text import describe, label, tip
from linreg_gui.ui.overview.feature_list import FeatureList, FeatureListModel
from linreg_gui.ui.overview.terms_menu import TermsMenu

_MOST_COLUMNS_WITHOUT_SEARCH = 12
_LONGEST_RIVAL_NAME = 24


class VariablesPanel(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self._targets: list[tuple[int, str]] = []
        self._make_target_box()
        self._make_feature_list()
        self._make_buttons()
        self._lay_out()
        follow(document.project_changed, self, self._refresh)
        self._refresh()
        keep(document, "feature search", self.search)
        keep_scroll(document, "features", self.features)
        keep_current(document, "feature", self.features)

    def _make_target_box(self) -> None:
        self.target = combo(
            tr("Predict (target)"), explanation=tr("The column that the model should predict."), letters=10
        )
        self._target_names = QStringListModel(self)
        self.target.setModel(self._target_names)
        self.target.view().setUniformItemSizes(True)  # type: ignore[attr-defined]
        self.target.activated.connect(self._choose_target)
        searchable(self.target)
        self._rival_links = Flow()
        self._rivals = boxed(self._rival_links)

    def _make_feature_list(self) -> None:
        self.feature_model = FeatureListModel(self._document, self)
        self.features = FeatureList(self.feature_model)
        self.features.setUniformItemSizes(True)
        self.features.setMinimumHeight(50)
        self.features.setSpacing(2)
        self.features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.features.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.features.customContextMenuRequested.connect(self._offer_terms)
        self.search = QLineEdit()
        self.search.setPlaceholderText(tr("Search the columns"))
        self.search.setClearButtonEnabled(True)
        describe(self.search, tr("Search the columns"))
        self.search.textChanged.connect(self._search)

    def _make_buttons(self) -> None:
        self.terms_menu = TermsMenu(self._document, lambda: self.features.selected_entries, self)
        self._add_terms = menu_button(tr("Add terms"), self.terms_menu)
        describe(
            self._add_terms,
            tr("Add terms"),
            tr("Add powers, a logarithm or a product, or treat a column as categories."),
        )
        self._all = button(tr("All"), partial(self._tick_all, True), "link")
        self._none = button(tr("None"), partial(self._tick_all, False), "link")
        describe(
            self._all,
            tr("Tick all"),
            tr("Tick the selected columns, or else all that are listed but names and free text."),
        )
        describe(self._none, tr("Tick none"), tr("Untick the selected columns, or else all that are listed."))
        self.intercept = QCheckBox(tr("Intercept"))
        describe(
            self.intercept,
            tr("Intercept"),
            tr("The prediction when every feature is 0. Without it, the fit must pass through zero."),
        )
        self.intercept.clicked.connect(self._choose_intercept)

    def _lay_out(self) -> None:
        features_heading = label(tr("From (features)"), "heading")
        describe(features_heading, features_heading.text(), tr("The columns that the prediction is made from."))
        self.setLayout(
            column(
                label(tr("Predict (target)"), "heading"),
                self.target,
                self._rivals,
                row(features_heading, STRETCH, self._all, self._none, spacing=0),
                self.search,
                self.features,
                row(self.intercept, STRETCH, self._add_terms),
                margin=10,
                spacing=5,
                grow=self.features,
            )
        )
        tab_order = [self.target, self.search, self.features, self._all, self._none, self.intercept, self._add_terms]
        for before, after in pairwise(tab_order):
            self.setTabOrder(before, after)

    def _refresh(self) -> None:
        table, spec = self._document.table, self._document.project.spec
        shown = spec, [(column.key, column.name, column.kind) for column in table.columns]
        if shown == self._shown:
            return
        self._shown = shown
        self._show_target()
        self._show_rivals()
        self.intercept.setChecked(spec.intercept)
        self.search.setVisible(len(table.columns) > _MOST_COLUMNS_WITHOUT_SEARCH or bool(self.search.text()))
        self.feature_model.refresh()
        self.features.viewport().update()

    def _show_target(self) -> None:
        columns, target = self._document.table.columns, self._document.project.spec.target
        targets = [(column.key, column.name) for column in columns if can_be_target(column) or column.key == target]
        if targets != self._targets:
            self._targets = targets
            self._target_names.setStringList([name for _, name in targets])
        self.target.setCurrentIndex(next((at for at, (key, _) in enumerate(targets) if key == target), -1))
        self.target.setEditText(self.target.itemText(self.target.currentIndex()))
        if field := self.target.lineEdit():
            field.setCursorPosition(0)
            field.setToolTip(tip(field.text()))

    def _show_rivals(self) -> None:
        table, rivals = self._document.table, self._document.project.model.rivals
        keys = [key for key in rivals if key in table.positions]
        clear_layout(self._rival_links)
        self._rivals.setVisible(bool(keys))
        if keys:
            self._rival_links.addWidget(label(tr("A guess. Or predict:"), "warning"))
        previous: QWidget = self.target
        for key in keys:
            link = button(table.names[key][:_LONGEST_RIVAL_NAME], partial(self._predict, key), "link")
            describe(link, tr("Predict {name} instead", name=table.names[key]))
            self._rival_links.addWidget(link)
            self.setTabOrder(previous, link)
            previous = link

    def _search(self, text: str) -> None:
        self.feature_model.search(text)
        self.features.viewport().update()

    def _choose_target(self, index: int) -> None:
        self._predict(self._targets[index][0])

    def _predict(self, key: int) -> None:
        spec = self._document.project.spec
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
            if ticked:
                # Names and free text would each bring a term for nearly every row.
                chosen = [entry for entry in chosen if not (isinstance(entry, Column) and is_free_text(entry))]
        self.feature_model.tick(chosen, ticked)
