"""Adding a computed column, or changing its formula."""

from functools import partial
from typing import cast

import numpy as np
from PySide6.QtWidgets import QWidget

from linreg_gui.base.i18n import tr
from linreg_gui.base.notices import Refusal
from linreg_gui.data.cells import Cells
from linreg_gui.data.edits import first_rows
from linreg_gui.data.formats import Kind
from linreg_gui.data.names import distinct_names
from linreg_gui.data.table import Column, Table
from linreg_gui.project.expressions.base import Expression
from linreg_gui.project.expressions.calls import has_lag, present_keys
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.expressions.operations import FUNCTIONS
from linreg_gui.project.formulas.columns import computed, with_formula
from linreg_gui.project.formulas.parsing import formula_text, reference
from linreg_gui.project.project import Project
from linreg_gui.state.document import Document
from linreg_gui.state.jobs import Job
from linreg_gui.ui.kit.binding import owned_lane
from linreg_gui.ui.kit.controls import combo, select
from linreg_gui.ui.kit.dialog import FormDialog, captioned, line_edit
from linreg_gui.ui.kit.layout import column
from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import label
from linreg_gui.ui.table.formula_field import FormulaField
from linreg_gui.wording.listing import Listing

_PREVIEW_ROWS = 8
_PREVIEW_INPUTS = 3
# No column of a table has this key.
_PREVIEW_KEY = -2
_LONGEST_DEFAULT_NAME = 40


class FormulaDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, edited: Column | None = None) -> None:
        super().__init__(document, parent, tr("Formula column"))
        table = document.table
        self._key = edited.key if edited else None
        self._lane = owned_lane(document, self)
        example = tr("For example {formula}. Type [ for the columns.", formula=_example_formula(table))
        written = formula_text(edited.formula, table) if edited and edited.formula else ""
        self.formula = FormulaField(table, written, example)
        self.name = line_edit(tr("Name"), edited.name if edited else "", tr("The formula itself, if left empty"))
        uses = [("feature", tr("As a feature")), ("target", tr("As the target")), ("", tr("Not in the model"))]
        self.use = combo(tr("Use it"), uses)
        self.preview = ListingView(tr("Preview"))
        functions = label(
            tr("Functions: {names}. LAG(value, steps, order, group) looks back.", names=", ".join(FUNCTIONS)),
            "muted",
            wrap=True,
        )
        form = captioned(self.formula, self.name) if edited else captioned(self.formula, self.name, self.use)
        buttons = self.buttons(tr("Change") if edited else tr("Add"), self._apply)
        self.setLayout(column(form, self.preview, functions, buttons, margin=12, grow=self.preview))
        self.formula.understood.connect(self._preview)
        self.formula.read()
        self.formula.setFocus()
        self.resize(700, 480)

    def _preview(self, expression: Expression | None) -> None:
        self.confirm.setEnabled(expression is not None)
        self._lane.drop()
        self.preview.show_listing(Listing("", (), ()))
        if expression:
            if self.use.currentData() == "feature" and self.document.project.spec.target in present_keys(expression):
                # As a feature it would give the target away.
                select(self.use, "target")
            work = partial(_previewed, self.document.table, expression)
            self._lane.replace(
                Job(work, self.preview.show_listing, lambda notice: self.formula.mistake.setText(notice.text))
            )

    def _apply(self) -> None:
        table, key = self.document.table, self._key
        expression = cast(Expression, self.formula.expression)
        use = self.use.currentData() if key is None else ""
        name = self.name.text().strip() or _default_name(table, expression)

        def change(project: Project) -> Project:
            changed = project.with_table(with_formula(project.table, name, expression, key))
            new_key, spec = changed.table.columns[-1].key, changed.spec
            if use == "target":
                # What the target is computed from would give it away.
                return changed.with_spec(
                    spec.with_target(changed.table, new_key).without_columns(set(expression.keys[:1]))
                )
            if use == "feature":
                return changed.with_spec(spec.with_terms(changed.table, Variable(new_key)))
            return changed

        try:
            # On one row, so that a taken name or a circle is reported here, where it can be mended.
            with_formula(first_rows(table, 1), name, expression, key)
        except Refusal as refusal:
            self.formula.mistake.setText(refusal.notice.text)
            return
        self.document.change(change, slow=True)
        self.accept()


def _example_formula(table: Table) -> str:
    """The last column of numbers, over the one before it."""
    numeric = [reference(candidate.name) for candidate in table.columns if candidate.kind == Kind.NUMBER]
    return "/".join(reversed(numeric[-2:])) or "1+1"


def _default_name(table: Table, expression: Expression) -> str:
    formula = expression.text(table.names)[:_LONGEST_DEFAULT_NAME]
    return distinct_names([formula], table.names.values())[0]


def _previewed(table: Table, expression: Expression) -> Listing:
    """A formula that looks back needs the whole table."""
    if not has_lag(expression):
        table = first_rows(table, _PREVIEW_ROWS)
    result = computed(Column(_PREVIEW_KEY, tr("Result"), Cells(np.empty(0)), formula=expression), table)
    columns = [*map(table.column, expression.keys[:_PREVIEW_INPUTS]), result]
    headings = [tr("Row"), *(listed.name for listed in columns)]
    rows = [
        [str(table.row_numbers[at]), *(listed.shown(at) for listed in columns)]
        for at in range(min(len(table), _PREVIEW_ROWS))
    ]
    return Listing("", headings, rows)
