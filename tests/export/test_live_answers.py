"""New rows, compared cases and a What if case follow their yellow cells, with Calc as the oracle of the formulas."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.fitting.predicting.cases import case_at
from linreg_gui.fitting.predicting.row_choice import RowOrder, RowsFrom, read_other_rows
from linreg_gui.fitting.results import compute
from linreg_gui.wording.topics.cases import ask_to_compare, ask_what_if
from linreg_gui.wording.topics.new_rows import new_rows_question
from tests.calc import needs_calc, recalculated
from tests.export.test_answer_sheets import asking, book_of, row_named, values_of
from tests.helpers import as_csv, project_of

RNG = np.random.default_rng(7)
AGE, PLAN = RNG.integers(20, 70, 330), RNG.choice(["Basic", "Plus"], 330)
X = np.column_stack([np.ones(330), AGE, PLAN == "Plus"]).astype(float)
SPENT = (X @ [100, 3, 40] + RNG.normal(0, 15, 330)).round(1)
HAS_LEFT = RNG.random(330) < 1 / (1 + np.exp(-X @ [2, -0.05, 0.8]))
FITTED, NEW = slice(200), slice(200, None)


def changed_book(folder, **target):
    """The first new row, the second case and the What if case all become a Plus customer of 33."""
    columns = {"Age": AGE, "Plan": PLAN, **target}
    fitted, new = ({name: values[rows] for name, values in columns.items()} for rows in (FITTED, NEW))
    project = project_of(as_csv(**fitted))
    results = compute(project)
    (folder / "new.csv").write_text(as_csv(**new))
    project = replace(project, other_rows=read_other_rows(folder / "new.csv", results.sample, None))
    cases = [case_at(results.exact, name, {0: age, 1: 0}) for name, age in (("A", 40), ("B", 60))]
    questions = new_rows_question(RowsFrom.OTHER_FILE, RowOrder.AS_GIVEN), ask_to_compare(cases), ask_what_if(cases[0])
    book = book_of(asking(project, *questions), folder)
    for sheet, name in zip(book.worksheets[1:4], "2BA", strict=True):
        age, plan = [cell for cell in row_named(sheet, name) if cell.value is not None][-2:]
        age.value, plan.value = 33, "Plus"
    return recalculated(book, folder).worksheets[1:4]


@needs_calc
def test_the_answers_of_a_line_are_live(tmp_path):
    new_rows, compared, what_if = changed_book(tmp_path, Spent=SPENT)
    peer = sm.OLS(SPENT[FITTED], X[FITTED]).fit()
    changed = peer.get_prediction([1, 33, 1])
    mean, ends, actual = changed.predicted_mean[0], changed.conf_int(obs=True)[0], SPENT[NEW]
    assert values_of(new_rows, "2")[1:6] == pytest.approx([actual[0], mean, actual[0] - mean, *ends])
    expected = mean + peer.predict(X[NEW])[1:].sum()
    assert values_of(new_rows, "Total")[1:4] == pytest.approx([actual.sum(), expected, actual.sum() - expected])
    assert values_of(compared, "B")[1:3] == pytest.approx([mean, mean - peer.params @ [1, 40, 0]])
    assert values_of(compared, "B")[3:5] == [None, None]
    assert values_of(what_if, "A")[1:4] == pytest.approx([mean, *ends])


@needs_calc
def test_the_answers_of_a_logistic_model_are_live(tmp_path):
    new_rows, compared, what_if = changed_book(tmp_path, Left=np.where(HAS_LEFT, "Yes", "No"))
    peer = sm.GLM(HAS_LEFT[FITTED].astype(float), X[FITTED], sm.families.Binomial()).fit(tol=1e-12)
    changed = peer.get_prediction([1, 33, 1])
    chance, ends = changed.predicted_mean[0], changed.conf_int()[0]
    assert values_of(new_rows, "2")[2:5] == pytest.approx([chance, *ends], rel=1e-5)
    assert values_of(new_rows, "131")[2] == pytest.approx(peer.predict(X[-1:])[0])
    assert values_of(compared, "B")[1:3] == pytest.approx([chance, chance - peer.predict([1, 40, 0])[0]])
    assert values_of(what_if, "A")[1:4] == pytest.approx([chance, *ends], rel=1e-5)
