"""Headers of several rows, where a table ends, and turning each reading down."""

import json

import numpy as np
import pytest

from linreg_gui.base.notices import Severity
from linreg_gui.cli.command import main
from linreg_gui.data.doubts import LEFT_OUT_KINDS, table_notices
from linreg_gui.data.fixes import BringBack
from linreg_gui.data.reading.files import read_file, read_pasted
from linreg_gui.data.reading.layouts import LAYOUT_RULES
from linreg_gui.data.reading.notices import Dismiss, ReadAgain
from linreg_gui.data.reading.source import ReadOptions
from linreg_gui.data.table import LeftOut
from linreg_gui.project.storage.file import load_project, save_project
from tests.data.awkward import LAYOUTS, LEFT_OUT
from tests.data.sheets import NAMES, as_text, descriptives, shifted, shops, workbook
from tests.helpers import codes, contents, project_of, refusal_of, values

DATA = shops(8)
BODY = as_text(DATA)
TABLE = "Ads,Staff,Sales\n" + BODY
TOWNS = "".join(f"Town {at},{line}\n" for at, line in enumerate(BODY.splitlines()))
MONTHS = "".join(f"2022/{at + 1}/1,{line}\n" for at, line in enumerate(BODY.splitlines()))


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (",Ads,,\n,,Staff,\n,,,Sales\n", TOWNS),
        ("Our towns\n\nTown,,,Sales\n,Ads,,\n,,Staff,\n", TOWNS),
        ("Our towns\n,,Staff,\n,Ads,,Sales\n,(k),,(m)\n", TOWNS),
        (",,,Sales\n,Ads,,\n,,Staff,\n\n", TOWNS),
        (",Ads,Staff,Sales\nTown,,,\n,(k),(n),(m)\n", TOWNS),
        ("Name:,Ads,Staff,Sales\nUnit:,yen,n,m\nMultiplier:,1,1000,1\nSource:,A,B,C\n", MONTHS),
        ("Town,Ads,,\n,,Staff,Sales\n", TOWNS),
        ("Source,Survey A,Survey B,Ledger\nName,Ads,Staff,Sales\nUnit,k,n,m\n", MONTHS),
        ("Name,Ads,Staff,Sales\nUnit,yen,people,dollars\nSource,Survey A,Survey B,Ledger\n", TOWNS),
        ("系列名,Ads,Staff,Sales\n単位,千円,人,万円\n出所,甲調査,乙調査,台帳\n", MONTHS),
        (
            "データコード,AD'01,ST'02,SA'03\n系列名称,Ads,Staff,Sales\n単位,千円,人,万円\n期種,月次,月次,月次\n"
            "収録開始期,1980/01,1990/01,1985/04\n最終更新日,2023/1/5,2023/1/6,2023/1/9\n",
            MONTHS,
        ),
    ],
)
@pytest.mark.parametrize("separator", ",\t")
def test_the_names_are_found_among_several_rows(header, body, separator):
    columns = values(read_pasted((header + body).replace(",", separator)).table)
    assert list(columns)[1:] == NAMES and columns["Sales"] == [row[2] for row in DATA]


def test_numbers_over_a_row_of_names_are_part_of_the_header():
    body = as_text([[at, *row, at * at] for at, row in enumerate(DATA)])
    table = read_pasted("Trial,7,7,9,9\nSex,M,F,M,F\n" + body).table
    assert (list(values(table))[1:], len(table)) == (["7 M", "7 F", "9 M", "9 F"], 8)


@pytest.mark.parametrize("offset", [0, 2])
@pytest.mark.parametrize(("years", "other_years"), [(6, 4), (3, 5)])
def test_two_titles_in_one_row_are_no_header(tmp_path, offset, years, other_years):
    figures = np.random.default_rng(0).integers(300, 900, (9, years + other_years)).tolist()
    rows = [["Visits", *[None] * (years + 1), "Costs"]]
    rows.append(["Year", *range(2015, 2015 + years), None, "Year", *range(2016, 2016 + other_years)])
    for at, row in enumerate(figures):
        rows.append([f"Site {at}", *row[:years], *([None, f"Cost {at}", *row[years:]] if at < 3 else [])])
    table = read_file(workbook(tmp_path / "t.xlsx", shifted(rows, offset, offset))).table
    assert (list(values(table)), len(table)) == (["Year", *map(str, range(2015, 2015 + years))], 9)


