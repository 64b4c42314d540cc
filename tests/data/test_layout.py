"""Finding the table."""

import pytest

from linreg_gui.data.reading import read_pasted
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import LeftOut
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
def test_an_unclosed_quote_is_named_even_if_a_later_quote_seems_to_close_it(later):
    refusal = refusal_of(read_pasted, HEADER + 'Z,1,2\n"Y,3,4\n' + BODY + later)
    assert (refusal.code, refusal.params["row"]) == ("unclosed_quote", "3")
