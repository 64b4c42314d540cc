"""The question before a Reload: what its plan discards, guesses, or changes the meaning of."""

from collections.abc import Iterator, Sequence

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.data.formats import Kind
from linreg_gui.project.reloading.edited import Edits
from linreg_gui.project.reloading.meanings import (
    Change,
    OtherAnswers,
    OtherKind,
    OtherLevels,
    OtherReference,
    OtherScale,
    OtherUnit,
)
from linreg_gui.project.reloading.plan import ColumnFates, Pairing, Plan, RowFates, SheetFates
from linreg_gui.wording.remade import remade_lines

_MOST_CHANGES = 8
"""More would push the question's buttons off a small screen."""
_OTHER_KIND = {
    Kind.NUMBER: later("{column} now holds numbers."),
    Kind.DATE: later("{column} now holds dates."),
    Kind.TEXT: later("{column} now holds text."),
}


def reload_question(plan: Plan) -> str | None:
    """None if there is nothing to ask about."""
    if not (lines := plan_lines(plan)):
        return None
    name = plan.after.source.name or tr("Pasted")
    if len(plan.after.sources) > 1:
        return question_about(tr("Reload all sources?"), lines)
    return question_about(tr("Reload “{name}”?", name=name), lines)


def question_about(question: str, lines: Sequence[str]) -> str:
    listed = "\n".join(f"• {line}" for line in lines)
    return "\n\n".join([question, listed, tr("You can undo this.")])


def plan_lines(plan: Plan) -> list[str]:
    of_stages = (line for stage in (*plan.earlier, plan) for line in _stage_lines(stage))
    return [*_sheet_lines(plan.sheets), *dict.fromkeys(of_stages)]


def _sheet_lines(sheets: SheetFates) -> Iterator[str]:
    if sheets.stale:
        yield tr("The new file has nothing like {sheets}, so those old values stay in use.", sheets=sheets.stale)
    if sheets.replaced:
        pairs = [f"{old} → {new}" for old, new in sheets.replaced]
        yield tr("These sheets were matched by their columns, so check them: {pairs}.", pairs=pairs)
    if sheets.unused:
        yield tr("Not used, though the columns are the same: {sheets}. “Add rows” can add them.", sheets=sheets.unused)


def _stage_lines(plan: Plan) -> list[str]:
    if plan.is_remade:
        lines = remade_lines(plan)
    else:
        lines = [*_edit_lines(plan.edits), *_row_lines(plan.rows), *_file_column_lines(plan.columns)]
    lines += _column_lines(plan.columns)
    if plan.loses_filter:
        lines.append(tr("A filter that uses a lost column is removed, with all of its conditions."))
    if plan.loses_target:
        lines.append(tr("A model whose target is lost must be set up afresh."))
    lines += _pairing_lines(plan.pairings, plan.is_remade)
    lines += map(_change_line, plan.changes[:_MOST_CHANGES])
    if others := list(dict.fromkeys(change.column for change in plan.changes[_MOST_CHANGES:])):
        lines.append(tr("The type, unit or categories have also changed in {columns}.", columns=others))
    return lines


def _edit_lines(edits: Edits) -> Iterator[str]:
    if edits.is_unknown:
        yield tr("Any change that you made to the file's own cells, rows or columns since it was read is discarded.")
    if edits.cells:
        yield trn(
            "{count} cell that you changed is discarded.", "{count} cells that you changed are discarded.", edits.cells
        )
    if edits.has_other_rows:
        yield tr("Rows that you added are discarded, and rows that you deleted are read again.")
    if edits.is_sorted:
        yield tr("The rows go back to the file's order.")


def _row_lines(rows: RowFates) -> Iterator[str]:
    if rows.lost:
        yield trn(
            "Row {rows}, which you left out or brought back, is not found in the file, so that choice is lost.",
            "{count} rows that you left out or brought back are not found in the file, so that choice is lost: "
            "rows {rows}.",
            len(rows.lost),
            rows=rows.lost,
        )
    if rows.changed:
        yield trn(
            "Row {rows}, which you left out or brought back, stays so, though it has changed in the file.",
            "{count} rows that you left out or brought back stay so, though they have changed in the file: "
            "rows {rows}.",
            len(rows.changed),
            rows=rows.changed,
        )


