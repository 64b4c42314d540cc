"""Data that only resembles what is left out or reshaped, and layouts that only their figures give away."""

import numpy as np
import pytest

from linreg_gui.base.notices import Severity
from linreg_gui.data.doubts import table_notices
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.reading.reshaping import reshaped
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.reading.two_readings import two_readings_in
from tests.data.sheets import NAMES, as_text, shops
from tests.helpers import codes, values

TABLE = as_text([NAMES, *shops(10)])
DOSES = "1,1,2\n2,2,4.1\n3,3,6.2\n4,4,7.9\n"


def towns(seed):
    return [[f"Town {letter}", *row] for letter, row in zip("ABCDEFGH", shops(8, seed), strict=True)]


def all_codes(reading):
    return codes([*reading.notices, *table_notices(reading.table)])


@pytest.mark.parametrize(
    "text",
    [
        ",Tea,Milk,Jam\nTea,120,,\nMilk,40,200,\nJam,33,80,150\n",
        "Cohort,Jan,Feb,Mar\nJan,120.5,,\nFeb,80.2,140.1,\nMar,60.7,95.3,150.9\n",
        "Name,Score\nAl,1\nBo,2\nCy,3\nDi,4\nEd,5\nFi,3\nGu,2\n",
        "Year,Actual,Low,Mid,High\n2018,97,,,\n2019,100,100,100,100\n2020,,99,103,108\n2021,,98,104,112\n",
        "t,A,B,C,D\n1,0,,,\n2,0,0,0,0\n3,2,3,1,4\n4,5,6,3,7\n5,7,8,4,9\n6,,9,6,12\n",
        "Country / Region,2019,2020,2021\nA,5,7,6\nB,4,8,9\nC,7,5,8\nD,6,6,5\n",
        "Domain\\User,Logins,Hours\nHQ\\al,3,5\nHQ\\bo,4,7\nHQ\\cy,8,2\n",
        "年＼項目,売上,広告費\n2019,500,70\n2020,600,90\n2021,800,120\n",
        *(
            f"Name,x,y\nA,1,12\nB,9,31\n{name},5,24\nC,2,19\nD,8,35\n"
            for name in ("National Park", "Whole milk", "National Capital Region")
        ),
    ],
)
def test_it_is_read_as_it_stands(text):
    reading, lines = read_pasted(text), text.splitlines()
    assert not all_codes(reading)
    assert (reading.table.kept.sum(), len(reading.table.columns)) == (len(lines) - 1, lines[0].count(",") + 1)


@pytest.mark.parametrize(
    "text",
    [
        "No,Dose,Response\n" + DOSES + "\n,50,99\n,100,203\n",
        "No,Dose,Response,\n" + DOSES + "\n5,50,40,new batch\n6,100,45,\n",
        "No,Dose,Response\n" + DOSES + "\n" + "".join(f",{dose},{300 + dose % 7}\n" for dose in range(30, 40)),
        TABLE + "\n45,,\n52,,\n",
        TABLE + "\n3.02,61.5,\n0.11,6.2,\n0.97,11.3,\n750,8,\n",
        TABLE + "\n0.5,0.1,2.5\n0.7,0.3,1.5\n\n45,3,190\n",
    ],
)
def test_rows_that_may_be_data_or_scratch_are_kept_and_asked_about(text):
    reading = read_pasted(text)
    assert "rows_joined" in all_codes(reading) and reading.table.kept.sum() == len(
        text.split("\n", 1)[1].replace("new batch", "").split()
    )


def test_scratch_figures_between_yearly_blocks():
    header = ["Town", *NAMES]
    rows = [header, *towns(1), [], [None, 0.2, 0.1, 1.5], [None, 0.4, 0.3, 2.5], [], header, *towns(2)]
    assert values(read_pasted(as_text(rows)).table)["Sales"] == [row[3] for row in towns(1) + towns(2)]