@pytest.mark.parametrize(
    ("corner", "across", "names"),
    [
        ("depth \\ feed", [10, 20, 30], ["depth", "feed"]),
        ("温度＼濃度", [0.5, 1, 2, 5], ["温度", "濃度"]),
        ("Load\\Speed", [40, 30, 15], ["Load", "Speed"]),
        ("depth", [0.1, 0.2, 0.3, 0.4], ["depth", "Column 2"]),
    ],
)
def test_a_corner_makes_a_grid(corner, across, names):
    cells = np.random.default_rng(0).uniform(1, 40, (5, len(across))).round(1).tolist()
    table = read_pasted(as_text([[corner, *across], *([5 * at + 5, *row] for at, row in enumerate(cells))])).table
    assert list(values(table))[:2] == names
    assert list(values(table).values())[1:] == [across * 5, np.ravel(cells).tolist()]


def test_a_first_row_with_a_backslash_is_data_among_its_like():
    assert len(read_pasted("in\\a,1,2,4\nin\\b,7,3,5\nout\\c,2,9,1\nout\\d,4,4,8\n").table) == 4


@pytest.mark.parametrize(
    "scratch", [",0.2,1.5\n,0.4,2.5\n", "\n,,0.93\n", ",,9100\n\n,,7400\n,,8800\n", ",0.1,2.5,7\n,0.3,1.5,8\n"]
)
def test_scratch_figures_are_not_joined_to_the_table(scratch):
    reading = read_pasted("Ads,Staff,Sales,\n" + BODY + "\n" + scratch)
    assert (values(reading.table), codes(reading.notices)) == (values(read_pasted(TABLE).table), ["rows_apart"])


def test_a_total_above_scratch_figures_is_still_found():
    total = as_text([["", *np.sum(DATA, axis=0)]])
    assert (
        read_pasted("Town," + "Ads,Staff,Sales\n" + TOWNS + total + "\n,0.5,0.25,1.5\n,0.7,0.3,2.5\n").table.kept.sum()
        == 8
    )


@pytest.mark.parametrize("more", [as_text(shops(4, seed=5)), "50,4,\n95,9,\n", "120,12,470\n130,14,505\n"])
def test_more_rows_of_the_table_follow_a_blank_row_in_silence(more):
    reading = read_pasted(TABLE + "\n" + more)
    assert not reading.notices and reading.table.kept.sum() == 8 + more.count("\n")


