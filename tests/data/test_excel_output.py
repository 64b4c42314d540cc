"""Excel's own output is not data, and data that resembles it stays."""

import numpy as np
import pytest

from linreg_gui.data.reading.files import read_file, read_pasted
from tests.data.sheets import NAMES, as_text, beside, descriptives, matrix, regression, shifted, shops, workbook
from tests.helpers import codes, values

T_TEST = [[], [None, "A", "B"], ["平均", 5.2, 6.1], ["分散", 1.3, 1.9], ["観測数", 9, 9], ["自由度", 16], ["t", -1.5]]
ANOVA = [
    *(
        [],
        ["SUMMARY"],
        ["Groups", "Count", "Sum", "Average", "Variance"],
        ["A", 4, 8, 2, 1],
        ["B", 4, 16, 4, 3],
        [],
        [],
    ),
    *(["ANOVA"], ["Source of Variation", "SS", "df", "MS", "F", "P-value", "F crit"]),
    *(["Between Groups", 8, 1, 8, 4, 0.09, 5.99], ["Within Groups", 12, 6, 2], [], ["Total", 20, 7]),
]
OUTPUTS = {
    **{f"regression {code}": lambda data, code=code: regression(data, code) for code in ("en", "ja", "de")},
    **{f"descriptives {code}": lambda data, code=code: descriptives(data, code) for code in ("en", "ja", "de")},
    "bare descriptives": lambda data: [row[:2] for row in descriptives(data, "en")[2:]],
    "correlations": lambda data: matrix(np.corrcoef(np.transpose(data))),
    "rounded correlations": lambda data: matrix(np.corrcoef(np.transpose(data)).round(2), is_full=True),
    "covariances": lambda data: matrix(np.cov(np.transpose(data))),
    "t test": lambda _: [["t-検定: 等分散を仮定した２標本による検定"], *T_TEST],
    "anova": lambda _: [["Anova: Single Factor"], *ANOVA],
}
PLACES = {
    "first sheet": lambda table, output: [shifted(output, 1, 2), table],
    "below": lambda table, output: [[*table, [], *output]],
    "right below": lambda table, output: [[*table, *shifted(output, 0, 1)]],
    "above": lambda table, output: [[*output, [], [], *table]],
    "beside": lambda table, output: [beside(table, output)],
    "beside and lower": lambda table, output: [shifted(beside(table, shifted(output, 4, 0)), 2, 1)],
}


def fitted_rows(table):
    return [[column.value(row) for column in table.columns] for row in np.flatnonzero(table.kept)]


@pytest.mark.parametrize("count", [9, 260])
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("output", OUTPUTS)
def test_only_the_data_is_read(tmp_path, output, place, count):
    data = shops(count)
    reading = read_file(workbook(tmp_path / "t.xlsx", *PLACES[place]([NAMES, *data], OUTPUTS[output](data))))
    assert (list(values(reading.table)), fitted_rows(reading.table)) == (NAMES, data)
    assert codes(reading.notices) == ["later_sheet" if place == "first sheet" else "excel_output"]


@pytest.mark.parametrize("marks", [",.", ";,", "\t."])
@pytest.mark.parametrize("output", OUTPUTS)
def test_in_a_text_file_too(output, marks):
    data = shops(20, seed=1)
    assert fitted_rows(read_pasted(as_text([NAMES, *data, [], *OUTPUTS[output](data)], *marks)).table) == data


@pytest.mark.parametrize("output", OUTPUTS)
def test_output_alone_opens_with_a_warning(output):
    assert "only_output" in codes(read_pasted(as_text(OUTPUTS[output](shops(12)))).notices)


@pytest.mark.parametrize("labels", [("Keskiarvo", "Keskihajonta", "Pienin"), ("평균", "표준편차", "최솟값")])
def test_statistics_under_their_columns_need_no_known_word(labels):
    data = [[f"Shop {at}", *row] for at, row in enumerate(shops(14))]
    figures = np.array([row[1:] for row in data])
    statistics = figures.mean(axis=0), figures.std(axis=0, ddof=1), figures.min(axis=0)
    below = [[label, *row.round(2)] for label, row in zip(labels, statistics, strict=True)]
    assert fitted_rows(read_pasted(as_text([["Shop", *NAMES], *data, *below])).table) == data


@pytest.mark.parametrize(
    "rows",
    [
        matrix([[0, 12, 30], [12, 0, 21], [30, 21, 0]], is_full=True),
        matrix([[80, 12, 3], [7, 60, 21], [5, 9, 44]], is_full=True),
        [["Measure", "Week 1", "Week 2"], ["Mean", 5, 7], ["Range", 4, None], ["Minimum", 1, 2], ["Count", 9, 8]],
    ],
)
def test_distances_flows_and_rows_with_the_same_words_are_data(rows):
    reading = read_pasted(as_text(rows))
    assert not reading.notices and reading.table.kept.sum() == len(rows) - 1


@pytest.mark.parametrize("seed", range(20))
def test_small_counts_never_add_up_to_output(seed):
    counts = np.random.default_rng(seed).poisson(1 + seed % 3, (150, 1 + seed)).tolist()
    rows = [[f"Site {at}", *row, at % 7 or None] for at, row in enumerate(counts)]
    reading = read_pasted(as_text([["Site", *(f"c{at}" for at in range(seed + 2))], *rows]))
    assert not reading.notices and reading.table.kept.all()


@pytest.mark.parametrize(
    "added", [["予測(客数)", "信頼下限(客数)", "信頼上限(客数)"], ["Prognose", "Unten", "Oben"], ["Forecast(客数)"]]
)
def test_a_forecast_sheet_gives_its_series(added):
    known = [[2000 + at, 50 + at * at % 7] for at in range(8)]
    ahead = [[2008 + at, None, *[55 + at, 50 - at, 60 + 3 * at][: len(added)]] for at in range(9)]
    rows = [["年", "客数", *added], *known[:-1], known[-1] + known[-1][1:] * len(added), *ahead]
    assert list(values(read_pasted(as_text(rows)).table)) == ["年", "客数"]


def test_a_series_that_another_takes_over_from_stays():
    text = "Year,Old index,New index\n2018,97,\n2019,99,\n2020,100,100\n2021,,103\n2022,,104\n"
    assert len(read_pasted(text).table.columns) == 3
