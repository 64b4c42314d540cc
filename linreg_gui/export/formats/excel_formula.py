"""The equation as a formula for the user's own sheet."""

import re
from collections.abc import Mapping

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import NoticeKind, Refusal, Severity
from linreg_gui.base.phrases import later
from linreg_gui.data.reading.source import SourceKind
from linreg_gui.data.reading.text_file import ALIGNED, SPACES
from linreg_gui.data.table import LeftOut
from linreg_gui.data.units.times import Clock
from linreg_gui.data.words import narrowed
from linreg_gui.export.formats.base import Copied, Export, Inputs, Need
from linreg_gui.export.formula_limits import checked
from linreg_gui.export.guard import EXPORT_WORKBOOK
from linreg_gui.export.row_formulas import RowFormulas, computed_features
from linreg_gui.export.sheet_cells import SheetColumn, argument_separator, call
from linreg_gui.export.sheets import EXCEL_COLUMNS, EXCEL_ROWS
from linreg_gui.fitting.results import Results
from linreg_gui.fitting.sample import Sample
from linreg_gui.project.combining.steps import last_stage
from linreg_gui.project.project import Project
from linreg_gui.wording.equation import caveat, signed_sum

FORMULA_COLUMN_ABSENT = NoticeKind(
    "formula_column_absent",
    Severity.REFUSAL,
    later(
        "{column} was added, moved or overwritten in Linreg, so a formula can't find it in your sheet. Export the "
        "workbook, "
        "which has a Predict sheet."
    ),
    lambda _: [EXPORT_WORKBOOK],
)
BAD_CELL_ADDRESS = NoticeKind(
    "bad_cell_address", Severity.REFUSAL, later("“{text}” is not a cell. Type its column and row, such as A2.")
)


class _Row(RowFormulas):
    """One row of the user's sheet, in the user's locale."""

    def __init__(self, sample: Sample, columns: Mapping[int, SheetColumn]) -> None:
        super().__init__(sample)
        self.columns = columns

    def given(self, key: int) -> str:
        return self.columns[key].value

    def has_level(self, key: int, level: str) -> str:
        return self.columns[key].is_level(level)

    def number(self, value: float) -> str:
        return numerals.full(value)

    def call(self, function: str, *arguments: str) -> str:
        return call(function, *arguments)


def is_located(project: Project) -> bool:
    """Whether it is known where the table stands in the user's sheet."""
    source = project.source
    is_file = source.kind != SourceKind.PASTED and source.understood.separator not in (SPACES, ALIGNED)
    return is_file and any(column.place for column in project.table.columns)


def _formula(inputs: Inputs) -> Copied:
    """`first_cell` holds the first value of the first column, unless `is_located`. What is unusable gives #N/A."""
    results, sample = inputs.results, inputs.results.sample
    row, addresses = _addresses(results, inputs.first_cell)
    source, counted = results.project.source.kind, sample.table.left_out == LeftOut.NO
    columns = {
        key: SheetColumn(sample.table.column(key), address, source, counted) for key, address in addresses.items()
    }
    cells = _Row(sample, columns)
    prediction = call("IF", _is_usable(cells), _prediction(results, cells), "NA()")
    formula = checked("=" + call("IFERROR", prediction, "NA()"), argument_separator())
    directions = _directions(sample, row, addresses)
    # Excel translates its functions' names in most regions with a decimal comma, but not into Japanese.
    if numerals.marks.decimal != ",":
        return Copied(formula, sentences(directions))
    language = tr(
        "The formula's function names are English, which Excel in German, French and most other European languages "
        "doesn't read. The workbook predicts in every language."
    )
    return Copied(formula, sentences([*directions, language]), [EXPORT_WORKBOOK])


def _is_usable(cells: _Row) -> str:
    """Every input is filled, each category is a known one, and each computed feature has a value."""
    tests = [column.is_filled for column in cells.columns.values()]
    for feature in cells.sample.inputs.features.values():
        if feature.is_category:
            tests.append("(" + "+".join(cells.has_level(feature.key, level) for level in feature.levels) + ")")
    tests += [cells.computed_test(feature) for feature in computed_features(cells.sample)]
    return "*".join(tests)


def _prediction(results: Results, cells: _Row) -> str:
    summands = results.fitted.summands
    symbols = ["*" + summand.expression.excel(cells) if summand.expression else "" for summand in summands]
    eta = signed_sum([summand.weight for summand in summands], symbols, numerals.full, "-")
    return cells.in_units(eta, results.fitted.smearing) + caveat(results.lab.run, '+N("{}")')


def _directions(sample: Sample, row: int, addresses: Mapping[int, str]) -> list[str]:
    columns = [sample.table.column(key) for key in addresses]
    read = [f"{addresses[column.key]} ({column.name})" for column in columns]
    words = later("Copied. Paste it into an empty cell of row {row}, and fill it down. It reads {cells}.")
    lines = [tr(words, row=str(row), cells=read)]
    if edited := [column.name for column in columns if column.place and column.place.is_edited]:
        lines.append(tr("What you changed in Linreg is not changed in your sheet: {columns}.", columns=edited))
    if sample.answers:
        words = later("The result is the chance of {target} = {answer}, from 0 to 1.")
        lines.append(tr(words, target=sample.target.name, answer=sample.answers[1]))
    elif isinstance(sample.target.unit, Clock):
        lines.append(tr("The result is in hours."))
    return lines


def _addresses(results: Results, first_cell: str | None) -> tuple[int, dict[int, str]]:
    """The number of the sheet's first row of data, and each input's cell in it."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    places = _sheet_columns(results)
    row, shift = int(results.sample.table.row_numbers[0]), 0
    if first_cell is not None:
        row, left = _read_address(first_cell)
        shift = left - next(iter(places.values()))
    addresses = {}
    for feature in results.sample.inputs.features.values():
        if feature.key not in places:
            raise Refusal(FORMULA_COLUMN_ABSENT(column=feature.name))
        if row > EXCEL_ROWS or not 0 <= places[feature.key] + shift < EXCEL_COLUMNS:
            raise Refusal(BAD_CELL_ADDRESS(text=first_cell or str(row)))
        addresses[feature.key] = xl_rowcol_to_cell(row - 1, places[feature.key] + shift)
    return row, addresses


def _sheet_columns(results: Results) -> Mapping[int, int]:
    """Where each column stands in the user's sheet. A typed table is taken to stand there as it does here."""
    table = results.sample.table
    if places := {column.key: column.place.column for column in table.columns if column.place}:
        return places
    is_reshaped = bool(results.project.source.understood.steps) or last_stage(results.project.steps) > 0
    if is_reshaped:
        raise Refusal(FORMULA_COLUMN_ABSENT(column=table.columns[0].name))
    return table.positions


def _read_address(text: str) -> tuple[int, int]:
    """Its row, counted from 1, and its column, from 0."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    address = narrowed(text).upper().replace("$", "")
    if not re.fullmatch(r"[A-Z]{1,3}[1-9][0-9]{0,6}", address):
        raise Refusal(BAD_CELL_ADDRESS(text=text))
    top, left = xl_cell_to_rowcol(address)
    return top + 1, left


EXCEL_FORMULA = Export(
    "copy_formula", later("Copy equation as an Excel formula"), copier=_formula, needs=(Need.FIRST_CELL,)
)
