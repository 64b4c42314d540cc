"""Finding the table."""

import numpy as np
import pytest

from linreg_gui.base.notices import Refusal
from linreg_gui.data import edits
from linreg_gui.data.reading.files import read_pasted
from linreg_gui.data.reading.reshaping import reshaped
from linreg_gui.data.reading.source import ReadOptions, Step, StepKind
from linreg_gui.data.table import LeftOut
from linreg_gui.project.project import blank_project
from tests.helpers import codes, refusal_of, values

HEADER, ROWS = "Shop,Staff,Sales\n", ["A,3,120\n", "B,8,345\n", "C,5,210\n", "D,4,199\n", "E,9,402\n", "F,2,95\n"]
BODY = "".join(ROWS)
CLEAN = values(read_pasted(HEADER + BODY).table)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Sales report\n\n" + HEADER + BODY, ["skipped_above"]),
        ("Sales, Tokyo, spring\n\n" + HEADER + BODY, ["skipped_above"]),
        ("Exported,2024-01-05\nRows,6\n" + HEADER + BODY, ["skipped_above"]),
        ("Report,Spring,Unit: yen\n" + HEADER + BODY, ["header_rows"]),
        ("sep=,\n" + HEADER + BODY, ["skipped_above"]),
        (HEADER + BODY + "\nSource: invented\n* in thousands\n", ["skipped_below"]),
        (HEADER + BODY + "\nExported,2024-01-05\n", ["skipped_below"]),
        (HEADER + ",people,yen\n" + BODY, ["header_rows"]),
        (",Figures,\n" + HEADER + BODY, ["header_rows"]),
        (HEADER + "".join([*ROWS[:3], HEADER, *ROWS[3:]]), ["skipped_repeated_header"]),
        (HEADER + "".join([*ROWS[:3], "\n", HEADER, *ROWS[3:]]), ["skipped_repeated_header"]),
        ("\n\n" + HEADER + "\n" + ",,\n".join(ROWS) + "\n \n", []),
        ("".join(f",{line[:-1]},\n" for line in [HEADER, *ROWS]), []),
        ((HEADER + BODY).replace(",", "   "), []),
        ("# " + (HEADER + BODY).replace(",", " "), []),
        ((HEADER + BODY).replace(",", "\u3000"), []),
        ((HEADER + BODY).replace(",", "，"), []),
        ((HEADER + BODY).replace("A,", "A\0,"), []),
    ],
)
def test_what_stands_around_the_table_changes_nothing(text, said):
    reading = read_pasted(text)
    assert (values(reading.table), codes(reading.notices)) == (CLEAN, said)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["Column 1", "Column 2", "Column 3"]),
        ("Shop,2022,2023\n" + BODY, ["Shop", "2022", "2023"]),
        ("Shop,1月,2月\n" + BODY, ["Shop", "1月", "2月"]),
        ("Shop,450,550,650\n" + BODY.replace("\n", ",7\n"), ["Shop", "450", "550", "650"]),
        ("Shop name  Staff  Sales (yen)\n" + BODY.replace(",", "  "), ["Shop name", "Staff", "Sales (yen)"]),
        ("Temp,25\nRate,10\nx,y\n" + "1,2\n4,3\n7,9\n" * 2, ["x", "y"]),
        (
            "日付,気温,気温,気温\n,,,\n,,品質,番号\n" + "2024/1/5,3,8,1\n" * 6,
            ["日付", "気温", "気温 品質", "気温 番号"],
        ),
        ("Shop,x,y\n" + BODY, ["Shop", "x", "y"]),
        (",Sales,sales\n" + BODY, ["Column 1", "Sales", "sales (2)"]),
        (
            "Name,Height,,Weight,\n,am,pm,am,pm\n" + "A,1,2,3,4\nB,5,6,7,9\n" * 3,
            ["Name", "Height am", "Height pm", "Weight am", "Weight pm"],
        ),
        ("Staff,Sales\n" + BODY, ["Column 1", "Staff", "Sales"]),
        ("2000,3,399900\n" * 6, ["Column 1", "Column 2", "Column 3"]),
    ],
)
def test_headers(text, names):
    table = read_pasted(text).table
    assert (list(values(table)), len(table)) == (names, 6)


