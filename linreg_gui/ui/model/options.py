"""How the active model is fitted: its filter, target, weights, standard errors and penalty."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.data.table import Column
from linreg_gui.model.families.linear import LINEAR
from linreg_gui.model.families.log import LOG
from linreg_gui.model.penalty import Penalty
from linreg_gui.project.fixes import PredictAnswer
from linreg_gui.project.spec import ErrorKind, WeightKind, Weights
from linreg_gui.state.document import Document
from linreg_gui.state.fixes import carry_out
from linreg_gui.ui.kit import prompts
from linreg_gui.ui.kit.menus import add_choices, add_item, empty_menu
from linreg_gui.wording.method import ERROR_NAMES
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
        spec, columns = self._document.project.spec, self._document.table.columns
        others = [one for one in columns if one.key != spec.target]
        add_item(self, tr("Filter the rows…"), partial(self._document.command_wanted.emit, "filter"))
        is_log = spec.family == LOG.name
        switch = partial(self._set, family=LINEAR.name if is_log else LOG.name)
        add_item(self, tr("Predict the target's logarithm"), switch, is_log)
        if (results := self._document.fresh) and results.sample.answers:
            fix = PredictAnswer(results.sample.target.key, *results.sample.answers)
            add_item(self, fix.label, partial(carry_out, fix, self._document))
        numeric = [one for one in others if one.kind == Kind.NUMBER]
        self._columns(
            self.addMenu(tr("Weights")), numeric, tr("None"), spec.weights.key if spec.weights else None, self._weigh
        )
        errors = self.addMenu(tr("Standard errors"))
        for kind, name in ERROR_NAMES.items():
            add_item(errors, tr(name), partial(self._pin, kind), spec.errors == kind)
        errors.addSeparator()
        self._columns(
            errors.addMenu(tr("Group column")),
            others,
            tr("Automatic"),
            spec.cluster,
            lambda key: self._set(cluster=key),
        )
        ordered = [one for one in others if one.kind != Kind.TEXT]
        self._columns(
            errors.addMenu(tr("Time column")), ordered, tr("Automatic"), spec.time, lambda key: self._set(time=key)
        )
        penalties = self.addMenu(tr("Penalty"))
        add_item(penalties, tr("None"), partial(self._set, penalty=None), spec.penalty is None)
        for penalty, name in PENALTY_NAMES.items():
            add_item(
                penalties,
                tr(name),
                partial(self._set, penalty=Penalty(penalty)),
                bool(spec.penalty and spec.penalty.kind == penalty),
            )

    def _columns(
        self, menu: QMenu, columns: Sequence[Column], none: str, key: int | None, chosen: Callable[[int | None], object]
    ) -> None:
        keys = [None, *(one.key for one in columns)]
        add_choices(
            menu,
            [none, *(one.name for one in columns)],
            lambda at: chosen(keys[at]),
            keys.index(key) if key in keys else 0,
        )

    def _pin(self, kind: ErrorKind) -> None:
        spec, results = self._document.project.spec, self._document.fresh
        if (
            kind != ErrorKind.CLUSTER
            or spec.cluster is not None
            or (results and results.exact.analysis.dependence.groupings)
        ):
            self._set(errors=kind)
            return
        columns = [one for one in self._document.table.columns if one.key != spec.target]
        if (
            columns
            and (at := prompts.ask_which(self._window, tr("Group column"), [one.name for one in columns])) is not None
        ):
            self._set(errors=kind, cluster=columns[at].key)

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
