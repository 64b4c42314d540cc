"""Six ordinary jobs, from opening the file to a PDF and a workbook that hold the answer.

A step is a click or a shortcut; a dialog with its typing and confirming is one, and so is typing one budget.
"""

import re
import unicodedata
from contextlib import contextmanager
from datetime import date, timedelta

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from pypdf import PdfReader

from linreg_gui.base.i18n import tr
from tests.helpers import as_csv

MOST_STEPS = 10


class Errand:
    """Counts the steps, and reads what was handed over."""

    def __init__(self, user):
        self.user, self.steps = user, 0

    @contextmanager
    def step(self):
        self.steps += 1
        yield

    def open(self, name, **columns):
        with self.step():
            self.user.open(as_csv(**columns), name)

    def command(self, name, *answers):
        with self.step():
            self.user.menu(name, *answers)

    def go(self, *tabs):
        for tab in tabs:
            with self.step():
                self.user.go(tab)

    def press(self, text, *answers):
        with self.step():
            self.user.press_button(text, *answers)

    def predict_for(self, name, **columns):
        (self.user.folder / name).write_text(as_csv(**columns), encoding="utf-8")
        self.command("other_file", self.user.folder / name)

    def click_cell(self, view, row, column):
        self.user.click(view.viewport(), view.visualRect(view.model().index(row, column)).center())

    def add_to_report(self):
        self.user.bot.wait(1)
        self.press("Add to the report")

    def hand_over(self):
        """The text of the report's pages, without its spaces, and the sheets of the answers."""
        self.command("report")
        self.press("Save with the Excel workbook…", self.user.folder / "answer.pdf")
        assert self.steps <= MOST_STEPS
        pages = [page.extract_text() for page in PdfReader(self.user.folder / "answer.pdf").pages]
        book = openpyxl.load_workbook(self.user.folder / "answer.xlsx", data_only=True)
        sheets = [list(sheet.values) for sheet in book if re.match(r"\d\. ", sheet.title)]
        summary = [row[0] for row in book.worksheets[0].values if row[0]]
        assert summary[2:4] == [row[0] for row in sheets[0][:2]], "the workbook opens with the answer"
        return [re.sub(r"\s", "", unicodedata.normalize("NFKC", page)) for page in pages], sheets


@pytest.fixture(params=["en", "ja"])
def errand(user, request):
    user.switch(f"language_{request.param}")
    return Errand(user)


def line_of(sheet, name, place=0):
    return next(row for row in sheet if row[place] == name)


def numbers_in(row):
    return [value for value in row if isinstance(value, int | float)]


def design(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns]).astype(float)


def test_twenty_listings_are_valued_and_one_is_explained(errand):
    rng, user = np.random.default_rng(1), errand.user
    area, built = rng.integers(45, 190, 320), rng.integers(1955, 2021, 320)
    ward = rng.choice(["Harbour", "Hillside", "Old Town"], 320)
    x = design(area, built, ward == "Hillside", ward == "Old Town")
    price = (x @ [-1_700_000, 2100, 900, 35_000, -18_000] + rng.normal(0, 21_000, 320)).round(-2).astype(int)
    names = [f"{number} Mill Road" for number in range(1, 321)]
    columns = {"Address": names, "Area": area, "Year built": built, "Ward": ward}
    errand.open("sales.csv", **{name: values[:300] for name, values in columns.items()}, Price=price[:300])
    errand.predict_for("listings.csv", **{name: values[300:] for name, values in columns.items()})
    errand.add_to_report()
    with errand.step():
        errand.click_cell(user.see("New rows"), 2, 1)
    errand.press("Why this number?")
    errand.add_to_report()
    pages, (valued, why) = errand.hand_over()

    peer = sm.OLS(price[:300], x[:300]).fit()
    expected = peer.predict(x[300:])
    assert [line_of(valued, name, 1)[2] for name in names[300:]] == pytest.approx(expected)
    assert all(f"{value:,.0f}" in pages[0] for value in expected)
    of_area = peer.params[1] * (area[302] - area[:300].mean())
    assert line_of(why, f"Area = {area[302]}")[1] == pytest.approx(of_area)
    assert f"{abs(of_area):,.0f}" in "".join(pages) and f"Yearbuilt={built[302]}" in "".join(pages)
    assert errand.steps == 8


def test_two_budgets_are_compared_and_revenue_is_given_by_channel(errand):
    rng, user = np.random.default_rng(2), errand.user
    spent = rng.integers(0, [9000, 4000, 6000], (104, 3))
    revenue = (40_000 + spent @ [3.1, 1.4, 4.6] + rng.normal(0, 3000, 104)).round().astype(int)
    weeks = [date(2023, 1, 2) + timedelta(weeks=number) for number in range(104)]
    errand.open("marketing.csv", Week=weeks, TV=spent[:, 0], Radio=spent[:, 1], Search=spent[:, 2], Revenue=revenue)
    errand.go("Predict")
    with errand.step():
        user.type("\t6000\t2000\t1000")
    errand.press("Keep this case")
    with errand.step():
        user.type("\t3000\t1000\t5000")
    errand.add_to_report()
    errand.go("Contributions")
    errand.add_to_report()
    pages, (compared, by_channel) = errand.hand_over()

    peer = sm.OLS(revenue, design(*spent.T, np.arange(104))).fit(cov_type="HC3", use_t=True)
    contrast = peer.t_test([0, -3000, -1000, 4000, 0])
    gain = contrast.effect[0]
    second = line_of(compared, tr("Case {letter}", letter="B"))
    assert second[2:5] == pytest.approx([gain, *contrast.conf_int()[0]])
    assert f"{gain:,.0f}" in pages[0]
    for channel, total in zip(("TV", "Radio", "Search"), peer.params[1:4] * spent.sum(axis=0), strict=True):
        assert line_of(by_channel, channel)[1] == pytest.approx(total)
        assert f"{total:,.0f}" in "".join(pages)
    assert errand.steps == 10


