"""Each rule reads its kind, says so, and can be undone. Tables without a disguise get no notice."""

from functools import reduce

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.base.notices import Severity
from linreg_gui.data import edits
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.parsing.dates import read_date, read_dates
from linreg_gui.data.parsing.numbers import NumberReadings, read_number
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.rules import CELL_RULES, decided
from linreg_gui.data.table import LeftOut
from tests.data.awkward import CELLS, LAYOUTS, column_text, day
from tests.helpers import codes, results_of, values


def notices_of(reading):
    return [*table_notices(reading.table), *reading.notices]


def first_column(table):
    return [table.columns[0].value(row) for row in range(len(table))]


@pytest.mark.parametrize(("code", "name", "cells", "meant"), CELLS)
def test_a_rule_for_cells(code, name, cells, meant):
    text = column_text(cells, name)
    table, plain = (read_pasted(text, ReadOptions(declined=declined)).table for declined in ((), tuple(CELL_RULES)))
    (notice,) = table_notices(table)
    assert (notice.code, notice.severity == Severity.QUESTION) == (code, meant is None)
    assert meant is None or first_column(table) == pytest.approx(meant)
    undone = decided(table, notice.fixes[-1])
    assert first_column(undone) == first_column(plain) and code not in codes(table_notices(undone))
    assert not table_notices(decided(table, notice.fixes[0]))


@pytest.mark.parametrize(("code", "text", "meant"), LAYOUTS)
def test_a_rule_for_the_layout(code, text, meant):
    reading = read_pasted(text)
    notice = next(notice for notice in reading.notices if notice.code == code)
    assert (notice.severity == Severity.QUESTION) == (meant is None)
    assert meant is None or values(reading.table) == meant
    if meant is None:
        assert code not in codes(read_pasted(text, ReadOptions(steps=(notice.fixes[0].other.step,))).notices)


def test_the_answers_about_a_detection_limit():
    table = read_pasted(column_text(["<0.5", 0.7, "ND", 0.9, 1.2])).table
    answers = [first_column(decided(table, fix))[:3] for fix in table_notices(table)[0].fixes[:3]]
    assert answers == [[0.25, 0.7, 0.25], [0.5, 0.7, 0.5], [0, 0.7, 0]]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2:15 PM", 14.25),
        ("12:30 am", 0.5),
        ("午後2時15分", 14.25),
        ("3 pm", 15),
        ("-1:30", -1.5),
        ("平成28.4.1", day(2016, 4, 1)),
    ],
)
def test_more_spellings_need_no_notice(cell, value):
    reading = read_pasted(column_text([cell] * 3))
    assert (first_column(reading.table), notices_of(reading)) == ([value] * 3, [])


@pytest.mark.parametrize(
    "rows",
    [
        "Total,2019,9,30\nTotal,2020,12,43\n",
        "Everyone,2019,9,30\nEveryone,2020,12,43\n",
        "全国,2019,3,10\n全国,2020,4,14\n",
    ],
)
def test_rows_that_stand_for_all_the_others_are_left_out(rows):
    table = read_pasted(
        "g,year,x,y\n" + rows + "A,2019,1,8\nA,2020,3,11\nB,2019,3,9\nB,2020,2,12\nC,2019,5,13\nC,2020,7,20\n"
    ).table
    assert table.left_out.tolist() == [LeftOut.SUMMARY] * 2 + [0] * 6


