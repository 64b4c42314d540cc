"""What is lost when a summary or a reshaping is made again. No file holds that table, so none is spoken of."""

from collections.abc import Iterator

from linreg_gui.base.i18n import tr, trn
from linreg_gui.project.reloading.edited import Edits
from linreg_gui.project.reloading.plan import ColumnFates, Plan, RowFates


def remade_lines(plan: Plan) -> list[str]:
    return [*_edit_lines(plan.edits), *_row_lines(plan.rows), *_column_lines(plan.columns)]


def _edit_lines(edits: Edits) -> Iterator[str]:
    if edits.is_unknown:
        yield tr("Any change that you made to the summarised or reshaped table is discarded.")
    if edits.cells:
        yield trn(
            "{count} cell that you changed in {columns} is discarded, since the table is made again.",
            "{count} cells that you changed in {columns} are discarded, since the table is made again.",
            edits.cells,
            columns=edits.columns,
        )
    if edits.has_other_rows or edits.is_sorted:
        yield tr("The table is made again, which undoes your adding, deleting and sorting of its rows.")


def _row_lines(rows: RowFates) -> Iterator[str]:
    if rows.lost:
        yield tr(
            "The new table lacks these rows that you left out or brought back, so that choice is lost: {rows}.",
            rows=rows.lost,
        )
    if rows.changed:
        yield tr("These rows stay left out or brought back, though their values change: {rows}.", rows=rows.changed)


def _column_lines(columns: ColumnFates) -> Iterator[str]:
    if lost := (*columns.discarded, *columns.thinned):
        yield tr("What you entered in {columns} is discarded for the rows that the new table lacks.", columns=lost)
    if columns.on_changed_rows:
        yield tr(
            "What you entered in {columns} stays, also in the rows whose values change.",
            columns=columns.on_changed_rows,
        )
    if columns.namesakes:
        pairs = [f"{made} → {given}" for made, given in columns.namesakes]
        yield tr("Your columns keep their names, so new columns get others: {pairs}.", pairs=pairs)
    if columns.missing:
        yield tr("The new table lacks {columns}, so the model loses that.", columns=columns.missing)
