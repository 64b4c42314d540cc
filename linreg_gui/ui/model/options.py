"""How the active model is fitted: its filter, target, weights, standard errors and penalty."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind, Role
from linreg_gui.data.table import Column
from linreg_gui.fitting.sample.family_choices import family_choices
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.penalty import Penalty
from linreg_gui.project.fixes import PredictAnswer
from linreg_gui.project.project import Project
from linreg_gui.project.roles import with_named
from linreg_gui.project.spec import ErrorKind, WeightKind, Weights
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.menus import add_choices, add_item, empty_menu
from linreg_gui.ui.model.rows_menu import add_rows_items
from linreg_gui.wording.family_names import FAMILY_NAMES
from linreg_gui.wording.method import error_kind_name
from linreg_gui.wording.searches import PENALTY_NAMES

_WEIGHT_EXAMPLES = later(
    "What does “{column}” say about a row?\n\nReliable: larger for a more precise measurement, such as an average of "
    "more days.\nCases: 3 means the same as typing the row three times.\nSurvey: the weight that came with a survey's "
    "answers."
)


class OptionsMenu(QMenu):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document, self._window = document, parent
        self.aboutToShow.connect(self._fill)

    def _set(self, **changes: Any) -> None:
        self._document.choose(replace(self._document.project.spec, **changes))

    def _fill(self) -> None:
        empty_menu(self)
        spec = self._document.project.spec
        add_item(self, tr("Filter the rows…"), partial(self._document.command_wanted.emit, "filter"))
        self._fill_families(self.addMenu(tr("Kind of model")))
        if (results := self._document.fresh) and results.sample.answers:
            fix = PredictAnswer(results.sample.target.key, *results.sample.answers)
            add_item(self, fix.label, partial(carry_out, fix, self._document))
        numeric = [column for column in self._all_but_the_target() if column.kind == Kind.NUMBER]
        weights = spec.weights.key if spec.weights else None
        self._columns(self.addMenu(tr("Weights")), numeric, tr("None"), weights, self._weigh)
        add_rows_items(self.addMenu(tr("The rows are")), self._document)
        self._fill_errors(self.addMenu(tr("Standard errors")))
        self._fill_penalties(self.addMenu(tr("Penalty")))

    def _fill_families(self, menu: QMenu) -> None:
        def use(place: int) -> None:
            self._document.choose(spec.with_family(names[place]))

        spec = self._document.project.spec
        names, current = family_choices(self._document.table, spec)
        add_choices(menu, [tr(FAMILY_NAMES[name]) for name in names], use, current)

    def _fill_errors(self, menu: QMenu) -> None:
        spec = self._document.project.spec
        for kind in ErrorKind:
            # The change of a yes or no has no log odds.
            if kind != ErrorKind.CHANGES or spec.family != LOGISTIC.name or spec.errors == kind:
                add_item(menu, error_kind_name(kind, spec), partial(self._pin, kind), spec.errors == kind)
        menu.addSeparator()
        columns = self._all_but_the_target()
        self._offer_role(menu.addMenu(tr("Group column")), Role.GROUP, columns)
        ordered = [column for column in columns if column.kind != Kind.TEXT]
        self._offer_role(menu.addMenu(tr("Time column")), Role.TIME, ordered)

    def _offer_role(self, menu: QMenu, role: Role, columns: Sequence[Column]) -> None:
        """The same act as in the column's own menu."""

        def name(key: int | None) -> None:
            if key != current:
                self._document.change(partial(with_named, role=role, key=key), slow=True)

        named = self._document.project.spec.named_column(self._document.table, role)
        current = named.key if named else None
        self._columns(menu, columns, tr("Automatic"), current, name)

    def _fill_penalties(self, menu: QMenu) -> None:
        current = self._document.project.spec.penalty
        add_item(menu, tr("None"), partial(self._set, penalty=None), current is None)
        for kind, name in PENALTY_NAMES.items():
            is_current = current is not None and current.kind == kind
            add_item(menu, tr(name), partial(self._set, penalty=Penalty(kind)), is_current)

    def _all_but_the_target(self) -> list[Column]:
        target = self._document.project.spec.target
        return [column for column in self._document.table.columns if column.key != target]

    def _columns(
        self, menu: QMenu, columns: Sequence[Column], none: str, key: int | None, chosen: Callable[[int | None], object]
    ) -> None:
        keys = [None, *(column.key for column in columns)]
        add_choices(
            menu,
            [none, *(column.name for column in columns)],
            lambda at: chosen(keys[at]),
            keys.index(key) if key in keys else 0,
        )

    def _pin(self, kind: ErrorKind) -> None:
        if kind == ErrorKind.CLUSTER and not self._has_groups():
            self._cluster_by_asking()
        else:
            self._set(errors=kind)

    def _has_groups(self) -> bool:
        if self._document.project.spec.named_column(self._document.table, Role.GROUP):
            return True
        results = self._document.fresh
        return bool(results and results.exact.analysis.dependence.groupings)

    def _cluster_by_asking(self) -> None:
        def clustered(project: Project, key: int) -> Project:
            project = with_named(project, Role.GROUP, key)
            return project.with_spec(replace(project.spec, errors=ErrorKind.CLUSTER))

        if not (columns := self._all_but_the_target()):
            return
        place = prompts.ask_which(self._window, tr("Group column"), [column.name for column in columns])
        if place is not None:
            self._document.change(partial(clustered, key=columns[place].key), slow=True)

    def _weigh(self, key: int | None) -> None:
        if key is None:
            self._set(weights=None)
            return
        answers = {
            WeightKind.RELIABILITY.value: tr("Reliable"),
            WeightKind.COUNTS.value: tr("Cases"),
            WeightKind.SURVEY.value: tr("Survey"),
        }
        if kind := prompts.ask(self._window, tr(_WEIGHT_EXAMPLES, column=self._document.table.names[key]), answers):
            spec = self._document.project.spec
            # It was most likely ticked only because it is a column of numbers.
            spec = spec.without_columns({key}) if len(spec.features) > 1 else spec
            self._document.choose(replace(spec, weights=Weights(key, WeightKind(kind))))
