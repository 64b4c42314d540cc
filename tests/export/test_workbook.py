from dataclasses import replace

import numpy as np
import openpyxl
import pytest
import python_calamine
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.data.reading.files import read_pasted
from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.coefficients import COEFFICIENT_CELLS, COEFFICIENTS
from linreg_gui.export.formats.excel_formula import EXCEL_FORMULA
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.formats.workbook import LIGHT_WORKBOOK, WORKBOOK
from linreg_gui.export.plain_text import plain_text
from linreg_gui.export.table_file import write_rows
from linreg_gui.fitting.results import compute
from linreg_gui.project.report import Asked, Report
from tests.calc import needs_calc, recalculated
from tests.helpers import as_csv, flats, flats_matrix, project_with, results_of

DATA = flats(120)
CURVED = DATA | {
    "Price": (DATA["Price"] + 900 * (DATA["Area"] > 60) * (DATA["Ward"] == "East") + DATA["Age"] ** 2) * 1.0
}
FAN = DATA | {"Price": (40 * DATA["Area"] * np.random.default_rng(1).normal(1, 0.2, 120)).round()}
ROWS = [(70.5, 12, "North"), (31, 30, "East"), (500, 12, "East"), (20, 1, "West"), (70, 12, "South")]
MODELS = {
    "plain": (DATA, ["--degree", 2, "--product", "Area", "Ward"]),
    "uneven": (FAN, ["--no-intercept"]),
    "weighted": (
        DATA,
        [
            "--column",
            "n=1+MOD([Age],3)",
            "--features",
            "Area",
            "Age",
            "Ward",
            "--weights",
            "n",
            "--weights-are",
            "counts",
        ],
    ),
    "log": (FAN, ["--log-target", "--log", "Area"]),
    "computed": (
        DATA,
        [
            "--column",
            "r=[Area]/[Age]",
            "--column",
            'g=IF([Ward]="north","N","other")',
            "--column",
            "m=MOD(INT([Age]),2)",
            "--features",
            "r",
            "g",
            "m",
            "--categories",
            "m",
        ],
    ),
    "searched": (CURVED, ["--improve"]),
    "lasso": (DATA, ["--penalty", "lasso"]),
    "yes or no": (DATA | {"Price": np.where(DATA["Price"] > 2500, "yes", "no")}, ["--target", "Price"]),
}


def workbook_of(results, folder, **options):
    WORKBOOK.write(Inputs(results), folder / "r.xlsx")
    return openpyxl.load_workbook(folder / "r.xlsx", **options)


@needs_calc
@pytest.mark.parametrize("name", MODELS)
def test_calc_gives_the_apps_predictions_intervals_and_remarks(name, tmp_path):
    results = compute(project_with(as_csv(**MODELS[name][0]), *MODELS[name][1]))
    assert (results.sample.spec.search is not None) == (name == "searched")
    book, keys = workbook_of(results, tmp_path), list(results.sample.inputs.features)
    sheet, own = book["Predict"], book.create_sheet("Own")
    for at, key in enumerate(keys):
        sheet.cell(6 + at, 2, ROWS[2][key])
        for row, inputs in enumerate(ROWS, 6):
            sheet.cell(row, 7 + at, inputs[key])
    own.append([*ROWS[2], None, EXCEL_FORMULA.copy(Inputs(results, first_cell="A1")).text])
    calculated = recalculated(book, tmp_path)
    found = results.exact.predict(read_pasted(as_csv(**dict(zip(DATA, zip(*ROWS, strict=True), strict=False)))).table)
    expected = np.column_stack([found.value, found.low, found.high])
    block = list(calculated["Predict"].iter_rows(6, 11, 7 + len(keys), 10 + len(keys), values_only=True))
    np.testing.assert_allclose(
        [[np.nan if value is None else value for value in row[:3]] for row in block[:5]], expected, rtol=1e-9
    )
    remarks = np.where(np.isnan(found.value), "Missing or unusable", np.where(found.outside, "Outside the data", ""))
    assert [row[3] or "" for row in block] == [*remarks, ""] and remarks[2] == "Outside the data"
    form = [calculated["Predict"][address].value for address in ("B3", "B4", "C4", "C3")]
    assert form == [*map(pytest.approx, expected[2]), "Outside the data"]
    assert calculated["Own"]["E1"].value == pytest.approx(found.value[2])


