import numpy as np
import psutil
import pytest

from linreg_gui.base.memory import require_memory
from linreg_gui.data import edits
from linreg_gui.fitting.results import compute
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.expressions.column import Variable
from linreg_gui.project.spec import Categories
from linreg_gui.wording.terms import term_names
from tests.helpers import (
    as_csv,
    codes,
    flats,
    flats_matrix,
    log_of,
    powers_of,
    product_of,
    project_of,
    refusal_of,
    results_of,
)
from tests.oracle import digits, exact_fit

DATA = flats()
TEXT = as_csv(**DATA)


def picked(text):
    project = project_of(text)
    return [project.table.column(key).name for key in project.spec.keys]


def test_row_numbers_ids_free_text_constants_and_sparse_columns_are_not_picked():
    count = np.arange(30)
    extra = {"n": count + 1, "CustomerID": 977 * count % 101, "Name": [f"Flat {n}" for n in count], "Same": [4] * 30}
    text = as_csv(**extra, Rare=[5, 6, *[""] * 28], **DATA, 会員番号=count * 3)
    assert picked(text) == ["Area", "Age", "Ward", "Price"]
    assert len(project_of(text).model.passed_over) == 4


def test_row_labels_with_gaps_are_not_picked():
    assert picked(",a,y\n1,3,2\n2,1,7\n5,4,4\n9,1,8\n") == ["a", "y"]


def test_a_counting_column_is_picked_when_it_is_the_x_axis():
    assert picked(as_csv(k=[1, 2, 3, 4], y=[2, 4, 5, 9])) == ["k", "y"]
    assert picked(as_csv(Day=[1, 2, 3, 4], z=[3, 1, 4, 1], y=[2, 4, 5, 9])) == ["Day", "z", "y"]


def test_rows_with_gaps_are_left_out_and_cited_by_the_numbers_on_screen():
    lines = TEXT.splitlines()
    lines[3], lines[5] = "50,ask Sam,East,1", "50,3,,1"
    results = results_of("Title\n" + "\n".join(lines))
    kept = np.delete(np.arange(30), [2, 4])
    assert digits(results.lab.run.coefficients, exact_fit(flats_matrix(DATA)[kept], DATA["Price"][kept])[0]) >= 14
    assert results.notices[0].params == {"count": 2, "columns": ["Age", "Ward"], "rows": [5, 7]}


def test_powers_logarithms_products_and_a_chosen_reference():
    terms = powers_of(0, 2), log_of(1), product_of(0, 2)
    results = results_of(TEXT, *terms, without=[Variable(1)], categories=[Categories(2, reference="north")])
    area, east, west = DATA["Area"], DATA["Ward"] == "East", DATA["Ward"] == "West"
    x = np.column_stack([area, area**2, np.log(DATA["Age"]), east, west, area * east, area * west])
    assert digits(results.lab.run.coefficients, exact_fit(x, DATA["Price"])[0]) >= 14
    assert term_names(results.sample.terms)[1:] == [
        "Area",
        "Area²",
        "ln(Age)",
        "Ward = East (vs North)",
        "Ward = West (vs North)",
        "Area × Ward = East",
        "Area × Ward = West",
    ]


def test_numbers_as_categories_sort_as_numbers_and_dates_count_in_days():
    days = [f"2024-01-{day}" for day in (1, 3, 4, 8, 9, 30)]
    results = results_of(
        as_csv(d=days, k=[2, 10, 2, 10, 2, 10], y=[2, 11, 8, 21, 18, 65]), categories=[Categories(1, forced=True)]
    )
    assert term_names(results.sample.terms)[2] == "k = 10 (vs 2)"
    assert results.lab.run.coefficients[1:].tolist() == [2, 5]
    assert codes(results.fitted.notices) == ["perfect_fit"]


def test_dependent_columns_are_named_and_one_can_be_dropped():
    results = results_of(
        as_csv(a=DATA["Area"] / 10, b=DATA["Age"] / 10, c=(DATA["Area"] + DATA["Age"]) / 10, y=DATA["Price"])
    )
    (notice,) = results.fitted.notices
    assert (notice.code, notice.params["columns"]) == ("dependent_columns", ["a", "b", "c"])
    fix = notice.fixes[0]
    assert fix.label == "Drop c"
    assert compute(results.project.with_spec(fix.edited(results.project.spec, results.project.table))).fitted.is_unique


def test_close_columns_are_fitted_with_a_notice():
    results = results_of(as_csv(a=DATA["Area"], b=DATA["Area"] + 1e-6 * DATA["Age"], y=DATA["Price"]))
    assert (results.fitted.is_unique, codes(results.fitted.notices)) == (True, ["nearly_dependent"])


@pytest.mark.parametrize(
    ("text", "features", "code"),
    [
        ("a,b\nx,y\nz,w\n", [], "no_numeric_column"),
        ("a,Target\n1,5\n3,5\n4,5\n", [], "constant_target"),
        ("a,b\n1,5\n", [], "too_few_rows"),
        ("a\n1\n5\n2\n", [], "no_features"),
        ("a,b\n1,\n,5\n2,3\n", [Variable(0)], "too_few_complete_rows"),
        ("a,b\n1e200,1\n3,5\n4,2\n", [], "out_of_range"),
        (as_csv(a=[f"k{n}" for n in range(1100)], b=np.arange(1100) % 7), [Variable(0)], "too_many_levels"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusals(text, features, code):
    assert refusal_of(results_of, text, *features).code == code


def test_a_logarithm_of_zero_names_the_rows():
    refusal = refusal_of(results_of, "a,b\n1,2\n0,5\n4,2\n-1,3\n", log_of(0))
    assert (refusal.code, refusal.params["rows"]) == ("log_not_positive", [3, 5])


def test_a_job_too_large_for_memory_is_refused_beforehand():
    assert refusal_of(require_memory, 2 * psutil.virtual_memory().total).code == "not_enough_memory"


def test_runs_are_reused_on_the_same_data_and_remade_on_other_data():
    first = results_of(TEXT)
    more = compute(first.project.with_run(SolverSettings("cg")), first)
    assert more.lab.by_settings[SolverSettings("gd")] is first.lab.by_settings[SolverSettings("gd")]
    edited = compute(more.project.with_table(edits.put(more.project.table, 0, 3, [["1"]])), more)
    expected = exact_fit(flats_matrix(DATA), np.append(1, DATA["Price"][1:]))[0]
    assert [digits(run.coefficients, expected) >= 6 for _, run in edited.lab.runs] == [True] * 3


def test_an_unfinished_run_has_no_inference_and_its_own_r2():
    results = results_of(TEXT, settings=SolverSettings("gd", limit=2))
    errors = DATA["Price"] - results.lab.run.coefficients[0] - flats_matrix(DATA) @ results.lab.run.coefficients[1:]
    assert results.fitted.inference is None
    assert results.fitted.r2 == pytest.approx(1 - np.mean(errors**2) / DATA["Price"].var())
    assert compute(results.project.with_run(SolverSettings()), results).fitted.inference is not None
