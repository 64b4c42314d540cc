"""What would say nothing, or say it twice, is absent."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QTabBar

from linreg_gui.export.section_text import section_text
from linreg_gui.fitting.conclusions.checks import checklist
from linreg_gui.wording.coefficients import coefficient_listing
from linreg_gui.wording.report.chapters import report_section
from linreg_gui.wording.sections.check import pictures_of
from tests.helpers import as_csv, flats, results_of


def test_no_two_controls_of_the_data_workspace_have_one_name(user):
    user.open()
    user.go("Data", "Sources")
    names = [button.text() for button in user.visible(QAbstractButton) if button.text()]
    names += [bar.tabText(place) for bar in user.visible(QTabBar) for place in range(bar.count())]
    assert {"Read as", "Add columns…"} <= set(names) and len(names) == len(set(names))


def test_a_category_has_a_box_and_no_slider(user):
    user.open()
    user.go("Predict")
    assert [slider.accessibleName() for slider in user.visible(QSlider)] == ["Area", "Age"]
    predictions = []
    for ward in ("North", "East"):
        user.choose(user.see("Ward", QComboBox), ward)
        predictions.append(float(user.see("Prediction").text().replace(",", "")))
    assert 700 < predictions[0] - predictions[1] < 900


def test_the_slider_of_whole_numbers_gives_whole_numbers(user):
    user.open()
    user.go("Predict")
    for _ in range(3):
        user.bot.keyClick(user.see("Age", QSlider), Qt.Key.Key_PageUp)
        assert user.see("Age", QLineEdit).text().isdigit()


def comparisons_of_features(results):
    report = report_section(results)
    return [
        "overlap" in [outcome.check.code for outcome in checklist(results.exact)],
        "vif" in [chart.name for chart in pictures_of(results.exact)],
        "VIF" in coefficient_listing(results, False).headings,
        "Which columns matter most" in [picture.title for picture in report.pictures()],
    ]


def test_one_feature_is_neither_ranked_nor_checked_for_overlap():
    data = flats()
    assert all(comparisons_of_features(results_of(as_csv(**data))))
    assert not any(comparisons_of_features(results_of(as_csv(Area=data["Area"], Price=data["Price"]))))


def test_the_precision_of_the_arithmetic_is_told_only_in_solvers(user):
    user.open()
    user.go("Model", "Statistics")
    assert "106 bits" not in user.screen() + section_text(report_section(user.document.fresh))
