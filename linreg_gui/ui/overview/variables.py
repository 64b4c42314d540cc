"""Choosing what to predict, from what, and with which terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListView, QMenu

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.logarithm import Logarithm
from linreg_gui.project.expressions.power import HIGHEST_DEGREE
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.fixes import RemoveLogarithm
from linreg_gui.project.spec import Categories, Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.binding import follow, keep, keep_scroll
from linreg_gui.ui.kit.controls import combo, menu_button
from linreg_gui.ui.kit.frames import Card
from linreg_gui.ui.kit.layout import STRETCH, column, row
from linreg_gui.ui.kit.menus import add_item, empty_menu
from linreg_gui.ui.kit.text import describe, label, menu_text
from linreg_gui.ui.overview.feature_list import FeatureListModel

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
        follow(document.opened, self, self.search.clear)
        follow(document.project_changed, self, self._refresh)
        self._refresh()
        keep(document, "feature search", self.search)
        keep_scroll(document, "features", self.features)

    def _refresh(self) -> None:
        table, spec = self._document.table, self._document.project.spec
        if (shown := (spec, [(one.key, one.name, one.kind) for one in table.columns])) == self._shown:
            return
        self._shown = shown
        targets = [(one.key, one.name) for one in table.columns if one.kind != Kind.TEXT or one.key == spec.target]
        if targets != self._targets:
            self._targets = targets
            self._target_names.setStringList([name for _, name in targets])
        self.target.setCurrentIndex(next((at for at, (key, _) in enumerate(targets) if key == spec.target), -1))
        self.intercept.setChecked(spec.intercept)
        self.search.setVisible(len(table.columns) > _SEARCH_FROM or bool(self.search.text()))
        self.feature_model.refresh()
        self.features.viewport().update()

    def _search(self, text: str) -> None:
        self.feature_model.search(text)
        self.features.viewport().update()

    def _choose_target(self, index: int) -> None:
        self._document.choose(self._document.project.spec.with_target(self._targets[index][0]))
        # The choice is refused while a long edit is under way.
        self._shown = None
        self._refresh()

    def _choose_intercept(self, wanted: bool) -> None:
        self._document.choose(replace(self._document.project.spec, intercept=wanted))
        self.intercept.setChecked(self._document.project.spec.intercept)

    def _offer_terms(self, where: QPoint) -> None:
        self.terms_menu.popup(self.features.viewport().mapToGlobal(where))

    def _fill_terms_menu(self) -> None:
        menu, entries, spec = self.terms_menu, self.feature_model.entries, self._document.project.spec
        empty_menu(menu)
        current = entries[max(self.features.currentIndex().row(), 0)] if entries else None
        if isinstance(current, Column):
            menu.addAction(menu_text(current.name)).setEnabled(False)
            self._add_terms(menu, current)
            menu.addSeparator()
        listed = [entry for entry in entries if isinstance(entry, Column)]
        ticked = set(spec.keys)
        added = [Variable(one.key) for one in listed if one.key not in ticked and one.kind != Kind.TEXT]
        table, choose = self._document.table, self._document.choose
        add_item(menu, tr("Use all listed numeric columns"), lambda: choose(spec.with_terms(table, *added)))
        add_item(
            menu,
            tr("Use none of the listed columns"),
            lambda: choose(spec.without_columns({one.key for one in listed})),
        )

    def _add_terms(self, menu: QMenu, source: Column) -> None:
        def offer(menu: QMenu, text: str, changed: Callable[[], Spec], checked: bool) -> None:
            add_item(menu, text, lambda: choose(changed()), checked)

        table, spec, choose, key = self._document.table, self._document.project.spec, self._document.choose, source.key
        plain, taken = Variable(key), spec.categories_of(key)
        if not spec.is_category(source):
            powers, degree, log = menu.addMenu(tr("Powers up to")), spec.degree(key), Logarithm(plain)
            for wanted in range(1, HIGHEST_DEGREE + 1):
                offer(powers, str(wanted), partial(spec.with_degree, table, key, wanted), degree == wanted)
            has_log, without_log = log in spec.features.get(key, ()), partial(RemoveLogarithm(log).edited, spec, table)
            beside, alone = has_log and degree > 0, has_log and degree == 0
            offer(
                menu,
                tr("Add its logarithm"),
                without_log if beside else partial(spec.with_terms, table, plain, log),
                beside,
            )
            only_log = partial(spec.without_terms(plain).with_terms, table, log)
            offer(menu, tr("Use only its logarithm"), without_log if alone else only_log, alone)
        others = [other for other in table.columns if other.key not in (key, spec.target)]
        self._add_choice(
            menu,
            tr("Multiply by"),
            [other.name for other in others],
            lambda at: choose(spec.with_terms(table, Product((plain, Variable(others[at].key))))),
        )
        if source.kind != Kind.TEXT:
            switched = partial(spec.with_categories, table, Categories(key, forced=not taken.forced))
            offer(menu, tr("Treat as categories"), switched, taken.forced)
        feature = self._document.fresh.sample.terms.features.get(key) if self._document.fresh else None
        if feature and feature.is_category:
            self._add_choice(
                menu,
                tr("Reference level"),
                feature.levels,
                lambda at: choose(spec.with_categories(table, replace(taken, reference=feature.levels[at]))),
                feature.reference,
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
