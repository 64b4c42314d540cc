"""The equation as a formula for the user's own sheet."""

import re
from dataclasses import dataclass

from linreg_gui import numerals
from linreg_gui.analysis.project import Project
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.terms import Factor
from linreg_gui.data.numbers import is_clock_unit
from linreg_gui.data.reading.text_file import SPACES
from linreg_gui.data.table import LeftOut
from linreg_gui.data.words import narrowed
from linreg_gui.export.equation import caveat, signed_sum, summands, term_formula
from linreg_gui.export.guard import require_exportable
from linreg_gui.export.sheet_cells import Medium, SheetColumn, call
from linreg_gui.export.sheets import EXCEL_COLUMNS, EXCEL_ROWS
from linreg_gui.i18n import sentences, tr
from linreg_gui.notices import Refusal

_LONGEST_FORMULA = 8192


@dataclass(frozen=True)
class ExcelFormula:
    text: str
    directions: str
    """Where to paste it, and which cells it reads."""


def is_located(project: Project) -> bool:
    """Whether it is known where the table stands in the user's sheet."""
    is_file = _medium(project) != Medium.PASTED and project.source.understood.separator != SPACES
    return is_file and any(column.place for column in project.table.columns)


def excel_formula(results: Results, first_cell: str | None = None) -> ExcelFormula:
    """`first_cell` holds the first value of the first column, unless `is_located`. What is unusable gives #N/A."""
    require_exportable(results)
    study, medium = results.study, _medium(results.project)
    row, addresses = _addresses(results, first_cell)
    counted = study.table.left_out == LeftOut.NO
    sheet = {key: SheetColumn(study.table.column(key), address, medium, counted) for key, address in addresses.items()}

    def cell(factor: Factor) -> str:
        column = sheet[factor.input.key]
        if factor.level is not None:
            return column.is_level(factor.input.levels[factor.level])
        return f"LN({column.value})" if factor.log else column.value

    known = [column.is_filled for column in sheet.values()]
    known += [f"({'+'.join(map(sheet[g.key].is_level, g.levels))})" for g in study.terms.inputs if g.levels]
    parts = summands(results)
    symbols = ["*" + term_formula(part, cell, numerals.full) if part.factors else "" for part in parts]
    total = signed_sum([part.weight for part in parts], symbols, numerals.full, "-") + caveat(results, '+N("{}")')
    formula = "=" + call("IFERROR", call("IF", "*".join(known), total, "NA()"), "NA()")
    if len(formula.encode("utf-16-le")) > 2 * _LONGEST_FORMULA:
        raise Refusal("formula_too_long")
    cells = [f"{address} ({study.table.column(key).name})" for key, address in addresses.items()]
    directions = [
        tr(
            "Copied. Paste it into an empty cell of row {row}, and fill it down. It reads {cells}.",
            row=str(row),
            cells=cells,
        ),
        tr("The result is in hours.") if is_clock_unit(study.target.form.unit) else "",
    ]
    return ExcelFormula(formula, sentences(directions))


def _medium(project: Project) -> Medium:
    how = project.source.understood
    return Medium.WORKBOOK if how.sheet is not None else Medium.TEXT_FILE if how.encoding else Medium.PASTED


def _addresses(results: Results, first_cell: str | None) -> tuple[int, dict[int, str]]:
    from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

    table = results.study.table
    places = {column.key: column.place.column for column in table.columns if column.place} or table.positions
    row, shift = int(table.row_numbers[0]), 0
    if first_cell is not None:
        address = narrowed(first_cell).upper().replace("$", "")
        if not re.fullmatch(r"[A-Z]{1,3}[1-9][0-9]{0,6}", address):
            raise Refusal("bad_cell_address", text=first_cell)
        top, left = xl_cell_to_rowcol(address)
        row, shift = top + 1, left - next(iter(places.values()))
    addresses = {}
    for given in results.study.terms.inputs:
        if given.key not in places:
            raise Refusal("formula_column_absent", column=given.name)
        if row > EXCEL_ROWS or not 0 <= places[given.key] + shift < EXCEL_COLUMNS:
            raise Refusal("bad_cell_address", text=first_cell or str(row))
        addresses[given.key] = xl_rowcol_to_cell(row - 1, places[given.key] + shift)
    return row, addresses
