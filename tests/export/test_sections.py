"""The renderers lay out any section, whatever it is about."""

import re
from html import unescape

import numpy as np
import openpyxl

from linreg_gui.export.formats.base import Inputs
from linreg_gui.export.formats.report import report_html
from linreg_gui.export.formats.workbook import WORKBOOK
from linreg_gui.export.pages import Figure
from linreg_gui.export.section_html import section_formatted, section_html
from linreg_gui.export.section_sheets import SectionSheets
from linreg_gui.export.section_text import section_text
from linreg_gui.export.sheets import new_book
from linreg_gui.model.run import SolverSettings
from linreg_gui.wording.charts.base import Bars, Picture, Scatter
from linreg_gui.wording.listing import Listing
from linreg_gui.wording.report.chapters import report_section
from linreg_gui.wording.sections.base import KeyFigure, Message, Messages, Section, bullets, paragraph
from tests.helpers import as_csv, flats, results_of

HEIGHTS = np.array([2.0, 5.0])
BARS = Picture("Heights", Bars(["Oak", "Elm"], HEIGHTS, HEIGHTS - 1, HEIGHTS + 1, "m"))
TREES = Section(
    "Trees",
    {
        "opening": paragraph("They grow.", "", "Slowly."),
        "nothing": None,
        "empty": Section("Unsaid", {"listing": Listing("None", ["a"], []), "words": bullets("")}),
        "mean": KeyFigure("Mean", 1 / 3, "0.33"),
        "listing": Listing("Rings", ["Tree", "Count"], [["=Oak", 0.1 + 0.2]]),
        "more": Section("Care", {"list": bullets("<b>Water"), "doubts": Messages([Message("Frost", True, [])])}),
        "picture": BARS,
    },
)


def workbook_of(section, path):
    with new_book(path) as book:
        sheets = SectionSheets(book)
        sheets.add_tables(section)
        sheets.add_chart_data()
    return openpyxl.load_workbook(path)


def test_text_has_every_digit_and_leaves_out_what_is_empty():
    assert section_text(TREES).splitlines() == [
        "Trees",
        "They grow. Slowly.",
        "Mean\t0.3333333333333333",
        "",
        "Rings",
        "Tree\tCount",
        "'=Oak\t0.30000000000000004",
        "",
        "Care",
        "• <b>Water",
        "⚠ Frost",
    ]


def test_html_nests_its_headings_and_shows_the_pictures_that_were_drawn():
    html = section_html(TREES, [Figure("Heights", b"png", BARS), Figure("Another", b"png")])
    assert re.findall(r"<h(\d)>(\w+)", html) == [("1", "Trees"), ("2", "Rings"), ("2", "Care")]
    assert re.findall('alt="(.*?)"', html) == ["Heights"] and "&lt;b&gt;Water" in html and "Mean: 0.33" in html
    assert "<img" not in section_html(TREES, [])


def test_formatted_text_is_no_formula_in_a_spreadsheet():
    assert "&#x27;=1+1" in section_formatted(Section("", {"words": paragraph("=1+1")}), [])
    assert "−3 here; +4 there" in section_formatted(Section("", {"words": paragraph("−3 here; +4 there")}), [])


def test_a_sheet_has_numbers_as_numbers_and_a_chart_of_its_own(tmp_path):
    book = workbook_of(TREES, tmp_path / "t.xlsx")
    assert [row[:2] for row in book["Trees"].values if row[0]] == [
        ("They grow. Slowly.", None),
        ("Mean", 1 / 3),
        ("Tree", "Count"),
        ("=Oak", 0.1 + 0.2),
        ("Care", None),
        ("<b>Water", None),
        ("⚠ Frost", None),
    ]
    (chart,) = book["Trees"]._charts
    assert chart.series[0].val.numRef.f == "'Chart data'!$B$2:$B$3"
    assert list(book["Chart data"].values)[1:] == [("Oak", 2, 1, 3), ("Elm", 5, 4, 6)]


def test_each_chart_reads_its_own_columns(tmp_path):
    xs = np.array([1.0, 2.0, 3.0])
    scatter = Scatter(xs, 10 * xs, np.arange(3), "x", "y", line=(xs[:2], np.array([7, np.nan])), line_name="line")
    book = workbook_of(Section("Both", {"bars": BARS, "points": Picture("Points", scatter)}), tmp_path / "t.xlsx")

    def cells(reference):
        return [cell.value for (cell,) in book["Chart data"][reference.numRef.f.partition("!")[2]]]

    drawn = [(cells(series.xVal), cells(series.yVal)) for series in book["Both"]._charts[1].series]
    assert drawn == [([1, 2, 3], [10, 20, 30]), ([1, 2], [7, None])]


def test_text_says_how_many_points_of_a_long_chart_it_leaves_out():
    xs = np.arange(30_000.0)
    picture = Picture("Long", Scatter(xs, xs, np.arange(len(xs)), "x", "y"), is_the_answer=True)
    _, *listed, remark = section_text(Section("", {"long": picture})).splitlines()[1:]
    assert remark == f"Rows that are not listed: {len(xs) - len(listed):,}"


def test_the_whole_report_can_be_a_sheet(tmp_path):
    report = report_section(results_of(as_csv(**flats()), settings=SolverSettings("gd")))
    book = workbook_of(report.only(*report.parts, title="Report"), tmp_path / "t.xlsx")
    assert len(book["Report"]._charts) == len(report.pictures()) == 6


def test_the_report_says_all_that_the_summary_sheet_says(tmp_path):
    results = results_of(as_csv(**flats()), settings=SolverSettings("gd", limit=2))
    WORKBOOK.write(Inputs(results), tmp_path / "r.xlsx")
    summary = [row[0] for row in openpyxl.load_workbook(tmp_path / "r.xlsx").active.values if row[0]]
    report = unescape(report_html(Inputs(results), []))
    assert any("unfinished" in line for line in summary)
    assert [line for line in summary if line not in report] == []