def test_the_header_row_can_be_set():
    assert list(values(read_pasted("10,20\n1,2\n3,5\n", ReadOptions(header_row=1)).table)) == ["10", "20"]
    assert len(read_pasted(HEADER + BODY, ReadOptions(header_row=0)).table) == 7


def test_a_first_row_of_stray_words_or_a_last_row_without_a_target_is_still_data():
    assert len(read_pasted(HEADER + "Z,ask Sam,5\n" + BODY + "Y,7,\n").table) == 8


def left_out(text):
    table = read_pasted(text).table
    return {
        int(number): LeftOut(reason) for number, reason in zip(table.row_numbers, table.left_out, strict=True) if reason
    }


@pytest.mark.parametrize(
    "row",
    ["Total,31,1371", "合計,31,1371", "Average,5.2,228.5", "平均,5.17,229", ",31,1371", "All,31,1372", "Max,9,402"],
)
def test_summary_rows_are_left_out(row):
    assert left_out(HEADER + BODY + row + "\n") == {8: LeftOut.SUMMARY}


def test_subtotals_and_a_total_on_top():
    text = HEADER + "".join([*ROWS[:3], "小計,16,675\n", *ROWS[3:], "小計,15,696\n", "合計,31,1371\n"])
    assert list(left_out(text)) == [5, 9, 10]
    assert list(left_out(HEADER + "Japan,31,1371\n" + BODY)) == [2]


def test_a_word_alone_does_not_make_a_summary():
    assert not left_out(HEADER + "".join([*ROWS[:3], "Total,6,250\n", *ROWS[3:]]))
    ratings = ["Good", "Average", "Poor", "Good", "Poor", "Average"]
    assert not left_out(HEADER + "".join(rating + row[1:] for rating, row in zip(ratings, ROWS, strict=True)))


def test_a_row_wider_than_the_header_is_kept_out_of_the_fit():
    assert left_out(HEADER + BODY + "G,7,1,234\n") == {8: LeftOut.TOO_WIDE}
    assert refusal_of(read_pasted, "Staff,Sales\n" + "3,1,200\n4,2,500\n3,1,800\n").code == "mostly_too_wide"


def test_a_second_table_is_not_mixed_into_the_first():
    assert left_out(HEADER + BODY + "\nCity,Rain,Sun\nX,1,2\nY,3,4\n") == dict.fromkeys(
        [9, 10, 11], LeftOut.OTHER_TABLE
    )


@pytest.mark.parametrize("later", ["G,1,2\n", '"G",1,2\n'])
def test_an_unclosed_quote_hides_no_rows_even_if_a_later_quote_seems_to_close_it(later):
    text = HEADER + 'Z,1,2\n"Y,3,4\n' + BODY + later
    assert values(read_pasted(text).table)["Shop"] == ["Z", '"Y', *"ABCDEFG"]
    refusal = refusal_of(read_pasted, text, ReadOptions(declined=("literal_quotes",)))
    assert (refusal.code, refusal.params["row"]) == ("unclosed_quote", "3")


def test_ditto_marks_never_hide_rows():
    assert values(read_pasted(HEADER + 'Q,1,10\n",2,21\n",3,29\n' + BODY).table)["Shop"] == [*"QQQABCDEF"]


PLACES = [[30 + 7 * n % 23, 10.5 + n % 5, 60.25 - n] for n in range(12)]


def line(label, of):
    return (
        ",".join([label, *(f"{make(column):.2f}" for make, column in zip(of, np.transpose(PLACES), strict=True))])
        + "\n"
    )