def _file_column_lines(columns: ColumnFates) -> Iterator[str]:
    if columns.discarded:
        yield tr(
            "The columns that you added are discarded, since their rows were not found in the file: {columns}.",
            columns=columns.discarded,
        )
    if columns.thinned:
        yield tr(
            "What you entered in {columns} is discarded for the rows that were not found in the file.",
            columns=columns.thinned,
        )
    if columns.on_changed_rows:
        yield tr(
            "What you entered in {columns} stays, also in the rows that have changed in the file.",
            columns=columns.on_changed_rows,
        )
    if columns.namesakes:
        yield tr(
            "Your columns keep their names, so new columns of the file get others: {pairs}.",
            pairs=[f"{in_file} → {given}" for in_file, given in columns.namesakes],
        )
    if columns.missing:
        yield trn(
            "The file has no column {columns}, so the model loses it.",
            "The file has no columns {columns}, so the model loses them.",
            len(columns.missing),
            columns=columns.missing,
        )


def _column_lines(columns: ColumnFates) -> Iterator[str]:
    if columns.restored:
        yield tr("The columns that you deleted come back: {columns}.", columns=columns.restored)
    if columns.uncomputable:
        yield tr("These can no longer be computed, and are discarded: {columns}.", columns=columns.uncomputable)


def _pairing_lines(pairings: Sequence[Pairing], is_remade: bool) -> Iterator[str]:
    def arrow(pairing: Pairing) -> str:
        return f"{pairing.before} → {pairing.after}"

    displaced = [arrow(pairing) for pairing in pairings if pairing.is_displaced and not pairing.is_guessed]
    if displaced and is_remade:
        yield tr("These columns have swapped names, and the model follows their cells: {pairs}.", pairs=displaced)
    elif displaced:
        yield tr("These columns have moved in the file, and the model follows their cells: {pairs}.", pairs=displaced)
    if guessed := [arrow(pairing) for pairing in pairings if pairing.is_guessed]:
        yield tr("These columns were matched only by their likeness, so check them: {pairs}.", pairs=guessed)


def _change_line(change: Change) -> str:
    match change:
        case OtherAnswers(column, (old_no, old_yes), (no, yes)):
            return tr(
                "In {column}, “{yes}” now counts as 1 and “{no}” as 0. Before, “{old_yes}” was 1 and “{old_no}” was 0.",
                column=column,
                yes=yes,
                no=no,
                old_yes=old_yes,
                old_no=old_no,
            )
        case OtherReference(column, before, after):
            return tr(
                "The categories of {column} are now compared with “{after}”, in place of “{before}”.",
                column=column,
                before=before,
                after=after,
            )
        case OtherLevels(column, (), arrived):
            return tr("{column} now also has {arrived}.", column=column, arrived=_quoted(arrived))
        case OtherLevels(column, gone, ()):
            return tr(
                "{column} no longer has {gone}. Check the filters, formulas and terms that use it.",
                column=column,
                gone=_quoted(gone),
            )
        case OtherLevels(column, gone, arrived):
            return tr(
                "{column} no longer has {gone}, and now has {arrived}. Check the filters, formulas and terms that "
                "use it.",
                column=column,
                gone=_quoted(gone),
                arrived=_quoted(arrived),
            )
        case OtherKind(column, kind):
            return tr(_OTHER_KIND[kind], column=column)
        case OtherUnit(column, before, after, is_in_rule=False):
            return tr("{column} was in “{before}”, and is now in “{after}”.", column=column, before=before, after=after)
        case OtherUnit(column, before, after):
            return tr(
                "{column} was in “{before}”, and is now in “{after}”. The numbers in filters and formulas are not "
                "converted.",
                column=column,
                before=before,
                after=after,
            )
        case OtherScale(column, old_size, size):
            return tr(
                "A typical value of {column} was {before}, and is now {after}. If its unit has changed, correct the "
                "filters and formulas that use it.",
                column=column,
                before=old_size,
                after=size,
            )
        case _:
            raise TypeError(f"nothing words {change!r}")


def _quoted(names: Sequence[str]) -> list[str]:
    return [tr("“{name}”", name=name) for name in names]
