"""Powers, logarithms, products and categories: for the selected feature, or for any column by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column, Table
from linreg_gui.project.degrees import highest_degree
from linreg_gui.project.expressions import TRANSFORMS
from linreg_gui.project.expressions.base import Transform
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.product import Product
from linreg_gui.project.fixes import RemoveTransform
from linreg_gui.project.spec import Categories, Spec
from linreg_gui.state.document import Document
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.menus import LONGEST_MENU, add_choices, add_item, empty_menu, popup_menu
from linreg_gui.ui.kit.text import menu_text
from linreg_gui.ui.overview.feature_list import Entry

_Filler = Callable[[QMenu, Column], None]


class TermsMenu(QMenu):
    def __init__(self, document: Document, selected: Callable[[], Sequence[Entry]], parent: QWidget) -> None:
        super().__init__(parent)
        self._document, self._selected = document, selected
        self.aboutToShow.connect(self._fill)

    @property
    def _spec(self) -> Spec:
        return self._document.project.spec

    @property
    def _table(self) -> Table:
        return self._document.table

    def _fill(self) -> None:
        empty_menu(self)
        chosen = self._selected()
        if len(chosen) != 1 or not isinstance(chosen[0], Column):
            self._for_any_column(self)
            return
        self.addAction(menu_text(chosen[0].name)).setEnabled(False)
        self._for_column(self._table.column(chosen[0].key))
        self.addSeparator()
        self._for_any_column(self.addMenu(tr("Another column")))

    def _for_any_column(self, menu: QMenu) -> None:
        """The ticked columns first."""
        spec = self._spec
        columns = [column for column in self._table.columns if column.key != spec.target]
        columns.sort(key=lambda column: column.key not in spec.features)
        numeric = [column for column in columns if not spec.is_category(column)]
        self._by_column(menu, tr("Powers"), numeric, self._powers)
        for kind in TRANSFORMS:
            self._by_column(menu, tr(kind.title), numeric, partial(self._transforms, kind))
        self._by_column(menu, tr("Product"), columns, self._products)
        # Text is categories in any case, and has a reference level to choose only once it is ticked.
        with_choices = [column for column in columns if column.kind != Kind.TEXT or column.key in spec.features]
        self._by_column(menu, tr("Categories"), with_choices, self._categories)

    def _for_column(self, column: Column) -> None:
        if not self._spec.is_category(column):
            self._powers(self.addMenu(tr("Powers up to")), column)
            for kind in TRANSFORMS:
                self._transforms(kind, self.addMenu(tr(kind.title)), column)
        self._products(self.addMenu(tr("Multiply by")), column)
        self._categories(self, column)

    def _by_column(self, parent: QMenu, title: str, columns: Sequence[Column], fill: _Filler) -> None:
        def offer(place: int) -> None:
            menu = popup_menu(self.parentWidget() or self)
            fill(menu, columns[place])
            menu.popup(self.pos())

        if len(columns) > LONGEST_MENU:
            add_item(parent, title + "…", partial(self._ask, title, [column.name for column in columns], offer))
            return
        submenu = parent.addMenu(title)
        submenu.setEnabled(bool(columns))
        for column in columns:
            fill(submenu.addMenu(menu_text(column.name)), column)

    def _powers(self, menu: QMenu, column: Column) -> None:
        highest = highest_degree(self._table, column, self._spec.intercept)
        for degree in range(1, max(highest, self._spec.degree(column.key)) + 1):
            changed = partial(self._spec.with_degree, self._table, column.key, degree)
            self._offer(menu, str(degree), changed, self._spec.degree(column.key) == degree)

    def _transforms(self, kind: type[Transform], menu: QMenu, column: Column) -> None:
        """Choosing the item that is ticked takes the term out again."""
        spec, table = self._spec, self._table
        plain = Variable(column.key)
        term = kind(plain)
        is_in_model = term in spec.features.get(column.key, ())
        is_beside_plain = is_in_model and spec.degree(column.key) > 0
        is_alone = is_in_model and not is_beside_plain
        remove = partial(RemoveTransform(term).edited, spec, table)
        add = partial(spec.with_terms, table, plain, term)
        swap = partial(spec.without_terms(plain).with_terms, table, term)
        name = term.text(table.names)
        if is_beside_plain or highest_degree(table, column, spec.intercept) > 1:
            self._offer(menu, tr("Add {term}", term=name), remove if is_beside_plain else add, is_beside_plain)
        self._offer(menu, tr("Use only {term}", term=name), remove if is_alone else swap, is_alone)

    def _products(self, menu: QMenu, column: Column) -> None:
        def multiply(place: int) -> None:
            product = Product((Variable(column.key), Variable(others[place].key)))
            self._document.choose(self._spec.with_terms(self._table, product))

        others = [other for other in self._table.columns if other.key not in (column.key, self._spec.target)]
        add_choices(menu, [other.name for other in others], multiply)

    def _categories(self, menu: QMenu, column: Column) -> None:
        current = self._spec.categories_of(column.key)
        if column.kind != Kind.TEXT:
            switched = Categories(column.key, forced=not current.forced)
            changed = partial(self._spec.with_categories, self._table, switched)
            self._offer(menu, tr("Treat as categories"), changed, current.forced)
        results = self._document.fresh
        feature = results.sample.terms.features.get(column.key) if results else None
        if feature and (levels := feature.levels):

            def refer_to(place: int) -> None:
                chosen = replace(current, reference=levels[place])
                self._document.choose(self._spec.with_categories(self._table, chosen))

            add_choices(menu.addMenu(tr("Reference level")), levels, refer_to, feature.reference)

    def _offer(self, menu: QMenu, text: str, changed: Callable[[], Spec], checked: bool) -> None:
        add_item(menu, text, lambda: self._document.choose(changed()), checked)

    def _ask(self, title: str, names: Sequence[str], chosen: Callable[[int], None]) -> None:
        if (place := prompts.ask_which(self.parentWidget() or self, title, names)) is not None:
            chosen(place)
