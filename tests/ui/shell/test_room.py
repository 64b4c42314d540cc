"""Everything fits a 1280 × 720 screen, whole."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QLabel, QPushButton, QScrollArea, QToolButton

from linreg_gui.ui.kit.listing_view import ListingView
from linreg_gui.ui.kit.text import ElidedLabel
from linreg_gui.ui.plots.base import Plot
from linreg_gui.ui.shell.idle import build_when_idle
from linreg_gui.wording.listing import shown
from tests.helpers import as_csv, flats
from tests.shared import CASES, needs_cases

LONG_NAMES = (
    as_csv(**flats())
    .replace("Area", "専有部分の床面積（壁芯・平方メートル単位）")
    .replace("Price", "Asking price " * 4)
)


def clipped(user):
    areas = user.visible(QAbstractScrollArea)
    for widget in user.visible():
        box = QRect(widget.mapTo(user.window, QPoint()), widget.size())
        if not (widget.isWindow() or user.window.rect().contains(box) or any(a.isAncestorOf(widget) for a in areas)):
            yield "outside the window", widget
        if isinstance(widget, QScrollArea) and widget.widget().width() > widget.viewport().width():
            yield "wider than its view", widget
        if isinstance(widget, QLabel) and widget.wordWrap():
            if widget.text() and widget.heightForWidth(widget.width()) > widget.height():
                yield widget.text()
        elif isinstance(widget, QLabel | QPushButton | QCheckBox) and not isinstance(widget, ElidedLabel):
            if widget.text() and widget.minimumSizeHint().width() > widget.width():
                yield widget.text()
        elif isinstance(widget, ListingView):
            for row, values in enumerate(widget.listing.rows[:20]):
                for place, value in enumerate(values):
                    is_in_view = not widget.isColumnHidden(place) and not widget.horizontalScrollBar().maximum()
                    if not isinstance(value, str) and is_in_view and widget.drawn_text(row, place) != shown(value):
                        yield widget.accessibleName(), value


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("table", ["small", "long names", pytest.param("ames", marks=needs_cases)])
def test_no_page_clips_a_number_or_a_label(user, language, table):
    user.switch(f"language_{language}")
    if table == "ames":
        user.menu("open", CASES / "studies" / "ames.csv")
    else:
        user.open(LONG_NAMES if table == "long names" else None)
    found = {page: list(clipped(user)) for page in user.every_page()}
    assert len(found) >= 10 and not any(found.values()), found
    assert (user.window.width(), user.window.height()) == (1280, 720)


def test_the_walk_notices_what_is_clipped(user):
    user.open()
    user.see("Equation").setFixedHeight(6)
    coefficients = user.see("Coefficients", ListingView)
    coefficients.horizontalHeader().setMinimumSectionSize(1)
    coefficients.setColumnWidth(1, 20)
    assert len(list(clipped(user))) > 1


def test_every_plot_fills_the_workspace_with_a_click_and_comes_back_with_escape(user):
    user.open()
    enlarged = 0
    for _ in user.every_page():
        for plot in user.visible(Plot):
            home = plot.parent()
            next(b for b in plot.findChildren(QToolButton) if b.accessibleName().startswith("Enlarge")).click()
            user.bot.waitUntil(lambda plot=plot: plot.width() >= 1100 and plot.height() >= 500)
            user.key(Qt.Key.Key_Escape)
            assert plot.parent() is home and plot.isVisible()
            enlarged += 1
    assert enlarged >= 12


def test_model_shows_fifteen_coefficients_without_scrolling(user):
    user.open(as_csv(**{f"c{n}": np.random.default_rng(n).normal(size=60) for n in range(15)}))
    user.go("Model", "Statistics")
    view = user.see("Coefficients", ListingView)
    assert (len(view.listing.rows), view.verticalScrollBar().maximum()) == (15, 0)


def test_the_solver_and_its_plots_fold_away(user):
    user.open()
    height = user.table.height()
    user.press_button("Solver and plots")
    assert not user.visible(Plot) and user.table.height() > height + 200 and user.equation


def test_pages_built_ahead_stay_out_of_sight_and_work(user):
    timer = build_when_idle(user.window)
    user.bot.wait(300)
    assert not user.window.workspace.isVisible()
    user.open()
    shown, focused = user.screen(), user.window.focusWidget()
    user.bot.waitUntil(lambda: not timer.isActive(), timeout=30_000)
    assert (user.screen(), user.window.focusWidget(), len(user.window.workspace.pages)) == (shown, focused, 5)
    assert "Statistics" in list(user.every_page())