def test_the_summary_comes_first_with_charts_and_the_sources_formats(tmp_path):
    results = results_of(as_csv(**DATA | {"Price": [f"${price:.0f}" for price in DATA["Price"]]}) + "50,,East,$9\n")
    book = workbook_of(results, tmp_path)
    text = "\n".join(str(row[0]) for row in book.active.values)
    assert book.active.title == "Summary" and len(book.active._charts) == 2
    assert all(
        words in text
        for words in ("How does Price depend on", "typically off by $", "Price = ", "Row 122 is not used.")
    )
    assert all('"$"' in cell.number_format for cell in (book["Predict"]["B3"], book["Data"]["E2"], book["Data"]["F2"]))
    assert book["Coefficients"].freeze_panes and "E+" not in book["Coefficients"]["B3"].number_format


def test_the_toolpak_sheet_has_excels_cells_with_classical_errors(tmp_path):
    sheet = workbook_of(compute(project_with(as_csv(**FAN), "--errors", "hc3")), tmp_path)["ToolPak"]
    peer = sm.OLS(FAN["Price"], sm.add_constant(flats_matrix(DATA))).fit()
    assert [sheet[address].value for address in ("A1", "A4", "A10", "F11", "A17", "E16")] == [
        "SUMMARY OUTPUT",
        "Multiple R",
        "ANOVA",
        "Significance F",
        "Intercept",
        "P-value",
    ]
    found = [sheet[address].value for address in ("B5", "B8", "E12", "C13", "B18", "C18", "G18")]
    np.testing.assert_allclose(
        found, [peer.rsquared, 120, peer.fvalue, peer.ssr, peer.params[1], peer.bse[1], peer.conf_int()[1, 1]]
    )


def test_every_export_carries_the_verdict_the_checks_the_errors_and_the_filter(tmp_path):
    results = compute(project_with(as_csv(**FAN), "--where", "[Age]>2", "--errors", "hc3"))
    texts = [
        report_html(Inputs(results), []).replace("&gt;", ">"),
        plain_text(results),
        COEFFICIENT_CELLS.copy(Inputs(results)).text,
    ]
    for export, suffix in (
        (WORKBOOK, ".xlsx"),
        (LIGHT_WORKBOOK, ".xlsx"),
        *((COEFFICIENTS, suffix) for suffix in COEFFICIENTS.writers),
    ):
        export.write(Inputs(results), path := tmp_path / f"r{suffix}")
        texts.append(
            str([list(sheet.values) for sheet in openpyxl.load_workbook(path)])
            if suffix == ".xlsx"
            else path.read_text("utf-8")
        )
    for text in texts:
        assert all(
            words in text for words in ("guessing the mean", "The spread of the errors is uneven", "HC3", "[Age]>2")
        )


@given(
    st.lists(
        st.text(max_size=6).filter(str.strip)
        | st.floats(allow_infinity=False)
        | st.sampled_from(["_x0041_", "<r>a</r>", " a&b "]),
        min_size=6,
        max_size=6,
    )
)
def test_any_cells_survive_the_quick_way_into_a_sheet(tmp_path, cells):
    rows = [[1, *cells[:2]], [2, *cells[2:4]], [3, *cells[4:]]]
    write_rows(["n", "a", "b"], rows, tmp_path / "t.xlsx")
    found = (
        python_calamine.CalamineWorkbook.from_path(tmp_path / "t.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert found[1:] == [["" if value != value else value for value in row] for row in rows]


@pytest.mark.parametrize("chart", ["residuals", "in_order", "quantiles", "leverage"])
def test_a_picture_without_points_gives_no_chart_and_does_not_stop_the_workbook(chart, tmp_path):
    project = project_with(as_csv(a=[1, 4], b=[7, 2], y=[3.5, 8]), "--target", "y", "--features", "a", "b")
    book = workbook_of(compute(replace(project, report=Report((Asked("check", {"chart": chart}),)))), tmp_path)
    assert "1. Checklist" in book.sheetnames
    assert all(drawn.series for sheet in book for drawn in sheet._charts)