def test_a_pay_gap_is_given_in_three_nested_models(errand):
    rng, user = np.random.default_rng(3), errand.user
    is_man, school = rng.random(400) < 0.5, rng.integers(10, 21, 400)
    years = rng.integers(0, 28, 400) + 4 * is_man
    x = design(is_man, school, years)
    salary = (x @ [18_000, 2400, 1500, 650] + rng.normal(0, 4500, 400)).round().astype(int)
    errand.open("pay.csv", Gender=np.where(is_man, "M", "F"), Education=school, Experience=years, Salary=salary)
    errand.go("Model", "Models")
    errand.press("Nested models…")
    for place in (0, 1):
        with errand.step():
            errand.click_cell(user.see("Columns of each model"), place, place)
    errand.press("Build the models")
    errand.add_to_report()
    pages, (table,) = errand.hand_over()

    peers = [sm.OLS(salary, x[:, :count]).fit() for count in (2, 3, 4)]
    gaps = numbers_in(line_of(table, tr("{level} (vs {reference})", level="Gender = M", reference="F")))
    assert gaps == pytest.approx([figure[1] for peer in peers for figure in (peer.params, peer.bse, peer.pvalues)])
    assert numbers_in(line_of(table, tr("R²"))) == pytest.approx([peer.rsquared for peer in peers])
    assert all(f"{peer.params[1]:,.0f}" in pages[0] for peer in peers)
    assert errand.steps == 10


def test_customers_are_ranked_by_their_chance_of_leaving(errand):
    rng, user = np.random.default_rng(4), errand.user
    months, calls, plan = rng.integers(1, 72, 900), rng.poisson(1.5, 900), rng.choice(["Monthly", "Yearly"], 900)
    x = design(months, calls, plan == "Yearly")
    has_left = rng.random(900) < 1 / (1 + np.exp(-x @ [0.2, -0.04, 0.55, -1.2]))
    names = np.array([f"C-{number}" for number in range(1000, 1900)])
    columns = {"Customer": names, "Months": months, "Support calls": calls, "Plan": plan}
    past = {name: values[:600] for name, values in columns.items()}
    errand.open("last year.csv", **past, Left=np.where(has_left, "Yes", "No")[:600])
    errand.predict_for("customers.csv", **{name: values[600:] for name, values in columns.items()})
    with errand.step(), errand.step():
        user.choose(user.see("Order of the rows"), tr("Highest chance first"))
    errand.add_to_report()
    pages, (ranked,) = errand.hand_over()

    chances = sm.Logit(has_left[:600].astype(float), x[:600]).fit(disp=False).predict(x[600:])
    listed = {row[1]: row[2] for row in ranked if row[1] in names}
    assert list(listed.values()) == pytest.approx(np.sort(chances)[::-1], rel=1e-6)
    assert listed == pytest.approx(dict(zip(names[600:], chances, strict=True)), rel=1e-6)
    assert f"{names[600 + chances.argmax()]}{chances.max():.1%}" in pages[0]
    assert errand.steps == 7


def test_savings_are_given_against_an_energy_baseline(errand):
    rng, user = np.random.default_rng(5), errand.user
    days = [date(2016, 1, 1) + timedelta(days=number) for number in range(731)]
    cold = np.maximum(7 + 9 * np.cos(np.arange(731) / 58.1) + rng.normal(0, 3, 731), 0).round(1)
    people, is_later = rng.integers(20, 90, 731), np.arange(731) >= 366
    x = design(cold, people, np.arange(731))
    use = (x @ [210, 14, 1.6, 0] * np.where(is_later, 0.91, 1) + rng.normal(0, 18, 731)).round(1)
    errand.open("meter.csv", **{"Date": days, "Degree days": cold, "Occupants": people, "Use (kWh)": use})
    with errand.step():
        user.menu("filter")
        user.choose(user.see("Column"), "Date")
        user.fill_in(user.see("To"), "2016-12-31")
        user.press_button("Apply")
    errand.go("Predict", "New rows")
    errand.add_to_report()
    pages, (savings,) = errand.hand_over()

    expected = sm.OLS(use[~is_later], x[~is_later]).fit().predict(x[is_later])
    actual = use[is_later].sum()
    totals = [actual, expected.sum(), actual - expected.sum()]
    assert numbers_in(line_of(savings, tr("Total"))) == pytest.approx(totals)
    assert f"{expected.sum() - actual:,.0f}kWh" in pages[0]
    assert errand.steps == 7


def test_five_unknowns_are_read_from_a_calibration_line(errand):
    standards = np.array([0.0, 2, 4, 6, 8, 10, 12])
    signals, unknowns = [0.012, 0.208, 0.395, 0.611, 0.797, 1.013, 1.196], np.array([0.155, 0.342, 0.53, 0.874, 1.101])
    names = [*(f"Standard {letter}" for letter in "ABCDEFG"), *(f"Well {letter}" for letter in "VWXYZ")]
    columns = {"Sample": names, "Conc (mg/L)": [*standards, *[""] * 5], "Absorbance": [*signals, *unknowns]}
    errand.open("calibration.csv", **columns)
    pages, (read_back,) = errand.hand_over()

    slope, intercept = np.polyfit(standards, signals, 1)
    expected = (unknowns - intercept) / slope
    assert [row[2] for row in read_back if str(row[0]).startswith("Well")] == pytest.approx(expected)
    assert all(f"{value:.2f}" in pages[0] for value in expected)
    assert errand.steps == 3
