"""The coefficients alone: as CSV, xlsx, JSON or clipboard cells."""

from collections.abc import Sequence
from pathlib import Path

from linreg_gui.base.atomic import write_text
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.export.delimited import as_cells, write_csv
from linreg_gui.export.formats.base import Copied, Export, Inputs
from linreg_gui.export.section_sheets import SectionSheets
from linreg_gui.export.sheets import new_book
from linreg_gui.export.summary import summary_json
from linreg_gui.wording.coefficients import coefficient_listing
from linreg_gui.wording.hand_over import accompanying_lines
from linreg_gui.wording.listing import Value
from linreg_gui.wording.sections.workbook import result_sheets


def _rows(inputs: Inputs) -> list[Sequence[Value]]:
    listing = coefficient_listing(inputs.results)
    # In one cell, so that the table stays a rectangle.
    first, *others = listing.rows
    notes = " | ".join(accompanying_lines(inputs.results))
    return [[*listing.headings, tr("Verdict and checks")], [*first, notes], *([*row, ""] for row in others)]


def _write_xlsx(inputs: Inputs, path: Path) -> None:
    with new_book(path) as book:
        sheets = SectionSheets(book)
        for section in result_sheets(inputs.results):
            sheets.add_tables(section)


COEFFICIENTS = Export(
    "coefficients",
    later("Coefficients as CSV, xlsx or JSON…"),
    {
        ".csv": lambda inputs, path: write_csv(_rows(inputs), path),
        ".xlsx": _write_xlsx,
        ".json": lambda inputs, path: write_text(summary_json(inputs.results) + "\n", path),
    },
    file_word=later("Coefficients"),
    shortcut="Ctrl+Shift+E",
)
COEFFICIENT_CELLS = Export(
    "copy_coefficients",
    later("Copy coefficients as cells"),
    copier=lambda inputs: Copied(as_cells(_rows(inputs))),
    shortcut="Ctrl+Shift+C",
)
