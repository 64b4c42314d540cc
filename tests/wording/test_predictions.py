from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.data.reading.files import read_pasted
from linreg_gui.fitting.predicting.other_file import predict_file
from linreg_gui.wording.new_rows import prediction_columns
from linreg_gui.wording.predictions import remarks_on
from tests.helpers import as_csv, codes, flats, flats_matrix, refusal_of, results_of, values
from tests.oracle import exact_fit

A, B = np.tile([1.0, 2, 4, 7, 9], 4), np.repeat([3.0, 5, 6, 10], 5)
DATA = flats()
THETA = exact_fit(flats_matrix(DATA), DATA["Price"])[0]


def test_rows_with_a_blank_target_are_predicted_unless_a_value_is_missing_or_unknown():
    found = results_of(as_csv(**DATA) + "70,10,north,\n70,,North,\n70,10,South,\n").fitted.predicted_rows
    assert (found.rows.tolist(), found.value.tolist()) == ([30], [pytest.approx(THETA @ [1, 70, 10, 1, 0])])


def test_another_file_is_matched_by_name_and_nothing_unknown_counts_as_zero():
    results = results_of(as_csv(**DATA))
    table = read_pasted("ward,AGE,Area\nWest,5,50\nSouth,5,50\nEast,5,500\n").table
    found = predict_file(results.fitted, table)
    assert results.fitted.predict(table).value[0] == found.predictions.value[0]
    table, notices = replace(table, columns=tuple(prediction_columns(found))), found.notices
    assert values(table)["Predicted Price"] == [
        pytest.approx(THETA @ [1, 50, 5, 0, 1]),
        "",
        pytest.approx(THETA @ [1, 500, 5, 0, 0]),
    ]
    assert values(table)["Remark"] == [
        "",
        "No prediction: the model has not seen this value of Ward",
        "Outside the data",
    ]
    assert (codes(notices), notices[0].params["levels"]) == (["unknown_levels", "rows_not_predicted"], ["South"])
    assert refusal_of(predict_file, results.fitted, read_pasted("Area,Ward\n1,East\n").table).params == {
        "columns": ["Age"]
    }


def test_a_prediction_says_when_it_is_undetermined_or_outside_the_data():
    def remark(results, *point):
        values = dict(enumerate(point))
        return " ".join(remarks_on(results.fitted, values, results.fitted.predict_point(values)))

    twins, close = (results_of(as_csv(a=A, b=2 * A + gap * B, y=A + B**2)) for gap in (0, 0.01))
    assert remark(twins, 3.0, 6.0) == ""
    assert "don't determine" in remark(twins, 3.0, 7.0)
    assert "Outside the data: a, b" in remark(twins, 30.0, 60.0)
    assert "no fitted row combines" in remark(close, 2.0, 17.0)
