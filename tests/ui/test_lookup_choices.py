"""Choosing the period, the start of the year and each column's way in the dialogs."""

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QComboBox

from linreg_gui.data import edits
from linreg_gui.ui.predict.new_rows import NewRowsPage
from tests.sources import cells, numbers, written

DAYS = pd.date_range("2024-01-01", "2024-08-03", name="Date")
WEATHER = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (len(DAYS), 2)).round(1), DAYS, ["Rain", "Temp"])
BILLS = "Date,Bill\n" + "".join(f"2024-0{month}-01,{50 + month**2}\n" for month in range(1, 7))


def adding_weather(user):
    user.open(BILLS)
    user.menu("add_columns", written(user.folder, "weather.csv", WEATHER.to_csv()))
    user.choose(user.see("Several rows of one key"), "Sum")


def test_rain_is_summed_and_temperature_averaged_by_the_chosen_period(user):
    adding_weather(user)
    assert "(Month)" in user.dialog.dates.currentText()
    assert user.see("Temp", QComboBox).currentText() == "Mean"
    user.choose(user.see("Temp", QComboBox), "Largest")
    user.choose(user.see("Match dates"), "Quarter")
    user.press_button("Add")
    expected = WEATHER.resample("QS").agg({"Rain": "sum", "Temp": "max"})[:2]
    for name in expected:
        np.testing.assert_allclose(numbers(user.document.project, name), expected[name].repeat(3))


def test_changing_a_step_keeps_its_period_and_its_ways(user):
    adding_weather(user)
    user.press_button("Add")
    dates = [["2024-01-09"], ["2024-02-23"], ["2024-03-02"]]
    user.document.change(lambda project: project.with_table(edits.put(project.table, 0, 0, dates)))
    user.settle()
    user.menu("sources")
    user.press_button("Change…")
    user.choose(user.see("Rain", QComboBox), "Smallest")
    user.press_button("Change")
    expected = WEATHER.resample("MS").agg({"Rain": "min", "Temp": "mean"})[:6]
    for name in expected:
        np.testing.assert_allclose(numbers(user.document.project, name), expected[name])


def test_the_start_of_a_fiscal_year_is_asked_for(user):
    user.open(BILLS)
    user.menu("add_columns", written(user.folder, "budget.csv", "Date,Budget\nFY2023,11\nFY2024,25\nFY2025,32\n"))
    assert "calendar or fiscal" in user.screen()
    assert not user.dialog.confirm.isEnabled()
    user.choose(user.see("The year 2024 runs"), "2023-04-01 – 2024-03-31")
    user.press_button("Add")
    assert cells(user.document.project, "Budget") == [25, 25, 25, 32, 32, 32]


def test_new_rows_tell_of_a_month_that_is_partly_covered(user):
    adding_weather(user)
    user.press_button("Add")
    user.menu("other_file", written(user.folder, "new.csv", "Date,Note\n2024-07,x\n2024-08,x\n"))
    notices = user.window.findChild(NewRowsPage).section.parts["notices"]
    assert any("only a part of 2024-08" in message.text for message in notices.messages)


def test_a_summary_says_which_columns_of_the_model_it_leaves_out(user):
    rows = WEATHER.assign(Shop=np.resize(["A", "B", "C"], len(DAYS)), Sales=WEATHER.Rain * 3 + WEATHER.Temp**2)
    user.open(rows.round(2).to_csv())
    user.menu("summarise")
    assert "A model uses Shop" in user.dialog.remarks.text()


def test_a_column_that_a_step_looks_up_is_not_proposed_as_its_key(user):
    user.open("Shop,Sales\nA,3\nB,5\nC,4\nA,2\nB,7\nC,5\n")
    user.menu("add_columns", written(user.folder, "owners.csv", "Shop,Owner\nA,Kim\nB,Lee\nC,Ito\n"))
    user.press_button("Add")
    user.menu("sources")
    user.press_button("Change…")
    user.answers.append(written(user.folder, "ages.csv", "Owner,Age\nKim,40\nLee,51\nIto,33\n"))
    user.press_button("Another file…")
    assert "Choose the columns whose values tell which rows belong together." in user.screen()