TABLE = "".join(f"P{n}," + ",".join(map(str, row)) + "\n" for n, row in enumerate(PLACES))
SUMS, MEANS, RATES = [np.sum] * 3, [np.mean] * 3, [np.sum, np.median, np.median]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([], [("合計", SUMS), ("平均", MEANS), ("分散", [np.var] * 3), ("標準偏差", [np.std] * 3)]),
        ([], [("平均点", MEANS), ("最高点", [np.max] * 3), ("最低点", [np.min] * 3)]),
        ([], [("Mean", MEANS), ("S.D.", [np.std] * 3), ("N", [len] * 3)]),
        ([("全国", RATES)], []),
        ([], [("総　数", RATES)]),
        ([], [("", [np.mean, np.mean, np.sum])]),
        ([], [("", SUMS), ("", MEANS)]),
    ],
)
def test_blocks_of_statistics_and_totals_beside_rates(above, below):
    text = "Place,a,b,c\n" + "".join([*(line(*row) for row in above), TABLE, *(line(*row) for row in below)])
    assert list(left_out(text)) == [2] * len(above) + [14 + len(above) + n for n in range(len(below))]


def test_unlabelled_subtotals_under_a_grand_total():
    text = HEADER + "".join(["Nation,62,2742\n", "East,31,1371\n", BODY, "West,31,1371\n", *ROWS[::-1]])
    assert list(left_out(text)) == [2, 3, 10]


def test_coincidences_are_not_summaries():
    assert not left_out("qty,price\n10,1200\n20,2400\n30,3600\n40,4800\n100,12000\n")
    assert not left_out(HEADER + BODY + "Total,6,250\n")


def test_the_same_names_in_another_order_begin_another_table():
    assert list(left_out(HEADER + BODY + "Shop,Sales,Staff\nG,300,7\n")) == [8, 9]


def test_absences_are_rows_not_headers():
    for text in (HEADER + "Z,absent,absent\n" + BODY, HEADER + BODY + "\nZ,absent,absent\n" + BODY):
        assert "absent" in values(read_pasted(text).table)["Staff"] and set(left_out(text).values()) <= {
            LeftOut.DUPLICATE
        }


@pytest.mark.parametrize("kind", StepKind)
@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("cell", [(0, 0, ""), (0, 0, "a"), (2, 2, "5")])
def test_no_step_leaves_a_table_without_rows(kind, count, cell):
    table = edits.put(blank_project().table, cell[0], cell[1], [[cell[2]]])
    try:
        assert len(reshaped(table, Step(kind, tuple(one.name for one in table.columns[:count]))))
    except Refusal as refusal:
        assert refusal.notice.code == "nothing_to_reshape"


@pytest.mark.parametrize("first", [(1, 2, 3), (0, 1, 2), (1, 3, 5), (1, 2, 3, 4), (100, 200, 300)])
@pytest.mark.parametrize("seed", range(5))
def test_a_first_row_that_happens_to_be_in_step_is_data(first, seed):
    rest = np.array(first) + np.random.default_rng(seed).integers(1, 30, (8, len(first))) * max(first[0] // 10, 1)
    reading = read_pasted("".join(",".join(map(str, row)) + "\n" for row in ["abcd"[: len(first)], first, *rest]))
    assert (values(reading.table)["c"], codes(reading.notices)) == ([first[2], *rest[:, 2]], [])


@pytest.mark.parametrize("scale", [1000, 0.001])
def test_a_row_that_numbers_the_columns_is_not(scale):
    rest = (np.random.default_rng(0).uniform(1, 30, (8, 3)) * scale).round(5)
    reading = read_pasted("".join(",".join(map(str, row)) + "\n" for row in ["abc", (1, 2, 3), *rest]))
    assert (values(reading.table)["c"], codes(reading.notices)) == (list(rest[:, 2]), ["header_rows"])


def test_the_middle_row_of_a_short_series_is_no_total():
    reading = read_pasted("a,b,c,y\n5,10,3,27\n10,20,1,59\n15,30,5,88\n20,40,1,102\n25,50,0,129\n")
    assert not reading.table.left_out.any() and not reading.notices


def test_a_first_row_in_step_is_data_without_a_header_too():
    assert len(read_pasted("1,2,3\n2,5,7\n4,4,9\n5,7,11\n7,6,12\n").table) == 5
    assert list(values(read_pasted("2021,2022,2023\n2510,1930,2350\n2130,2210,2220\n").table)) == [
        "2021",
        "2022",
        "2023",
    ]
    assert len(read_pasted("a,b,y\n1,2,3\n2.5,1.5,7.5\n3.1,4.2,8.2\n4.4,7.3,10.9\n").table) == 4
