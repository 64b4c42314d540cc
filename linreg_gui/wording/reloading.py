"""What Reload would discard."""

from linreg_gui.base.i18n import tr, trn
from linreg_gui.project.reloading import Losses


def loss_lines(losses: Losses) -> list[str]:
    lines = [
        losses.is_unknown
        and tr("Any change that you made to cells, rows or columns since the file was read is discarded."),
        losses.cells
        and trn(
            "{count} cell that you changed or moved is discarded.",
            "{count} cells that you changed or moved are discarded.",
            losses.cells,
        ),
        losses.rows and tr("The rows that you added or deleted, and any changes to cells, are discarded."),
        losses.left_out
        and trn(
            "{count} row that you left out or brought back is reset.",
            "{count} rows that you left out or brought back are reset.",
            losses.left_out,
        ),
        losses.added_columns
        and tr("The columns that you added are discarded: {columns}.", columns=losses.added_columns),
        losses.deleted_columns
        and tr("The columns that you deleted come back: {columns}.", columns=losses.deleted_columns),
        losses.missing_columns
        and trn(
            "The file has no column {columns}, so the model loses it.",
            "The file has no columns {columns}, so the model loses them.",
            len(losses.missing_columns),
            columns=losses.missing_columns,
        ),
        losses.computed_columns
        and tr("These can no longer be computed, and are discarded: {columns}.", columns=losses.computed_columns),
        losses.loses_filter and tr("A filter that uses a lost column is removed, with all of its conditions."),
        losses.loses_target and tr("A model whose target is lost must be set up afresh."),
    ]
    return [line for line in lines if isinstance(line, str)]