def test_a_printed_report_loses_its_banners():
    page = "Report,,Page {}\nx,y,z\n{},1,2\n{},3,5\n{},4,4\n"
    table = read_pasted(page.format(1, 1, 2, 3) + "Continued\n\n" + page.format(2, 7, 8, 6)).table
    assert first_column(table) == [1, 2, 3, 7, 8, 6] and not table.left_out.any()


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=20, max_size=40),
    st.sampled_from(
        [
            "¥{:,}",
            "{:,.2f} €",
            "({:_})",
            "{}%",
            "{:e}",
            "{} m2",
            "0.{}",
            "{:07}",
            "▲{:,}円",
            "{:,.1f}‰",
            "2024/{}/3",
            "{}:15",
        ]
    ),
)
def test_many_texts_read_as_each_does_alone(numbers, form):
    texts = [form.format(number // 10 ** (at % 9)) for at in range(20) for number in numbers]
    readings = NumberReadings.of(texts)
    point, comma, units = zip(*map(read_number, texts), strict=True)
    np.testing.assert_array_equal([readings.point, readings.comma], [point, comma])
    assert [readings.units[code] for code in readings.unit_codes] == list(units)
    np.testing.assert_array_equal(read_dates(texts).T, [read_date(text, like_numbers=True) for text in texts])


def test_a_long_formatted_file_reads_as_a_short_one(monkeypatch):
    amounts = np.random.default_rng(0).integers(1, 10**7, 900).tolist()
    cells = [f"{n / 10:,}%" for n in amounts] + ["5", "n/a", "7 kg"]
    text = "a\tb\n" + "".join(f"{cell}\t¥{n:,}\n" for cell, n in zip(cells, amounts * 2, strict=False))
    short = values(read_pasted(text).table)
    monkeypatch.setattr("linreg_gui.data.reading.delimited.HEAD_ROWS", 100)
    table = read_pasted(text).table
    assert values(table) == short and len(table.columns[1].cells.texts) < 300


DISGUISES = {
    "flags": lambda t: t.assign(x=[f"{x} p" if at % 4 == 1 else x for at, x in enumerate(t.x)]),
    "money": lambda t: t.assign(y=[f"{y // 10_000}億{y % 10_000}万円" if y >= 10_000 else f"{y}万円" for y in t.y]),
    "grams": lambda t: t.assign(w=[f"{w} kg" if at % 3 else f"{w * 1000} g" for at, w in enumerate(t.w)]),
    "eras": lambda t: t.assign(year=[f"平成{n - 1988}年" if n < 2019 else f"令和{n - 2018}年" for n in t.year]),
    "ticks": lambda t: t.assign(promo=["x" * one for one in t.promo]),
    "labels once": lambda t: t.assign(g=t.g.where(t.g != t.g.shift(), "")),
    "missing code": lambda t: pd.concat([t, t.tail(1).assign(z=-999)]),
    "pasted twice": lambda t: pd.concat([t, t]),
}


@given(
    st.integers(0, 2**32), st.sets(st.sampled_from(list(DISGUISES)), max_size=4), st.sampled_from(",;\t"), st.booleans()
)
def test_a_disguised_table_gives_the_clean_fit(seed, disguises, separator, has_title):
    rng, rows = np.random.default_rng(seed), 36
    clean = pd.DataFrame(
        {
            "g": np.repeat(["North", "South", "West"], 12),
            "year": rng.integers(2010, 2025, rows),
            "promo": rng.permutation(rows) % 2,
            "x": rng.normal(50, 9, rows).round(2),
            "w": rng.integers(1, 90, rows),
            "z": rng.normal(20, 5, rows).round(1),
            "y": rng.permutation(np.arange(rows) * 311 + 5000),
        }
    )
    dressed = reduce(lambda table, name: DISGUISES[name](table) if name in disguises else table, DISGUISES, clean)
    plain = results_of(clean.to_csv(index=False))
    assert plain.notices == []
    found = results_of("A title\n\n" * has_title + dressed.to_csv(index=False, sep=separator))
    assert (len(found.sample), found.exact.r2) == (rows, pytest.approx(plain.exact.r2))
    assert len(found.notices) >= len(disguises)


def test_what_is_typed_later_follows_the_columns_rules():
    table = read_pasted(
        "tick,temp,y\n" + "".join(f"{'x' * (n % 2)},{-999 if n in (4, 9) else 15 + n % 7},{n * n}\n" for n in range(14))
    ).table
    table = edits.put(table, 0, 0, [["no", "-999"], ["FALSE", "18"], ["yes", "19"], ["perhaps", "20"]])
    np.testing.assert_array_equal(table.columns[0].cells.numbers[:4], [0, 0, 1, np.nan])
    np.testing.assert_array_equal(table.columns[1].cells.numbers[:2], [np.nan, 18])


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["-1h 10min", "2h", "30min", "1h 30min"], [-7 / 6, 2, 0.5, 1.5]),
        (["500 mWh", "2 Wh", "3 Wh", "1 kWh"], [0.5, 2, 3, 1000]),
    ],
)
def test_a_sign_covers_all_parts_and_milli_is_not_mega(cells, meant):
    found = np.array(first_column(read_pasted(column_text(cells)).table))
    assert found / found[1] == pytest.approx(np.array(meant) / meant[1])


def test_summaries_in_unknown_words_are_told_by_their_figures():
    x, y = np.random.default_rng(0).uniform(20, 90, (2, 12)).round(1)
    rows = [f"{'Norte' if n < 6 else 'Sur'},{x[n]},{y[n]}" for n in range(12)]
    means = [
        f"Keskiarvo {name},{x[part].mean():.2f},{y[part].mean():.2f}"
        for name, part in (("Norte", slice(6)), ("Sur", slice(6, 12)))
    ]
    grouped = read_pasted("\n".join(["g,x,y", *rows[:6], means[0], *rows[6:], means[1]])).table
    assert np.flatnonzero(grouped.left_out).tolist() == [6, 13]
    footer = [f"Mean,{x.mean():.2f},{y.mean():.2f}", f"Stabw.,{x.std(ddof=1):.2f},{y.std(ddof=1):.2f}"]
    assert np.flatnonzero(read_pasted("\n".join(["g,x,y", *rows, *footer])).table.left_out).tolist() == [12, 13]


def test_the_replicates_of_an_experiment_are_not_removed_unasked():
    runs = "".join(f"{dose},{heat},{int(dose + heat > 22)}\n" for dose in (1, 2, 3) for heat in (20, 30))
    assert not read_pasted("dose,heat,grew\n" + runs * 3).table.left_out.any()