@pytest.mark.parametrize("names", [NAMES, [2019, 2020, 2021]])
@pytest.mark.parametrize("titles", [("East", "West"), ("2022年度", "2023年度")])
def test_blocks_with_their_title_in_the_header(names, titles):
    text = as_text([[titles[0], *names], *towns(1), [], [titles[1], *names], *towns(2)])
    reading = read_pasted(text)
    sales = reading.table.columns[-1].cells.numbers[reading.table.kept]
    assert sales.tolist() == [row[3] for row in towns(1) + towns(2)]
    question = next(notice for notice in reading.notices if notice.code == "sections")
    groups = reshaped(reading.table, two_readings_in(question).other.step).columns[0].cells
    assert [groups.written(row) for row in range(16)] == [titles[0]] * 8 + [titles[1]] * 8
    as_written = read_pasted(text, ReadOptions(declined=("skipped_repeated_header",))).table
    assert as_written.kept.sum() == 17 and as_written.columns[-1].cells.written(8) == str(names[-1])


def test_other_years_further_down_are_no_row_of_data():
    reading = read_pasted(as_text([["Town", 2019, 2020, 2021], *towns(1), [], ["Town", 2022, 2023, 2024], *towns(2)]))
    assert all_codes(reading) == ["other_table"] and reading.table.kept.sum() == 8


def test_words_over_the_numbers_of_a_later_block_are_pointed_out():
    text = as_text([["Town", *NAMES], *towns(1), [], ["Costs", "Plan", "Plan", "Actual"], *towns(2)])
    assert "several_tables" in all_codes(read_pasted(text))
    assert "several_tables" not in all_codes(read_pasted(text, ReadOptions(declined=("several_tables",))))


def test_settings_above_titled_tables_are_no_header():
    settings = [["Rate", 0.04, None, None, "draft"], ["Speed", 0.14], []]
    header = [["Observed", None, None, "Fitted"], ["Term", "Spot", None, "Step", "Curve"]]
    rows = [[*([at, at * at % 7] if at < 5 else [None, None]), None, at, 3 * at % 11] for at in range(1, 30)]
    table = read_pasted(as_text([*settings, *header, *rows])).table
    assert (list(values(table)), len(table)) == (["Step", "Curve"], 29)


def test_a_corner_over_two_columns_or_over_words():
    body = "1,5,7\n2,6,9\n3,8,12\n"
    assert values(read_pasted("depth \\ feed,0.2,0.1\n" + body).table)["feed"] == [0.2, 0.1] * 3
    reading = read_pasted("depth \\ tool,Steel,Carbide\n" + body)
    (question,) = reading.notices
    assert question.severity == Severity.QUESTION and len(reading.table) == 3
    assert values(reshaped(reading.table, two_readings_in(question).other.step))["tool"] == ["Steel", "Carbide"] * 3


def test_a_corner_over_numbers_in_any_order():
    table = read_pasted("depth\\feed,0.3,0.1,0.2\n1,5,7,6\n2,6,9,8\n3,8,12,9\n").table
    assert values(table)["feed"] == [0.3, 0.1, 0.2] * 3


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("seed", range(5))
def test_districts_among_their_towns(seed, direction):
    rng = np.random.default_rng(seed)
    rows = [[f"City {letter}", *rng.integers(900, 9000, 2)] for letter in "ABCDEFGH"]
    for district, size in zip("PQRS", (3, 1, 2, 4), strict=True):
        parts = rng.integers(100, 900, (size, 2))
        rows += [[f"Town {district}{letter}", *part] for letter, part in zip("abcd", parts, strict=False)]
        rows.append([f"District {district}", *parts.sum(axis=0)])
    rows = rows[::direction]
    text = as_text([["Place", "Ayes", "Noes"], *rows])
    assert read_pasted(text).table.kept.tolist() == [not row[0].startswith("District") for row in rows]
    assert read_pasted(text, ReadOptions(declined=("summary_rows",))).table.kept.all()


@pytest.mark.parametrize("count", [15, 60, 2000])
@pytest.mark.parametrize("seed", range(10))
def test_figures_that_add_up_by_chance_are_data(seed, count):
    rng = np.random.default_rng(seed)
    small, other = rng.integers(1, 4 + 6 * seed, (2, count))
    for columns in ([small, other, small + other], [1000 * small, 500 * other], [1234 * small, 777 * small]):
        assert read_pasted(as_text([NAMES[: len(columns)], *np.transpose(columns)])).table.kept.all()


def test_a_series_of_sums_is_data():
    rows = [[1013, 2741], [1877, 1409]]
    for _ in range(10):
        rows.append(np.add(rows[-1], rows[-2]).tolist())
    assert read_pasted(as_text([NAMES[:2], *rows])).table.kept.all()