@pytest.mark.parametrize("more", [",4,200\n,5,260\n", "0.5,0.1,2.5\n0.7,0.3,1.5\n"])
def test_where_the_figures_cannot_tell_a_question_names_its_options(more, tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(TABLE + "\n" + more)

    def fit(*options):
        main(["fit", str(path), "--json", "--features", "Staff", *options])
        answer = json.loads(capsys.readouterr().out)
        return answer["rows_used"], {notice["code"]: notice["message"] for notice in answer["notices"]}

    rows, said = fit()
    assert rows == 10 and "“--as-written rows_joined” takes the other reading" in said["rows_joined"]
    assert fit("--as-written", "rows_joined")[0] == 8
    rows, said = fit("--as-written", "rows_apart")
    assert rows == 10 and "rows_joined" not in said


def test_an_option_answers_a_question_about_reshaping(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("Town,2019,2020,2021,2022\nA,5,7,6,9\nB,4,8,9,9\nC,7,5,8,6\nD,6,6,5,7\n")
    main(["fit", str(path)])
    assert "--reshape grid" in capsys.readouterr().err
    main(["fit", str(path), "--json", "--reshape", "grid"])
    assert json.loads(capsys.readouterr().out)["rows_used"] == 16
    assert main(["fit", str(path), "--reshape", "labels_once"]) == 2


@pytest.mark.parametrize(
    "again", [["Town", "Ad s", "Staff ", "SALES"], ["Ｔｏｗｎ", "Ads", "Sta\u3000ff", "Sales"], [None, *NAMES]]
)
@pytest.mark.parametrize("title", [lambda year: [[year]], lambda year: [[f"{year}年度"]], lambda _: []])
def test_blocks_under_a_retyped_header_are_one_table(tmp_path, again, title):
    rows, sales = [], []
    for year in (2019, 2020, 2021):
        data = shops(5, seed=year)
        rows += [
            *title(year),
            again if rows else ["Town", *NAMES],
            *([f"T{at}", *row] for at, row in enumerate(data)),
            [],
        ]
        sales += [row[2] for row in data]
    table = read_file(workbook(tmp_path / "t.xlsx", rows)).table
    assert table.columns[-1].cells.numbers[table.kept].tolist() == sales


@pytest.mark.parametrize("names", [[17, 3, 250, 41, 8, 96, 12, 70], range(20230601, 20230609), range(1947, 1955)])
@pytest.mark.parametrize(("separator", "quote"), [(" ", '"'), (",", '"'), ("\t", ""), (";", "")])
def test_row_names_that_are_numbers(names, separator, quote):
    rows = [[f"{quote}{name}{quote}", *row] for name, row in zip(names, DATA, strict=True)]
    project = project_of(separator.join(NAMES) + "\n" + as_text(rows, separator))
    assert values(project.table)["Sales"] == [row[2] for row in DATA]
    assert list(values(project.table))[1:] == NAMES and codes(project.source.notices) == ["row_names"]


def test_numbers_that_commas_have_split_are_no_row_names():
    assert refusal_of(read_pasted, "x,y\n17,1,200\n3,2,500\n250,1,800\n").code == "mostly_too_wide"


def test_an_apostrophe_before_a_number():
    columns = values(read_pasted("a,code,y\n'49152,'007,1\n'-3.5,'012,2\n'800,'150,4\n").table)
    assert (columns["a"], columns["code"]) == ([49152, -3.5, 800], ["'007", "'012", "'150"])


READINGS = [
    *((code, text) for code, text, _ in LAYOUTS if code != "literal_quotes"),
    *LEFT_OUT.items(),
    ("skipped_above", "Our shops\n\n" + TABLE),
    ("skipped_below", TABLE + "\nSource: invented\n"),
    ("skipped_repeated_header", TABLE + "Ads,Staff,Sales\n7,1,60\n"),
    ("header_rows", "Ads,Staff,Sales\n(k),(n),(m)\n" + BODY),
    ("no_header", BODY),
    ("row_names", "Ads,Staff,Sales\n" + TOWNS),
    ("rows_too_wide", TABLE + "5,2,1,200\n"),
    ("summary_rows", TABLE + as_text([np.sum(DATA, axis=0)])),
    ("other_table", TABLE + "\nRain,Sun,Wind\n1,2,3\n3,4,9\n"),
    ("other_table", "A\n" + TABLE + "\nB\nAds,Staff,Sales\n" + as_text(10 * np.array(DATA))),
    ("rows_apart", TABLE + "\n,0.2,1.5\n,0.4,2.5\n"),
    ("rows_joined", TABLE + "\n,4,200\n,5,260\n"),
    ("excel_output", as_text([NAMES, *DATA, [], *descriptives(DATA, "en")])),
    ("later_sheet", [[["Page", "Topic"], [1, "Shops"], [2, "Notes"]], [NAMES, *DATA]]),
]


def test_every_rule_for_the_layout_is_among_the_readings():
    by_the_user = (LeftOut.BY_USER, LeftOut.HIDDEN)
    rules = {rule.notice.code for rule in LAYOUT_RULES}
    rules |= {kind.code for reason, kind in LEFT_OUT_KINDS.items() if reason not in by_the_user}
    assert rules <= {code for code, _ in READINGS}


@pytest.mark.parametrize(("code", "content"), READINGS, ids=[code for code, _ in READINGS])
def test_every_reading_can_be_turned_down(code, content, tmp_path):
    path = tmp_path / "t.data"
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    else:
        workbook(path, *content)
    taken, declined = (read_file(path, ReadOptions(declined=codes)) for codes in ((), (code,)))
    notice = next(notice for notice in (*taken.notices, *table_notices(taken.table)) if notice.code == code)
    assert code not in codes([*declined.notices, *table_notices(declined.table)])
    if notice.severity == Severity.QUESTION and Dismiss(code) in notice.fixes:
        assert contents(declined.table) == contents(taken.table)
        return
    assert contents(declined.table) != contents(taken.table)
    button = next(fix for fix in notice.fixes if isinstance(fix, ReadAgain | BringBack))
    if isinstance(button, BringBack):
        assert button.edited(taken.table).kept.tolist() == declined.table.kept.tolist()
    else:
        assert button.options(ReadOptions()) == ReadOptions(declined=(code,))


def test_an_open_question_is_saved_with_the_project(tmp_path):
    project = project_of(TABLE + "\n,4,200\n,5,260\n")
    save_project(project, tmp_path / "p.linreg")
    (asked,), (saved,) = project.source.notices, load_project(tmp_path / "p.linreg").source.notices
    assert (saved.text, saved.fixes) == (asked.text, asked.fixes)
