"""Choosing what to predict, from what, and with which terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListView, QMenu

from linreg_gui.analysis.choices import HIGHEST_DEGREE, Feature
from linreg_gui.analysis.selection import is_category
from linreg_gui.data.table import Column
from linreg_gui.i18n import tr
from linreg_gui.ui.dialogs import prompts
from linreg_gui.ui.document import Document
from linreg_gui.ui.panels.feature_list import FeatureListModel
from linreg_gui.ui.widgets import (
    STRETCH,
    Card,
    add_item,
    column,
    combo,
    describe,
    empty_menu,
    label,
    menu_button,
    menu_text,
    row,
)

_LONGEST_MENU = 25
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

        self.features, self.feature_model = QListView(), FeatureListModel(document, self)
        describe(self.features, tr("From (features)"))
        self.features.setModel(self.feature_model)
        self.features.setUniformItemSizes(True)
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

        self.terms_menu = QMenu(self)
        self.terms_menu.aboutToShow.connect(self._fill_terms_menu)
        terms = menu_button(tr("Terms"), self.terms_menu)
        describe(
            terms,
            tr("Terms"),
            tr("Add powers, a logarithm or a product for the selected column, or treat it as categories."),
        )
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
                headings[1],
                self.search,
                self.features,
                row(self.intercept, STRETCH, terms),
                margin=10,
                spacing=5,
                grow=self.features,
            )
        )
        document.opened.connect(self.search.clear)
        document.project_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table, choices = self._document.table, self._document.project.choices
        if (shown := (choices, [(one.key, one.name, one.kind) for one in table.columns])) == self._shown:
            return
        self._shown = shown
        targets = [(one.key, one.name) for one in table.columns if one.kind != "text" or one.key == choices.target]
        if targets != self._targets:
            self._targets = targets
            self._target_names.setStringList([name for _, name in targets])
        self.target.setCurrentIndex(next((at for at, (key, _) in enumerate(targets) if key == choices.target), -1))
        self.intercept.setChecked(choices.intercept)
        self.search.setVisible(len(table.columns) > _SEARCH_FROM or bool(self.search.text()))
        self.feature_model.refresh()
        self.features.viewport().update()

    def _search(self, text: str) -> None:
        self.feature_model.search(text)
        self.features.viewport().update()

    def _choose_target(self, index: int) -> None:
        self._document.choose(self._document.project.choices.with_target(self._targets[index][0]))
        # The choice is refused while a long edit is under way.
        self._shown = None
        self._refresh()

    def _choose_intercept(self, wanted: bool) -> None:
        self._document.choose(replace(self._document.project.choices, intercept=wanted))
        self.intercept.setChecked(self._document.project.choices.intercept)

    def _offer_terms(self, where: QPoint) -> None:
        self.terms_menu.popup(self.features.viewport().mapToGlobal(where))

    def _fill_terms_menu(self) -> None:
        menu, entries, choices = self.terms_menu, self.feature_model.entries, self._document.project.choices
        empty_menu(menu)
        current = entries[max(self.features.currentIndex().row(), 0)] if entries else None
        if isinstance(current, Column):
            menu.addAction(menu_text(current.name)).setEnabled(False)
            self._add_terms(menu, current)
            menu.addSeparator()
        listed = [entry for entry in entries if isinstance(entry, Column)]
        ticked = set(choices.keys)
        added = [Feature(one.key) for one in listed if one.key not in ticked and one.kind != "text"]
        add_item(menu, tr("Use all listed numeric columns"), lambda: self._set(*added))
        add_item(
            menu,
            tr("Use none of the listed columns"),
            lambda: self._document.choose(choices.without({one.key for one in listed})),
        )

    def _add_terms(self, menu: QMenu, source: Column) -> None:
        table, choices = self._document.table, self._document.project.choices
        feature = choices.feature(source.key) or Feature(source.key)
        if not is_category(table, feature):
            powers = menu.addMenu(tr("Powers up to"))
            for degree in range(1, HIGHEST_DEGREE + 1):
                add_item(
                    powers, str(degree), partial(self._set, replace(feature, degree=degree)), feature.degree == degree
                )
            beside, alone = feature.log and feature.degree > 0, feature.degree == 0
            add_item(
                menu,
                tr("Add its logarithm"),
                partial(self._set, replace(feature, log=not beside, degree=feature.degree or 1)),
                beside,
            )
            add_item(
                menu,
                tr("Use only its logarithm"),
                partial(self._set, replace(feature, log=not alone, degree=int(alone))),
                alone,
            )
        others = [other for other in table.columns if other.key not in (source.key, choices.target)]
        self._add_choice(
            menu,
            tr("Multiply by"),
            [other.name for other in others],
            lambda at: self._document.choose(choices.with_product(table, source.key, others[at].key)),
        )
        if source.kind != "text":
            switched = Feature(source.key, as_categories=not feature.as_categories)
            add_item(menu, tr("Treat as categories"), partial(self._set, switched), feature.as_categories)
        inputs = self._document.fresh.study.terms.inputs if self._document.fresh else ()
        if given := next((given for given in inputs if given.key == source.key and given.levels), None):
            self._add_choice(
                menu,
                tr("Reference level"),
                given.levels,
                lambda at: self._set(replace(feature, reference=given.levels[at])),
                given.reference,
            )

    def _add_choice(
        self, menu: QMenu, title: str, names: Sequence[str], chosen: Callable[[int], None], current: int | None = None
    ) -> None:
        def ask() -> None:
            if (place := prompts.ask_which(self, title, names)) is not None:
                chosen(place)

        if len(names) > _LONGEST_MENU:
            add_item(menu, title + "…", ask)
        elif names:
            submenu = menu.addMenu(title)
            for place, name in enumerate(names):
                add_item(submenu, name, partial(chosen, place), None if current is None else place == current)

    def _set(self, *features: Feature) -> None:
        self._document.choose(self._document.project.choices.with_features(self._document.table, *features))
