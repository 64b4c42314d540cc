"""Advice in the window."""

from PySide6.QtWidgets import QListWidget

from linreg_gui.fitting.estimators.trials import try_fixes
from tests.fitting.test_advice import fan, zigzag
from tests.helpers import as_csv

GAIN = "“Treat dose as categories” lowers the error on new rows by"


def test_every_page_leads_with_the_best_fix_and_its_gain(user):
    user.open(as_csv(**zigzag()))
    assert GAIN in user.screen()
    user.go("Model", "Explain")
    assert GAIN in user.screen()
    user.go("Model", "Check")
    assert GAIN in user.screen() and user.see("Checklist", QListWidget).currentRow() == 0
    user.press_button("Treat dose as categories")
    assert user.document.fresh.sample.terms.features[1].is_category and GAIN not in user.screen()


def test_the_result_is_shown_before_any_fix_is_tried(user, monkeypatch):
    shown = []

    def watched(fitted):
        shown.append(user.document.fresh.exact is fitted)
        try_fixes(fitted)

    monkeypatch.setattr("linreg_gui.state.advising.try_fixes", watched)
    user.open(as_csv(**zigzag()))
    assert shown == [True]


def test_check_says_that_a_fix_would_do_harm(user):
    user.open(as_csv(**fan()))
    user.go("Model", "Check")
    checks = user.see("Checklist", QListWidget)
    checks.setCurrentRow(next(at for at in range(checks.count()) if "spread" in checks.item(at).text()))
    assert "“Predict its logarithm” raises the error on new rows" in user.screen()


def test_copies_of_copies_are_numbered(user):
    user.open()
    user.go("Model", "Models")
    user.press_button("Duplicate")
    user.press_button("Duplicate")
    assert [model.name for model in user.document.project.models[1:]] == ["My model (2)", "My model (3)"]
